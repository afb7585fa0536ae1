"""A state as JSON, for the positions that a saved game records.

The keys are the names of the state's fields, and a field at its default is left out. So a later
release can add a field, but must not rename one or change its default.
"""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeAlias, Union, get_args, get_origin, get_type_hints

from advisor.notation.tokens import tidy_name
from advisor.rules.audit import audit
from advisor.rules.state import State
from advisor.words import Fact, kept

Position: TypeAlias = dict[str, Any]


def encode(state: State) -> Position:
    position: Position = _encode(state)
    return position


def decode(position: Position) -> State:
    """The state, or a `ValueError` if no table could be like that."""
    try:
        state: State = decode_as(State, position)
        audit(state)
        if any(player.name != tidy_name(player.name or "") for player in state.players):
            raise ValueError("a name that could not have been typed")
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"not a position: {error!r}") from error
    return state


def same_game(one: State, other: State) -> bool:
    """No corrected ruling changes what was chosen at set-up."""
    return one.options == other.options and len(one.players) == len(other.players)


def same_table(one: State, other: State) -> bool:
    """Where the Bio-Terrorist and reshuffled cards may be is worked out, so it may differ."""
    return _as_seen(one) == _as_seen(other)


def _as_seen(state: State) -> State:
    if state.terrorist is None and state.reshuffled is None:
        return state
    terrorist = state.terrorist and replace(state.terrorist, whereabouts={}, trails=())
    earlier = state.before_intensify and _as_seen(state.before_intensify)
    return replace(state, terrorist=terrorist, reshuffled=None, before_intensify=earlier)


@cache
def _defaults(kind: type) -> dict[str, object]:
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(kind)
    }


def _encode(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, str | int | float | NoneType):
        return value
    if isinstance(value, tuple):
        return [_encode(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(map(_encode, value))
    if isinstance(value, Mapping):
        return [[_encode(key), _encode(item)] for key, item in value.items()]
    kind: type = type(value)
    return {
        name: _encode(item)
        for name, default in _defaults(kind).items()
        if (item := getattr(value, name)) != default
    }


_hints = cache(get_type_hints)


def decode_as(kind: Any, data: Any) -> Any:
    """JSON as a value of a type made of dataclasses, enums, tuples, sets and mappings."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return None if data is None else decode_as(parts[0], data)
    if origin and not isinstance(data, list):
        raise TypeError(f"{data!r} is not a list")
    if origin is Mapping:
        return {decode_as(parts[0], key): decode_as(parts[1], item) for key, item in data}
    if origin is tuple and parts[-1] is not Ellipsis:
        return tuple(decode_as(part, item) for part, item in zip(parts, data, strict=True))
    if origin:
        return origin(decode_as(parts[0], item) for item in data)
    if kind is Fact:
        return kept.from_data(data)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: decode_as(_hints(kind)[name], item) for name, item in data.items()})
    if issubclass(kind, tuple):
        return kind(*map(decode_as, _hints(kind).values(), data))
    if issubclass(kind, Enum):
        return kind(data)
    if type(data) is not kind:
        raise TypeError(f"{data!r} is not a {kind.__name__}")
    return data
