"""Moves that looked bad earlier in the turn, and need not be judged again.

A flight costs the same card and ends in the same city whatever came before it, and moving somebody
else is much the same. Most such moves are poor, and they are half of all that a beam tries.
"""

from typing import Annotated

from search.kernel.bits import has, mix
from search.kernel.game.moves import Kind, argument, kind_of
from search.kernel.jit import Array, Int, Real, compiled

_SLOTS = 1024
_ALIKE = sum(1 << kind for kind in (Kind.DIRECT, Kind.CHARTER, Kind.OPS_FLIGHT, Kind.PLAY))
_POOR = 0.3  # a loss in log-odds, roughly


class Hunch:
    turn: Int
    move: Int
    gain: Real  # the most that the move has added to a position's value


class Hunches:
    turn: Int  # counts the turns planned, so that no slot needs clearing
    slots: Annotated[Array, Hunch, _SLOTS]


@compiled
def looks_poor(hunches: Hunches, move: int, value: float) -> bool:
    """`value` is that of the position in which the move would be made."""
    hunch = hunches.slots[mix(0, move) % _SLOTS]
    known: bool = hunch.turn == hunches.turn and hunch.move == move
    return known and hunch.gain < -_POOR * (value * (1 - value) + 0.01)


@compiled
def note_gain(hunches: Hunches, move: int, seat: int, gain: float) -> None:
    kind = kind_of(move)
    if has(_ALIKE, kind) or (kind <= Kind.DISPATCH and argument(move, 0) != seat):
        hunch = hunches.slots[mix(0, move) % _SLOTS]
        if hunch.turn == hunches.turn and hunch.move == move:
            gain = max(gain, hunch.gain)
        hunch.turn, hunch.move, hunch.gain = hunches.turn, move, gain
