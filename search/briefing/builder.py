"""One question to the advisor. The search has the whole budget, and the rest is done beside it."""

import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from typing import Final

from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.analysis.counting import count
from search.analysis.risk import risk, risk_after
from search.briefing.evidence import Evidence
from search.briefing.parts import Briefing, Tip
from search.briefing.reasons import explain
from search.briefing.team_plans import TeamPlans
from search.briefing.tips import tips_for
from search.mcts.advice import PLANS_SHOWN, Requests, decide, think, with_risk
from search.mcts.tuning import Tuning, cores, limits
from search.results import Advice, Budget, Decisions, Risk
from search.schedule import planner
from search.schedule.promises import promised_turn
from search.schedule.timeline import TeamPlan

_LOADING_GRACE: Final = 0.7  # seconds of loading that do not count against the budget
_WORTH_LOADING: Final = 0.5  # the least budget for which a slow start still loads the solver

# Shares of the budget
_LEADER_KNOWN: Final = 0.1  # from here on, the leading plan gets a team plan
_FINALISTS_KNOWN: Final = 0.4  # and from here on, the plans on show are played on
_OVERTIME: Final = 0.06  # for what is still missing when the search ends
_TIPS: Final = 0.06

# Futures for the outlooks. Three plans in one future cost about as much as 25 iterations.
_FEWEST_FUTURES: Final = 4
_WORTH_WAITING_FOR: Final = 64  # on a slow machine, once the plans are on show
_MOST_FUTURES: Final = 400
_ITERATIONS_A_FUTURE: Final = 40
_FUTURES_A_STEP: Final = 2  # for each thread, between two looks at the clock
_BETWEEN_LOOKS: Final = 0.05  # seconds
_LONGEST_AFTERTHOUGHT: Final = 5.0  # seconds


def seconds_of(budget: Budget) -> float | None:
    seconds, _ = limits(budget)
    return seconds if math.isfinite(seconds) else None


def gathering(
    evidence: Evidence,
    plans: Sequence[Decisions],
    budget: Budget,
    seconds: float,
    fewest: int = 1,
) -> Iterator[None]:
    """Play the plans on, in steps: for so many seconds, or in proportion to the iterations."""
    if budget.iterations == 0:
        return
    most, threads = _MOST_FUTURES, budget.threads or cores()
    if budget.iterations is not None:
        most = min(budget.iterations // _ITERATIONS_A_FUTURE, most)
    deadline = math.inf if seconds_of(budget) is None else time.monotonic() + seconds
    evidence.gather(plans, _FEWEST_FUTURES if deadline == math.inf else 1, threads)
    while (futures := evidence.shared(plans)) < most:
        if futures >= fewest and time.monotonic() >= deadline:
            return
        evidence.gather(plans, min(futures + _FUTURES_A_STEP * threads, most), threads)
        yield


class BriefingBuilder:
    def __init__(
        self,
        state: State,
        budget: Budget,
        previous: TeamPlan | None,
        requests: Requests,
        team_plan: bool,
        asked: float,
    ) -> None:
        self._asked = self._start = asked  # on `time.monotonic`, from before Numba was imported
        self._state = state
        self._budget = budget
        self._seconds = seconds_of(budget)
        self._requests = replace(requests, suggested=promised_turn(state, previous))
        self._team_plans = TeamPlans(state, previous) if team_plan else None
        self._evidence = Evidence(state, budget.seed)
        self._risks: dict[Decisions, Risk] = {}
        self._on_show: list[Decisions] = []  # empty once the search is over

    def stream(self) -> Iterator[Briefing]:
        """The plans are settled when the budget is spent. Their evidence may take as long again."""
        if self._is_idle():
            yield self.answer()
            return
        at_once = replace(self._budget, seconds=None, iterations=0)
        advice = decide(self._state, at_once, Tuning(), PLANS_SHOWN, self._requests.pinned)
        yield self._briefing(advice)

        self._load_kernel()
        try:
            for advice in self._thinking(overtime=planner.SECONDS):
                briefing = self._briefing(advice)
                yield briefing
            self._plan_team(advice, planner.SECONDS)
            tips = self._tips(advice)
            afterthought = min(self._seconds or 0, _LONGEST_AFTERTHOUGHT)
            for _ in gathering(
                self._evidence, _shown(advice), self._budget, afterthought, _WORTH_WAITING_FOR
            ):
                if briefing.team_plan is not self._team_plan(advice):
                    briefing = self._briefing(advice)
                yield briefing  # as a rule the same again, so that the caller can cancel
            while self._team_plans and not self._team_plans.wait(_BETWEEN_LOOKS):
                yield briefing
            yield self._briefing(advice, tips, final=True)
        finally:
            self._close()

    def answer(self) -> Briefing:
        if self._is_idle():
            return Briefing(Advice(), count(self._state), final=True)
        self._load_kernel()
        try:
            overtime = _OVERTIME * (self._seconds or 0)
            advice = self._searched(overtime)
            deadline = time.monotonic() + overtime
            self._plan_team(advice, overtime)
            tips = self._tips(advice)
            for _ in gathering(
                self._evidence, _shown(advice), self._budget, deadline - time.monotonic()
            ):
                pass
            if self._team_plans:
                self._team_plans.wait()
            return self._briefing(advice, tips, final=True)
        finally:
            self._close()

    def _searched(self, overtime: float) -> Advice:
        """The search's last answer. Against the clock, the evidence is gathered meanwhile."""
        helper: Future[None] | None = None
        with ThreadPoolExecutor(1) as pool:
            try:
                for advice in self._thinking(overtime):
                    self._on_show = _shown(advice)
                    if helper is None and self._has_spent(_FINALISTS_KNOWN):
                        helper = pool.submit(self._play_on)
            finally:
                self._on_show = []
        if helper:
            helper.result()
        return advice

    def _play_on(self) -> None:
        while (plans := self._on_show) and (
            futures := self._evidence.shared(plans)
        ) < _MOST_FUTURES:
            for plan in set(plans) - self._risks.keys():
                self._risks[plan] = risk_after(self._state, plan)
            self._evidence.gather(plans, futures + _FUTURES_A_STEP)

    def _thinking(self, overtime: float) -> Iterator[Advice]:
        """The leader's team plan may take `overtime` longer than the search."""
        budget = self._budget
        if self._seconds is not None:
            budget = replace(budget, seconds=max(self._left(), self._seconds / 2))
        for advice in think(self._state, budget, self._requests):
            if self._seconds is not None and self._has_spent(_LEADER_KNOWN):
                self._plan_team(advice, self._left() + overtime)
            yield advice

    @cached_property
    def _risk(self) -> Risk:
        return risk(self._state)

    def _is_idle(self) -> bool:
        return awaiting(self._state) in (Awaiting.OVER, Awaiting.SETUP)

    def _load_kernel(self) -> None:
        decide(self._state, Budget(iterations=1, threads=1), Tuning(root_width=2), PLANS_SHOWN)
        self._start = min(time.monotonic(), self._asked + _LOADING_GRACE)
        is_slow = time.monotonic() > self._asked + _LOADING_GRACE
        if self._team_plans and is_slow and (self._seconds or math.inf) < _WORTH_LOADING:
            self._team_plans.may_solve = False

    def _left(self) -> float:
        assert self._seconds is not None
        return self._start + self._seconds - time.monotonic()

    def _has_spent(self, share: float) -> bool:
        return self._seconds is not None and self._left() <= (1 - share) * self._seconds

    def _plan_team(self, advice: Advice, seconds: float) -> None:
        if self._team_plans:
            limit = None if self._seconds is None else min(seconds, planner.SECONDS)
            self._team_plans.begin(advice.plans[0].decisions, limit)

    def _team_plan(self, advice: Advice) -> TeamPlan | None:
        return self._team_plans.after(advice.plans[0].decisions) if self._team_plans else None

    def _tips(self, advice: Advice) -> tuple[Tip, ...]:
        if not self._team_plans:
            return ()
        seconds = self._seconds and _TIPS * self._seconds
        return tips_for(self._state, advice.plans[0], self._budget.seed, seconds)

    def _close(self) -> None:
        if self._team_plans:
            self._team_plans.close()

    def _briefing(
        self, advice: Advice, tips: tuple[Tip, ...] = (), final: bool = False
    ) -> Briefing:
        plans = with_risk(self._state, advice, self._risks).plans
        team_plan = self._team_plan(advice)
        plans = explain(
            self._state, self._risk, plans, team_plan, self._evidence if final else None
        )
        seconds = time.monotonic() - self._start if final else advice.seconds
        return Briefing(
            replace(advice, plans=plans, seconds=seconds),
            count(self._state, team_plan.wins_in if team_plan else None),
            team_plan,
            tips,
            final,
            self._team_plans.error if self._team_plans else None,
        )


def _shown(advice: Advice) -> list[Decisions]:
    return [plan.decisions for plan in advice.plans]
