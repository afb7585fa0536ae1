"""Questions, and dialogues made of them.

A dialogue is a generator: it yields a question and is sent the value that was chosen. It must do
nothing but ask, because going back runs it again with one answer fewer.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar

from rich.text import Text

from advisor.rules.entries import Entry
from advisor.rules.state import State

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Choice(Generic[T_co]):
    value: T_co
    label: Text | str
    terms: tuple[str, ...] = ()  # words of the notation that find it, the main one first
    note: str = ""
    possible: bool = True  # by the rules, as far as the mirror knows
    minor: bool = False  # found only after everything else
    route: tuple[Entry, ...] = ()  # drawn on the map while it is highlighted
    aside: bool = False  # it does not answer the question, as an event does not
    fill: str | None = None  # taking it only puts this on the line
    ticked: bool = False  # it is in the list being edited, so taking it takes it off

    @property
    def plain(self) -> str:
        return self.label if isinstance(self.label, str) else self.label.plain


@dataclass(frozen=True)
class Reading(Generic[T_co]):
    """What can be made of typed text, beyond a question's own choices."""

    choices: Sequence[Choice[T_co]] = ()
    problem: str = ""
    offer: Choice[T_co] | None = None  # what a refused line likely means; its term is that line


@dataclass(frozen=True)
class Question(Generic[T_co]):
    prompt: str
    choices: Sequence[Choice[T_co]] = ()
    default: Choice[T_co] | None = None  # what Enter takes on an empty line
    read: Callable[[str], Reading[T_co]] | None = None
    guide: Sequence[Text | str] = ()
    listed: bool = False  # a menu: one choice to a line, with one always highlighted
    rows: int = 1  # that the choices may take up, if they are not listed
    several: bool = False  # more names follow, so one line may give them all
    quiet: bool = False  # too many choices to be worth showing before a letter is typed
    text: str = ""  # already on the line
    names: tuple[str, ...] = ()  # the players', which are never the start of a choice
    route: tuple[Entry, ...] = ()
    state: State | None = None  # the map shows this position, and not the recorded one


Dialogue: TypeAlias = Generator[Question[Any], Any, T]


def ask(question: Question[T]) -> Dialogue[T]:
    value: T = yield question
    return value


def framed(
    dialogue: Dialogue[T], guide: Sequence[Text | str], state: State | None = None
) -> Dialogue[T]:
    """The same dialogue, with a guide above each question and a position behind it."""
    try:
        question = next(dialogue)
        while True:
            shown = replace(
                question, guide=[*guide, *question.guide], state=question.state or state
            )
            question = dialogue.send((yield shown))
    except StopIteration as end:
        result: T = end.value
        return result


def menu(
    prompt: str,
    choices: Sequence[Choice[T]],
    current: object = ...,  # not None, which a choice may stand for
    guide: Sequence[Text | str] = (),
) -> Dialogue[T]:
    default = next((choice for choice in choices if choice.value == current), choices[0])
    return ask(Question(prompt, choices, default, guide=guide, listed=True))


def confirm(prompt: str, yes: str, no: str, guide: Sequence[Text | str] = ()) -> Dialogue[bool]:
    return menu(prompt, [Choice(True, yes), Choice(False, no)], guide=guide)


def number(
    prompt: str, values: range, current: int | None = None, guide: Sequence[Text | str] = ()
) -> Dialogue[int]:
    choices = [Choice(value, str(value)) for value in values]
    default = None if current is None else Choice(current, str(current))
    return ask(Question(prompt, choices, default, guide=guide))


def free_text(
    prompt: str, text: str = "", guide: Sequence[Text | str] = (), default: str = ""
) -> Dialogue[str]:
    def read(typed: str) -> Reading[str]:
        return Reading([Choice(typed.strip(), typed.strip())])

    return ask(Question(prompt, (), Choice(default, default or "none"), read, guide, text=text))


class Conversation(Generic[T]):
    """A dialogue in progress. When `question` is None, `result` holds what it returned."""

    result: T

    def __init__(self, begin: Callable[[], Dialogue[T]]) -> None:
        self.answers: list[Choice[object]] = []
        self.question: Question[object] | None = None
        self._begin = begin
        self._replay([])

    def answer(self, choice: Choice[object]) -> None:
        """If the dialogue raises an error, such as a refusal, the question stands."""
        try:
            self._send(choice.value)
        except Exception:
            self._replay(self.answers)
            raise
        self.answers.append(choice)

    def back(self) -> None:
        self._replay(self.answers[:-1])

    def _replay(self, answers: list[Choice[object]]) -> None:
        self._dialogue = self._begin()
        self.answers = []
        self._send(None)
        for choice in answers:
            self.answer(choice)

    def _send(self, value: object) -> None:
        try:
            self.question = self._dialogue.send(value)
        except StopIteration as end:
            self.question, self.result = None, end.value
