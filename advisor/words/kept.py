"""Facts in a file. Each is kept with its template, so it can be said even after a rewording."""

from functools import cache
from typing import Any

from advisor.rules.pieces import Color, Role
from advisor.words import Fact, Value, Who, Words

_COLORS = {color.value: color for color in Color}


def as_data(value: object) -> object:
    """For `orjson.dumps(default=)`, which writes the rest of a fact by itself."""
    if not isinstance(value, Who):
        raise TypeError
    return value._asdict()


def from_data(data: Any) -> Fact:
    """The second release kept finished sentences."""
    if isinstance(data, str):
        return _words(data.replace("{", "{{").replace("}", "}}"))()
    values = {key: _value(each) for key, each in data["values"].items()}
    return Fact(_words(data["words"]), values, data["toronto"])


def _value(data: Any) -> Value:
    match data:
        case {"role": role, "name": name}:
            return Who(Role(role), name)
        case dict():
            return from_data(data)
        case list():
            return tuple(map(_value, data))
    return _COLORS.get(data, data)


@cache
def _words(template: str) -> Words:
    known = (each for kind in Words.__subclasses__() for each in kind if each.value == template)
    make: Any = Words  # as a function, an enum makes another
    return next(known, None) or make("Former", {"WORDS": template}).WORDS
