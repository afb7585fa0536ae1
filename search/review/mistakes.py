"""What kind of mistake a decision was, by the need that it missed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from advisor.rules.entries import Discard, Order, Play
from advisor.rules.pieces import Event
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from advisor.words import Fact
from search.analysis.apply_entries import after
from search.analysis.defences import defences
from search.analysis.risk import risk_after
from search.coach.claims import THIS_TURN, by_weight, risk_differences
from search.coach.coach import Coach
from search.coach.hints import hints
from search.coach.story import Story
from search.coach.telling import effect, task
from search.results import Aim, Budget, Claim, Goal, Measure, Need, Plan
from search.review import scale
from search.review.causes import cause_test
from search.review.findings import Effort, Fault, Lesson
from search.words.coach import Says
from search.words.lessons import Needed

_LESSONS: Final = {
    **dict.fromkeys((Aim.WIN, Aim.CURE, Aim.GET), Lesson.CURE),
    **dict.fromkeys((Aim.TREAT, Aim.GUARD, Aim.DELAY, Aim.ERADICATE), Lesson.OUTBREAK),
    **dict.fromkeys((Aim.KEEP, Aim.HOLD), Lesson.CARD),
    **dict.fromkeys((Aim.PLAY, Aim.RETRIEVE), Lesson.EVENT),
    **dict.fromkeys((Aim.BUILD, Aim.GO, Aim.CAPTURE), Lesson.POSITION),
}
_KEPT: Final = (Aim.KEEP, Aim.HOLD)
_TRAVEL: Final = (Event.AIRLIFT, Event.GOVERNMENT_GRANT, Event.SPECIAL_ORDERS)
_FEW_DIFFERENCES: Final = 4  # entries
_ANYWHERE: Final = (Measure.OUTBREAK_NOW, Measure.OUTBREAKS_NOW)
_CHANCES: Final = (Measure.LOSS_NOW, Measure.CITY_OUTBREAK_NOW, Measure.OUTBREAK_NOW)


def diagnose(
    state: State, best: Plan, worse: Plan, effort: Effort
) -> tuple[Fault, tuple[Fact, ...]]:
    """The fault, and what the worse plan leads to."""
    ends = after(state, best.entries), after(state, worse.entries)
    # The events that can still be played after each plan, in time for this turn's infections
    held, pending = (() if awaiting(state) is Awaiting.INFECT else defences(end) for end in ends)
    repairs = cause_test(*ends, scale.change(worse.win, best.win))

    def is_cause(goal: Goal) -> bool:
        return not (goal.aim is Aim.PLAY and goal.cards[0] in pending) and repairs(goal)

    need, danger = _need(state, best, worse, effort, is_cause) if effort.needs else None, None
    if effort.needs and not (need and need.goals[0].aim is Aim.WIN):
        danger = _fatal_risk(state, best, worse)
    if danger and not (need and _is_defence(need)):
        survive = Needed.SURVIVE()
        fault = Fault(Lesson.OUTBREAK, Needed.TASK(task=survive, why=None), survive, is_firm=True)
    elif need is None:
        fault = Fault(_by_difference(best, worse), Needed.NOTHING())
    else:
        fault = _missed(state, need, best, worse)
    claim = danger or (need.consequence if need else None)
    return fault, (_outcome(claim, bool(held or pending)).on(state),) if claim else ()


def _need(
    state: State, best: Plan, worse: Plan, effort: Effort, is_cause: Callable[[Goal], bool]
) -> Need | None:
    budget = Budget(iterations=effort.needs, seed=effort.seed, threads=1)
    missed = partial(Coach(state, effort.seed).missed, best.entries, worse.entries, budget, 0)
    need = missed(is_cause)
    if need and not need.is_firm and need.goals[0].aim in _KEPT and _differ_widely(best, worse):
        return missed(lambda goal: goal.aim not in _KEPT and is_cause(goal))
    if need and not need.is_firm and need.consequence and need.consequence.measure in _ANYWHERE:
        # That risk may lie in another city, which the best plan looks after as well.
        own, other = (risk_after(state, plan.entries) for plan in (best, worse))
        gains = [claim for claim in risk_differences(own, other, worse.entries) if claim.is_gain]
        if city := next((claim.subject for claim in by_weight(gains) if claim.subject), None):
            return missed(lambda goal: _defends(goal, city) and is_cause(goal)) or need
    return need


def _defends(goal: Goal, city: object) -> bool:
    return _LESSONS[goal.aim] is Lesson.OUTBREAK and city in goal.cards


def _differ_widely(best: Plan, worse: Plan) -> bool:
    return len({*best.entries} ^ {*worse.entries}) > _FEW_DIFFERENCES


def _missed(state: State, need: Need, best: Plan, worse: Plan) -> Fault:
    """Unless every good plan meets the need, it is told as one thing that the best plan does.

    So is a means, for the review's short search often overlooks another way to the same end.
    """
    need = replace(need, is_firm=need.is_firm and not _is_means(need.goals[0]))
    goal, why = need.goals[0], None if need.why and need.why.words is Says.OTHERWISE else need.why
    needed, does = need.task if need.is_firm else task(state, [goal]), need.deed
    text = Needed.BEST(others=_differ_widely(best, worse), does=does, why=why)
    text = Needed.TASK(task=needed, why=why) if need.is_firm else text
    hint = Says.NEED(task=needed, why=why) if need.is_firm else Says.BEST_PLAN(task=does, why=why)
    told = hints(Story.of(state, best.entries), goal, hint)
    return Fault(_lesson(need), text.on(state), needed, need.is_firm, goal, told)


def _is_means(goal: Goal) -> bool:
    return goal.aim in (Aim.BUILD, Aim.GO) or (goal.aim is Aim.PLAY and goal.cards[0] in _TRAVEL)


def _lesson(need: Need) -> Lesson:
    """A place or a station is the means to something else, where that is known."""
    lesson = _LESSONS[need.goals[0].aim]
    if lesson is Lesson.POSITION and need.purpose and need.purpose.aim is not Aim.TREAT:
        return Lesson.CURE
    is_urgent = need.consequence is not None and need.consequence.measure in THIS_TURN
    return Lesson.OUTBREAK if lesson is Lesson.POSITION and is_urgent else lesson


def _by_difference(best: Plan, worse: Plan) -> Lesson:
    """Where no need is found, by the kind of entry in which the plans differ."""
    different = {*best.entries} ^ {*worse.entries}
    events = {entry.event for entry in different if isinstance(entry, Play)}
    if any(isinstance(entry, Order) for entry in different) or Event.RESILIENT_POPULATION in events:
        return Lesson.OUTBREAK
    if all(isinstance(entry, Play | Discard) for entry in different):
        return Lesson.EVENT if events else Lesson.CARD
    return Lesson.POSITION


def _is_defence(need: Need) -> bool:
    is_fatal = need.consequence is not None and need.consequence.measure is Measure.LOSS_NOW
    return is_fatal or _LESSONS[need.goals[0].aim] is Lesson.OUTBREAK


def _fatal_risk(state: State, best: Plan, worse: Plan) -> Claim | None:
    """The risk of losing in this very turn, if that is most of what the plan gives up."""
    other, least = risk_after(state, worse.entries), (best.win - worse.win) / 2 / best.win
    if other.is_ceiling or other.loss < least:
        return None
    own = risk_after(state, best.entries)
    is_most = other.loss - own.loss >= least and not own.is_ceiling
    return Claim(Measure.LOSS_NOW, own.loss, other.loss, worse.entries) if is_most else None


def _outcome(claim: Claim, has_events: bool) -> Fact:
    return Needed.INSTEAD(
        effect=effect(claim),
        figures=Needed.FIGURES(
            is_chance=claim.measure in _CHANCES,
            own=claim.own,
            events=has_events and claim.measure in THIS_TURN,
        ),
    )
