"""A game: its entries, the position after each, and the ways to put them right."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Self

from advisor import routes
from advisor.notation import canonical, parse_steps
from advisor.notation.parser import parse_saved
from advisor.record import edits
from advisor.record.errors import cause, located
from advisor.record.history import Cause, Change, History, SavedEntry
from advisor.record.journal import Journal
from advisor.record.limits import MAX_ENTRIES
from advisor.record.save_format import Meta, Summary, checked_meta
from advisor.record.steps import GameStep, replay, take
from advisor.rules.deck_only.entries import is_deck_only
from advisor.rules.deck_only.state import DeckState
from advisor.rules.entries import Entry
from advisor.rules.refusal import Refusal
from advisor.rules.state import AnyState, State
from advisor.words.refusals_and_notes.history import Past


class Game:
    """Whatever is refused, with `NotationError` or `Refusal`, changes nothing.

    >>> game = Game()
    >>> game.enter("game epidemics=4")[0].line
    'game edition=2013 epidemics=4'
    """

    def __init__(self, history: History | None = None) -> None:
        self.language = "en"  # whose prefixes count as much as English ones
        self.author = ""  # who makes the changes, where several people can
        self.notices: list[str] = []  # what was odd about the file that it came from
        self.save_error: str | None = None  # set while the latest change is in memory only
        self.on_change: Callable[[], object] = lambda: None  # called once a change is saved
        self._meta: Meta = {}
        self._journal: Journal | None = None
        self._history = history or History()
        self._steps: list[GameStep] = []
        replay(self._steps, self._history.records)

    @property
    def steps(self) -> Sequence[GameStep]:
        return self._steps

    @property
    def state(self) -> AnyState | None:
        return self._steps[-1].state if self._steps else None

    @property
    def board(self) -> State | None:
        return self._steps[-1].board if self._steps else None

    @property
    def deck_only(self) -> DeckState | None:
        return self._steps[-1].state.deck_only if self._steps else None

    @property
    def conflicts(self) -> list[int]:
        """The places of the entries that no longer fit."""
        return [index for index, step in enumerate(self._steps) if step.conflict]

    @property
    def fingerprint(self) -> str:
        """Changes whenever the entries do."""
        lines = (f"{step.line} {sorted(step.marks)}" for step in self._steps)
        return sha256("\n".join(lines).encode()).hexdigest()

    # Entering

    def enter(self, *lines: str | Entry, marks: Iterable[str] = ()) -> tuple[GameStep, ...]:
        """Adds all of the lines or none, as one thing to undo. A `game` line starts afresh."""
        new = self.preview(*lines, marks=marks)
        if starts := [index for index, step in enumerate(new) if step.before is None]:
            return self._rewrite(0, new[starts[-1] :])
        return self._rewrite(len(self._steps), new) if new else ()

    def preview(
        self,
        *lines: str | Entry,
        marks: Iterable[str] = (),
        at: int | None = None,
        spell_out: Callable[[Entry], Iterable[Entry]] = lambda entry: [entry],
    ) -> tuple[GameStep, ...]:
        """The steps that `enter` would add, or an insertion `at` a place. Nothing is changed.

        `spell_out` gives the entries that one stands for, such as the cards of a kept deck.
        """
        self._check_place(at or 0, 0)
        steps, marks = self._steps[:at], frozenset(marks)
        start = len(steps)

        def position() -> AnyState | None:
            return steps[-1].state if steps else None

        for line in lines:
            entries: Iterable[Entry]
            if isinstance(line, str):
                entries = parse_steps(line, position, self.language)
            else:  # so that nothing is saved that cannot be read back
                entries = [parse_saved(canonical(line), is_deck_only(line))]
            for entry in chain.from_iterable(map(spell_out, entries)):
                for move in routes.as_moves(position(), entry):
                    steps.append(take(steps, move, marks))
        return tuple(steps[start:])

    def branch(self, count: int | None = None) -> "Game":
        """A copy of the first steps that is saved nowhere."""
        history = History()
        for change in self._history.changes()[:count]:
            history.apply(change)
        branch = Game(history)
        branch.language, branch._meta = self.language, dict(self._meta)
        return branch

    # Putting right

    @property
    def can_undo(self) -> bool:
        return bool(self._history.undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.redos)

    @property
    def undos(self) -> Sequence[Change]:
        """The changes that would take back each one so far. An addition's has no records."""
        return self._history.undos

    @property
    def redos(self) -> Sequence[Change]:
        return self._history.redos

    def can_lift(self, depth: int) -> bool:
        """Whether the addition under that many later ones could as well have come after them."""
        undos = self.undos[-depth - 1 :]
        if not 0 < depth < len(undos) or any(undo.records for undo in undos):
            return False
        start, end = undos[0].keep, undos[1].keep
        if not 0 < start < end < len(self._steps):
            return False
        steps = self._replayed(start, [*self._steps[end:], *self._steps[start:end]])
        return steps[-1].state == self.state and not any(s.conflict for s in steps[start:])

    def undo(self, depth: int = 0) -> tuple[GameStep, ...]:
        """Takes back the last entry or edit, and returns the steps that this removes.

        With a `depth`, it takes back an earlier entry that `can_lift`. That cannot be redone.
        """
        if not (self.can_lift(depth) if depth else self.can_undo):
            raise Refusal(Past.NOTHING_TO_UNDO())
        if depth:
            own, end = self.undos[-depth - 1], self.undos[-depth].keep
            lifted = tuple(self._steps[own.keep : end])
            later = self._replayed(own.keep, self._steps[end:])[own.keep :]
            records = tuple(step.record for step in later)
            self._restore(Change(own.keep, records, Cause.UNDO, own.by, depth))
            return lifted
        change = self._history.undos[-1]
        removed = tuple(self._steps[change.keep :])
        self._restore(change)
        return removed

    def redo(self) -> tuple[GameStep, ...]:
        """Takes back an undo, and returns the steps that this brings back."""
        if not self.can_redo:
            raise Refusal(Past.NOTHING_TO_REDO())
        change = self._history.redos[-1]
        self._restore(change)
        return tuple(self._steps[change.keep :])

    def change(self, index: int, *lines: str | Entry) -> tuple[GameStep, ...]:
        """Replaces an entry and replays the rest. Returns the steps from `index` on.

        No edit gives an entry to another player: one that would fall to them is a conflict.
        """
        return self._edit(index, 1, lines)

    def insert(self, index: int, *lines: str | Entry) -> tuple[GameStep, ...]:
        """Puts lines before the entry at `index`."""
        return self._edit(index, 0, lines)

    def delete(self, index: int) -> tuple[GameStep, ...]:
        return self._edit(index, 1, [])

    def override(self, index: int) -> tuple[GameStep, ...]:
        """Records an entry that no longer fits all the same, for the player whose it was."""
        self._check_place(index, 1)
        return self._edit(index, *edits.overriding(self._steps, index))

    def reassign(self, index: int) -> tuple[GameStep, ...]:
        """Lets a conflict fall to another player after all, and the rest of its turn with it."""
        self._check_place(index, 1)
        return self._rewrite(index, edits.reassigned(self._steps, index)[index:])

    # Saving

    @property
    def path(self) -> Path | None:
        return self._journal.path if self._journal else None

    @property
    def meta(self) -> Mapping[str, str | int]:
        """Small facts that are saved with the game, such as a practice game's seed."""
        return self._meta

    def set_meta(self, **facts: str | int) -> None:
        self._meta |= checked_meta(facts)
        if self._steps:
            self.save()

    def attach(self, journal: Journal, trouble: OSError | None = None) -> None:
        """From now on, every change is saved there. `trouble` is why that is likely to fail."""
        self.close()
        self._journal = journal
        self._report(trouble)

    def save(self) -> None:
        """Tries again after a `save_error`. Every change does so too."""
        self._save(None)

    def save_as(self, path: Path) -> None:
        """Saves to a new file now, and from now on. Raises `RecordError` if that fails."""
        self.attach(Journal.create(path, self._history, self._summary()))

    def close(self) -> None:
        """Lets go of the file. The game stays usable in memory."""
        if self._journal:
            self._journal.close()
        self._journal = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Inside

    def _check_place(self, index: int, count: int) -> None:
        if not 0 <= index <= len(self._steps) - count:
            raise Refusal(Past.NO_ENTRY(number=index + 1))

    def _edit(self, index: int, removed: int, lines: Sequence[str | Entry]) -> tuple[GameStep, ...]:
        self._check_place(index, removed)
        steps = edits.edited(self._steps, index, removed, self.preview(*lines, at=index))
        if any(step.before is None for step in steps[1:]):
            raise Refusal(Past.SECOND_GAME())
        if len({is_deck_only(step.entry) for step in steps}) > 1:
            raise Refusal(Past.OTHER_KIND())
        return self._rewrite(index, steps[index:])

    def _rewrite(self, keep: int, steps: Sequence[GameStep]) -> tuple[GameStep, ...]:
        if keep + len(steps) > MAX_ENTRIES:
            raise Refusal(Past.TOO_LONG(most=MAX_ENTRIES))
        self._steps[keep:] = steps
        self._commit(Change(keep, tuple(step.record for step in steps), by=self.author))
        return tuple(steps)

    def _replayed(self, keep: int, later: Iterable[GameStep]) -> list[GameStep]:
        steps = self._steps[:keep]
        replay(steps, (SavedEntry(step.entry, step.marks) for step in later))
        return steps

    def _restore(self, change: Change) -> None:
        steps = self._steps[: change.keep]
        replay(steps, change.records)
        self._steps[:] = steps
        self._commit(change)

    def _commit(self, change: Change) -> None:
        self._history.apply(change)
        self._save(change)
        self.on_change()

    def _save(self, change: Change | None) -> None:
        if self._journal is None:
            return
        try:
            self._journal.write(change, self._history, self._summary())
            self._report(None)
        except OSError as error:
            self._report(error)

    def _report(self, trouble: OSError | None) -> None:
        self.save_error = None
        if trouble:
            advice = "The game goes on in memory, and can be saved elsewhere."
            self.save_error = located(self.path, f"Could not save: {cause(trouble)}. {advice}")

    def _summary(self) -> Summary:
        return Summary.of(self.board, self._steps[-1].next_turn if self._steps else 0, self._meta)
