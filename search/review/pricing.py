"""Prices plans on the same futures, for only as long as the grade is in doubt."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Final

from advisor.rules.state import State
from search import widths
from search.kernel.packing import pack
from search.mcts.proposals import CandidatePlan, completed, prior_of
from search.mcts.root_search import RootSearch
from search.mcts.tuning import Tuning
from search.results import Decisions, Plan
from search.review import scale
from search.review.findings import Effort

_BETWEEN_LOOKS: Final = 8  # futures


def price(state: State, plans: Sequence[Decisions], effort: Effort, seed: int) -> tuple[Plan, ...]:
    """In the order given. The last plan's grade decides when there have been enough futures."""
    tuning = _tuning(effort)
    priced = _priced(state, [completed(state, plan, tuning) for plan in plans], effort, seed)
    pairs = zip(priced, plans, strict=True)
    return tuple(replace(plan, entries=plan.entries or given) for plan, given in pairs)


def price_as_foreseen(state: State, effort: Effort, seed: int) -> Plan:
    """As the tree of an earlier position would, on meeting this one: with no search at the root."""
    position = pack(state)
    prior = prior_of(state, position, _tuning(effort))
    return _priced(state, [CandidatePlan(state, (), (), position, prior)], effort, seed)[0]


def _tuning(effort: Effort) -> Tuning:
    """Among so few futures, the network's first opinion would weigh far more than in the advice."""
    return Tuning(
        root_width=widths.THOROUGH,
        plans=2,
        visits=effort.visits,
        width=effort.width,
        race_beam=widths.RACE_LINES,
        race_work=effort.race_work,
        root_prior_weight=0.0,
    )


def _priced(state: State, plans: Sequence[CandidatePlan], effort: Effort, seed: int) -> list[Plan]:
    search = RootSearch(state, plans, _tuning(effort), seed)
    with closing(search.futures_played()) as futures:
        while search.futures < effort.most_futures:
            next(futures)
            search.tally()
            if search.futures >= effort.futures and search.futures % _BETWEEN_LOOKS == 0:
                first, last = search.priced(0), search.priced(len(plans) - 1)
                if not scale.is_in_doubt(first.win, last.win, last.gap_margin):
                    break
    return [search.priced(index) for index in range(len(plans))]
