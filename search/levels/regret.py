"""The regret of a real table's decisions, measured as that of the weakened players is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.analysis.apply_entries import after
from search.kernel.lookahead.one_turn import regret
from search.kernel.packing import pack, pack_window
from search.kernel.workspace import weights, workspace


@dataclass(frozen=True)
class _Decision:
    entries: tuple[Entry, ...]
    state: State = field(hash=False)


def regret_of(state: State, entries: Sequence[Entry]) -> float:
    """Raises `Refusal` for a position beyond the search."""
    return _regret(_Decision(tuple(entries), state))


@lru_cache(maxsize=256)  # a script asks for advice, and so for the level, in every turn
def _regret(decision: _Decision) -> float:
    state, window = decision.state, pack_window(decision.state)
    root, end = pack(state) if window is None else window, pack(after(state, decision.entries))
    with workspace() as memory:
        return regret(memory.planner, weights(), root, end)
