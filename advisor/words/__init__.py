"""Facts, and how they become words. The sentences stand in this package's modules, by subject.

A catalogue is an enum of templates. Calling an entry gives a `Fact`, which is data until a
`Voice` says it:

>>> class Example(Words):
...     FULL = "{Who} finds {count:# {color} cube} in {cities:or}."
>>> fact = Example.FULL(who=Who(Role.MEDIC), count=3, color=Color.BLUE, cities=["montreal"])
>>> Voice(toronto=True).say(fact)
'The Medic finds 3 blue cubes in Toronto.'

| In a template | Gives |
|---|---|
| `{city}` | The name of a card, role, colour or player, a number, or another fact |
| `{City}` | The same to open a sentence. A player's own spelling is left alone |
| `{mobile-hospital}` | The name of that role or event, in the voice's language |
| `{name:text}` | What somebody typed, as it is |
| `{cards}`, `{cards:or}`, `{cards:*; }` | "a, b and c", "a, b or c", "a; b; c" |
| `{n:# cube}`, `{n:# city|# cities}`, `{n:is|are}` | What agrees with a number, or with a list |
| `{chance:%}`, `{mean:.1f}` | Whole percents, or any of Python's formats |
| `{paid:? for {paid}| for free}` | One text if the value is true, and another or none if not |
| `{typed:?...}`, `{console:?...}` | The same, by whether there is a keyboard, or only lines |
| `{colon}` | A colon that ends a lead-in, which a front end may set off |
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from string import Formatter
from typing import Final, Literal, NamedTuple, TypeAlias

from advisor.rules.board import CITIES
from advisor.rules.names import card_name, listing
from advisor.rules.pieces import Color, Event, Role
from advisor.rules.state import AnyState, Player

Value: TypeAlias = "str | float | Player | Who | Fact | Sequence[Value] | None"

NAMED: Final = frozenset({*Role, *Event})
_COLON: Final = "\0"  # `{colon}` while a fact is being said; no name can hold it


class Who(NamedTuple):
    """A player without the hand, so that a fact gives no card away."""

    role: Role
    name: str | None = None


class Words(Enum):
    def __call__(self, **values: Value) -> "Fact":
        return Fact(self, {key: _kept(value) for key, value in values.items()})


@dataclass(frozen=True, slots=True)
class Fact:
    """Code asks `fact.words is ...` and `fact.values`. `str()` is the console's English."""

    words: Words
    values: Mapping[str, Value]
    toronto: bool = False  # for `str()`, which has no front end to tell it the edition

    def on(self, state: AnyState) -> "Fact":
        return Fact(self.words, self.values, Voice.of(state).toronto)

    def __hash__(self) -> int:
        return hash((self.words, frozenset(self.values.items())))

    def __str__(self) -> str:
        return Voice(toronto=self.toronto).say(self)


@dataclass(frozen=True, kw_only=True)
class Voice:
    """How a front end speaks."""

    toronto: bool = False  # the 2008 board has it where Montreal is
    controls: Literal["lines", "keys", "buttons"] = "lines"

    @staticmethod
    def of(state: AnyState | None) -> "Voice":
        return Voice(toronto=state is not None and state.options.edition == 2008)

    def term(self, word: str) -> str:
        """The name of a card or a role."""
        return CITIES[word].name_2008 if self.toronto and word in CITIES else card_name(word)

    def say(self, fact: Fact) -> str:
        return self._word(fact, "", opens=False).replace(_COLON, ":")

    def lead_in(self, fact: Fact) -> str:
        """What is said before the fact's `{colon}`, if it has one."""
        lead_in, found, _ = self._word(fact, "", opens=False).partition(_COLON)
        return lead_in if found else ""

    def _fill(self, template: str, values: Mapping[str, Value], opens: bool = False) -> str:
        own = {"typed": self.controls != "buttons", "console": self.controls == "lines"}
        known, text = {**own, "colon": _COLON, **values}, ""
        for literal, field, spec, _ in Formatter().parse(template):
            text += capital(literal) if opens and not text else literal
            if field:
                key, first = field.lower(), field[0].isupper() or (opens and not text)
                value = key if key in NAMED and key not in known else known[key]
                text += self._field(value, spec or "", values, first)
        return text

    def _field(self, value: Value, spec: str, values: Mapping[str, Value], opens: bool) -> str:
        if spec.startswith("?"):
            yes, no, *_ = *branches(spec[1:]), ""
            return self._fill(yes if value else no, values, opens)
        if "#" in spec or "|" in spec:
            count = len(value) if isinstance(value, tuple) else value
            one, many, *_ = *branches(spec), f"{spec}s"
            return self._fill((one if count == 1 else many).replace("#", str(count)), values, opens)
        return self._word(value, spec, opens)

    def _word(self, value: Value, spec: str, opens: bool) -> str:
        match value:
            case Fact():
                return self._fill(value.words.value, value.values, opens)
            case Who(role, name):
                return name or f"{'The' if opens else 'the'} {self.term(role)}"
            case tuple():
                words = [self._word(each, "", opens and not at) for at, each in enumerate(value)]
                return spec[1:].join(words) if spec[:1] == "*" else listing(words, spec or "and")
            case str() if spec != "text":
                word = str(value) if isinstance(value, Color) else self.term(value)
                return capital(word) if opens else word
            case float() | int():
                return percent(value) if spec == "%" else format(value, spec)
        return str(value)


def branches(spec: str) -> Iterator[str]:
    """A template's alternatives: it is split at each bar that is not inside a field."""
    depth = start = 0
    for at, char in enumerate(f"{spec}|"):
        depth += (char == "{") - (char == "}")
        if char == "|" and not depth:
            yield spec[start:at]
            start = at + 1


def percent(chance: float, short: bool = False) -> str:
    """Whole percents, but never 0% or 100% for what is not certain. `short` is for a column."""
    if 1e-9 < chance <= 0.005:
        return "<1%" if short else "under 1%"
    if 0.995 <= chance < 1 - 1e-9:
        return ">99%" if short else "over 99%"
    return f"{chance:.0%}"


def capital(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}"


def _kept(value: Value) -> Value:
    if isinstance(value, Player):
        return Who(value.role, value.name)
    return tuple(map(_kept, value)) if type(value) in (list, tuple) else value  # type: ignore[arg-type]
