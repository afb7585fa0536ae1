"""The search's sentences, by subject. `advisor.words` says how a template is written."""

from collections.abc import Iterator, Sequence

from advisor.words import Fact, Value, Words
from search.words import plans, reasons, review  # noqa: F401 (so that kept facts find their entries)


class Common(Words):
    WHEN = "{offset:?{offset:next turn|in # turns}|this turn}"
    TOGETHER = "{sentences:* }"


def when(offset: int) -> Fact:
    """A turn by its distance from the one in progress, whoever's it is."""
    return Common.WHEN(offset=offset)


def rounded(chance: float) -> float:
    """Equal for chances that are shown alike. What is not certain stays so."""
    whole = round(100 * chance) / 100
    return min(max(whole, 0.001), 0.999) if 1e-9 < chance < 1 - 1e-9 else whole


def together(sentences: Sequence[Fact]) -> Fact:
    return sentences[0] if len(sentences) == 1 else Common.TOGETHER(sentences=sentences)


def parts(value: Value) -> Iterator[Value]:
    """The value itself, and every fact, city, card, player and figure inside it."""
    yield value
    inside = tuple(value.values.values()) if isinstance(value, Fact) else value
    if type(inside) is tuple or type(inside) is list:
        for each in inside:
            yield from parts(each)


def mentions(value: Value, words: Words, about: Value = None) -> bool:
    """Whether it holds a fact of that kind, and about that thing if one is given."""
    alike = (part for part in parts(value) if isinstance(part, Fact) and part.words is words)
    return any(about is None or about in parts(fact) for fact in alike)
