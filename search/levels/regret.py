"""The regret of a real table's decisions, measured as that of the weakened players is."""

from collections.abc import Sequence
from functools import lru_cache

from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.analysis.apply_entries import after
from search.analysis.evaluation import at_decision
from search.kernel.lookahead.one_turn import regret
from search.kernel.packing import pack
from search.kernel.workspace import weights, workspace
from search.results import OwnTurn


def regret_of(state: State, entries: Sequence[Entry]) -> float:
    """Raises `Refusal` for a position beyond the search."""
    return _regret(OwnTurn(state, tuple(entries)))


@lru_cache(maxsize=256)  # the coach and the review both ask
def _regret(decision: OwnTurn) -> float:
    root, end = at_decision(decision.state), pack(after(decision.state, decision.entries))
    with workspace() as memory:
        return regret(memory.planner, weights(), root, end)
