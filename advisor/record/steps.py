"""Plays records through the referee."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from advisor.notation import canonical
from advisor.record.history import SavedEntry
from advisor.record.owners import Owners, naming, owners_of, turn_owner
from advisor.record.positions import same_game, same_table
from advisor.rules import state as table
from advisor.rules.entries import Draw, Entry, First, LogStart, LogTurn, NewGame, unforced
from advisor.rules.notes import Note, NoteKind
from advisor.rules.pieces import Role
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import SetTurnNumber
from advisor.rules.state import AnyState, State
from advisor.rules.terrorist.log import check_log
from advisor.words import Fact, Who
from advisor.words.refusals_and_notes.history import Past

_DRIFT = Note(Past.DRIFT(), NoteKind.WARNING)


class Claim(Enum):
    """What keeps an entry from another player, to whom it would now fall."""

    TURN = "turn"
    CARD = "card"


@dataclass(frozen=True, slots=True)
class GameStep:
    """An entry in its place in the game."""

    entry: Entry
    before: AnyState | None
    state: AnyState
    notes: tuple[Note, ...] = ()
    marks: frozenset[str] = frozenset()
    turn: int = 0  # the team turn that the entry belongs to; 0 is the set-up
    conflict: Fact | None = None  # why it no longer fits; it is kept, and has no effect
    drift: bool = False  # `state` is the saved position, which the rules no longer lead to
    owners: Owners | None = None  # of a conflict: whose it was when it last fitted
    claim: Claim | None = None  # if that is why it is a conflict

    @property
    def line(self) -> str:
        return canonical(self.entry)

    @property
    def board(self) -> State:
        return self.state.board

    @property
    def board_before(self) -> State | None:
        return self.before.board if self.before else None

    @property
    def starts_turn(self) -> bool:
        """Whether another team turn begins after this entry."""
        if self.before is None or isinstance(self.entry, First):
            return False
        was, now = self.before.board.turn, self.board.turn
        if was.step is table.Step.SETUP:
            return now.step is not table.Step.SETUP
        # With one player and a quiet night, a draw leads straight to the same seat's actions.
        drew = isinstance(unforced(self.entry), Draw) and not (self.conflict or self.board.result)
        moved_on = drew or was.seat != now.seat or was.step is not now.step
        return now.step is table.Step.ACTIONS and moved_on

    @property
    def next_turn(self) -> int:
        if deck := self.state.deck_only:
            return deck.turn_number
        if isinstance(entry := unforced(self.entry), SetTurnNumber) and not self.conflict:
            return entry.count
        return self.turn + self.starts_turn

    @property
    def record(self) -> SavedEntry:
        position = self.board if self.starts_turn or self.drift else None
        return SavedEntry(self.entry, self.marks, position, self.owners)


def take(steps: Sequence[GameStep], entry: Entry, marks: frozenset[str] = frozenset()) -> GameStep:
    """The step that an entry makes after these, or a `Refusal`."""
    plain = unforced(entry)
    last = steps[-1] if steps and not isinstance(plain, NewGame) else None
    before = last.state if last else None
    outcome = apply(before, entry)
    notes = outcome.notes
    if isinstance(plain, LogStart | LogTurn):
        story = [(step.entry, step.board) for step in steps if not step.conflict]
        notes += check_log([*story, (outcome.entry, outcome.state.board)])
    return GameStep(
        outcome.entry, before, outcome.state, notes, marks, last.next_turn if last else 0
    )


def retake(steps: Sequence[GameStep], record: SavedEntry) -> GameStep:
    """The step that a record makes after these. Only a first one can be refused."""
    step = _retake(steps, record) if steps else take(steps, record.entry, record.marks)
    saved = record.state
    if saved is None or not same_game(saved, step.board) or same_table(saved, step.board):
        return step
    return replace(step, state=saved, notes=(*step.notes, _DRIFT), drift=True)


def replay(steps: list[GameStep], records: Iterable[SavedEntry]) -> None:
    for record in records:
        steps.append(retake(steps, record))


def _retake(steps: Sequence[GameStep], record: SavedEntry) -> GameStep:
    last, entry, owners = steps[-1], record.entry, record.owners or Owners()
    state, dealt = last.board, dealt_roles(steps)
    players = {role: Who(p.role, p.name) for role, p in zip(dealt, state.players, strict=False)}

    def who(role: Role) -> Who:
        return players.get(role) or Who(role)

    def conflict(why: Fact, claim: Claim | None = None) -> GameStep:
        step = GameStep(entry, last.state, last.state, (), record.marks, last.next_turn, why)
        return replace(step, owners=record.owners, claim=claim)

    if absent := [role for role in owners.named if role not in players]:
        return conflict(Past.NO_PLAYER(who=who(absent[0])))
    entry = naming(entry, [players[role].role for role in owners.named])
    active = None if state.result else turn_owner(entry, state, dealt)
    if owners.turn and active and active is not owners.turn:
        return conflict(Past.OTHER_TURN(owner=who(owners.turn), other=who(active)), Claim.TURN)
    try:
        step = take(steps, entry, record.marks)
    except Refusal as refusal:
        return conflict(refusal.fact)
    holder = owners.card and owners_of(step.entry, state, step.board, dealt).card
    if owners.card and holder and holder is not owners.card:
        return conflict(Past.OTHER_HOLDER(owner=who(owners.card), other=who(holder)), Claim.CARD)
    return step


def dealt_roles(steps: Sequence[GameStep]) -> list[Role]:
    """The role with which each seat began."""
    set_up = bisect_left(steps, 1, key=lambda step: step.turn)
    return [player.role for player in steps[set_up - 1].board.players] if set_up else []


def owned(step: GameStep, dealt: Sequence[Role]) -> SavedEntry:
    """The step as a record that stays its players', whatever comes before it."""
    if step.conflict or step.before is None:
        return SavedEntry(step.entry, step.marks, owners=step.owners)
    owners = owners_of(step.entry, step.before.board, step.board, dealt)
    return SavedEntry(step.entry, step.marks, owners=None if owners == Owners() else owners)
