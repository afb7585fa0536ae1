"""Writes a file so that a crash or a full disk leaves the old one or the new one, never a part."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from secrets import token_hex


def write_atomically(path: Path, data: bytes) -> None:
    """Returns once `data` is on disk, or raises `OSError` and leaves `path` as it was."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be swapped for a file
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))  # a link stays a link
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")
    draft = path.with_name(f".{token_hex(8)}.new")
    try:
        write_to_disk(draft, "xb", data)
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # makes the new name last; Windows cannot, and does not need to
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def copy_aside(path: Path, data: bytes, label: str) -> Path:
    """Keeps `data` as `NAME.LABEL-1`, or under the next number that holds nothing else."""
    names = (path.with_name(f"{path.name}.{label}-{number}") for number in count(1))
    copy = next(name for name in names if not name.exists() or name.read_bytes() == data)
    if not copy.exists():
        write_atomically(copy, data)
    return copy


def write_to_disk(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
