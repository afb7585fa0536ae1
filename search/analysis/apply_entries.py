"""Playing several entries in a row."""

from collections.abc import Iterable, Sequence
from typing import Final

from advisor.rules.entries import Entry
from advisor.rules.player_deck import deck_size
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State, Step

DECIDING: Final = (Awaiting.ACTION, Awaiting.DISCARD, Awaiting.ORDER)
"""The moments that no card can end: the team must choose."""


def after(state: State, entries: Iterable[Entry]) -> State:
    for entry in entries:
        state = apply(state, entry).state
    return state


def opening(setup: Sequence[Entry]) -> State:
    """The state after a game's first lines."""
    return after(apply(None, setup[0]).state, setup[1:])


def turn_has_passed(start: State, reached: State) -> bool:
    """Within a round. A player who is alone keeps the seat, so the step and the deck tell."""
    is_later = start.turn.step is not Step.ACTIONS or deck_size(reached) < deck_size(start)
    return reached.turn.seat != start.turn.seat or (reached.turn.step is Step.ACTIONS and is_later)
