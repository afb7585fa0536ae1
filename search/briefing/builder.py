"""One question to the advisor, and how its time is shared between the search and the schedule."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Final

from advisor.rules.entries import Entry
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.analysis.counting import count
from search.analysis.risk import risk
from search.briefing import ties
from search.briefing.parts import Briefing, Tip
from search.briefing.reasons import explain
from search.briefing.tips import events_to_time, tips_for
from search.mcts import warm_up
from search.mcts.advice import PLANS_SHOWN, advise, decide, think
from search.mcts.tuning import Tuning, limits
from search.results import Advice, Budget, Plan, Risk
from search.schedule import planner
from search.schedule.timeline import SolverUnavailable, TeamPlan

_LOADING_GRACE: Final = 0.7  # seconds of loading that do not count against the budget
_WORTH_LOADING: Final = 0.5  # the least budget for which a slow start still loads the solver

# Shares of the budget. What the schedule leaves unused before the search goes to the search.
_FREE_SCHEDULE: Final = 0.15
_EARLY_TEAM_PLANS: Final = 0.1
_LAST_TEAM_PLANS: Final = 0.22
_TIPS: Final = 0.06
_LEAST_SEARCH: Final = 0.35


def seconds_of(budget: Budget) -> float | None:
    seconds, _ = limits(budget)
    return seconds if math.isfinite(seconds) else None


class BriefingBuilder:
    def __init__(
        self,
        state: State,
        budget: Budget,
        previous: TeamPlan | None,
        candidates: Sequence[Sequence[Entry]],
        team_plan: bool,
        asked: float,
    ) -> None:
        self._asked = self._start = asked  # on `time.monotonic`, from before Numba was imported
        self._state = state
        self._budget = budget
        self._seconds = seconds_of(budget)
        self._previous = previous
        self._pinned = tuple(tuple(candidate) for candidate in candidates)
        self._with_team_plan = team_plan
        self._free: TeamPlan | None = None
        self._team_plans: dict[tuple[Entry, ...], TeamPlan] = {}
        self._needs_solver = False
        self._may_solve = True
        self._solver_error: str | None = None

    def stream(self) -> Iterator[Briefing]:
        if self._is_idle():
            yield self.answer()
            return
        advice = advise(
            self._state, replace(self._budget, seconds=None, iterations=0), self._pinned
        )
        yield self._briefing(advice)

        self._load_kernel()
        candidates = self._candidates()
        allowance = (self._share(_EARLY_TEAM_PLANS) or 0.0) * self._with_team_plan
        for advice in think(self._state, self._search_budget(), candidates):
            yield self._briefing(advice)
            leader = advice.plans[0]
            if allowance > 0 and _decisions(leader) not in self._team_plans and self._has_time():
                began = time.monotonic()
                self._solve(leader, self._limit(_EARLY_TEAM_PLANS))
                allowance -= time.monotonic() - began
                yield self._briefing(advice)
        yield self._finish(advice)

    def answer(self) -> Briefing:
        if self._is_idle():
            return Briefing(Advice(), count(self._state), final=True)
        self._load_kernel()
        candidates = self._candidates()
        return self._finish(advise(self._state, self._search_budget(), candidates))

    @cached_property
    def _risk(self) -> Risk:
        return risk(self._state)

    def _is_pinned(self, plan: Plan) -> bool:
        """The search returns the schedule's candidate too, however poor it is."""
        own = self._free.first_turn if self._free else ()
        decisions = _decisions(plan)
        is_own = bool(own) and decisions[: len(own)] == own
        return not is_own or any(decisions[: len(asked)] == asked for asked in self._pinned)

    def _is_idle(self) -> bool:
        return awaiting(self._state) in (Awaiting.OVER, Awaiting.SETUP)

    def _load_kernel(self) -> None:
        if not warm_up.is_compiled():
            warm_up.warm_up()
            self._asked = time.monotonic()  # the answer is late anyway, so let it be a good one
        decide(self._state, Budget(iterations=1, threads=1), Tuning(), PLANS_SHOWN)
        self._start = min(time.monotonic(), self._asked + _LOADING_GRACE)

    def _candidates(self) -> tuple[tuple[Entry, ...], ...]:
        """The pinned plans, and the first turn of the schedule solved freely."""
        self._needs_solver = self._with_team_plan and planner.needs_solver(self._state)
        if self._needs_solver:
            is_slow = time.monotonic() > self._asked + _LOADING_GRACE
            is_short = self._seconds is not None and self._seconds < _WORTH_LOADING
            self._may_solve = not (is_slow and is_short)
            if self._may_solve:
                try:
                    planner.load_solver()
                except SolverUnavailable as error:
                    self._solver_error, self._needs_solver = str(error), False
        if not (self._needs_solver and awaiting(self._state) is Awaiting.ACTION):
            return self._pinned
        limit = self._limit(_FREE_SCHEDULE)
        self._free = planner.plan_team(self._state, None, self._previous, limit)
        first_turn = self._free.first_turn
        return (*self._pinned, first_turn) if first_turn else self._pinned

    def _share(self, share: float) -> float | None:
        return None if self._seconds is None else share * self._seconds

    def _limit(self, share: float) -> float | None:
        seconds = self._share(share)
        return None if seconds is None else min(seconds, planner.SECONDS) * self._may_solve

    def _left(self) -> float:
        assert self._seconds is not None
        return self._start + self._seconds - time.monotonic()

    def _reserve(self) -> float:
        """What must be left when the search ends."""
        tips = self._limit(_TIPS) if self._with_team_plan and events_to_time(self._state) else 0.0
        return (tips or 0.0) + (self._limit(_LAST_TEAM_PLANS) or 0.0) * self._needs_solver

    def _has_time(self) -> bool:
        return self._left() > self._reserve() + (self._limit(_EARLY_TEAM_PLANS) or 0.0)

    def _search_budget(self) -> Budget:
        if self._seconds is None:
            return self._budget
        seconds = max(self._left() - self._reserve(), _LEAST_SEARCH * self._seconds)
        return replace(self._budget, seconds=seconds)

    def _solve(self, plan: Plan, seconds: float | None) -> TeamPlan:
        decisions = _decisions(plan)
        known = self._team_plans.get(decisions)
        if known is None or known.timed_out:
            try:
                solved = planner.plan_team(self._state, decisions, self._previous, seconds)
            except SolverUnavailable as error:
                self._solver_error, solved = str(error), TeamPlan(timed_out=True)
            is_worse = known is not None and ties.pace(known) < ties.pace(solved)
            self._team_plans[decisions] = known if known and is_worse else solved
        return self._team_plans[decisions]

    def _finish(self, advice: Advice) -> Briefing:
        if not self._with_team_plan:
            return self._briefing(advice, final=True)
        limit = self._limit(_LAST_TEAM_PLANS)
        deadline = None if limit is None else time.monotonic() + limit

        def solve(plan: Plan) -> TeamPlan:
            return self._solve(plan, None if deadline is None else deadline - time.monotonic())

        leading = solve(advice.plans[0])
        plans, tie = ties.break_ties(
            advice.plans, lambda plan: leading if plan is advice.plans[0] else solve(plan)
        )
        tips = tips_for(self._state, plans[0], self._budget.seed, self._share(_TIPS))
        advice = replace(advice, plans=plans, seconds=time.monotonic() - self._start)
        return self._briefing(advice, tie, tips, final=True)

    def _briefing(
        self,
        advice: Advice,
        tie: str | None = None,
        tips: tuple[Tip, ...] = (),
        final: bool = False,
    ) -> Briefing:
        leader = advice.plans[0]
        team_plan = None if self._solver_error else self._team_plans.get(_decisions(leader))
        plans = [*advice.plans[:PLANS_SHOWN], *filter(self._is_pinned, advice.plans[PLANS_SHOWN:])]
        wins = [plan.wins_in for plan in (team_plan, self._free) if plan and plan.wins_in]
        return Briefing(
            replace(advice, plans=explain(self._state, self._risk, plans, team_plan, tie)),
            count(self._state, wins[0] if wins else None),
            team_plan,
            tips,
            final,
            self._solver_error,
        )


def _decisions(plan: Plan) -> tuple[Entry, ...]:
    return (*plan.entries, *plan.then)
