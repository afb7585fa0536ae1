"""The table's own chance beside the advisor's."""

from collections.abc import Sequence
from dataclasses import replace

from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.levels.estimate import TableLevel
from search.levels.model import Standing
from search.results import Plan


def own_chance(state: State, win: float, level: TableLevel) -> float:
    """After a plan for this position. All count as leaving as much to play, so none overtakes."""
    standing = Standing.of(win, state)
    acts_now = awaiting(state) is Awaiting.ACTION
    return level.chance(replace(standing, acting=False) if acts_now else standing)


def plans_at(state: State, plans: Sequence[Plan], level: TableLevel) -> tuple[Plan, ...]:
    return tuple(replace(plan, team_win=own_chance(state, plan.win, level)) for plan in plans)
