"""What the cards can do to the team if nobody acts."""

from collections.abc import Iterable
from typing import Final

from advisor.rules.entries import Entry
from advisor.rules.state import Awaiting, State, Step
from advisor.rules.status import awaiting
from search.analysis.apply_entries import after
from search.analysis.defences import defences
from search.kernel.game.position import Position
from search.kernel.jit import new
from search.kernel.lookahead.risk import RiskTotals, Walk, add_up_risk
from search.kernel.packing import CARDS, pack
from search.results import CityRisk, Risk

SAMPLES: Final = 100_000
"""Half a point is over three standard errors. Up to about as many ways are counted instead."""
ROUGH_SAMPLES: Final = 400
_OUTBREAKS_IN_A_LOSS: Final = 8


def risk(state: State, turns: int = 1, samples: int = SAMPLES) -> Risk:
    """From now to the end of this turn's infect step, or of the last of so many turns.

    The Bio-Terrorist does nothing either, and during that turn the count starts with the next.
    """
    counted, sampled = new(RiskTotals), new(RiskTotals)
    exact = add_up_risk(new(Walk), pack(state), turns, samples, counted, sampled)
    totals = counted if exact else sampled
    cities = zip(CARDS, totals.drawn, totals.burst, strict=False)
    return Risk(
        epidemic=_tidy(totals.epidemic),
        outbreak=_tidy(totals.outbreak),
        expected_outbreaks=_tidy(totals.outbreaks),
        loss=_tidy(totals.loss),
        cities={
            city: CityRisk(_tidy(drawn), _tidy(burst))
            for city, drawn, burst in sorted(cities)
            if drawn or burst
        },
        exact=exact,
        is_ceiling=bool(state.forecast),
    )


def risk_after(state: State, decisions: Iterable[Entry], samples: int = SAMPLES) -> Risk:
    """To the end of the turn in progress, so that all plans are compared over the same span."""
    reached = after(state, decisions)
    if state.turn.step is Step.INFECT and reached.turn.step is not Step.INFECT:  # a quiet night
        return Risk(epidemic=0, outbreak=0, expected_outbreaks=0, loss=0, cities={}, exact=True)
    return risk(reached, samples=samples)


def survival(state: State, reached: State, risk: Risk) -> float:
    """No plan wins more often than it survives this turn, unless a later decision can help."""
    can_act = awaiting(reached) is Awaiting.ACTION
    can_defend = awaiting(state) is not Awaiting.INFECT and defences(reached)
    return 1.0 if risk.is_ceiling or can_act or can_defend else 1 - risk.loss


def rough_danger(position: Position) -> float:
    """This turn's outbreaks and its chance of a loss as one quick figure, to compare plans by."""
    counted, sampled = new(RiskTotals), new(RiskTotals)
    exact = add_up_risk(new(Walk), position, 1, ROUGH_SAMPLES, counted, sampled)
    totals = counted if exact else sampled
    return float(totals.outbreaks + _OUTBREAKS_IN_A_LOSS * totals.loss)


def _tidy(total: float) -> float:
    """Without the dust of summing many small chances, so that certain is 1."""
    return round(float(total), 9)
