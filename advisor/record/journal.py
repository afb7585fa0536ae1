"""Keeps a saved game's file up to date, so that no crash loses a change that was acknowledged."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Self

from advisor.record.errors import GameInUse, RecordError, cause
from advisor.record.history import Change, History
from advisor.record.limits import MAX_SAVE_BYTES
from advisor.record.save_format import HEADER, Summary, write_line

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Journal:
    """A change is normally one more line. Whenever the file is not known to end in a sound line,
    because it is new, torn or a write has failed, it is written afresh and swapped in whole.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = Path(os.path.realpath(path))  # two names for one file share one lock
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
            lock = FileLock(self._beside(".lock"), thread_local=False)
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
        _remove(self._beside(".lock"))

    def follow(self, size: int, lines: int | None) -> None:
        """Carries on from a file that was read. With `lines`, it can be added to as it is."""
        self._size, self._lines = size, lines

    def keep_original(self) -> Path:
        """Copies the file to a name that nothing else will use."""
        names = (self._file.with_name(f"{self._file.name}.original-{n}") for n in count(1))
        copy = next(name for name in names if not name.exists())
        try:
            shutil.copyfile(self._file, copy)
            with copy.open("r+b") as file:
                os.fsync(file.fileno())
        except OSError:
            _remove(copy)
            raise
        return copy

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
            self._append(line, size)
            self._lines = lines + 1

    def _append(self, line: bytes, size: int) -> None:
        try:
            _write(self._file, "ab", line)
        except OSError:
            with suppress(OSError):
                os.truncate(self._file, size)
            raise
        self._size = size + len(line)

    def _replace(self, history: History, summary: Summary) -> None:
        changes = history.changes()
        last = changes.pop() if changes else None
        lines = [write_line(number, change, None) for number, change in enumerate(changes, 1)]
        data = b"".join([HEADER, *lines, write_line(len(lines) + 1, last, summary)])
        if len(data) > MAX_SAVE_BYTES:
            raise OSError(errno.EFBIG, f"it would be larger than {MAX_SAVE_BYTES >> 20} MB")
        if self._file.exists() and not os.access(self._file, os.W_OK):
            raise OSError(errno.EACCES, "the file is read-only")
        draft = self._beside(".new")
        try:
            _write(draft, "wb", data)
            draft.replace(self._file)
        except OSError:
            _remove(draft)
            raise
        self._size, self._lines = len(data), len(lines) + 1
        _sync_folder(self._file.parent)

    def _beside(self, suffix: str) -> Path:
        return self._file.with_name(f".{self._file.name}{suffix}")


def _write(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _sync_folder(folder: Path) -> None:
    """Makes a new name last. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
