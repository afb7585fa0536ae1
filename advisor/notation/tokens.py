"""Cuts a typed line into words, and makes them comparable."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import Final, NamedTuple

from advisor.notation.errors import Why

MAX_LINE: Final = 2_000
MAX_NAME: Final = 60
MARKS: Final = frozenset(",;:.")
LINKS: Final = frozenset({",", ";", ".", "and", "then"})  # between steps


class Word(NamedTuple):
    text: str
    folded: str
    start: int  # its place in the line
    is_key: bool = False  # an `=` follows


_QUOTED: Final = r"""
    "(?P<escaped>(?:[^"\\]|\\.)*)"
    | (?:[“„”][^“”"]*[”“"] | [‘‚’][^‘’]*[’‘] | «[^»]*» | '[^']*') (?=[\s:,;#]|$)
"""
_TOKEN: Final = re.compile(
    rf"(?P<quoted>{_QUOTED}) | (?P<plain>(?:(?!-+>)[^\s,;:/=#>→&+])+)(?P<key>\s*=\s*)? | -+>|\S",
    re.VERBOSE,
)
# Unquoted, a name runs to its seat's last colon, because a hand never has one.
_NAME: Final = re.compile(
    rf"(?P<quoted>{_QUOTED}) | (?:(?!\bplayer\b.*:)[^#])*(?=:) | [^#]*(?=:) | [^\s#]*", re.VERBOSE
)
_SIGNS: Final = {"&": "and", "+": "and", "→": ">", "!": ".", ".": "."}
_FULL_STOP: Final = re.compile(r"[^.]{4,}\.|.*!")  # not that of `St.` or `D.C.`
_TRAILS_OFF: Final = re.compile(r".*(\.\.|…|[-‐‒–—−]$)")
_LOOKALIKES: Final = str.maketrans("ł-_.‐‒–—−", "l        ", "!'’")
_DIRECTION_MARKS: Final = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def tokens(line: str) -> list[Word]:
    """The words and the punctuation of a line, without its comment.

    >>> [word.folded for word in tokens("St. Pete, Lima! Or... # Paris")]
    ['st', 'pete', ',', 'lima', '.', 'Or...']
    """
    if len(line) > MAX_LINE:
        raise Why.TOO_LONG.error(most=MAX_LINE)
    words: list[Word] = []
    place = 0
    while (token := _TOKEN.search(line, place)) and token[0] != "#":
        place = token.end()
        text = _unquote(token) if token["quoted"] else token["plain"] or token[0]
        folded = text if _TRAILS_OFF.match(text) else _SIGNS.get(text) or fold(text)
        if folded:
            words.append(Word(text, folded, token.start(), bool(token["key"])))
        if not token["quoted"] and _FULL_STOP.fullmatch(text):
            words.append(Word(text[-1], ".", place - 1))
        if token["key"] and folded == "name" and (name := _NAME.match(line, place)):
            text = _unquote(name) if name["quoted"] else name[0]
            words.append(Word(text, f'"{fold(text)}"', place))
            place = name.end()
    return words


def split(line: str) -> list[Word]:
    """The words alone."""
    return [word for word in tokens(line) if word.folded not in MARKS]


def after_links(words: Sequence[Word]) -> Sequence[Word]:
    return list(dropwhile(lambda word: word.folded in LINKS, words))


def as_typed(words: Sequence[Word]) -> str:
    return printable(" ".join(word.text for word in words))


def _unquote(token: re.Match[str]) -> str:
    if token["escaped"] is None:
        return token["quoted"][1:-1]
    return re.sub(r'\\(["\\])', r"\1", token["escaped"])


def quote(name: str) -> str:
    """A name as one word of a line."""
    if re.fullmatch(r"\w[\w.-]*", name):
        return name
    return '"' + re.sub(r'(["\\])', r"\\\1", printable(name)) + '"'


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Lower case, without accents, and with single spaces for hyphens and full stops.

    >>> fold("São-Paulo")
    'sao paulo'
    """
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES)
    if not letters.isascii():
        letters = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(letters.split())


def printable(text: str) -> str:
    """`text` with a visible sign for each character that a terminal would obey."""
    return text if text.isprintable() else "".join(map(_visible, text))


def _visible(character: str) -> str:
    if character.isspace():
        return " "
    if character < " ":
        return chr(ord("␀") + ord(character))
    obeyed = unicodedata.category(character) in ("Cc", "Cs")
    return "�" if obeyed or unicodedata.bidirectional(character) in _DIRECTION_MARKS else character


def tidy_name(text: str) -> str | None:
    """A player's name as it is kept: the typed text, safe to print."""
    name = unicodedata.normalize("NFC", " ".join(printable(text).split()))
    if len(name) > MAX_NAME:
        raise Why.LONG_NAME.error(most=MAX_NAME)
    return name or None
