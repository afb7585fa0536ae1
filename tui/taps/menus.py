"""A question as buttons, and a dialogue as the path of the buttons that were tapped.

A tap brings its whole path, and the dialogue is run again from its start. So a tap means what its
button said, whatever has been lost or sent twice on the way.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final, TypeAlias, TypeVar

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.entries import Entry
from advisor.rules.pieces import City
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from tui.display.piece_style import SHAPES
from tui.entry.questions import Choice, Dialogue, Question

T = TypeVar("T")
TapPath: TypeAlias = tuple[str, ...]
Effect: TypeAlias = Callable[[], str | None]
"""What a dialogue ends in. It returns what to tell the one who tapped."""

TYPED: Final = "="  # starts a key that is typed text
NOT_OFFERED: Final = "That is not on offer now."


@dataclass(frozen=True)
class Aside(Choice[T]):
    """A choice that does not answer the question, such as an event."""


@dataclass(frozen=True)
class Button:
    key: str
    label: Text | str
    note: str = ""
    city: City | None = None  # if it is just that city, or its card
    ticked: bool = False


@dataclass(frozen=True, eq=False)
class Menu:
    path: TapPath
    prompt: str
    guide: Sequence[Text | str]
    buttons: Sequence[Button]
    asides: Sequence[Button]
    others: Sequence[Button]  # unlikely, or impossible as far as the mirror knows
    default: Button | None  # it is not among the others
    text: str | None  # what a field for typing starts with; None if there is none
    listed: bool
    route: tuple[Entry, ...]
    state: State | None  # the map shows this position, and not the recorded one


def walk(dialogue: Dialogue[T], keys: Sequence[str]) -> Question[Any] | T:
    """The question that these answers lead to, or what the dialogue ends in."""
    left = list(keys)
    try:
        question = next(dialogue)
        while left:
            question = dialogue.send(_answer(question, left.pop(0)))
    except StopIteration as end:
        if left:
            raise Refusal(NOT_OFFERED) from None
        result: T = end.value
        return result
    return question


def menu_of(question: Question[Any], path: TapPath) -> Menu:
    buttons: list[Button] = []
    asides: list[Button] = []
    others: list[Button] = []
    default = None
    for key, choice in _keyed(question):
        button = Button(key, choice.label, choice.note, _city(choice), choice.ticked)
        if choice is question.default and not question.listed:
            default = button
        elif choice.minor or not choice.possible:
            others.append(button)
        else:
            (asides if isinstance(choice, Aside) else buttons).append(button)
    if not buttons and all(button.city for button in others):
        buttons, others = others, []
    text = question.text if question.read else None
    return Menu(
        *(path, question.prompt, question.guide, buttons, asides, others, default, text),
        *(question.listed, question.route, question.state),
    )


def _keyed(question: Question[Any]) -> Iterator[tuple[str, Choice[Any]]]:
    choices = [choice for choice in question.choices if choice.fill is None]
    if question.default and not any(choice is question.default for choice in choices):
        choices.append(question.default)
    seen: Counter[str] = Counter()
    for choice in choices:
        key = _city(choice) or choice.plain.strip().lstrip(TYPED)
        seen[key] += 1
        yield (key if seen[key] == 1 else f"{key} #{seen[key]}"), choice


def _city(choice: Choice[Any]) -> City | None:
    match choice.terms:
        case (city,) if city in CITIES and choice.plain.startswith(SHAPES[CITIES[city].color]):
            return city
    return None


def _answer(question: Question[Any], key: str) -> object:
    if key.startswith(TYPED) and question.read:
        text = key.removeprefix(TYPED).strip()
        if not text and question.default:
            return question.default.value
        reading = question.read(text)
        for choice in reading.choices:
            if choice.fill is None:
                return choice.value
        raise Refusal(reading.problem or "That line is not complete.")
    for offered, choice in _keyed(question):
        if offered == key:
            return choice.value
    raise Refusal(NOT_OFFERED)
