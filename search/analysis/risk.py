"""What the cards can do to the team if nobody acts."""

from typing import Final

from advisor.rules.state import State
from search.kernel.jit import new
from search.kernel.lookahead.risk import Hazards, Walk, count_ways, weigh_hazards
from search.kernel.packing import CARDS, pack
from search.results import CityRisk, Risk

SAMPLES: Final = 100_000
"""Half a point is over three standard errors. Up to about as many ways are counted instead."""


def risk(state: State, turns: int = 1) -> Risk:
    """From now to the end of this turn's infect step, or of the last of so many turns.

    The Bio-Terrorist does nothing either, and during that turn the count starts with the next.
    """
    position, walk, hazards = pack(state), new(Walk), new(Hazards)
    exact = count_ways(walk, position, turns, hazards) <= SAMPLES
    weigh_hazards(walk, position, turns, 0 if exact else SAMPLES, hazards)
    cities = zip(CARDS, hazards.drawn, hazards.burst, strict=False)
    return Risk(
        epidemic=_tidy(hazards.epidemic),
        outbreak=_tidy(hazards.outbreak),
        expected_outbreaks=_tidy(hazards.outbreaks),
        loss=_tidy(hazards.loss),
        cities={
            city: CityRisk(_tidy(drawn), _tidy(burst))
            for city, drawn, burst in sorted(cities)
            if drawn or burst
        },
        exact=exact,
    )


def _tidy(total: float) -> float:
    """Without the dust of summing many small chances, so that certain is 1."""
    return round(float(total), 9)
