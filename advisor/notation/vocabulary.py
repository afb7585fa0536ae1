"""Finds which of a set of terms some typed words mean."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

from advisor.notation.names import foreign_names
from advisor.notation.tokens import Word, fold

LONGEST_NAME: Final = 5  # in words

# The English words that a name or a verb starts with.
SMALL_WORDS: Final = frozenset(
    "a at be do for go he hi ho i in is me new no on one or so to".split()  # noqa: SIM905
)
"""They never stand for anything longer."""
ORDINARY_WORDS: Final = frozenset(
    {"air", "bag", "ban", "bang", "borrow", "borrowed", "commercial", "govern", "government"}
    | {"mad", "man", "mob", "mobile", "mum", "rapid", "remote", "special", "teh", "was", "wash"}
    | {"washing"}
)
"""They do so only among other shortened words."""


@dataclass(frozen=True)
class Term:
    word: str  # the canonical one
    value: object
    nicknames: tuple[str, ...] = ()
    own_name: str = ""  # what this table calls it: a player's name, or Toronto


class Fit(IntEnum):
    """How well typed words fit a term. The best fit wins, and a tie is ambiguous."""

    CANONICAL = 0
    WHOLE = 1  # any other name, in full
    PREFIX = 2  # of the canonical word, or of a name in the table's language
    FAR_PREFIX = 3  # of any other name: completed and suggested, but never read


class Match(NamedTuple):
    terms: tuple[Term, ...]
    fit: Fit
    length: int  # how many words it took


class _Spelling(NamedTuple):
    text: str
    place: int  # of its term
    language: str | None  # None: the canonical word


@dataclass(frozen=True, eq=False)
class Vocabulary:
    noun: str  # as in "'x' is not a city"
    terms: Sequence[Term] = field(default=(), repr=False)
    # Only a single canonical word may be cut short, or `set cubes los` would be `cubes-lost`.
    strict: bool = False

    def word_for(self, value: object) -> str:
        return self._words.get(value, str(value))

    def match(self, words: Sequence[Word], language: str = "en", cut: bool = True) -> Match | None:
        """The best reading of the longest run of words, from the first, that has one."""
        found, typed = None, ""
        for length, word in enumerate(words[:LONGEST_NAME], 1):
            typed = f"{typed} {word.folded}".lstrip()
            if (word.is_key and length > 1) or next(self._starting_with(typed), None) is None:
                break
            found = self._match(typed, length, language, cut) or found
        return found

    @lru_cache(maxsize=4096)  # noqa: B019 - vocabularies are few, and last as long as the program
    def _match(self, typed: str, length: int, language: str, cut: bool) -> Match | None:
        may_cut = cut and (length == 1 or not self.strict)
        fits = self._fits(self._starting_with(typed), typed, language, may_cut)
        if (best := min(fits.values(), default=Fit.FAR_PREFIX)) is Fit.FAR_PREFIX:
            return None
        return Match(tuple(term for term in fits if fits[term] is best), best, length)

    def completions(self, typed: str, language: str = "en") -> dict[Term, Fit]:
        """Every term that folded text could grow into."""
        return self._fits(self._starting_with(typed), typed, language, may_cut=True)

    @lru_cache(maxsize=256)  # noqa: B019 - every key that is typed asks again
    def lookalikes(self, typed: str) -> dict[str, float]:
        """Canonical words that folded text may be a slip for, each with its likeness."""
        from rapidfuzz.distance import OSA  # only a typing error pays for the import

        likeness: dict[str, float] = {}
        for spelling in self._spellings:
            whole = OSA.normalized_similarity(typed, spelling.text)
            start = OSA.normalized_similarity(typed, spelling.text[: len(typed)]) - 0.1
            score = max(whole, start) - (0.05 if spelling.language else 0)
            word = self.terms[spelling.place].word
            likeness[word] = max(score, likeness.get(word, 0))
        return likeness

    def _fits(
        self, spellings: Iterable[_Spelling], typed: str, language: str, may_cut: bool
    ) -> dict[Term, Fit]:
        fits: dict[Term, Fit] = {}
        for text, place, spoken in spellings:
            if text == typed:
                fit = Fit.WHOLE if spoken else Fit.CANONICAL
            elif not may_cut or (self.strict and spoken):
                continue
            else:
                fit = Fit.PREFIX if spoken in (None, "own", language) else Fit.FAR_PREFIX
            term = self.terms[place]
            fits[term] = min(fit, fits.get(term, fit))
        return fits

    def _starting_with(self, typed: str) -> Iterator[_Spelling]:
        spellings = self._spellings
        for index in range(bisect_left(spellings, (typed,)), len(spellings)):
            if not spellings[index].text.startswith(typed):
                return
            yield spellings[index]

    @cached_property
    def _words(self) -> dict[object, str]:
        return {term.value: term.word for term in self.terms}

    @cached_property
    def _spellings(self) -> list[_Spelling]:
        spellings = set()
        for place, term in enumerate(self.terms):
            spellings.add(_Spelling(fold(term.word), place, None))
            others = foreign_names(term.word)
            others |= {"nickname": (term.word, *term.nicknames), "own": (term.own_name,)}
            for language, names in others.items():
                for text in filter(None, map(fold, names)):
                    spellings.add(_Spelling(text, place, language))
                    spellings.add(_Spelling(text.replace(" ", ""), place, language))
        return sorted(spellings, key=lambda spelling: spelling[:2])


def suggestions(typed: str, vocabularies: Iterable[Vocabulary], enough: float = 0.64) -> list[str]:
    """The few words that are most like folded text."""
    likeness: dict[str, float] = {}
    for vocabulary in vocabularies:
        likeness |= vocabulary.lookalikes(typed)
    enough = max(enough, max(likeness.values(), default=0) - 0.08)
    close = [word for word, score in likeness.items() if score >= enough]
    return sorted(close, key=lambda word: -likeness[word])[:3]
