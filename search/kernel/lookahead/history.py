"""The history heuristic: moves that looked bad earlier in the turn are not evaluated again.

A flight costs the same card and ends in the same city whatever came before it, and moving somebody
else is much the same. Most such moves are poor, and they are half of all that a beam tries.
"""

from typing import Annotated

from search.kernel.bits import has, mix
from search.kernel.game.moves import MoveKind, argument, kind_of
from search.kernel.jit import Array, Int, Real, compiled

_SLOTS = 1024
_ALIKE = sum(
    1 << kind for kind in (MoveKind.DIRECT, MoveKind.CHARTER, MoveKind.OPS_FLIGHT, MoveKind.PLAY)
)
_POOR = 0.3  # a loss in log-odds, roughly


class HistoryEntry:
    turn: Int
    move: Int
    gain: Real  # the most that the move has added to a position's value


class HistoryTable:
    turn: Int  # counts the turns planned, so that no slot needs clearing
    slots: Annotated[Array, HistoryEntry, _SLOTS]


@compiled
def looks_poor(history: HistoryTable, move: int, value: float) -> bool:
    """`value` is that of the position in which the move would be made."""
    entry = history.slots[mix(0, move) % _SLOTS]
    known: bool = entry.turn == history.turn and entry.move == move
    return known and entry.gain < -_POOR * (value * (1 - value) + 0.01)


@compiled
def note_gain(history: HistoryTable, move: int, seat: int, gain: float) -> None:
    kind = kind_of(move)
    if has(_ALIKE, kind) or (kind <= MoveKind.DISPATCH and argument(move, 0) != seat):
        entry = history.slots[mix(0, move) % _SLOTS]
        if entry.turn == history.turn and entry.move == move:
            gain = max(gain, entry.gain)
        entry.turn, entry.move, entry.gain = history.turn, move, gain
