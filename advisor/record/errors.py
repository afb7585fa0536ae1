"""Why a file cannot be used."""

from advisor.notation.tokens import printable


class RecordError(Exception):
    """`str()` is `FILE:LINE: reason`, or `FILE: reason` when no line is to blame."""

    def __init__(self, source: object, reason: str, line: int | None = None) -> None:
        super().__init__(located(source, reason, line))
        self.reason = reason
        self.line = line


class GameInUse(RecordError):
    """Another copy of the program is writing this game."""


def located(source: object, text: str, line: int | None = None) -> str:
    return printable(f"{source}:{line}: {text}" if line else f"{source}: {text}")


def cause(error: OSError) -> str:
    """Such as "No space left on device"."""
    return error.strerror or str(error)
