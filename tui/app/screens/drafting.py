"""A screen whose long dialogues are kept as drafts, so that no answer has to be given twice."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from tui.app.screens.dialogue import DialogueScreen
from tui.entry.answers import meaning
from tui.entry.drafts import Draft, Drafts, draft_of, resume
from tui.entry.questions import Choice, Dialogue, confirm

T = TypeVar("T")


@dataclass
class _Kept:
    begin: Callable[[], Dialogue[Any]]
    draft: Draft
    answers: list[Choice[object]]  # those that are in the draft


class DraftingScreen(DialogueScreen):
    kept: _Kept | None = None  # while such a dialogue is being asked

    def __init__(self) -> None:
        super().__init__()
        self._drafts = Drafts()

    def tell(self, notice: str) -> None:
        raise NotImplementedError

    def start_dialogue(self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object]) -> None:
        self.kept = None
        super().start_dialogue(begin, then)

    def offer_draft(self, fresh: Draft, name: str, then: Callable[[Draft], object]) -> None:
        """Goes on with the unfinished draft of this topic and game, if the players want to."""
        old = self._drafts.read().get(fresh.topic)
        if old is None or old.game != fresh.game:
            then(fresh)
        else:
            prompt = f"Your last {name} is not finished"
            asking = partial(confirm, prompt, "Go on with it", "Start anew")
            self.start_dialogue(asking, lambda goes_on: then(old if goes_on else fresh))

    def start_draft(
        self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object], draft: Draft
    ) -> None:
        def finish(result: T) -> None:
            then(result)
            self._drafts.keep(draft.topic, None)

        self.start_dialogue(begin, finish)
        self._follow(begin, draft)

    def answered(self) -> None:
        kept, answers = self.kept, self.line.conversation.answers
        if kept and not self.line.done and answers != kept.answers:
            given = draft_of(kept.draft.topic, kept.begin, answers).answers
            self._follow(kept.begin, replace(kept.draft, answers=given))

    def _follow(self, begin: Callable[[], Dialogue[Any]], draft: Draft) -> None:
        """Gives the draft's further answers, and saves it."""
        resumed, answers = resume(begin, draft), self.line.conversation.answers
        for key in resumed.draft.keys[len(answers) :]:
            if isinstance(choice := meaning(self.line.question, key), Choice):
                self.line.take(choice)
        self.kept = _Kept(begin, resumed.draft, list(answers))
        self._drafts.keep(draft.topic, resumed.draft if answers or resumed.draft.waiting else None)
        if notice := resumed.notice or self._drafts.take_notice():
            self.tell(notice)
