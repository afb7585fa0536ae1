"""Why a plan is advised: one to three short sentences, computed from the position."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.rules.state import State
from search.reasons import contrast, danger, progress
from search.reasons.contrast import is_too_close
from search.reasons.story import Story, position_after
from search.results import Plan, Risk
from search.schedule.timeline import TeamPlan
from search.wording import for_edition

__all__ = ["explain", "is_too_close", "position_after"]

_MOST: Final = 3


def explain(
    state: State,
    risk: Risk,
    plans: Sequence[Plan],
    team_plan: TeamPlan | None = None,
    tie: str | None = None,
    first: str = "the first plan",
) -> tuple[Plan, ...]:
    """The plans with their reasons. Each later plan is set against the first.

    `risk` is the position's own. `team_plan` follows the first plan, and `tie` is what that plan
    does sooner, if it won a tie.
    """
    stories = [Story.of(state, risk, plan) for plan in plans]
    said: set[str] = set()
    explained = []
    for index, story in enumerate(stories):
        merits = _merits(story, None if index else team_plan)
        if index:
            opening = contrast.against_first(story, stories[0], first)
            reasons = [*opening, *(merit for merit in merits if merit not in said)][:_MOST]
        else:
            is_list = first == "the first plan"
            closing = contrast.against_second(stories, tie) if is_list else []
            reasons = [*merits[: _MOST - len(closing)], *closing]
        said.update(reasons if index else merits)
        worded = tuple(for_edition(state, reason) for reason in reasons)
        explained.append(replace(story.plan, reasons=worded))
    return tuple(explained)


def _merits(story: Story, team_plan: TeamPlan | None) -> list[str]:
    """Most telling first."""
    if story.wins:
        return [progress.win(story)]
    found = [*progress.reasons(story, team_plan), *danger.reasons(story)]
    ranked = sorted(found, key=lambda reason: -reason.weight)
    return list(dict.fromkeys(reason.text for reason in ranked)) or [danger.nothing_to_do(story)]
