"""Prices plans on the same futures, for only as long as the grade is in doubt."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Final

from advisor.rules.entries import Entry
from advisor.rules.state import State
from search import widths
from search.mcts.proposals import completed
from search.mcts.root_search import RootSearch
from search.mcts.tuning import Tuning
from search.results import Plan
from search.review import scale

_TUNING: Final = Tuning(root_width=widths.THOROUGH, plans=2, visits=4, width=2)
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
                first, last = search.priced(0), search.priced(len(plans) - 1)
                if not scale.is_in_doubt(first.win, last.win, last.gap_margin):
                    break
    priced = zip(map(search.priced, range(len(plans))), plans, strict=True)
    return tuple(replace(plan, entries=plan.entries or tuple(given)) for plan, given in priced)
