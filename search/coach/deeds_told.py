"""What a plan does and why, deed by deed, the most telling first."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from advisor.rules.pieces import Event
from advisor.rules.state import State
from advisor.words import Fact
from search.coach.at_once import used_at_once
from search.coach.because import because
from search.coach.goals import deeds, is_for_its_own_sake
from search.coach.purposes import Treater
from search.coach.story import Story
from search.coach.telling import so_that, task
from search.results import Aim, Goal, Need, Plan, Purpose
from search.words.coach import Task

_FOREMOST: Final = (Aim.WIN, Aim.CURE, Aim.ERADICATE, Aim.CAPTURE, Aim.GET)
_MEANS: Final = ((Event.AIRLIFT,), (Event.BORROWED_TIME,))  # the steps show what they do
_FULL: Final = 3
_NOTABLE: Final = 0.08  # log-odds


class Telling(NamedTuple):
    """A plan, and what is known of it."""

    story: Story
    plan: Plan
    price: Fact | None
    purpose_of: Callable[[Goal], Purpose | None]
    left_alone: Fact | None = None  # of a city that a table would be tempted to treat
    optional: Container[Goal] = ()  # deeds that a plan about as good does without
    treater: Treater = lambda _: None


class Deed(NamedTuple):
    goal: Goal
    task: Fact
    why: Fact | None
    purpose: Purpose | None  # if it looks beyond the cubes
    is_minor: bool = False  # anybody sees why a cube is treated, or a spent event taken back
    is_spare: bool = False  # another plan is about as good without it


def ranked_deeds(
    told: Telling, needs: Sequence[Need] = (), said: Sequence[Need] = ()
) -> list[Deed]:
    """What the plan does and why, but for the needs that are `said`. The most telling is first."""
    story, ordered = told.story, [need.goals[0] for need in said]
    exact = [goal for goal in deeds(story) if not any(_is_told_by(goal, each) for each in ordered)]
    notable = [need.goals[0] for need in needs[:1] if need.cost >= _NOTABLE]

    def is_notable(goal: Goal) -> bool:
        return goal.aim not in (Aim.GO, Aim.PLAY) and any(_is_told_by(goal, e) for e in notable)

    found: dict[object, Deed] = {}
    covered = [
        subject for goal in ordered if goal.aim is not Aim.TREAT for subject in _subjects(goal)
    ]
    purposes = [need.purpose for need in said]
    for goal in sorted(exact, key=lambda goal: not is_notable(goal)):
        deed = deed_of(told, goal, exact, purposes, any(each.aim is Aim.TREAT for each in ordered))
        own, *others = _subjects(goal)
        is_better = own in found and deed.purpose and not found[own].purpose
        is_news = (own not in found or is_better) and (own not in covered or deed.purpose)
        if goal.aim is Aim.GO and story.moved and goal.seat not in story.moved:
            is_news = is_news and deed.purpose  # the actions went on other pawns
        if is_news and (deed.purpose or is_for_its_own_sake(story, goal)):
            found[own] = deed
            purposes.append(deed.purpose)
        covered += others

    def rank(deed: Deed) -> tuple[bool, ...]:
        aim, is_means = deed.goal.aim, deed.goal.cards in _MEANS
        return aim in _FOREMOST, is_notable(deed.goal), deed.purpose is not None, not is_means

    return sorted(found.values(), key=rank, reverse=True)


def _is_told_by(deed: Goal, goal: Goal) -> bool:
    """`goal` is the same, or a wider form of it."""
    is_alike = (deed.aim, deed.color, deed.seat) == (goal.aim, goal.color, goal.seat)
    return is_alike and {*goal.cards} <= {*deed.cards}


def deed_of(
    told: Telling,
    goal: Goal,
    exact: Sequence[Goal],
    purposes: Sequence[Purpose | None],
    has_treated: bool,
) -> Deed:
    """`purposes` have been named already."""
    story, purpose = told.story, told.purpose_of(goal)
    treated = list(dict.fromkeys(each.cards[0] for each in exact if each.aim is Aim.TREAT))
    if goal.aim is Aim.TREAT:  # the steps show how many cubes
        full = [e for e in (goal, *exact) if e.aim is Aim.TREAT and _is_full(story.before, e)]
        named = (*full, goal)[0]
        why = because(story, named, told.plan.risk, len(treated) > 1)
        said = Task.TREAT_ALL(also=has_treated, cities=treated)
        return Deed(replace(named, count=1), said, why, None, not full)
    why = because(story, goal, told.plan.risk)
    # Where the pawn has worked, only a meeting is a reason of its own for staying.
    is_by_the_way = purpose and purpose.aim is not Aim.GET and not is_for_its_own_sake(story, goal)
    if purpose in purposes or used_at_once(story, goal) or (is_by_the_way and goal.aim is Aim.GO):
        purpose = None
    why = so_that(story.after, goal, purpose) if purpose else why
    ahead = purpose if purpose and purpose.aim is not Aim.TREAT else None
    return Deed(goal, task(story.before, [goal], does=True), why, ahead, goal.aim is Aim.RETRIEVE)


def _is_full(state: State, goal: Goal) -> bool:
    return bool(goal.color and state.cubes[goal.cards[0], goal.color] == _FULL)


def _subjects(goal: Goal) -> list[object]:
    """One sentence is enough for each. The first is its own, and it explains the others too."""
    if goal.cards == (Event.GOVERNMENT_GRANT,):
        return [(Aim.BUILD, None)]
    if goal.aim is Aim.GUARD:
        return [Aim.GUARD, (Aim.GO, goal.seat)]
    if goal.aim in (Aim.PLAY, Aim.RETRIEVE):
        return [(goal.aim, goal.cards)]
    return [(goal.aim, goal.color if goal.aim is Aim.CURE else goal.seat)]
