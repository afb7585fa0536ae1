"""Ranks a question's choices against the letters typed so far."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, TypeVar

from advisor.notation.names import foreign_names
from advisor.notation.terms import nicknames
from advisor.notation.words import fold
from advisor.rules.board import CITIES
from tui.entry.questions import Choice

T = TypeVar("T")

_OTHER_NAMES: Final = {"montreal": ("toronto",)}
_NICKNAME_LETTERS: Final = 3
# From best to worst: how the first typed word fits.
_EXACT, _START, _LATER_TERM, _INSIDE, _FOREIGN, _LABEL = range(6)


def ranked(choices: Sequence[Choice[T]], text: str, language: str) -> list[Choice[T]]:
    """The choices that fit: by how well, then what is possible now, then in their own order.

    The fit comes first, so that `chi` is Chicago even when only Ho Chi Minh City is possible.
    """
    words = _words(text)
    if not words:
        return []
    fitting = [
        ((fit != _EXACT, choice.minor, fit, not choice.possible, place), choice)
        for place, choice in enumerate(choices)
        if (fit := _choice_fit(words, choice, language)) is not None
    ]
    return [choice for _, choice in sorted(fitting, key=lambda pair: pair[0])]


def goes_on(choices: Sequence[Choice[T]], text: str, language: str) -> bool:
    """Whether a space after `text` belongs to a name, as it does after `new`."""
    words = _words(text)
    return any(
        name[: len(words)] == words and len(name) > len(words)
        for choice in choices
        for term in choice.terms[:1]
        for names in _spellings(term, language)
        for name in names
    )


def lookalike(choices: Sequence[Choice[T]], text: str) -> Choice[T] | None:
    from rapidfuzz import fuzz, process  # only a typing error pays for the import

    typed = fold(text)
    names = [fold(choice.plain)[: len(typed) + 1] for choice in choices]
    found = process.extractOne(typed, names, scorer=fuzz.ratio, score_cutoff=60)
    return choices[found[2]] if found else None


def _choice_fit(words: tuple[str, ...], choice: Choice[T], language: str) -> int | None:
    """Whatever is on show can be typed as it stands, and `LA` is not the start of Lagos."""
    label = _words(choice.plain)
    if words == label or any(words in _nicknames(term) for term in choice.terms[:1]):
        return _EXACT
    fit = _fit(words, choice.terms or (choice.plain,), language)
    return _LABEL if fit is None and words[1:] and _begins(label, words) else fit


@lru_cache(maxsize=4096)
def _nicknames(term: str) -> list[tuple[str, ...]]:
    """Without those that only lengthen a name, since a space has to end `Washington`."""
    names = (_words(name.replace(".", "")) for name in nicknames(term) if term in CITIES)
    return [name for name in names if not _begins(name, _words(term))]


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s(),:·]+", fold(text)))


@lru_cache(maxsize=4096)
def _fit(words: tuple[str, ...], terms: tuple[str, ...], language: str) -> int | None:
    """The worst fit of any run of words, if they can be shared out among the terms."""
    best = None
    for place, term in enumerate(terms):
        for length in range(len(words), 0, -1):
            fit = _term_fit(words[:length], term, language)
            if fit is None:
                continue
            others = terms[:place] + terms[place + 1 :]
            rest = _fit(words[length:], others, language) if words[length:] else _START
            if rest is not None:
                fit = max(fit, _LATER_TERM if place else _START, _FOREIGN * (rest == _FOREIGN))
                best = fit if best is None else min(best, fit)
    return best


@lru_cache(maxsize=4096)
def _term_fit(words: tuple[str, ...], term: str, language: str) -> int | None:
    near, far = _spellings(term, language)
    if any(_begins(name, words) for name in near):
        return _START
    if any(_begins(name[skipped:], words) for name in near for skipped in range(1, len(name))):
        return _INSIDE
    # `b` would offer Jakarta, as Batavia.
    others = [*far, *_nicknames(term)] if len("".join(words)) >= _NICKNAME_LETTERS else far
    return _FOREIGN if any(_begins(name, words) for name in others) else None


def _begins(name: tuple[str, ...], words: tuple[str, ...]) -> bool:
    if len(words) == 1:
        return "".join(name).startswith(words[0])
    return len(words) <= len(name) and all(map(str.startswith, name, words))


@lru_cache(maxsize=4096)
def _spellings(term: str, language: str) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]]]:
    """A term's names as words: in English and the table's language, and in the others."""
    foreign = foreign_names(term)
    near = (term, *foreign.pop(language, ()), *_OTHER_NAMES.get(term, ()))
    far = (name for names in foreign.values() for name in names)
    return [_words(name) for name in near], [_words(name) for name in far]
