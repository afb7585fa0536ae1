"""Lines to entries and back."""

from advisor.notation.errors import AmbiguousWord, NotationError, UnknownWord
from advisor.notation.form import Go
from advisor.notation.grammar import canonical
from advisor.notation.parser import parse, parse_names, parse_steps

__all__ = [
    "AmbiguousWord",
    "Go",
    "NotationError",
    "UnknownWord",
    "canonical",
    "parse",
    "parse_names",
    "parse_steps",
]
