"""All that the advisor says: plans with their reasons, the team plan, counting and tips.

Importing this is cheap. Numba, OR-Tools and networkx load when they are first needed.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import Final

from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.briefing.parts import Briefing, Tip, TipMoment, Verdict
from search.levels.estimate import DEFAULT_LEVEL, TableLevel
from search.mcts.memory import SearchMemory
from search.results import Budget, OwnTurn
from search.schedule.timeline import SolverUnavailable, TeamPlan

__all__ = [
    "Briefing",
    "SolverUnavailable",
    "TeamPlan",
    "Tip",
    "TipMoment",
    "Verdict",
    "brief",
    "judge",
    "planning_team",
    "stream",
    "warm_up",
]

_BETWEEN_LOOKS: Final = 0.05  # seconds
_USUAL: Final = TableLevel.named(DEFAULT_LEVEL)


def stream(
    state: State,
    budget: Budget,
    previous: TeamPlan | None = None,
    candidates: Sequence[Sequence[Entry]] = (),
    *,
    level: TableLevel = _USUAL,
    own_turns: Sequence[OwnTurn] = (),
    team_plan: bool = True,
    standing: Sequence[Entry] | None = None,
    memory: SearchMemory | None = None,
) -> Iterator[Briefing]:
    """Improving answers, the first of them at once. Stop iterating to cancel.

    `previous` is the team plan that the players saw last, and `candidates` are plans that they
    want priced whatever the search thinks of them. Without `team_plan` there is no schedule and
    no tip. `standing` is the first plan of an earlier answer, which an equal does not replace.
    With the `memory` of the last question, the futures that it played are not played again.
    The table's `own_turns` show what it is likely to overlook.
    """
    asked = time.monotonic()
    from search.briefing.builder import BriefingBuilder
    from search.mcts.advice import Requests

    requests = Requests(candidates, standing=standing, memory=memory)
    table = level, own_turns
    return BriefingBuilder(state, budget, *table, previous, requests, team_plan, asked).stream()


def brief(
    state: State,
    budget: Budget,
    previous: TeamPlan | None = None,
    *,
    level: TableLevel = _USUAL,
    own_turns: Sequence[OwnTurn] = (),
    team_plan: bool = True,
) -> Briefing:
    """The last answer of `stream`, without the cost of the others."""
    asked = time.monotonic()
    from search.briefing.builder import BriefingBuilder
    from search.mcts.advice import Requests

    table = level, own_turns
    return BriefingBuilder(state, budget, *table, previous, Requests(), team_plan, asked).answer()


def planning_team(
    state: State, entries: Sequence[Entry], previous: TeamPlan | None = None
) -> Iterator[TeamPlan | None]:
    """None for as long as it is being solved, and then the team plan. Stop iterating to cancel."""
    from search.briefing.team_plans import TeamPlans
    from search.schedule.planner import SECONDS

    with closing(TeamPlans(state, previous)) as plans:
        plans.begin(tuple(entries), SECONDS)
        while not plans.wait(_BETWEEN_LOOKS):
            yield None
        yield plans.after(tuple(entries))


def judge(
    state: State, entries: Sequence[Entry], budget: Budget, level: TableLevel = _USUAL
) -> Verdict:
    """Price the players' own idea. Raises `Refusal` if the entries cannot be played."""
    from search.briefing.idea import judge_idea

    return judge_idea(state, entries, budget, level)


def warm_up() -> None:
    """Load what the schedule needs, so that no answer waits for it."""
    from search.schedule.planner import load_solver

    with suppress(SolverUnavailable):
        load_solver()
