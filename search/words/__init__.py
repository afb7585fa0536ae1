"""The search's sentences, by subject. `advisor.words` says how a template is written."""

from collections.abc import Iterator

from advisor.words import Fact, Value, Words
from search.words import coach, lessons, plans, review  # noqa: F401 (kept facts find them here)


class Common(Words):
    WHEN = "{offset:?{offset:next turn|in # turns}|this turn}"


def when(offset: int) -> Fact:
    """A turn by its distance from the one in progress, whoever's it is."""
    return Common.WHEN(offset=offset)


def rounded(chance: float) -> float:
    """Equal for chances that are shown alike. What is not certain stays so."""
    whole = round(100 * chance) / 100
    return min(max(whole, 0.001), 0.999) if 1e-9 < chance < 1 - 1e-9 else whole


def parts(value: Value) -> Iterator[Value]:
    """The value itself, and every fact, city, card, player and figure inside it."""
    yield value
    inside = tuple(value.values.values()) if isinstance(value, Fact) else value
    if type(inside) is tuple or type(inside) is list:
        for each in inside:
            yield from parts(each)
