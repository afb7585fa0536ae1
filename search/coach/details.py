"""All that the main screen has no room for: each other deed, and each full city that is left."""

from collections.abc import Iterator, Sequence
from typing import Final

from advisor.rules.entries import Pass
from advisor.rules.status import shield
from advisor.words import Fact
from search.coach.because import because, used_at_once
from search.coach.goals import deeds, is_for_its_own_sake
from search.coach.prices import too_far
from search.coach.reasons import Deed, Telling, choices, deed_of
from search.coach.telling import task
from search.results import Aim, Need
from search.words.coach import Because, Says

_FULL: Final = 3
_CITIES: Final = 2


def details(told: Telling, needs: Sequence[Need], said: Sequence[Fact]) -> list[Fact]:
    if told.story.wins:
        return []
    found = [*_deeds(told, needs), *choices(told.story), *_left(told)]
    heard = [_subject(fact) for fact in said]
    return [fact for fact in found if _subject(fact) not in heard]


def _spare(told: Telling, needs: Sequence[Need]) -> list[Deed]:
    """Those without which another plan is about as good."""
    spare = (deed for deed in _unordered(told, needs) if deed.goal in told.optional)
    return [deed for deed in spare if not used_at_once(told.story, deed.goal)]


def _subject(fact: Fact) -> object:
    why = fact.values.get("why")
    if isinstance(why, Fact) and why.words is Because.OPTIONAL:
        why = why.values["why"]
    return fact.values.get("city") or (
        fact.values.get("task"),
        why,
        fact.words is Says.DEED or fact,
    )


def _unordered(told: Telling, needs: Sequence[Need]) -> Iterator[Deed]:
    story, ordered = told.story, [need.goals[0] for need in needs if need.is_firm]
    guards = [goal for goal in deeds(story) if goal.aim is Aim.GUARD]
    for goal in (goal for goal in deeds(story) if goal not in guards[1:]):
        deed = deed_of(told, goal, [goal], (), has_treated=False)
        is_telling = deed.purpose or is_for_its_own_sake(story, goal)
        if is_telling and {goal, deed.goal}.isdisjoint(ordered):
            yield deed


def _deeds(told: Telling, needs: Sequence[Need]) -> Iterator[Fact]:
    story = told.story
    yield from (Says.DEED(first=True, task=d.task, why=d.why) for d in _unordered(told, needs))
    for goal in (n.goals[0] for n in needs if n.goals[0].aim is Aim.KEEP and not n.is_firm):
        if goal not in told.optional:
            kept = task(story.before, [goal], does=True)
            yield Says.DEED(first=True, task=kept, why=because(story, goal, None))
    if spare := _spare(told, needs):
        yield Says.SPARE(
            count=len(spare), tasks=[task(story.before, [deed.goal]) for deed in spare]
        )
    if any(story.each(Pass)):
        yield Says.PASSES()


def _left(told: Telling) -> Iterator[Fact]:
    before, after, risk = told.story.before, told.story.after, told.plan.risk
    if risk and not risk.is_ceiling and before.turn.actions_left:
        full = (heap for heap, cubes in sorted(after.cubes.items()) if cubes == _FULL)
        cities = dict.fromkeys(city for city, color in full if not shield(after, city, color))
        for city in sorted(cities, key=risk.outbreak_in, reverse=True)[:_CITIES]:
            yield Says.LEFT(city=city, chance=risk.outbreak_in(city), far=too_far(before, city))
