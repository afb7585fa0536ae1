"""What a correction or a plan changed, and so what has to be moved on the real board."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from advisor.record import ADVISED, GameStep
from advisor.record.history import Cause
from advisor.rules.entries import Entry
from advisor.rules.pieces import UNANNOUNCED, Card, City, Color, Disease
from advisor.rules.repairs import Stack
from advisor.rules.state import AnyState, Awaiting, State
from advisor.rules.status import awaiting
from tui.live.recent import last_decisions
from tui.live.visibility import Mask


class Piece(Enum):
    """In the order in which they are told."""

    CUBES = auto()  # of a colour, in a city
    STATION = auto()
    QUARANTINE = auto()
    PAWN = auto()
    TERRORIST = auto()
    ROLE = auto()
    CARD = auto()  # in a hand or a pile
    HAND_SIZE = auto()  # of a hand with cards that the viewer does not know
    STORED = auto()
    SAMPLES = auto()
    DISEASE = auto()
    OUTBREAKS = auto()
    RATE = auto()
    STRAIN = auto()
    CUBES_LOST = auto()
    IN_FORCE = auto()  # an event that lies face up, or an Emergency Event
    PATIENT_ZERO = auto()
    PLAYER_TOP = auto()


class Spot(NamedTuple):
    piece: Piece
    place: Any = None  # a city, a seat or a `Stack`
    which: Card | Color | None = None


class Difference(NamedTuple):
    spot: Spot
    was: Any  # 0 where there was nothing
    now: Any


@dataclass(frozen=True)
class Recap:
    """The last correction, as one viewer may see it."""

    cause: Cause
    removed: tuple[Entry, ...]
    added: tuple[Entry, ...]
    unsettled: int  # entries that it has left in conflict
    to_move: tuple[Difference, ...]
    earlier: tuple[Difference, ...]  # the rest, from the corrections straight before it

    @property
    def cubes(self) -> dict[tuple[City, Color], int]:
        moved = (each for each in self.to_move if each.spot.piece is Piece.CUBES)
        return {(spot.place, Color(str(spot.which))): now - was for spot, was, now in moved}


@dataclass(frozen=True)
class Correction:
    cause: Cause
    removed: Sequence[GameStep]
    added: Sequence[GameStep]
    board: AnyState | None  # what the real board is taken to show
    conflicts: int  # in the history that led to that
    unsettled: int
    first_board: AnyState | None  # before this run of corrections, if nobody has kept up with it

    @classmethod
    def of(
        cls,
        cause: Cause,
        old: Sequence[GameStep],
        new: Sequence[GameStep],
        last: "Correction | None",
    ) -> "Correction":
        """Players move nothing while a correction is unsettled, so the next one carries it on."""
        board, conflicts = old[-1].state if old else None, _conflicts(old)
        if last and last.unsettled:
            board, conflicts = last.board, last.conflicts
        unsettled = max(_conflicts(new) - conflicts, 0)
        first = last.first_board if last else board
        return cls(
            cause, _only_in(old, new), _only_in(new, old), board, conflicts, unsettled, first
        )

    def recap(self, state: AnyState | None, mask: Mask | None) -> Recap:
        def entries(steps: Sequence[GameStep]) -> tuple[Entry, ...]:
            return tuple((mask.step(step) if mask else step).entry for step in steps)

        def since(board: AnyState | None) -> tuple[Difference, ...]:
            if not (board and state and type(board) is type(state)):
                return ()
            return differences(
                *((mask.state(board.board), mask.state(state.board)) if mask else (board, state))
            )

        to_move = since(self.board)
        told = {each.spot for each in to_move}
        all_told = () if self.first_board is self.board else since(self.first_board)
        earlier = tuple(each for each in all_told if each.spot not in told)
        lines = entries(self.removed), entries(self.added)
        return Recap(self.cause, *lines, self.unsettled, to_move, earlier)


def of_the_plan(steps: Sequence[GameStep], added: int, mask: Mask | None) -> tuple[Difference, ...]:
    """What a plan that was entered asks of the table. While actions are left, its latest step."""
    run = last_decisions(steps)
    if not (added and run and (added > 1 or ADVISED in run[-1].marks)):
        return ()
    now = run[-1].board
    before = (run[-added:] if awaiting(now) is Awaiting.ACTION else run)[0].board_before or now
    found = differences(*((mask.state(before), mask.state(now)) if mask else (before, now)))
    return tuple(each for each in found if each.spot.place is not Stack.PLAYER_DISCARD)


def differences(old: AnyState, new: AnyState) -> tuple[Difference, ...]:
    was, now, before, after = _board(old), _board(new), old.board, new.board
    if len(before.players) == len(after.players):  # or the seats are not the same people's
        for seat in range(len(after.players)):
            was |= _player(before, seat, after)
            now |= _player(after, seat, before)
    spots = sorted(was | now, key=lambda spot: (spot.piece.value, str(spot.place), str(spot.which)))
    found = (Difference(spot, was.get(spot) or 0, now.get(spot) or 0) for spot in spots)
    return tuple(each for each in found if each.was != each.now)


def _board(position: AnyState) -> dict[Spot, object]:
    state = position.board
    board: dict[Spot, object] = {
        Spot(Piece.OUTBREAKS): state.outbreaks,
        Spot(Piece.RATE): position.marker,
        Spot(Piece.PATIENT_ZERO): state.patient_zero,
        Spot(Piece.PLAYER_TOP): state.player_top,
        Spot(Piece.STRAIN): state.strain,
        Spot(Piece.CUBES_LOST): state.cubes_lost,
        Spot(Piece.TERRORIST): state.terrorist and state.terrorist.city,
    }
    board |= {Spot(Piece.CUBES, *place): count for place, count in state.cubes.items()}
    board |= {Spot(Piece.STATION, city): 1 for city in state.stations}
    board |= {Spot(Piece.QUARANTINE, city): side for city, side in state.quarantines.items()}
    board |= {Spot(Piece.IN_FORCE, card): 1 for card in (*state.running, *state.emergencies)}
    cured = {color: now for color, now in state.diseases.items() if now is not Disease.ACTIVE}
    board |= {Spot(Piece.DISEASE, None, color): now for color, now in cured.items()}
    for stack in Stack:
        board |= _cards(stack, getattr(position, stack.replace("-", "_"), ()))
    return board


def _player(state: State, seat: int, other: State) -> dict[Spot, object]:
    player = state.players[seat]
    pieces: dict[Spot, object] = {
        Spot(Piece.PAWN, seat): player.city,
        Spot(Piece.ROLE, seat): player.role,
        Spot(Piece.STORED, seat): player.stored,
        Spot(Piece.SAMPLES, seat): player.samples,
    }
    hands = player.hand, other.players[seat].hand
    if hands[0].count(UNANNOUNCED) != hands[1].count(UNANNOUNCED):
        pieces[Spot(Piece.HAND_SIZE, seat)] = len(player.hand)
        fewer, more = sorted((set(hand) - {UNANNOUNCED} for hand in hands), key=len)
        if len(hands[0]) == len(hands[1]) and fewer <= more:
            return pieces  # a card was only named
    return pieces | _cards(seat, player.hand)


def _cards(place: Stack | int, cards: Sequence[Card]) -> dict[Spot, object]:
    named = Counter(card for card in cards if card != UNANNOUNCED)
    return {Spot(Piece.CARD, place, card): count for card, count in named.items()}


def _conflicts(steps: Sequence[GameStep]) -> int:
    return sum(bool(step.conflict) for step in steps)


def _only_in(steps: Sequence[GameStep], others: Sequence[GameStep]) -> list[GameStep]:
    spare, found = Counter(step.entry for step in others), []
    for step in steps:
        spare[step.entry] -= 1
        if spare[step.entry] < 0:
            found.append(step)
    return found
