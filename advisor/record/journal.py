"""Keeps a saved game's file up to date, so that no crash loses a change that was acknowledged."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from advisor.record.atomic import copy_aside, write_atomically, write_to_disk
from advisor.record.errors import GameInUse, RecordError, cause
from advisor.record.history import Change, History
from advisor.record.limits import MAX_SAVE_BYTES
from advisor.record.save_format import DECK_ONLY_HEADER, HEADER, Summary, header_for, write_line

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Journal:
    """A change is normally one more line. Whenever the file is not known to end in a sound line,
    because it is new, torn or a write has failed, it is written afresh and swapped in whole.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = Path(os.path.realpath(path))  # two names for one file share one lock
        self._lock_file = self._file.with_name(f".{self._file.name}.lock")
        self._lock: BaseFileLock | None = None
        self._lines: int | None = None  # None: not known to end in a sound line
        self._size: int | None = None  # None: what is there, if anything, must not be lost

    @classmethod
    def create(cls, path: Path, history: History, summary: Summary) -> Self:
        journal = cls(path)
        try:
            if path.exists():
                raise RecordError(path, "There is a file of that name already. Choose another.")
            journal.write(None, history, summary)
        except OSError as error:
            journal.close()
            raise RecordError(path, f"Could not save: {cause(error)}.") from error
        return journal

    def lock(self) -> None:
        """Raises `GameInUse` if another program has the game, and `OSError` if none could."""
        from filelock import FileLock, Timeout  # slow to import, and reading needs no lock

        if self._lock is None:
            lock = FileLock(self._lock_file, thread_local=False)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise GameInUse(self.path, "This game is open in another window.") from None
            self._lock = lock

    def close(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = None

    def delete(self) -> None:
        self.lock()
        self.path.unlink(missing_ok=True)
        with suppress(OSError):
            self._lock_file.unlink()

    def follow(self, size: int, lines: int | None) -> None:
        """Carries on from a file that was read. With `lines`, it can be added to as it is."""
        self._size, self._lines = size, lines

    def keep_original(self) -> Path:
        """Copies the file to a name that nothing else will use."""
        return copy_aside(self._file, self._file.read_bytes(), "original")

    def write(self, change: Change | None, history: History, summary: Summary) -> None:
        """Returns once the change, which `history` already has, is on disk."""
        try:
            self.lock()
        except GameInUse as error:
            raise OSError(errno.EBUSY, "it is open in another window") from error
        lines, self._lines = self._lines, None
        size = self._file.stat().st_size if self._file.exists() else 0
        if size != self._size:
            lines = None
            if size:
                self.keep_original()  # something else wrote to it
            self._size = size
        line = write_line((lines or 0) + 1, change, summary)
        if lines is None or size + len(line) > MAX_SAVE_BYTES:
            self._replace(history, summary)
        else:
            if change and header_for(change.records[:1]) == DECK_ONLY_HEADER:
                self._raise_format()
            self._append(line, size)
            self._lines = lines + 1

    def _raise_format(self) -> None:
        """So that a version that cannot read the next line refuses the file, and spares it."""
        with self._file.open("rb") as file:
            rest = file.read() if file.readline() == HEADER else None
        if rest is not None:
            write_atomically(self._file, DECK_ONLY_HEADER + rest)  # the size stays the same

    def _append(self, line: bytes, size: int) -> None:
        try:
            write_to_disk(self._file, "ab", line)
        except OSError:
            with suppress(OSError):
                os.truncate(self._file, size)
            raise
        self._size = size + len(line)

    def _replace(self, history: History, summary: Summary) -> None:
        changes = history.changes()
        last = changes.pop() if changes else None
        lines = [write_line(number, change, None) for number, change in enumerate(changes, 1)]
        header = header_for(history.records[:1])
        data = b"".join([header, *lines, write_line(len(lines) + 1, last, summary)])
        if len(data) > MAX_SAVE_BYTES:
            raise OSError(errno.EFBIG, f"it would be larger than {MAX_SAVE_BYTES >> 20} MB")
        write_atomically(self._file, data)
        self._size, self._lines = len(data), len(lines) + 1
