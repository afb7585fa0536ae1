"""All that the main screen has no room for: each other deed, and what the plan leaves undone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from advisor.rules.entries import Pass
from advisor.rules.status import shield
from advisor.words import Fact
from search.coach.because import because
from search.coach.choices import choices
from search.coach.deeds_told import Telling, deed_of
from search.coach.goals import deeds, is_for_its_own_sake
from search.coach.prices import why_left
from search.coach.reasons import Said
from search.coach.telling import task
from search.coach.why_not import avoids, why_not
from search.results import Aim, Goal, Need
from search.words.coach import Says

_FULL: Final = 3
_CITIES: Final = 2


def details(told: Telling, needs: Sequence[Need], said: Said) -> list[Fact]:
    if told.story.wins:
        return []
    unasked = [e for e in told.plan.instead if not (told.price and avoids(e, told.price))]
    rejected = (why_not(told, each, needs) for each in unasked)
    found = [*_deeds(told, needs, said), *choices(told.story), *rejected, *_left(told, said)]
    return [fact for fact in dict.fromkeys(found) if fact not in said.facts]


def _deeds(told: Telling, needs: Sequence[Need], said: Said) -> Iterator[Fact]:
    story, exact = told.story, deeds(told.story)
    guards = [goal for goal in exact if goal.aim is Aim.GUARD]
    for goal in (goal for goal in dict.fromkeys(exact) if goal not in guards[1:]):
        deed = deed_of(told, goal, [goal], (), has_treated=False)
        is_telling = deed.purpose or is_for_its_own_sake(story, goal)
        if is_telling and _is_news(goal, said):
            yield Says.DEED(first=True, task=deed.task, why=deed.why)
    for goal in (n.goals[0] for n in needs if n.goals[0].aim is Aim.KEEP and not n.is_firm):
        if goal not in told.optional:
            kept = task(story.before, [goal], does=True)
            yield Says.DEED(first=True, task=kept, why=because(story, goal, None))
    if any(story.each(Pass)):
        yield Says.PASSES()


def _is_news(goal: Goal, said: Said) -> bool:
    """A need may ask for fewer cubes, or a wider place, than the deed that meets it."""
    return replace(goal, count=0) not in {replace(each, count=0) for each in said.explained}


def _left(told: Telling, said: Said) -> Iterator[Fact]:
    story, risk = told.story, told.plan.risk
    if risk and not risk.is_ceiling and story.before.turn.actions_left:
        full = (heap for heap, cubes in sorted(story.after.cubes.items()) if cubes == _FULL)
        cities = dict.fromkeys(c for c, color in full if not shield(story.after, c, color))
        named = [fact.values.get("city") for fact in said.facts]
        for city in sorted(cities, key=risk.outbreak_in, reverse=True)[:_CITIES]:
            if city not in named:
                why = why_left(story, city, told.treater)
                yield Says.LEFT(city=city, chance=risk.outbreak_in(city), left=why)
