"""The shape of a line. One description serves to parse, print, complete and explain it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import cached_property
from itertools import groupby
from typing import Any, Final

from advisor.notation import terms
from advisor.notation.errors import Why
from advisor.notation.tokens import Word, quote
from advisor.notation.vocabulary import Vocabulary
from advisor.rules.entries import Deed, Entry, Move, NewGame, SecretAction
from advisor.rules.options import Options
from advisor.rules.pieces import City, Color, Role


@dataclass(frozen=True)
class Go(Entry):
    """`go CITY via=CITY pawn=ROLE`: shorthand. What is recorded is the moves that it stands for."""

    city: City
    via: tuple[City, ...] = ()
    pawn: Role | None = None


@dataclass(frozen=True)
class Shape:
    """How the words of a slot become its field's value, and the way back."""

    pack: Callable[[Sequence[Any]], object]
    unpack: Callable[[Any], Sequence[object]]
    many: bool = True


def _pack_cubes(words: Sequence[str]) -> tuple[tuple[City, Color | None], ...]:
    cubes: list[tuple[City, Color | None]] = []
    for word in words:
        if not isinstance(word, Color):
            cubes.append((word, None))
        elif cubes and cubes[-1][1] is None:
            cubes[-1] = (cubes[-1][0], word)
        else:
            raise Why.CITY_FIRST.error(color=word)
    return tuple(cubes)


def _pack_layers(words: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    runs = groupby(words, lambda word: word == terms.SLASH)
    return tuple(tuple(run) for is_slash, run in runs if not is_slash)


def _unpack_layers(layers: Sequence[Sequence[object]]) -> list[object]:
    return [word for layer in layers for word in (terms.SLASH, *filter(None, layer))][1:]


def _pack_deeds(words: Sequence[str]) -> tuple[SecretAction, ...]:
    actions: list[SecretAction] = []
    for word in words:
        if isinstance(word, Deed):
            actions.append(SecretAction(word))
        elif word != terms.SLASH:
            if not actions or actions[-1].city:
                raise Why.DEED_FIRST.error(city=word)
            actions[-1] = SecretAction(actions[-1].deed, word)
    return tuple(actions)


ONE: Final = Shape(lambda words: words[0], lambda value: [value], many=False)
ONE_IN_A_LIST: Final = Shape(tuple, tuple, many=False)
LIST: Final = Shape(tuple, tuple)
SET: Final = Shape(lambda words: frozenset(filter(None, words)), sorted)
LAYERS: Final = Shape(_pack_layers, _unpack_layers)
CUBES: Final = Shape(_pack_cubes, lambda cubes: [":".join(filter(None, cube)) for cube in cubes])
DEEDS: Final = Shape(
    _pack_deeds, lambda actions: _unpack_layers([(act.deed, act.city) for act in actions])
)


@dataclass(frozen=True, eq=False)
class Slot:
    """One field of an entry, as words."""

    field: str
    hint: str  # stands for it in the usage
    vocabulary: Vocabulary
    shape: Shape = ONE
    key: str | None = None  # printed as `key=`
    loose: bool = False  # the key may be left out
    colon: bool = False  # printed after a colon
    optional: bool = False  # may be left out, though its field has no default
    always: bool = False  # printed even at its default
    signed: bool = False  # the key needs its `=`, because sentences use the word too

    def text(self, value: object) -> str:
        if self.vocabulary is terms.NAME:
            return quote(str(value))
        words = map(self.vocabulary.word_for, self.shape.unpack(value))
        return ("," if self.key else " ").join(words)

    def introduce(self, text: str) -> str:
        """`text` as it is added to a line."""
        if self.key:
            return f" {self.key}={text}"
        return f"{':' if self.colon else ''} {text}".rstrip()


@dataclass(frozen=True, eq=False)
class Form:
    head: str  # the words that the line starts with
    entry: type[Entry]
    slots: tuple[Slot, ...] = ()
    fixed: Mapping[str, object] = field(default_factory=dict)  # the fields that the head says

    @cached_property
    def defaults(self) -> dict[str, object]:
        """The value of each field that a line may leave out."""
        implied: dict[str, object] = {
            slot.field: () if slot.shape.many else None
            for slot in self.slots
            if slot.shape.many or slot.optional
        }
        declared = fields(Options if self.entry is NewGame else self.entry)
        return implied | {f.name: f.default for f in declared if f.default is not MISSING}

    @property
    def usage(self) -> str:
        """Such as `give CITY to=ROLE`."""
        return self.head + "".join(slot.introduce(slot.hint) for slot in self.slots)

    def build(self, said: Mapping[str, Sequence[object]]) -> Entry:
        """The entry, from the values that were read for each field."""
        values: dict[str, Any] = {**self.defaults, **self.fixed}
        for slot in self.slots:
            if slot.field in said:
                values[slot.field] = slot.shape.pack(said[slot.field])
            elif slot.field not in values:
                raise Why.NEEDS.error(noun=slot.vocabulary.noun, usage=self.usage)
        if self.entry is NewGame:
            return NewGame(Options(**values))
        if self.entry is Move:
            values["declined"] = "remove" in said and not values["remove"]
        return self.entry(**values)

    def said(self, entry: Entry) -> dict[Slot, object]:
        """The value of each slot that the canonical line has."""
        source = entry.options if isinstance(entry, NewGame) else entry
        declined = isinstance(entry, Move) and entry.declined
        return {
            slot: value
            for slot in self.slots
            if (value := getattr(source, slot.field)) != self.defaults.get(slot.field, MISSING)
            or slot.always
            or slot.colon
            or (declined and slot.field == "remove")
        }

    def line(self, entry: Entry) -> str:
        said = self.said(entry).items()
        return self.head + "".join(slot.introduce(slot.text(value)) for slot, value in said)


@dataclass
class Step:
    """What one step of a line says. `rest` is the words that follow it.

    Beside its form's fields, `said` may hold what `meaning` checks against the position: a
    `subject`, a `place`, a card that is `paid`, a player who is `joined`, a `count` and `times`.
    """

    head: str
    said: dict[str, list[Any]]
    rest: Sequence[Word]
    forced: bool = False
