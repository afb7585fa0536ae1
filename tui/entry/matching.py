"""Ranks a question's choices against the letters typed so far."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Final, TypeVar

from advisor.notation.names import foreign_names
from advisor.notation.terms import nicknames, vocabulary
from advisor.notation.tokens import fold
from advisor.notation.vocabulary import SMALL_WORDS, Vocabulary, suggestions
from advisor.rules.board import CITIES
from advisor.rules.pieces import Role
from tui.entry.questions import Choice

T = TypeVar("T")

_OTHER_NAMES: Final = {"montreal": ("toronto",)}
_NICKNAME_LETTERS: Final = 3
_NOT_LETTERS: Final = SMALL_WORDS | {"k", "n"}  # as in "ok" and "no"
_VERB_LETTERS: Final = frozenset("bcgpt")  # build, cure, give, pass and treat, typed by habit
_PLAIN: Final = re.compile(r"(?:[\w'’]+(?:[\s,-]+|\.\s*|$))+(?<!-)")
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
        ((fit != _EXACT, each.minor, _is_stray(words, each), fit, not each.possible, place), each)
        for place, each in enumerate(choices)
        if (fit := _choice_fit(words, each, language)) is not None
    ]
    return [choice for _, choice in sorted(fitting, key=lambda pair: pair[0])]


def is_clear(
    matches: Sequence[Choice[T]], text: str, language: str, names: Collection[str]
) -> bool:
    """Whether the letters mean the first match, and are not words that fit it by chance.

    They have to start its main word, and name any other player whose pawn it moves.
    """
    words, (first, *others) = _words(text), matches
    if words == _words(first.plain) or not first.terms:
        return True
    if _is_stray(words, first):
        return False
    main, *details = first.terms
    if main in tuple(Role):
        return True  # a player is asked for, by role or by name
    players = {word for name in names for word in _words(name)}
    if not _PLAIN.fullmatch(text):
        return text.strip() == main
    if not _is_name(words, main):
        is_start = len(words) > 1 and _term_fit(words, main, language) == _START
        if not (is_start or _NOT_LETTERS.isdisjoint(words)) or players.intersection(words):
            return False
    if main in CITIES:
        needed = [main, *(term for term in details if term in tuple(Role))]
    elif first.possible and any(
        c.possible and c.minor <= first.minor and c.terms[:1] == (main,) for c in others
    ):
        return False  # `treat`, where there are two colours
    else:
        needed = [main]
    runs = [words[start:end] for end in range(len(words) + 1) for start in range(end)]
    return all(
        any(_is_name(run, term) or _term_fit(run, term, language) == _START for run in runs)
        for term in needed
    )


def _is_stray(words: tuple[str, ...], choice: Choice[T]) -> bool:
    """A move that only a verb's letter fits: `p` passes, also next to Paris."""
    is_move = len(choice.terms) > 1 and choice.terms[0] in CITIES
    return is_move and " ".join(words) in _VERB_LETTERS


def main_words(choices: Sequence[Choice[T]]) -> Vocabulary:
    return _vocabulary(tuple(sorted({_main_word(choice) for choice in choices})))


def lookalikes(choices: Sequence[Choice[T]], text: str) -> list[Choice[T]]:
    """The choices that the text may be a slip for. A word more, as in `Lima no`, is no slip."""
    similar = suggestions(fold(text), [main_words(choices)])
    close = [word for word in similar if len(_words(word)) >= len(_words(text))]
    return [next(c for c in choices if _main_word(c) == word) for word in close]


def _main_word(choice: Choice[T]) -> str:
    return choice.terms[0] if choice.terms else choice.plain


@lru_cache(maxsize=16)
def _vocabulary(words: tuple[str, ...]) -> Vocabulary:
    return vocabulary("one of the choices", words)


def _is_name(words: tuple[str, ...], term: str) -> bool:
    """In full, in any language."""
    near, far = _spellings(term, "en")
    return words in (*near, *far, *_nicknames(term))


def _choice_fit(words: tuple[str, ...], choice: Choice[T], language: str) -> int | None:
    """Whatever is on show can be typed as it stands, and `LA` is not the start of Lagos."""
    label = _words(choice.plain)
    if words == label or any(words in _nicknames(term) for term in choice.terms[:1]):
        return _EXACT
    fit = _fit(words, choice.terms or (choice.plain,), language)
    return _LABEL if fit is None and words[1:] and _begins(label, words) else fit


@lru_cache(maxsize=4096)
def _nicknames(term: str) -> list[tuple[str, ...]]:
    return [_words(name.replace(".", "")) for name in nicknames(term)]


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
