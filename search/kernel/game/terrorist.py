"""What the team sees the Bio-Terrorist do."""

from enum import auto

from search.kernel.bits import NONE, count, has
from search.kernel.game.cubes import add_cubes, secret_cards
from search.kernel.game.infection_deck import layer_at, layer_of, refill, turn_over
from search.kernel.game.moves import argument, subject_of
from search.kernel.game.pieces import PURPLE
from search.kernel.game.position import CoverCode, Position, StepCode, occupied, within_a_drive
from search.kernel.game.turn import start_next_turn
from search.kernel.jit import Code, compiled

_FEW_SUSPECTS = 7  # a city and its neighbours


class SignCode(Code):
    DRAW = 0
    DISCARD = auto()
    INFECT = auto()
    REMOTE = auto()
    FLIGHT = auto()
    SABOTAGE = auto()
    ESCAPE = auto()
    SPOTTED = auto()
    HIDDEN = auto()
    REVEALS = auto()  # one card a move
    DONE = auto()


@compiled
def see_sign(position: Position, move: int) -> int:
    """Returns the cities that had an outbreak."""
    sign, city, card = subject_of(move), argument(move, 0), argument(move, 1)
    # An event of the team's can bring these two about before the terrorist has begun.
    if position.step == StepCode.TERRORIST and sign not in (SignCode.SPOTTED, SignCode.REVEALS):
        position.terrorist_acted = True
    _follow(position, sign, city)
    if card != NONE:
        position.secret[layer_of(position, card)] -= 1
        turn_over(position, card)
    if sign in (SignCode.INFECT, SignCode.REMOTE):
        return add_cubes(position, city, PURPLE, 1)
    if sign == SignCode.DRAW:
        refill(position)
        position.secret[layer_at(position, 0)] += 1
    elif sign == SignCode.SABOTAGE:
        position.stations &= ~(1 << city)
    elif sign == SignCode.SPOTTED or (sign == SignCode.ESCAPE and has(occupied(position), city)):
        position.cover, position.spotted_in = CoverCode.SPOTTED, city
    elif sign in (SignCode.FLIGHT, SignCode.ESCAPE, SignCode.HIDDEN):
        position.cover, position.spotted_in = CoverCode.HIDDEN, NONE
    elif sign == SignCode.REVEALS:
        position.reveal_due = secret_cards(position) > 0
    elif sign == SignCode.DONE:
        start_next_turn(position)
    return 0


@compiled
def _follow(position: Position, sign: int, city: int) -> None:
    """A rough copy of the referee's inference: a sign gives the city, and a turn adds a drive."""
    if sign in (SignCode.HIDDEN, SignCode.DONE):
        position.suspects = within_a_drive(position.suspects) & ~occupied(position)
    elif sign not in (SignCode.DRAW, SignCode.DISCARD, SignCode.REMOTE, SignCode.REVEALS):
        position.suspects = 1 << city


@compiled
def clear_suspects(position: Position) -> None:
    """Nothing was declared, so a hidden terrorist is in no city that has a pawn."""
    if position.cover == CoverCode.HIDDEN:
        position.suspects &= ~occupied(position)


@compiled
def may_spot(position: Position) -> bool:
    """Whether a pawn has just entered one of a few suspect cities, with an action to capture."""
    if position.cover != CoverCode.HIDDEN or position.step != StepCode.ACTIONS:
        return False
    few = count(position.suspects) <= _FEW_SUSPECTS
    return few and position.actions > 0 and position.suspects & occupied(position) != 0
