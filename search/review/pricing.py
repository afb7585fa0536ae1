"""Prices plans on the same futures, for only as long as the grade is in doubt."""

from collections.abc import Sequence
from contextlib import closing
from typing import Final

from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.analysis.calibration import win_chance_of
from search.kernel.game.position import ResultCode
from search.mcts.proposals import completed
from search.mcts.root_search import RootSearch
from search.mcts.tuning import Tuning
from search.results import Plan
from search.review import scale

_TUNING: Final = Tuning(root_width=24, plans=2, visits=4, width=2)
_BETWEEN_LOOKS: Final = 8  # futures


def price(
    state: State, plans: Sequence[Sequence[Entry]], least: int, most: int, seed: int
) -> tuple[Plan, ...]:
    """In the order given. It stops after `least` iterations if the last plan's grade is plain."""
    search = RootSearch(state, [completed(state, plan, _TUNING) for plan in plans], _TUNING, seed)
    with closing(search.futures_played()) as futures:
        while search.iterations < most:
            next(futures)
            search.tally()
            if search.iterations >= least and search.futures % _BETWEEN_LOOKS == 0:
                first, last = _plan(search, 0), _plan(search, len(plans) - 1)
                if not scale.is_in_doubt(first.win, last.win, last.gap_margin):
                    break
    return tuple(_plan(search, index) for index in range(len(plans)))


def _plan(search: RootSearch, index: int) -> Plan:
    candidate, score = search.plans[index], search.score(index)

    def in_points(margin: float) -> float:
        high, low = (win_chance_of(score + off, candidate.start) for off in (margin, -margin))
        return (high - low) / 2

    win = float(candidate.result == ResultCode.WON)
    if candidate.result == ResultCode.OPEN:
        win = win_chance_of(score, candidate.start)
    margins = in_points(search.margin(index)), in_points(search.margin(index, 0))
    return Plan(candidate.entries or candidate.given, win, *margins)
