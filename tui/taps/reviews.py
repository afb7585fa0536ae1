"""Stepping through the review, by tapping. A tap names its place, so it can be sent twice."""

from functools import partial
from typing import Final

from tui.entry.calling import Effect
from tui.entry.questions import Choice, Dialogue, Question, ask
from tui.taps.context import TapContext
from tui.taps.study import Place

STORY: Final = "story"


def key_of(at: int, better: bool = False) -> str:
    return f"{at} better" if better else str(at)


def look(context: TapContext) -> Dialogue[Effect]:
    study, phone = context.study, context.phone
    choices = [Choice(Place(study.place(phone).at), STORY)]
    for at, moment in enumerate(study.report.review.moments if study.report else ()):
        sides = (False, True) if moment.judgement else (False,)
        choices += [Choice(Place(at, True, better), key_of(at, better)) for better in sides]
    return partial(study.go, phone, (yield from ask(Question("Which moment?", choices))))
