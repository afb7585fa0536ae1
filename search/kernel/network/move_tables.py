"""The policy's inputs: tables like the network's, with a single number in each row.

`left` is the actions left after the move, and four more if it moves another player's pawn.
"""

from search.kernel.game.moves import MoveKind
from search.kernel.game.pieces import CITY_COUNT
from search.kernel.jit import Code
from search.kernel.network.tables import EVENTS, ROLES, SINGLE, Grown, new_table

MOVE_ROWS = 16
NO_KIND = MoveKind.PLAY + 1  # stands for no move
# Rated at zero, a new kind would outbid the others and have them pruned.
_LIKE: dict[int, int] = {
    MoveKind.PILOT: MoveKind.DRIVE,
    MoveKind.ESCORT: MoveKind.DRIVE,
    MoveKind.RUSH: MoveKind.SHUTTLE,
    MoveKind.TREAT_AFAR: MoveKind.TREAT,
    MoveKind.QUARANTINE: MoveKind.BUILD,
    MoveKind.RESPOND: MoveKind.PLAY,
}
_KINDS = Grown(MoveKind.ARRANGE + 1, NO_KIND + 1, _LIKE)
FIRST_WAYS = MoveKind.OPS_FLIGHT + 1  # the later boxes' follow them
_WAYS = Grown(FIRST_WAYS + 3, FIRST_WAYS)


class MoveInput(Code):
    """Any move."""

    UNUSED = new_table(SINGLE, 1)  # fills a short list of rows
    KIND = new_table(SINGLE, _KINDS, 8, 2)  # kind, left, whether to be over the hand limit
    AFTER = new_table(SINGLE, _KINDS, _KINDS, 2)  # kind, the last move's, whether the same subject
    HISTORY = new_table(SINGLE, _KINDS, 9, 2)  # kind, how it did earlier, whether at this depth


class TravelInput(Code):
    """A pawn's move. The last two axes of a goal are the steps to it, from there and from here."""

    THREES = new_table(SINGLE, 8, 5, 5)  # left; a city with three cubes
    TWOS = new_table(SINGLE, 8, 5, 5)  # left; with two or more
    HOT = new_table(SINGLE, 8, 5, 5)  # left; with two or more, and a card that may come up soon
    STATION = new_table(SINGLE, 12, 5, 5)  # actions left and cards missing for a cure; a station
    HANDOVER = new_table(SINGLE, 8, 5, 5)  # left; a city whose card is in the wrong hand
    MEETING = new_table(SINGLE, 8, 5, 5)  # left; a pawn that is ready for a hand-over
    ARRIVAL = new_table(SINGLE, 8, 8, 6)  # left, cubes there and whether cured, odds of its card
    LEAVING = new_table(SINGLE, 8, 8, 6)  # the same for the city that is left
    COMPANY = new_table(SINGLE, ROLES, 4, 4)  # role, actions left, steps to another pawn
    ROLE = new_table(SINGLE, ROLES, 8, 6)  # role, cubes there and cured, cubes next door
    FARE = new_table(SINGLE, _WAYS, 9, 4)  # way, the worth of the card paid, room in the hand
    SHORTCUT = new_table(SINGLE, _WAYS, 6, 4)  # way, steps from here, from the city before
    CITY = new_table(SINGLE, CITY_COUNT, 4, 2)  # city, actions left, whether its card is in hand


class DeedInput(Code):
    """Any other move."""

    CUBES = new_table(SINGLE, 8, 6, 4)  # cubes and whether cured, odds of the card, actions left
    CARD = new_table(SINGLE, 3, 9, 9)  # give, take or another way; its worth to giver and taker
    BUILD = new_table(SINGLE, 9, 5, 3)  # the card's worth, steps to a station, cards missing
    EVENT = new_table(SINGLE, EVENTS, 5, 3)  # event, actions, room in the hand
    EVENT_CITY = new_table(SINGLE, EVENTS, 4, 5)  # event, cubes there, steps from the pawn
    WAITING = new_table(SINGLE, 4, 3, 3)  # a pass: actions left, steps to a hand-over, a station
    ROLE = new_table(SINGLE, ROLES, _KINDS)  # role, kind
    MARKER = new_table(
        SINGLE, Grown(8), 6, 9
    )  # cubes and whether cured, odds of the card, the fare


POLICY_TABLES = (*MoveInput, *TravelInput, *DeedInput)
