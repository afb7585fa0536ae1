"""The entry line: what has been typed, what it could mean, and which meaning is highlighted."""

from collections.abc import Callable
from typing import Final, Generic, NamedTuple, TypeVar

from rich.text import Text

from advisor.notation import NotationError, parse_names
from advisor.notation.tokens import printable
from advisor.rules.board import CITIES
from advisor.rules.pieces import Event
from tui.entry.matching import is_clear, lookalikes, main_words, ranked
from tui.entry.questions import Choice, Conversation, Dialogue, Question, Reading

T = TypeVar("T")

LONGEST: Final = 600
_CARDS: Final = frozenset({*CITIES, *Event})


class _Several(NamedTuple):
    """Names that answer one question after another."""

    words: list[str]


class EntryLine(Generic[T]):
    """Nothing is ever taken but the highlighted choice, which is on show with its full name.

    Where the text is in doubt, choices are offered but none is highlighted until Enter or Tab.
    """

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
        self._names = self.question.names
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
        if (self.text or char not in " ,") and len(self.text) < LONGEST:
            self._edit(self.text[: self.cursor] + char, self.text[self.cursor :])

    def paste(self, text: str) -> None:
        """Only the first line, and never as if Enter had been pressed."""
        first = printable(next(iter(text.strip().splitlines()), ""))
        room = max(LONGEST - len(self.text), 0)
        self._edit(self.text[: self.cursor] + first[:room], self.text[self.cursor :])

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
            self.place = 0 if self.text and self.offered else None
        elif choice.fill is not None:
            self._edit(choice.fill, "")
        elif isinstance(choice.value, _Several):
            self._answer_each(choice.value.words)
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

    def _answer_each(self, words: list[str]) -> None:
        """All of them, or none."""
        for answered, word in enumerate(words):
            choice = _named(self.question, word) if self.question.several else None
            if choice is None or choice.fill is not None:
                for _ in range(answered):
                    self.conversation.back()
                named = choice or _named(self.question, word) or Choice(word, word)
                self.problem = f"{named.plain}: {choice.note if choice else 'one too many'}."
                self.offered, self.place = [], None
                return
            self.conversation.answer(choice)
        self._clear()

    def _clear(self) -> None:
        self._edit(self.question.text, "")

    def _edit(self, before: str, after: str) -> None:
        self.text, self.cursor, self.problem = before + after, len(before), ""
        question = self.question
        if self.text.strip():
            self.offered, is_meant = self._matches(question)
            self.place = 0 if self.offered and is_meant else None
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

    def _matches(self, question: Question[object]) -> tuple[list[Choice[object]], bool]:
        """What the text could mean, and whether it surely means the first."""
        text, language = self.text, self._language
        matches = ranked(question.choices, text, language)
        clear = matches and (question.listed or is_clear(matches, text, language, self._names))
        if clear and not (question.read and " " in text):
            return matches, True
        read = question.read or (self._read_names if question.several else None)
        reading = read(text) if read else Reading(problem="Nothing here is called that.")
        lines = [choice for choice in reading.choices if choice.fill is None]
        fills = [choice for choice in reading.choices if choice.fill is not None]
        first, second = (matches, lines) if clear else (lines, matches)
        known = [choice.value for choice in first]
        if found := [*first, *(c for c in second if c.value not in known), *fills]:
            return found, bool(clear or lines or not matches)
        self.problem = reading.problem
        return [reading.offer] if reading.offer else lookalikes(question.choices, text), False

    def _read_names(self, text: str) -> Reading[object]:
        def listed(words: list[str]) -> Choice[object]:
            choices = filter(None, (_named(self.question, word) for word in words))
            return Choice(_Several(words), Text(", ").join(Text.assemble(c.label) for c in choices))

        try:
            words = parse_names(text, main_words(self.question.choices), self._language)
        except NotationError as error:
            return Reading((), str(error), listed(error.offer.split()) if error.offer else None)
        return Reading([listed(words)] if words else [])


def _named(question: Question[object], word: str) -> Choice[object] | None:
    return next((choice for choice in question.choices if choice.terms[:1] == (word,)), None)
