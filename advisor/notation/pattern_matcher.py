"""Reads a step that is a sentence, by trying every one of the shapes."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, Final, NamedTuple, TypeAlias

from advisor.notation import terms
from advisor.notation.context import Context
from advisor.notation.errors import AmbiguousWord, NotationError, UnknownWord, Why
from advisor.notation.form import Step
from advisor.notation.sentence_patterns import PARTS, PAST, SHAPES, tenses
from advisor.notation.tokens import LINKS, Word, as_typed, fold
from advisor.notation.vocabulary import SMALL_WORDS, Vocabulary, suggestions
from advisor.rules.pieces import UNANNOUNCED, Event

_PLAYERS: Final = ("subject", "pawn", "joined", "giver", "receiver", "partner", "passenger")
# The field and the words of each <name> that is not a city for the field of that name.
_NAMES: Final[dict[str, tuple[str, Vocabulary]]] = {
    **{name: (name, terms.PLAYER) for name in _PLAYERS},
    **dict.fromkeys(("event", *Event), ("event", terms.EVENT)),
    "color": ("color", terms.COLOR),
    "role": ("role", terms.ROLE),
    "starter": ("role", terms.PLAYER),
    "held": ("card", terms.CARD),
    "drawn": ("cards", terms.CARD),
}
_NUMBERS: Final = {"one": 1, "two": 2, "three": 3, "four": 4}
_ONCE: Final = ("subject", "pawn", "place", "paid", "count", "times")
_MOST_WORDS: Final = 60  # of one step
_PARTICIPLES: Final = {form for forms in PAST.values() for form in forms} - {"got"}


class _Group(NamedTuple):
    options: tuple[tuple["_Node", ...], ...]
    repeats: bool = False


_Node: TypeAlias = _Group | frozenset[str] | str  # the last is a field, a value or a moment
_Said: TypeAlias = tuple[tuple[str, Any], ...]
_Reached: TypeAlias = tuple[int, _Said]


def _group(signs: Iterator[str]) -> _Group:
    options: list[list[_Node]] = [[]]
    while (sign := next(signs, ")")) not in (")", ")+", "]"):
        if sign == "|":
            options.append([])
        elif sign in "([":
            options[-1].append(_group(signs))
        elif sign in PARTS:
            options[-1].append(_compiled(PARTS[sign]))
        elif sign[0] in "<{@~":
            options[-1].append("{unsure=1}" if sign == "~" else sign)
        else:
            word = fold(sign) or sign
            options[-1].append(tenses(word[:-1]) if word[-1] == "*" else frozenset([word]))
    return _Group((*map(tuple, options), *[()] * (sign == "]")), sign == ")+")


@cache
def _compiled(shape: str) -> _Group:
    return _group(iter(re.findall(r"\)\+|[()[\]|]|[^\s()[\]|]+", shape)))


@lru_cache(maxsize=64)
def _plain_words(words: frozenset[str]) -> Vocabulary:
    return terms.vocabulary("a word that fits here", sorted(w for w in words if len(w) > 3))


class Sentence:
    """`step` is the longest reading that ends where a step can end, if there is one."""

    def __init__(self, words: Sequence[Word], context: Context, moments: Collection[str]) -> None:
        self._words, self._context, self._moments = words, context, moments
        self._furthest = 0
        self._expected: list[Vocabulary | frozenset[str]] = []  # at the furthest place
        self._known: dict[tuple[int, int], list[_Reached]] = {}
        readings: dict[int, dict[tuple[str, _Said], None]] = defaultdict(dict)
        for head, rows in SHAPES.items():
            for row in rows.strip().splitlines():
                for end, said in self._after(_compiled(row), 0):
                    self._note(end, LINKS)
                    fields = [field for field, _ in said]
                    is_sound = all(fields.count(field) < 2 for field in _ONCE)
                    if is_sound and (end == len(words) or words[end].folded in LINKS):
                        readings[end][head, said] = None
        self.step: Step | None = None
        if readings:
            (head, said), *others = readings[end := max(readings)]
            if others:  # as when a player has a city's name
                meanings = (" ".join([h, *(f"{k}={v}" for k, v in s)]) for h, s in readings[end])
                raise AmbiguousWord(as_typed(words[:end]), [*meanings])
            self.step = Step(head, {}, words[end:])
            for field, value in said:
                self.step.said.setdefault(field, []).append(value)
            if event := self.step.said.pop("event", None):
                self.step.head = f"play {event[0]}"

    def failure(self) -> NotationError:
        """The error for the word at which the best attempt ended."""
        rest = self._words[self._furthest :]
        if not rest:
            return Why.UNFINISHED.error(word=as_typed(self._words[-1:])).near(
                self._words[-1].start + 1
            )
        names = [each for each in self._expected if isinstance(each, Vocabulary)]
        plain = {w for each in self._expected if isinstance(each, frozenset) for w in each}
        verbs = _plain_words(frozenset(plain))
        unknown = self._context.unknown(rest, names, whole=True) if names else None
        if unknown and unknown.suggestions and rest[0].folded not in SMALL_WORDS:
            return unknown
        typed, start = as_typed(rest[:1]), rest[0].start
        if len(typed) > 3 and (close := suggestions(rest[0].folded, [verbs], 0.75)):
            return UnknownWord(typed, verbs.noun, close).near(start)
        return Why.OUT_OF_PLACE.error(word=typed).near(start)

    def _after(self, node: _Node, place: int) -> list[_Reached]:
        """Each place that the words from `place` can reach, and what they say on the way."""
        if isinstance(node, frozenset):
            self._note(place, node)
            fits = place < len(self._words) and not self._words[place].is_key
            return [(place + 1, ())] if fits and self._words[place].folded in node else []
        if isinstance(node, str):
            return self._special(node, place)
        if place > _MOST_WORDS:
            return []
        if (key := (id(node), place)) not in self._known:
            found: list[_Reached] = []
            for option in node.options:
                reached: list[_Reached] = [(place, ())]
                for part in option:
                    if not (reached := self._then(reached, part)):
                        break
                found += reached
            if node.repeats:
                found += self._then(found, node)
            self._known[key] = list(dict.fromkeys(found))
        return self._known[key]

    def _then(self, reached: list[_Reached], node: _Node) -> list[_Reached]:
        return [(end, said + more) for at, said in reached for end, more in self._after(node, at)]

    def _special(self, node: str, place: int) -> list[_Reached]:
        words, name = self._words[place:], node.strip("<>{}@")
        word = words[0].folded if words else ""
        if node[0] == "@":
            tense = {
                "ing": word.endswith("ing"),
                "past": word.endswith("ed") or word in _PARTICIPLES,
            }
            return [(place, ())] if tense.get(name, name in self._moments) else []
        if node[0] == "{":
            field, _, value = name.partition("=")
            return [(place, ((field, int(value) if value.isdigit() else value),))]
        if name in ("count", "times"):
            digit = re.fullmatch(
                r"[x×]?([1-9])|([1-9])[x×]", words[0].text.lower().rstrip(".!") if words else ""
            )
            number = int(digit[1] or digit[2]) if digit else _NUMBERS.get(word)
            return [(place + 1, ((name, number),))] if number else []
        if name.endswith("'s"):
            if not (words and words[0].text.endswith(("'s", "’s"))):
                return []
            name, words = name[:-2], [words[0]._replace(folded=word[:-1])]
        field, vocabulary = _NAMES.get(name, (name, terms.CITY))
        self._note(place, vocabulary)
        match = self._context.whole(vocabulary, words)
        if match is None or word == UNANNOUNCED:
            return []
        if name in tuple(Event) and name != match.terms[0].word:
            return []
        return [(place + match.length, ((field, match.terms[0].value),))]

    def _note(self, place: int, expected: Vocabulary | frozenset[str]) -> None:
        if place > self._furthest:
            self._furthest, self._expected = place, []
        if place == self._furthest:
            self._expected.append(expected)
