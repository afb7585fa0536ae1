"""The list of entries, and how it came to be: what undo and redo walk along."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Final

import orjson

from advisor.record import positions
from advisor.record.owners import Owners
from advisor.rules.entries import Entry
from advisor.rules.state import State

ADVISED: Final = "advised"
"""The mark of an entry that was taken from the advice."""


@dataclass(frozen=True, slots=True)
class SavedEntry:
    """An entry as it is kept."""

    entry: Entry
    marks: frozenset[str] = frozenset()
    # After it, if a turn starts there. In a file's past it stays JSON until an undo needs it.
    position: State | bytes | None = None
    owners: Owners | None = None  # of one that no longer fits, for a replay cannot tell

    @property
    def state(self) -> State | None:
        """The position, unless it is damaged: the entries lead there all the same."""
        if not isinstance(self.position, bytes):
            return self.position
        try:
            return positions.decode(orjson.loads(self.position))
        except ValueError:
            return None


class Cause(StrEnum):
    EDIT = "edit"
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class Change:
    """Keeps the first `keep` records and puts `records` in place of the rest.

    Adding an entry, changing an old one, undo and redo are all of this one shape.
    """

    keep: int
    records: tuple[SavedEntry, ...]
    cause: Cause = Cause.EDIT
    by: str = ""  # who made it, or made what it would take back or bring back
    depth: int = 0  # of an undo: how many later additions stay


class History:
    def __init__(self) -> None:
        self.records: list[SavedEntry] = []
        self.undos: list[Change] = []
        self.redos: list[Change] = []

    def apply(self, change: Change) -> None:
        replaced = tuple(self.records[change.keep :])
        self.records[change.keep :] = change.records
        if change.cause is Cause.UNDO and 0 < change.depth < len(self.undos):
            gone, later = len(replaced) - len(change.records), self.undos[-change.depth :]
            self.undos[-change.depth - 1 :] = [replace(u, keep=u.keep - gone) for u in later]
            self.redos.clear()
        elif change.cause is Cause.UNDO:
            del self.undos[-1:]
            self.redos.append(Change(change.keep, replaced, Cause.REDO, change.by))
        else:
            del self.redos[-1 if change.cause is Cause.REDO else 0 :]
            self.undos.append(Change(change.keep, replaced, Cause.UNDO, change.by))

    def changes(self) -> list[Change]:
        """The shortest way to today's records that can still be undone entry by entry."""
        return [Change(index, (record,)) for index, record in enumerate(self.records)]
