"""Who is looking at a game, and what has to be taken out before they see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from typing import Final, TypeAlias, overload

from advisor.documents import as_seen_by
from advisor.notation import NotationError, parse_steps
from advisor.record import Game, GameStep, files
from advisor.record.steps import Claim
from advisor.routes import as_moves
from advisor.rules.entries import Draw, Entry, Force, Order, Seat, See, Tell, unforced
from advisor.rules.notes import Note, NoteKind
from advisor.rules.pieces import EMERGENCIES, EPIDEMIC, UNANNOUNCED, MutationEvent
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import SetHand, SetPlayerTop
from advisor.rules.state import Layer, State
from advisor.words.refusals_and_notes.boxes import OnEmergency
from advisor.words.refusals_and_notes.cards import OnCards
from tui.live.recent import is_planning
from tui.live.settings import Settings

WATCHED: Final = "terrorist-sees-screen"  # a key of the game's `meta`
CLOSED: Final = files.CLOSED  # another: this game has closed hands, whatever the settings say
OPENED: Final = "hands-opened"  # another: the table has confirmed that the game is over
MASKED: Final = "masked"  # marks a step whose entry has `?` for cards; it is never saved

_FACE_UP: Final = frozenset({EPIDEMIC, *MutationEvent, *EMERGENCIES})
_EMERGENCY_BEGINS: Final = (OnEmergency.CARD, OnEmergency.IS_OVER, OnEmergency.ZERO_IS_OVER)
_PUBLIC_NOTES: Final = (NoteKind.TURN, NoteKind.RESULT)


class Audience(Enum):
    SCREEN = "screen"  # the one that the table shares; it shows a secret when it is asked to
    WATCHER = "watcher"  # somebody without a seat, who cannot ask for that
    TERRORIST = "terrorist"
    PROGRAM = "program"  # it is trusted with everything


Viewer: TypeAlias = Audience | int
"""A number is a seat."""


def plays_closed(game: Game, settings: Settings) -> bool:
    """Whether the players keep their cards to themselves."""
    return settings.hide_hands or bool(game.meta.get(WATCHED) or game.meta.get(CLOSED))


def closed_hands(game: Game, settings: Settings) -> bool:
    """Of a game that is looked at, and not played: its end lifts that."""
    return plays_closed(game, settings) and not (game.board and game.board.result)


@dataclass(frozen=True)
class Mask:
    """Hides every hand but that of `seat`. With `peek`, it hides the infection deck's order too."""

    seat: int | None = None
    peek: bool = False
    has_planned: bool = False  # the seat has seen the top of the player deck

    def state(self, state: State) -> State:
        earlier = state.before_intensify and self.state(state.before_intensify)
        top = state.player_top if self.has_planned else ()
        state = replace(as_seen_by(state, self.seat), player_top=top, before_intensify=earlier)
        if not self.peek:
            return state
        cards = tuple(sorted(card for layer in state.layers for card in layer.cards))
        layers = (Layer(cards, sum(layer.secret for layer in state.layers)),) if cards else ()
        return replace(state, layers=layers)

    def step(self, step: GameStep) -> GameStep:
        entry = step.entry if self._is_own(step) else _without_cards(step.entry)
        before = self.state(step.before.board) if step.before else None
        notes, marks = step.notes, step.marks
        if entry != step.entry:
            notes, marks = _public(notes), marks | {MASKED}
        elif isinstance(entry, Force):  # the rule that it broke may say where a card was
            notes = tuple(note for note in notes if note.kind is not NoteKind.WARNING)
        conflict = step.conflict and OnCards.HIDDEN()
        if step.claim is Claim.TURN:  # everybody knows whose turn it was
            conflict = step.conflict
        elif conflict and entry == step.entry:
            seen = self.error(step.board_before, [entry], Refusal(conflict))
            conflict = seen.fact if isinstance(seen, Refusal) else conflict
        shown = replace(step, entry=entry, notes=notes, marks=marks, conflict=conflict)
        claim = step.claim if step.claim is Claim.TURN else None
        return replace(shown, before=before, state=self.state(step.board), claim=claim)

    def error(
        self, state: State | None, lines: Iterable[str | Entry], error: Exception
    ) -> Exception:
        """Why the lines were refused, judged only from what can be seen."""
        can_force = isinstance(error, Refusal) and error.can_force
        state = state and self.state(state)

        def position() -> State | None:
            return state

        try:
            for line in lines:
                for entry in parse_steps(line, position) if isinstance(line, str) else [line]:
                    for move in as_moves(state, entry):
                        state = apply(state, move).state
        except NotationError as seen:
            return seen
        except Refusal as seen:
            return Refusal(seen.fact, can_force)
        return Refusal(OnCards.HIDDEN(), can_force)

    def _is_own(self, step: GameStep) -> bool:
        if self.seat is None or step.conflict or step.before is None:
            return False
        if is_planning(step):
            return self.has_planned
        entry, seats = unforced(step.entry), step.board.players[self.seat : self.seat + 1]
        if isinstance(entry, Seat | Tell | SetHand):
            return any(player.role is entry.role for player in seats)
        return not isinstance(entry, Draw) or step.before.board.turn.seat == self.seat


class MaskedSteps(Sequence[GameStep]):
    """Masks a step when it is first read, because most readers want only the last few."""

    def __init__(self, steps: Sequence[GameStep], mask: Mask) -> None:
        self._steps, self._mask = steps, mask

    def __len__(self) -> int:
        return len(self._steps)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == tuple(other)

    def __repr__(self) -> str:
        return repr(self[:])

    @overload
    def __getitem__(self, index: int) -> GameStep: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[GameStep, ...]: ...
    def __getitem__(self, index: int | slice) -> GameStep | tuple[GameStep, ...]:
        place = range(len(self))[index]
        if isinstance(place, range):
            return tuple(self[each] for each in place)
        return _masked(self._mask, _Same(self._steps[place]))


@dataclass(frozen=True, eq=False)
class _Same:
    """A step cannot be hashed, but it stays the same object while the game goes on."""

    step: GameStep

    def __hash__(self) -> int:
        return id(self.step)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.step is self.step


@lru_cache(maxsize=4096)
def _masked(mask: Mask, same: _Same) -> GameStep:
    return mask.step(same.step)


def _public(notes: Sequence[Note]) -> tuple[Note, ...]:
    """An Emergency Event takes effect inside the draw, for all to see."""
    told = (at for at, note in enumerate(notes) if note.fact.words in _EMERGENCY_BEGINS)
    first = next(told, len(notes))
    return tuple(
        note
        for at, note in enumerate(notes)
        if note.kind in _PUBLIC_NOTES or (at >= first and note.kind is not NoteKind.WARNING)
    )


def _without_cards(entry: Entry) -> Entry:
    match entry:
        case Force(inner):
            return Force(_without_cards(inner))
        case Seat(hand=hand):
            return replace(entry, hand=(UNANNOUNCED,) * len(hand))
        case See() | Order() | SetPlayerTop():
            return replace(entry, cards=(UNANNOUNCED,) * len(entry.cards))
        case Draw() | Tell() | SetHand():
            cards = tuple(card if card in _FACE_UP else UNANNOUNCED for card in entry.cards)
            return replace(entry, cards=cards)
    return entry
