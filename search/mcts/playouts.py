"""What follows a decision if the team plays on sensibly: the network's turns in sampled futures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

import numpy as np

from advisor.rules.board import CITIES
from advisor.rules.entries import Entry
from advisor.rules.state import State
from search import widths
from search.analysis.apply_entries import after
from search.kernel.jit import Array, dtype_of, zeros
from search.kernel.lookahead.playing_on import Playout, play_on
from search.kernel.packing import number_of, pack, whereabouts
from search.kernel.workspace import weights, workspace
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import Budget, CityRisk, Plan, Risk

TO_THE_END: Final = 100  # turns
_PLAYOUT: Final = dtype_of(Playout)
_TOTALS: Final = ("epidemic", "outbreak", "expected_outbreaks", "loss")
_ROUND_FUTURES: Final = range(32, 161, 32)  # by the time of each answer


class PlayingOn:
    """The futures after some decisions. A number stands for the same cards after any of them."""

    def __init__(self, state: State, decisions: Sequence[Entry], seed: int = 0) -> None:
        self._start, self._seat = pack(after(state, decisions)), state.turn.seat
        self._hideouts, self._seed = whereabouts(state), seed

    def played(
        self, numbers: range, horizon: int, turns: int = TO_THE_END, width: int = widths.OUTLOOK
    ) -> Array:
        """An array of `Playout`."""
        into = zeros(_PLAYOUT, len(numbers))
        with workspace() as memory:
            play_on(
                *(memory.planner, weights(), memory.future, self._start, self._seat),
                *(self._hideouts, self._seed, numbers.start, width, horizon, turns, into),
            )
        return into


def round_risks(state: State, plan: Plan | None = None) -> Iterator[Risk]:
    """Ever better estimates for one turn of each player, this one included.

    The round begins with `plan`, or else with the network's own choice.
    """
    alone = Budget(iterations=0), Tuning(root_width=widths.ONE_PLAN, plans=1)
    first = [plan] if plan else decide(state, *alone).plans
    decisions = first[0].decisions if first else ()
    futures, turns = PlayingOn(state, decisions), len(state.players)
    played = zeros(_PLAYOUT, 0)
    for count in _ROUND_FUTURES:
        more = futures.played(range(len(played), count), turns, turns, widths.QUICK)
        played = np.concatenate([played, more])
        cities = {
            city: CityRisk(
                *(float(among(played[kind], city).mean()) for kind in ("drawn", "burst"))
            )
            for city in sorted(CITIES)
        }
        sampled = Risk(
            epidemic=float((played["epidemics"] > state.epidemics).mean()),
            outbreak=float((played["outbreaks"] > state.outbreaks).mean()),
            expected_outbreaks=float(played["outbreaks"].mean()) - state.outbreaks,
            loss=float(played["lost"].mean()),
            cities={city: odds for city, odds in cities.items() if odds.drawn or odds.outbreak},
            exact=False,
            futures=count,
        )
        yield _agreeing(sampled, plan) if plan else sampled


def _agreeing(sampled: Risk, plan: Plan) -> Risk:
    """A round holds its first turn, whose risk is exact. The search loses less than quick play."""
    sampled = replace(sampled, loss=min(sampled.loss, 1 - plan.win))
    first = plan.risk
    if first is None or first.is_ceiling or plan.defences:
        return replace(sampled, epidemic=max(sampled.epidemic, first.epidemic if first else 0))
    cities = dict(sampled.cities)
    for city, odds in first.cities.items():
        later = cities.get(city, odds)
        cities[city] = CityRisk(max(odds.drawn, later.drawn), max(odds.outbreak, later.outbreak))
    totals = {name: max(getattr(first, name), getattr(sampled, name)) for name in _TOTALS}
    return replace(sampled, cities=cities, **totals)


def among(masks: Array, city: str) -> Array:
    """For each set of cities, 1 if it holds this one."""
    return masks >> number_of(city) & 1
