"""Plays records through the referee."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from advisor.notation import canonical
from advisor.record.history import SavedEntry
from advisor.record.positions import same_game, same_table
from advisor.rules import state as table
from advisor.rules.deck_only.state import DeckState
from advisor.rules.entries import Entry, First, LogStart, LogTurn, NewGame, unforced
from advisor.rules.notes import Note, NoteKind
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.rules.terrorist.log import check_log

_DRIFT = Note(
    "Today's rules lead to another position than the one that was saved. The saved one is kept.",
    NoteKind.WARNING,
)


@dataclass(frozen=True, slots=True)
class GameStep:
    """An entry in its place in the game."""

    entry: Entry
    before: State | None
    state: State
    notes: tuple[Note, ...] = ()
    marks: frozenset[str] = frozenset()
    turn: int = 0  # the team turn that the entry belongs to; 0 is the set-up
    conflict: str | None = None  # why it no longer fits; it is kept, and has no effect
    drift: bool = False  # `state` is the saved position, which the rules no longer lead to

    @property
    def line(self) -> str:
        return canonical(self.entry)

    @property
    def starts_turn(self) -> bool:
        """Whether another team turn begins after this entry."""
        if self.before is None or isinstance(self.entry, First):
            return False
        was, now = self.before.turn, self.state.turn
        if was.step is table.Step.SETUP:
            return now.step is not table.Step.SETUP
        return now.step is table.Step.ACTIONS and (was.seat != now.seat or was.step is not now.step)

    @property
    def next_turn(self) -> int:
        if isinstance(self.state, DeckState):
            return self.state.turn_number
        return self.turn + self.starts_turn

    @property
    def record(self) -> SavedEntry:
        return SavedEntry(
            self.entry, self.marks, self.state if self.starts_turn or self.drift else None
        )


def take(steps: Sequence[GameStep], entry: Entry, marks: frozenset[str] = frozenset()) -> GameStep:
    """The step that an entry makes after these, or a `Refusal`."""
    plain = unforced(entry)
    last = steps[-1] if steps and not isinstance(plain, NewGame) else None
    before = last.state if last else None
    outcome = apply(before, entry)
    notes = outcome.notes
    if isinstance(plain, LogStart | LogTurn):
        story = [(step.entry, step.state) for step in steps if not step.conflict]
        notes += check_log([*story, (outcome.entry, outcome.state)])
    return GameStep(
        outcome.entry, before, outcome.state, notes, marks, last.next_turn if last else 0
    )


def retake(steps: Sequence[GameStep], record: SavedEntry) -> GameStep:
    """The step that a record makes after these. Only a first one can be refused."""
    try:
        step = take(steps, record.entry, record.marks)
    except Refusal as refusal:
        if not steps:
            raise
        last = steps[-1]
        step = GameStep(record.entry, last.state, last.state, (), record.marks, last.next_turn)
        step = replace(step, conflict=str(refusal))
    saved = record.state
    if saved is None or not same_game(saved, step.state) or same_table(saved, step.state):
        return step
    return replace(step, state=saved, notes=(*step.notes, _DRIFT), drift=True)
