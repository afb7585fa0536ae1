"""Why a line cannot be read. A line that reads well but breaks a rule raises `Refusal` instead."""

from collections.abc import Sequence


class NotationError(ValueError):
    """`str()` is the reason, in a player's words."""


class UnknownWord(NotationError):
    def __init__(self, word: str, expected: str, suggestions: Sequence[str] = ()) -> None:
        hint = f" Did you mean {either(suggestions)}?" if suggestions else ""
        super().__init__(f"'{word}' is not {expected}.{hint}")
        self.word = word
        self.suggestions = tuple(suggestions)


class AmbiguousWord(NotationError):
    def __init__(self, word: str, candidates: Sequence[str], *besides: str) -> None:
        super().__init__(f"'{word}' is ambiguous: it could be {either([*besides, *candidates])}.")
        self.word = word
        self.candidates = tuple(candidates)


def either(words: Sequence[str]) -> str:
    """`a, b or c`"""
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
