"""An answer as text: the key of a choice, or a typed line. So a phone can send it, and a file
can keep it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Final, TypeVar

from advisor.rules.board import CITIES
from advisor.rules.pieces import City
from advisor.rules.refusal import Refusal
from advisor.words.refusals_and_notes.lines import OnLines
from tui.display.piece_style import SHAPES
from tui.entry.questions import Choice, Dialogue, Question
from tui.words.refusals import OnCommands

T = TypeVar("T")

TYPED: Final = "="  # starts a key that is typed text


def keyed(question: Question[Any]) -> Iterator[tuple[str, Choice[Any]]]:
    """Putting a card on a list and taking it off have different keys, as have naming a value and
    keeping it. So an old answer never comes to mean something else."""
    choices = [choice for choice in question.choices if choice.fill is None]
    if question.default and not any(choice is question.default for choice in choices):
        choices.append(question.default)
    seen: Counter[str] = Counter()
    for choice in choices:
        key = "-" * choice.ticked + (city_of(choice) or choice.plain.strip().lstrip(TYPED))
        seen[key] += 1
        yield (key if seen[key] == 1 else f"{key} #{seen[key]}"), choice


def city_of(choice: Choice[Any]) -> City | None:
    """If the choice is just that city, or its card."""
    match choice.terms:
        case (city,) if city in CITIES and choice.plain.startswith(SHAPES[CITIES[city].color]):
            return city
    return None


def walk(dialogue: Dialogue[T], keys: Sequence[str]) -> Question[Any] | T:
    """The question that these answers lead to, or what the dialogue ends in."""
    left = list(keys)
    try:
        question = next(dialogue)
        while left:
            question = answered(dialogue, question, left.pop(0))
    except StopIteration as end:
        if left:
            raise Refusal(OnCommands.NOT_OFFERED()) from None
        result: T = end.value
        return result
    return question


def answered(dialogue: Dialogue[Any], question: Question[Any], key: str) -> Question[Any]:
    """The next question. Raises `StopIteration` if the dialogue ends."""
    meant = meaning(question, key)
    return meant if isinstance(meant, Question) else dialogue.send(meant.value)


def meaning(question: Question[T], key: str) -> Choice[T] | Question[T]:
    """A refused line with one likely meaning brings the question again, with that to choose."""
    if not (key.startswith(TYPED) and question.read):
        for offered, choice in keyed(question):
            if offered == key:
                return choice
        raise Refusal(OnCommands.NOT_OFFERED())
    text = key.removeprefix(TYPED).strip()
    if not text and question.default:
        return question.default
    reading = question.read(text)
    for choice in reading.choices:
        if choice.fill is None:
            return choice
    if not reading.offer:
        problem = reading.problem
        raise Refusal(OnLines.AS_TYPED(words=problem) if problem else OnCommands.INCOMPLETE())
    again = replace(question, choices=[reading.offer], default=None, listed=True)
    return replace(again, guide=[reading.problem], text=text)
