"""One question to the advisor. The search has most of the budget, and the coach has the rest."""

import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.analysis.counting import count
from search.briefing.parts import Briefing
from search.briefing.team_plans import TeamPlans
from search.briefing.tips import tips_for
from search.coach.coach import Coach
from search.levels.estimate import TableLevel
from search.levels.plans import plans_at
from search.mcts.advice import PLANS_SHOWN, Requests, decide, think
from search.mcts.tuning import DEFAULT_SECONDS, Tuning, cores, limits
from search.results import Advice, Budget, OwnTurn, Plan, Stakes
from search.schedule import planner
from search.schedule.promises import promised_turn
from search.schedule.timeline import TeamPlan

_LOADING_GRACE: Final = 0.7  # seconds of loading that do not count against the budget
_WORTH_LOADING: Final = 0.5  # the least budget for which a slow start still loads the solver

# Shares of the budget
_LEADER_KNOWN: Final = 0.1  # from here on, the leading plan gets a team plan
_COACHING: Final = 0.42
_OF_THAT_FOR_NEEDS: Final = 0.37
_OF_THAT_FOR_TIPS: Final = 0.12
_OF_THAT_FOR_WORDS: Final = 0.2
_LONGEST_COACHING: Final = 1.5  # seconds
_WORTH_SHARING: Final = 0.4  # a shorter budget is all the search's, and the coach is brief after it
_FOR_THE_SCREEN: Final = 0.05  # of a streamed answer's time, up to that of the default
_BRIEF: Final = 0.03  # seconds

# In proportion to a budget in iterations
_PRICING_ITERATIONS: Final = (200, 1600)
_FUTURES: Final = (4, 400)  # for the outlooks
_ENOUGH: Final = 48  # futures, whatever the time
_ITERATIONS_A_FUTURE: Final = 40
_BETWEEN_LOOKS: Final = 0.05  # seconds


def seconds_of(budget: Budget) -> float | None:
    seconds, _ = limits(budget)
    return seconds if math.isfinite(seconds) else None


def for_needs(budget: Budget, seconds: float | None) -> Budget:
    least, most = _PRICING_ITERATIONS
    asked = most if budget.iterations is None else budget.iterations
    return replace(budget, seconds=seconds, iterations=asked and min(max(asked, least), most))


def playing_on(coach: Coach, plans: Sequence[Plan], budget: Budget, until: float) -> Iterator[None]:
    """In steps, until that time or in proportion to the iterations."""
    least, most = _FUTURES
    if budget.iterations is not None:
        most = budget.iterations and min(
            max(budget.iterations // _ITERATIONS_A_FUTURE, least), most
        )
    while most and coach.play_on(plans, budget.threads or cores(), most):
        if time.monotonic() >= until:
            return
        yield


class BriefingBuilder:
    def __init__(
        self,
        state: State,
        budget: Budget,
        level: TableLevel,
        own_turns: Sequence[OwnTurn],
        previous: TeamPlan | None,
        requests: Requests,
        team_plan: bool,
        asked: float,
    ) -> None:
        self._asked = self._start = asked  # on `time.monotonic`, from before Numba was imported
        self._state, self._budget, self._level = state, budget, level
        self._seconds = seconds_of(budget)
        self._requests = replace(requests, suggested=promised_turn(state, previous))
        self._team_plans = TeamPlans(state, previous) if team_plan else None
        self._coach = Coach(state, budget.seed, level, own_turns)
        self._stakes: Stakes | None = None
        self._for_screen = 0.0

    def stream(self) -> Iterator[Briefing]:
        """The plans and their words are final within the budget. The rest may come later."""
        if self._is_idle():
            yield self.answer()
            return
        self._for_screen = _FOR_THE_SCREEN * min(self._seconds or 0, DEFAULT_SECONDS)
        at_once = replace(self._budget, seconds=None, iterations=0)
        advice = decide(self._state, at_once, Tuning(), PLANS_SHOWN, self._requests.pinned)
        yield (briefing := self._briefing(advice))  # before the rest of a first compile
        self._stakes = self._coach.stakes()
        yield replace(briefing, stakes=self._stakes)
        try:
            self._load_kernel()
            for advice in self._thinking(planner.SECONDS):
                yield (briefing := self._briefing(advice))
            for final in self._coaching(advice, planner.SECONDS):
                yield (briefing := final or briefing)  # as a rule the same, so that one can cancel
            yield from (briefing for _ in self._afterthought(advice))
            plans = self._coach.with_outlooks(briefing.advice.plans)
            briefing = self._with_team_plan(
                replace(briefing, advice=replace(briefing.advice, plans=plans))
            )
            while self._team_plans and not self._team_plans.wait(_BETWEEN_LOOKS):
                yield briefing
            yield self._with_team_plan(briefing)
        finally:
            self._close()

    def answer(self) -> Briefing:
        if self._is_idle():
            return Briefing(Advice(), count(self._state), self._level.name, final=True)
        try:
            self._load_kernel()
            self._stakes = self._coach.stakes()
            advice = deque(self._thinking(overtime=0), maxlen=1)[0]
            final = deque(self._coaching(advice, overtime=0), maxlen=1)[0]
            assert final
            if self._team_plans:
                self._team_plans.wait()
            return self._with_team_plan(final)
        finally:
            self._close()

    @property
    def _for_coach(self) -> float:
        seconds = self._seconds or 0
        return min(_COACHING * seconds, _LONGEST_COACHING) if seconds >= _WORTH_SHARING else 0

    def _thinking(self, overtime: float) -> Iterator[Advice]:
        """The leader's team plan may take `overtime` longer than the budget."""
        budget = self._budget
        if self._seconds is not None:
            budget = replace(budget, seconds=max(self._left() - self._for_coach, self._seconds / 3))
        for advice in think(self._state, budget, self._requests):
            if self._seconds is not None and self._left() <= (1 - _LEADER_KNOWN) * self._seconds:
                self._plan_team(advice, overtime)
            yield advice

    def _coaching(self, advice: Advice, overtime: float) -> Iterator[Briefing | None]:
        """None for as long as it works, and then the final briefing."""
        budget, coach, plans = self._budget, self._coach, advice.plans
        seconds = self._seconds and max(self._for_coach, _BRIEF)
        until = time.monotonic() + (1 - _OF_THAT_FOR_WORDS) * (seconds or math.inf)
        self._plan_team(advice, overtime)
        needs = for_needs(budget, seconds and _OF_THAT_FOR_NEEDS * seconds)
        coach.study(plans, needs)
        yield None
        for_tips = seconds and _OF_THAT_FOR_TIPS * seconds
        tips = tips_for(self._state, plans[0], budget.seed, for_tips) if self._team_plans else ()
        yield from playing_on(coach, plans, budget, until)
        final = self._briefing(advice)
        advice = replace(final.advice, seconds=time.monotonic() - self._start)
        yield replace(
            final, advice=advice, tips=tips, hints=coach.hints(advice.plans[0]), final=True
        )

    def _afterthought(self, advice: Advice) -> Iterator[None]:
        """On a slow machine, enough futures for the figures behind Why. No word changes."""
        threads = self._budget.threads or cores()
        while self._budget.iterations is None and self._coach.play_on(
            advice.plans, threads, _ENOUGH
        ):
            yield

    def _is_idle(self) -> bool:
        return awaiting(self._state) in (Awaiting.OVER, Awaiting.SETUP)

    def _load_kernel(self) -> None:
        decide(self._state, Budget(iterations=1, threads=1), Tuning(root_width=2), PLANS_SHOWN)
        loaded = time.monotonic()
        if loaded > self._asked + _WORTH_LOADING:  # otherwise nothing had to be loaded
            self._start = min(loaded, self._asked + _LOADING_GRACE)
        is_slow = loaded > self._asked + _LOADING_GRACE
        if self._team_plans and is_slow and (self._seconds or math.inf) < _WORTH_LOADING:
            self._team_plans.may_solve = False

    def _left(self) -> float:
        assert self._seconds is not None
        return self._start + self._seconds - self._for_screen - time.monotonic()

    def _plan_team(self, advice: Advice, overtime: float) -> None:
        if self._team_plans:
            limit = self._seconds and min(max(self._left(), _BRIEF) + overtime, planner.SECONDS)
            self._team_plans.begin(advice.plans[0].decisions, limit)

    def _close(self) -> None:
        if self._team_plans:
            self._team_plans.close()

    def _briefing(self, advice: Advice) -> Briefing:
        plans = plans_at(self._state, self._coach.tell(advice.plans), self._level)
        told = Briefing(replace(advice, plans=plans), count(self._state), self._level.name)
        return self._with_team_plan(replace(told, stakes=self._stakes))

    def _with_team_plan(self, briefing: Briefing) -> Briefing:
        if self._team_plans is None:
            return briefing
        plan = self._team_plans.after(briefing.advice.plans[0].decisions)
        counting = count(self._state, plan.wins_in) if plan else briefing.counting
        return replace(
            briefing, team_plan=plan, counting=counting, team_plan_error=self._team_plans.error
        )
