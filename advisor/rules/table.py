"""The referee's workbench while it applies one entry."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from advisor.rules.board import CITIES
from advisor.rules.notes import Note, NoteKind
from advisor.rules.pieces import Card, City, Color, Role
from advisor.rules.powers import Power, can, roles_with
from advisor.rules.refusal import Refusal
from advisor.rules.state import InfectionDeck, Player, State, Terrorist
from advisor.rules.status import seat_of
from advisor.words import Fact
from advisor.words.refusals_and_notes.lines import OnLines
from advisor.words.refusals_and_notes.terrorist import OnTerrorist

T = TypeVar("T")
S = TypeVar("S", bound=str)
D_co = TypeVar("D_co", bound=InfectionDeck, covariant=True)


def _changed(old: T, fields: dict[str, Any]) -> T:
    """`dataclasses.replace` without its loop over the fields, which took half of `apply`."""
    new = object.__new__(type(old))
    object.__setattr__(new, "__dict__", vars(old) | fields)
    assert len(vars(new)) == len(vars(old)), fields
    return new


class Breach(NamedTuple):
    reason: Fact
    misplaced: bool  # a card cannot be where the line says


class Bench(Generic[D_co]):
    """A state that is being worked on, with what has been said about it.

    A rule that real tables can break reports a `breach` and carries on as the table did. The
    referee then refuses the entry or, under `force`, keeps the result. What cannot be recorded
    at all raises `Refusal` on the spot.
    """

    __slots__ = ("before", "breaches", "notes", "state", "worn")

    def __init__(self, state: D_co) -> None:
        self.before = state
        self.state = state
        self.notes: list[Note] = []
        self.breaches: list[Breach] = []
        self.worn: set[City] = set()  # whose quarantine has absorbed the card being resolved

    def change(self, **fields: Any) -> None:
        self.state = _changed(self.state, fields)

    def say(self, fact: Fact, kind: NoteKind = NoteKind.INFO) -> None:
        self.notes.append(Note(fact, kind))

    def warn(self, fact: Fact) -> None:
        self.say(fact, NoteKind.WARNING)

    def breach(self, reason: Fact) -> None:
        self.breaches.append(Breach(reason, misplaced=False))

    def misplaced(self, reason: Fact) -> None:
        self.breaches.append(Breach(reason, misplaced=True))


class Table(Bench[State]):
    """With the board."""

    __slots__ = ()

    def change_turn(self, **fields: Any) -> None:
        self.change(turn=_changed(self.state.turn, fields))

    def change_player(self, seat: int, **fields: Any) -> None:
        players = list(self.state.players)
        players[seat] = _changed(players[seat], fields)
        self.change(players=tuple(players))

    def change_terrorist(self, **fields: Any) -> None:
        self.change(terrorist=_changed(self.terrorist, fields))

    @property
    def seat(self) -> int:
        return self.state.turn.seat

    @property
    def active(self) -> Player:
        return self.state.active

    @property
    def terrorist(self) -> Terrorist:
        if self.state.terrorist is None:
            raise Refusal(OnTerrorist.NONE())
        return self.state.terrorist

    def seat_of(self, role: Role) -> int:
        seat = seat_of(self.state, role)
        if seat is None:
            raise Refusal(OnLines.NOBODY_PLAYS(roles=[role]))
        return seat

    def seat_with(self, power: Power) -> int:
        for seat, player in enumerate(self.state.players):
            if can(player.role, power):
                return seat
        raise Refusal(OnLines.NOBODY_PLAYS(roles=roles_with(power)))

    def in_play(self, color: Color) -> Color:
        if color not in self.state.diseases:
            raise Refusal(OnLines.NO_DISEASE(color=color))
        return color


def only(choices: Sequence[S], question: Fact, none: Fact | None = None) -> S:
    """The one possible value of something that a line left out."""
    if none and not choices:
        raise Refusal(none)
    if len(choices) != 1:
        raise Refusal(OnLines.CHOOSE(question=question, choices=choices))
    return choices[0]


def a_city(card: Card | None, missing: Fact | None = None) -> City:
    if card is None:
        raise Refusal(missing or OnLines.NAME_CITY())
    if card not in CITIES:
        raise Refusal(OnLines.NOT_A_CITY(card=card))
    return card


def each_once(cards: Iterable[Card], but: Iterable[Card] = ()) -> None:
    seen: set[Card] = set()
    for card in cards:
        if card in seen and card not in but:
            raise Refusal(OnLines.NAMED_TWICE(card=card))
        seen.add(card)


def plus(pile: Iterable[S], *cards: S) -> tuple[S, ...]:
    return tuple(sorted([*pile, *cards]))


def minus(pile: tuple[S, ...], card: str) -> tuple[S, ...]:
    """The pile without one copy of the card."""
    at = pile.index(card)
    return pile[:at] + pile[at + 1 :]
