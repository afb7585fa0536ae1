"""Between plans that the search cannot separate, the one with the earlier cures goes first."""

from collections.abc import Callable
from dataclasses import replace
from statistics import fmean
from typing import Final

from advisor.rules.names import counted
from search.results import Plan
from search.schedule.timeline import TeamPlan

MOST_GIVEN_UP: Final = 0.01  # a short search separates little, but its order is still a clue
_RIVALS: Final = 2
_NEVER: Final = 99
_DISEASES: Final = 5


def pace(plan: TeamPlan) -> tuple[int, ...]:
    """Lower is sooner: the win, then the first cure, the second and so on."""
    turns = [cure.offset for cure in plan.cures] + [_NEVER] * _DISEASES
    return (plan.wins_in or _NEVER, *turns[:_DISEASES])


def break_ties(
    plans: tuple[Plan, ...], team_plan: Callable[[Plan], TeamPlan]
) -> tuple[tuple[Plan, ...], str | None]:
    """The plans in their final order, and what the new first plan does sooner, if it changed."""
    first = plans[0]
    tied = [
        index
        for index, plan in enumerate(plans[1 : 1 + _RIVALS], 1)
        if first.win - plan.win <= min(plan.gap_margin, MOST_GIVEN_UP)
    ]
    # A schedule that ran out of time may have missed a sooner cure, so it cannot lose a tie.
    if not tied or (original := team_plan(first)).timed_out:
        return plans, None
    schedules = {0: original} | {index: team_plan(plans[index]) for index in tied}
    best = min(schedules, key=lambda index: pace(schedules[index]))
    if not best:
        return plans, None
    # Plans that change places share one estimate, so that the list still reads downwards.
    win = fmean(plan.win for plan in plans[: best + 1])
    passed = (replace(first, gap_margin=plans[best].gap_margin), *plans[1:best])
    moved = (replace(plans[best], gap_margin=0.0), *passed)
    ordered = (*(replace(plan, win=win) for plan in moved), *plans[best + 1 :])
    return ordered, _lead(schedules[best], original)


def _lead(sooner: TeamPlan, later: TeamPlan) -> str:
    index, (own, other) = next(
        (index, turns)
        for index, turns in enumerate(zip(pace(sooner), pace(later), strict=True))
        if turns[0] != turns[1]
    )
    goal = f"the {sooner.cures[index - 1].color} cure" if index else "the win"
    if other == _NEVER:
        return f"makes {goal} now" if index and not own else f"keeps {goal} in reach"
    return f"brings {goal} {counted(other - own, 'turn')} sooner"
