"""The answers of a long dialogue that is not finished, such as a set-up, kept on disk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

import orjson

from advisor.record import library
from advisor.record.small_files import Store
from advisor.rules.names import listing
from advisor.rules.refusal import Refusal
from tui.entry.answers import TYPED, answered, keyed
from tui.entry.questions import Choice, Dialogue, Question

_MOST_KEPT: Final = 64


class Answer(NamedTuple):
    prompt: str  # empty if it answers whichever question comes
    key: str


@dataclass(frozen=True)
class Draft:
    topic: str
    answers: tuple[Answer, ...] = ()
    waiting: tuple[Answer, ...] = ()  # given earlier, to questions after one that is asked again
    game: str = ""  # the file of the game that was open

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(answer.key for answer in self.answers)


class Resumed(NamedTuple):
    draft: Draft
    question: Question[Any]
    lost: tuple[Answer, ...]  # they can no longer apply

    @property
    def notice(self) -> str:
        if not (prompts := dict.fromkeys(f"“{answer.prompt}”" for answer in self.lost)):
            return ""
        return (
            f"Something has changed meanwhile, so check {listing(prompts)}. "
            "Your other answers are kept."
        )


def resume(begin: Callable[[], Dialogue[Any]], draft: Draft) -> Resumed:
    """Gives each answer to its question again, as far as the first question that lacks one.

    It never ends the dialogue: that takes a person. Raises `Refusal` if it cannot even begin.
    """
    left, given, lost = [*draft.answers, *draft.waiting], list[Answer](), list[Answer]()
    dialogue = begin()
    question = next(dialogue)
    while (place := _place(question, left)) is not None:
        lost += left[:place]
        answer, *left = left[place:]
        answer = answer._replace(prompt=question.prompt)
        try:
            question = answered(dialogue, question, answer.key)
            given.append(answer)
        except (Refusal, StopIteration):  # which may have ended the generator
            lost.append(answer)
            question = next(dialogue := begin())
            for earlier in given:
                question = answered(dialogue, question, earlier.key)
    return Resumed(replace(draft, answers=tuple(given), waiting=tuple(left)), question, tuple(lost))


def draft_of(
    topic: str, begin: Callable[[], Dialogue[Any]], choices: Sequence[Choice[Any]]
) -> Draft:
    """For a front end that holds the choices themselves. They must not end the dialogue."""
    answers, dialogue = list[Answer](), begin()
    question = next(dialogue)
    for choice in choices:
        keys = (k for k, c in keyed(question) if (c.value, c.plain) == (choice.value, choice.plain))
        answers.append(Answer(question.prompt, next(keys, TYPED + choice.plain)))
        question = dialogue.send(choice.value)
    return Draft(topic, tuple(answers))


def _place(question: Question[Any], answers: Sequence[Answer]) -> int | None:
    return next((i for i, a in enumerate(answers) if a.prompt in ("", question.prompt)), None)


class Drafts(Store[dict[str, Draft]]):
    """One for each owner: a phone, or the app."""

    after_damage = "The answers of a set-up or a catch-up that was not finished are lost."

    def __init__(self) -> None:
        super().__init__(library.home() / "drafts.json")

    def empty(self) -> dict[str, Draft]:
        return {}

    def parse(self, text: str) -> dict[str, Draft]:
        def answers(pairs: list[list[str]]) -> tuple[Answer, ...]:
            return tuple(Answer(str(prompt), str(key)) for prompt, key in pairs)

        return {
            owner: Draft(str(d["topic"]), answers(d["answers"]), answers(d["waiting"]), d["game"])
            for owner, d in orjson.loads(text).items()
        }

    def dump(self, value: dict[str, Draft]) -> bytes | None:
        return orjson.dumps(value, default=list) if value else None

    def keep(self, owner: str, draft: Draft | None) -> None:
        def edit(drafts: dict[str, Draft]) -> dict[str, Draft]:
            others = [item for item in drafts.items() if item[0] != owner][1 - _MOST_KEPT :]
            return dict(others) | ({owner: draft} if draft else {})

        self.change(edit)
