"""The file that keeps what the worker prints, which is its errors."""

import os
from pathlib import Path
from typing import BinaryIO, Final

from advisor.notation.tokens import printable
from advisor.record import library

_MOST_BYTES: Final = 1 << 20


def log_path() -> Path:
    return library.home() / "worker.log"


def open_log() -> BinaryIO:
    """To add to. A full log starts afresh, and one that cannot be written stops nothing."""
    path = log_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            os.truncate(path, 0)
        return path.open("ab", buffering=0)
    except OSError:
        return Path(os.devnull).open("wb", buffering=0)


def naming_log(message: str) -> str:
    if not os.access(log_path(), os.W_OK):
        return message
    return f"{message} The details are in {printable(str(log_path()))}."
