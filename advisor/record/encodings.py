"""Turns a text file's bytes into text, however it was saved."""

import codecs
import re
from functools import cache
from typing import Final, NamedTuple

from advisor.notation import terms
from advisor.notation.names import foreign_names

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Western Europe, then Central Europe; what a Windows console redirects; old Macs.
_CODE_PAGES: Final = ("cp1252", "cp1250", "cp850", "cp852", "mac-roman")
_USUAL_SIGNS: Final = frozenset("áéíóúàèìòùâêîôãäëïöüçñßøåæőűąćęłńśźżčěřšž\xa0“”„‘’–—…•·")


class Decoded(NamedTuple):
    text: str
    code_page: str | None = None  # set when it had to be guessed


def unicode_encoding(data: bytes) -> str:
    """Which Unicode encoding the bytes are in, if they are in any."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def decode(data: bytes) -> Decoded:
    """Bytes that fit no reading become U+FFFD, so that a message can name their line."""
    encoding = unicode_encoding(data)
    if encoding != "utf-8":
        return Decoded(data.decode(encoding, "replace"))
    try:
        return Decoded(data.decode())
    except UnicodeDecodeError:
        pass
    if re.search(r"[^\0-\x7f\ufffd]", text := data.decode(errors="replace")) and _mostly_sound(
        text
    ):
        return Decoded(text)
    readings = [Decoded(data.decode(page, "replace"), page) for page in _CODE_PAGES]
    return max(readings, key=lambda reading: _likelihood(reading.text))


def _mostly_sound(text: str) -> bool:
    """UTF-8 with a stray byte, rather than a code page that looks like UTF-8 here and there."""
    broken = text.count("\ufffd")
    return sum(not letter.isascii() for letter in text) - broken >= broken


def _likelihood(text: str) -> tuple[int, int]:
    """Names of the game spelt as the box spells them count first, then letters in common use."""
    words = [word for word in re.findall(r"[^\s,:=-]+", text.lower()) if not word.isascii()]
    signs = sum(letter in _USUAL_SIGNS for word in words for letter in word)
    signs += len(re.findall("\xa0", text))
    return sum(word in _known_words() for word in words), signs


@cache
def _known_words() -> frozenset[str]:
    return frozenset(
        word
        for words in (terms.CARD, terms.ROLE, terms.COLOR)
        for term in words.terms
        for names in foreign_names(term.word).values()
        for name in names
        for word in re.split(r"[ -]", name.lower())
    )
