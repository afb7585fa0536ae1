"""The entry line: what has been typed, what it could mean, and which meaning is highlighted."""

from collections.abc import Callable
from typing import Final, Generic, TypeVar

from advisor.notation.everyday import FILLERS
from advisor.notation.words import fold, printable
from advisor.rules.board import CITIES
from advisor.rules.pieces import Event
from tui.entry.matching import goes_on, lookalike, ranked
from tui.entry.questions import Choice, Conversation, Dialogue, Question

T = TypeVar("T")

LONGEST: Final = 600
_CARDS: Final = frozenset({*CITIES, *Event})


class EntryLine(Generic[T]):
    """Nothing is ever taken but the highlighted choice, which is on show with its full name."""

    def __init__(
        self, begin: Callable[[], Dialogue[T]], language: str, discreet: bool = False
    ) -> None:
        self.conversation = Conversation(begin)
        self.text = ""
        self.cursor = 0
        self.offered: list[Choice[object]] = []
        self.place: int | None = None
        self.problem = ""
        self._language = language
        self._discreet = discreet  # no card is offered before its letters are typed
        self._clear()

    @property
    def done(self) -> bool:
        return self.conversation.question is None

    @property
    def question(self) -> Question[object]:
        return self.conversation.question or Question("")

    @property
    def untouched(self) -> bool:
        return not self.text and not self.conversation.answers

    @property
    def highlighted(self) -> Choice[object] | None:
        if self.place is not None:
            return self.offered[self.place]
        return None if self.text else self.question.default

    def type(self, char: str) -> None:
        if char in " ," and not self.text:
            return
        if char == " " and self.question.several and fold(self.text) in FILLERS:
            self.erase()  # `at Tokyo` must not take Atlanta
        elif char in " ," and self._ends_name(char):
            self.take()
        elif len(self.text) < LONGEST:
            self._edit(self.text[: self.cursor] + char, self.text[self.cursor :])

    def paste(self, text: str) -> None:
        """Only the first line, and never as if Enter had been pressed."""
        for char in printable(next(iter(text.strip().splitlines()), "")[:LONGEST]):
            self.type(char)

    def edit(self, key: str) -> bool:
        """Apply an editing key, or tell that it is none."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key:
            case "backspace" if not self.text:
                self.back()
            case "backspace":
                self._edit(before[:-1], after)
            case "delete":
                self._edit(before, after[1:])
            case "ctrl+w":
                self._edit(before[: before.rstrip().rfind(" ") + 1], after)
            case "ctrl+u":
                self._edit("", after)
            case "left" | "right" if self.text:
                self.cursor = min(
                    max(self.cursor + (1 if key == "right" else -1), 0), len(self.text)
                )
            case "home" | "end" if self.text:
                self.cursor = len(self.text) * (key == "end")
            case "down" | "tab" | "right":
                self.move(1)
            case "up" | "shift+tab" | "left":
                self.move(-1)
            case _:
                return False
        return True

    def move(self, step: int) -> None:
        if self.offered:
            start = self.place if self.place is not None else -(step > 0)
            self.place = (start + step) % len(self.offered)

    def take(self, choice: Choice[object] | None = None) -> None:
        choice = choice or self.highlighted
        if choice is None:
            return
        if choice.fill is not None:
            self._edit(choice.fill, "")
        else:
            self.conversation.answer(choice)
            self._clear()

    def pick(self, word: str) -> None:
        """A click on a city or a card. With several meanings, they are offered."""
        meant = [c for c in self.question.choices if c.terms[:1] == (word,) and c.fill is None]
        if len(meant) == 1:
            self.take(meant[0])
        elif meant:
            self._edit(word, "")

    def back(self) -> None:
        if self.conversation.answers:
            self.conversation.back()
            self._clear()

    def erase(self) -> None:
        self._edit("", "")

    def _ends_name(self, char: str) -> bool:
        question = self.question
        if not question.several or self.place is None or self.cursor < len(self.text):
            return False
        choice = self.offered[self.place]
        name = Choice(None, "", choice.terms[:1] or (choice.plain,) * (not question.read))
        if choice.minor or not ranked([name], self.text, self._language):
            return False  # a whole line is being typed, such as `infect lima paris`
        return char == "," or not goes_on(question.choices, self.text, self._language)

    def _clear(self) -> None:
        self._edit(self.question.text, "")

    def _edit(self, before: str, after: str) -> None:
        self.text, self.cursor, self.problem = before + after, len(before), ""
        question = self.question
        if self.text.strip():
            self.offered = self._matches(question)
            self.place = 0 if self.offered else None
        elif question.listed:
            self.offered = list(question.choices)
            self.place = next((i for i, c in enumerate(self.offered) if c is question.default), 0)
        else:
            self.offered = (
                [] if question.quiet else list(filter(self._is_obvious, question.choices))
            )
            self.place = None

    def _is_obvious(self, choice: Choice[object]) -> bool:
        telling = self._discreet and not _CARDS.isdisjoint(choice.terms)
        return choice.possible and not (choice.minor or telling)

    def _matches(self, question: Question[object]) -> list[Choice[object]]:
        matches = ranked(question.choices, self.text, self._language)
        if matches and not (question.read and " " in self.text):
            return matches
        if question.read:
            reading = question.read(self.text)
            known = [choice.value for choice in matches]
            matches += [c for c in reading.choices if c.fill or c.value not in known]
            self.problem = "" if matches else reading.problem
        elif close := lookalike(question.choices, self.text):
            self.problem = f"Nothing here is called that. Did you mean {close.plain}?"
        else:
            self.problem = "Nothing here is called that."
        return matches
