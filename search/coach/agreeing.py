"""The coach prices plans by small searches of its own. The plans on show must not contradict it."""

from collections.abc import Sequence
from dataclasses import replace

from search.coach.instead import does
from search.coach.shunning import meets
from search.coach.story import Story
from search.results import Gap, Instead, Need, Plan, odds_between

Shown = Sequence[tuple[Plan, Story]]  # the best first


def agreed_need(need: Need, shown: Shown) -> Need:
    """It is worth no more than the lead over a plan that does without it."""
    (best, _), *others = shown
    for plan, story in others:
        if not meets(story, need.goals):
            need = replace(need, is_firm=need.is_firm and plan.gap is not Gap.NONE)
            if (cost := odds_between(best.win, plan.win)) < need.cost:
                need = replace(need, cost=cost, win=best.win, win_without=plan.win)
    return need


def agreed_instead(instead: Instead, shown: Shown) -> Instead:
    """A plan on show that meets the goal speaks for it."""
    for plan, story in shown[1:]:
        if plan.gap and does(story, instead.goal):
            return Instead(instead.goal, plan.decisions, plan.gap)
    return instead
