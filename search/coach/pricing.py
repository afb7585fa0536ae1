"""The small tree that prices the coach's plans, on futures that did not choose them."""

from collections.abc import Sequence
from typing import Final

from advisor.rules.state import State
from search import widths
from search.mcts.halving import without_halving
from search.mcts.proposals import CandidatePlan
from search.mcts.root_search import RootSearch
from search.mcts.tuning import Tuning
from search.results import Budget

PRICING: Final = Tuning(
    root_width=widths.TIDY, plans=2, visits=4, width=2, race_beam=widths.RACE_LINES
)
_FRESH: Final = 0x5EED


def side_by_side(
    state: State, plans: Sequence[CandidatePlan], budget: Budget, started: float
) -> RootSearch:
    return without_halving(RootSearch(state, plans, PRICING, budget.seed ^ _FRESH), budget, started)
