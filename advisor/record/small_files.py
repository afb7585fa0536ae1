"""The one way in which a small file, such as the settings, is read, locked, changed and written."""

import errno
import os
from collections.abc import Callable
from functools import reduce
from json import JSONDecodeError
from pathlib import Path
from typing import Any, Final, Generic, TypeVar

from advisor.record.atomic import copy_aside, write_atomically
from advisor.record.encodings import to_text
from advisor.record.errors import RecordError, cause, located
from advisor.record.limits import MAX_STORE_BYTES

T = TypeVar("T")

DAMAGE: Final = (RecordError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError)
_LOCK_SECONDS: Final = 5


class PartlyDamaged(ValueError):
    """Raised by `Store.parse`, with what can still be used and a sentence about the rest."""

    def __init__(self, rest: Any, reason: str = "") -> None:
        self.rest, self.reason = rest, reason


class Store(Generic[T]):
    """A subclass says how its value is written. Nothing that is wrong with the file raises.

    A damaged file is copied aside, and stays as it is until the next change.
    """

    after_damage = ""  # what that means for the players, as a sentence

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage: str | None = None  # what was last found wrong with the file
        self.save_error: str | None = None  # set while a change is in memory only
        self._unsaved: list[Callable[[T], T]] = []
        self._told: set[str] = set()

    def empty(self) -> T:
        """The value while there is no file."""
        raise NotImplementedError

    def lost(self) -> T:
        """The value of a file of which nothing can be read. It must give no secret away."""
        return self.empty()

    def parse(self, text: str) -> T:
        """Raises `PartlyDamaged`, or anything else in `DAMAGE` if nothing can be used."""
        raise NotImplementedError

    def dump(self, value: T) -> bytes | None:
        """None removes the file."""
        raise NotImplementedError

    def read(self) -> T:
        """What the file holds now, with this program's unsaved changes."""
        try:
            value = self._load()
        except OSError as error:
            reason = f"Could not read it: {cause(error)}. {self.after_damage}"
            value, self.damage = self.lost(), located(self.path, reason.strip())
        return self._with_unsaved(value)

    def change(self, edit: Callable[[T], T]) -> T:
        """Applies `edit` to the latest value while no other program can, and returns the result.

        If that cannot be written, every later change applies `edit` again and tries once more.
        An edit that raises changes nothing.
        """
        from filelock import FileLock  # slow to import, and reading needs no lock

        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_name(".lock"), timeout=_LOCK_SECONDS):
                value = edit(self._with_unsaved(self._load(must_copy=True)))
                if (data := self.dump(value)) is None:
                    self.path.unlink(missing_ok=True)
                else:
                    write_atomically(self.path, data)
        except OSError as error:
            value = edit(self.read())
            self._unsaved.append(edit)
            self.save_error = located(self.path, f"Could not save: {cause(error)}.")
            self._told.discard(self.save_error)
        else:
            self._unsaved, self.save_error = [], None
        return value

    def save(self) -> None:
        """Tries again after a `save_error`."""
        if self._unsaved:
            self.change(self._unsaved.pop())

    def take_notice(self) -> str:
        """What to tell the players, if anything. Each thing is told once."""
        news = [text for text in (self.damage, self.save_error) if text and text not in self._told]
        self._told.update(news)
        return " ".join(news)

    def _with_unsaved(self, value: T) -> T:
        return reduce(lambda value, edit: edit(value), self._unsaved, value)

    def _load(self, must_copy: bool = False) -> T:
        if not os.path.lexists(self.path):
            return self.empty()
        if not self.path.is_file() or self.path.stat().st_size > MAX_STORE_BYTES:
            raise OSError(errno.EINVAL, f"it is not a file of at most {MAX_STORE_BYTES >> 20} MB")
        data = self.path.read_bytes()
        try:
            return self.parse(to_text(data, self.path))
        except DAMAGE as error:
            value: T = error.rest if isinstance(error, PartlyDamaged) else self.lost()
            line, why = _cause_of(error)
        said = ["The file is damaged.", why, self.after_damage]
        try:
            said.append(f"A copy is kept as {copy_aside(self.path, data, 'damaged').name}.")
        except OSError:
            if must_copy:
                raise
        self.damage = located(self.path, " ".join(filter(None, said)), line)
        return value


def _cause_of(error: Exception) -> tuple[int | None, str]:
    match error:
        case RecordError():
            return error.line, error.reason
        case JSONDecodeError():
            return error.lineno, "It is not JSON from this line on."
        case PartlyDamaged():
            return None, error.reason
    return None, ""
