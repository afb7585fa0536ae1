"""A move is one integer: its kind, and three small arguments or a set of cards."""

from enum import auto
from typing import Annotated

import numpy as np

from search.kernel.bits import NONE, count, first, has, mix
from search.kernel.game.pieces import FIRST_EVENT
from search.kernel.jit import Array, Code, Int, compiled, inlined

MAX_MOVES = 1 << 14  # Rapid Vaccine Deployment can be played in some thousands of ways


class MoveKind(Code):
    # Decisions, with their arguments
    DRIVE = 0  # city, seat, the colour that the Mobile Hospital removes
    DIRECT = auto()  # city, seat
    CHARTER = auto()
    SHUTTLE = auto()
    DISPATCH = auto()
    OPS_FLIGHT = auto()  # city, seat, card
    BUILD = auto()  # the station that moves
    TREAT = auto()  # colour
    GIVE = auto()  # card, the other seat
    TAKE = auto()
    CONSULT = auto()
    CURE = auto()  # colour, cards
    CURE_WITH_SAMPLES = auto()
    RETRIEVE = auto()  # card
    SAMPLE = auto()  # colour
    CAPTURE = auto()
    PASS = auto()
    RETURN_SAMPLE = auto()  # colour
    DISCARD = auto()  # card
    ORDER = auto()  # how many cards, the cards in a row, then the one that a rumor discards
    PLAY = auto()  # card, then what `events` says
    # Chance
    DRAW = auto()  # one to three cards
    EPIDEMIC = auto()  # card, effect, strain
    INTENSIFY = auto()
    MUTATE = auto()  # Mutation event
    BOTTOM = auto()  # card
    INFECT = auto()  # card
    SEE = auto()  # card
    TERRORIST = auto()  # sign, city, card
    # The later boxes'. They come last because a kind's number picks its rows in the policy.
    PILOT = auto()  # city, seat, the passenger's seat
    ESCORT = auto()  # city, seat
    RUSH = auto()
    TREAT_AFAR = auto()  # colour, city, the card that pays
    QUARANTINE = auto()  # city, the card that pays, the marker that moves
    RESPOND = auto()  # colour
    ARRANGE = auto()  # how many player cards, the cards
    PEEK = auto()  # chance: the player cards that Resource Planning shows
    EMERGENCY = auto()  # chance: card


def _kinds(*spans: tuple[int, int]) -> int:
    return sum((2 << last) - (1 << start) for start, last in spans)


_TRAVEL = _kinds((MoveKind.DRIVE, MoveKind.OPS_FLIGHT), (MoveKind.PILOT, MoveKind.RUSH))
_ACTIONS = _kinds((MoveKind.DRIVE, MoveKind.PASS), (MoveKind.PILOT, MoveKind.QUARANTINE))
DECISIONS = _kinds((MoveKind.DRIVE, MoveKind.PLAY), (MoveKind.PILOT, MoveKind.ARRANGE))


class MoveList:
    length: Int
    items: Annotated[Array, np.int64, MAX_MOVES]


# Six bits hold the kind and the next seven the subject, which leaves 50 for the rest.
_SUBJECT, _REST = 6, 13
_KINDS = (1 << _SUBJECT) - 1


@compiled
def move_with_set(kind: int, subject: int, rest: int) -> int:
    return kind | (subject + 1) << _SUBJECT | rest << _REST


@compiled
def make_move(kind: int, subject: int = NONE, second: int = NONE, third: int = NONE) -> int:
    return move_with_set(kind, subject, (second + 1) | (third + 1) << 9)


@compiled
def make_play(event: int, target: int = NONE, other: int = NONE) -> int:
    return make_move(MoveKind.PLAY, FIRST_EVENT + event, target, other)


@compiled
def move_hash(seed: int, move: int) -> int:
    """A change here moves the collisions in the history table, and with them the signature."""
    return mix(seed, kind_of(move) + 32 * (move >> _SUBJECT))


@compiled
def kind_of(move: int) -> int:
    return move & _KINDS


@compiled
def is_travel(kind: int) -> bool:
    return has(_TRAVEL, kind)


@compiled
def is_action(kind: int) -> bool:
    return has(_ACTIONS, kind)


@compiled
def subject_of(move: int) -> int:
    return (move >> _SUBJECT & 127) - 1


@compiled
def rest_of(move: int) -> int:
    return move >> _REST


@compiled
def argument(move: int, place: int) -> int:
    """One of the up to five arguments that follow the subject, counting from 0."""
    return (rest_of(move) >> 9 * place & 511) - 1


@compiled
def in_row(card: int, place: int) -> int:
    """For a Forecast order, whose six cards are too many for `argument`."""
    return card << 6 * place


@compiled
def card_in_row(row: int, place: int) -> int:
    return row >> 6 * place & 63


@compiled
def cube_at(city: int, color: int) -> int:
    """A cube on the board as one argument."""
    return color << 6 | city


@compiled
def offer(moves: MoveList, move: int) -> None:
    if moves.length < MAX_MOVES:
        moves.items[moves.length] = move
        moves.length += 1


@inlined
def offer_each(moves: MoveList, move: int, subjects: int) -> None:
    """Offer a move that lacks its subject, once for each of a set."""
    length = moves.length
    if length + 64 <= MAX_MOVES:
        moves.length += count(subjects)
        while subjects:
            # Writing past the end costs less than guessing wrong where it is.
            for _ in range(8):
                moves.items[length] = move | (first(subjects) + 1) << _SUBJECT
                length, subjects = length + 1, subjects & subjects - 1


# The same layout, read from Python


def fields_of(move: int) -> tuple[MoveKind, int, list[int], int]:
    """A move's kind, subject and arguments, and all that follows the subject."""
    rest = move >> _REST
    arguments = [(rest >> 9 * place & 511) - 1 for place in range(5)]
    return MoveKind(move & _KINDS), (move >> _SUBJECT & 127) - 1, arguments, rest


def cards_in_row(row: int, length: int) -> list[int]:
    return [row >> 6 * place & 63 for place in range(length)]
