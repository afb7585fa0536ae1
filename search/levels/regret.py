"""The regret of a real table's decisions, measured as that of the weakened players is."""

from collections.abc import Sequence

from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.analysis.apply_entries import after
from search.kernel.lookahead.one_turn import regret
from search.kernel.packing import pack, pack_window
from search.kernel.workspace import weights, workspace


def regret_of(state: State, entries: Sequence[Entry]) -> float:
    """It takes about a millisecond. Raises `Refusal` for a position beyond the search."""
    window = pack_window(state)
    root = pack(state) if window is None else window
    with workspace() as memory:
        return regret(memory.planner, weights(), root, pack(after(state, entries)))
