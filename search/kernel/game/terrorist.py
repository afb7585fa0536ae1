"""What the team sees the Bio-Terrorist do."""

from enum import auto

from search.kernel.bits import NONE, has
from search.kernel.game.cubes import add_cubes, secret_cards
from search.kernel.game.infection_deck import layer_at, layer_of, refill, turn_over
from search.kernel.game.moves import argument, subject_of
from search.kernel.game.pieces import PURPLE
from search.kernel.game.position import CoverCode, Position, StepCode, occupied
from search.kernel.game.turn import start_next_turn
from search.kernel.jit import Code, compiled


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
