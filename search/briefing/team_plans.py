"""Team plans for the leading plan, solved on a thread of their own while the search goes on.

The `advise` command waits only 6% of its budget for one once the search has ended.
"""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event

from advisor.rules.state import State
from search.results import Decisions
from search.schedule import planner
from search.schedule.timeline import SolverUnavailable, TeamPlan


class TeamPlans:
    def __init__(self, state: State, previous: TeamPlan | None) -> None:
        self.error: str | None = None  # why there will be none
        self.may_solve = True  # otherwise the solver is not worth its loading
        self._state, self._previous = state, previous
        self._pool = ThreadPoolExecutor(1)
        self._solved: dict[Decisions, TeamPlan] = {}
        self._had: dict[Decisions, float] = {}  # the seconds that each was given
        self._wanted: Decisions | None = None
        self._job: Future[None] | None = None
        self._cancelled = Event()

    def after(self, decisions: Decisions) -> TeamPlan | None:
        return None if self.error else self._solved.get(decisions)

    def begin(self, decisions: Decisions, seconds: float | None) -> None:
        """Drops the one in hand if it is for another plan. One that timed out may get more time."""
        if decisions == self._wanted and not self.wait(0):
            return
        known = self._solved.get(decisions)
        self._cancel()
        if known and not (known.timed_out and (seconds or 0) > 1.5 * self._had[decisions]):
            return
        self._wanted, self._cancelled = decisions, Event()
        limit = seconds if self.may_solve else 0.0
        self._job = self._pool.submit(self._solve, decisions, limit, self._cancelled)

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the one in hand is done."""
        if self._job is None:
            return True
        if not wait([self._job], seconds).done:
            return False
        self._job.result()
        return True

    def close(self) -> None:
        self._cancel()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _cancel(self) -> None:
        self._cancelled.set()
        self._wanted = self._job = None

    def _solve(self, decisions: Decisions, seconds: float | None, cancelled: Event) -> None:
        try:
            if self.may_solve and planner.needs_solver(self._state):
                planner.load_solver()  # now, in case a later leader needs it
            plan = planner.plan_team(self._state, decisions, self._previous, seconds, cancelled)
        except SolverUnavailable as error:
            self.error = str(error)
            return
        if not cancelled.is_set():
            self._had[decisions], self._solved[decisions] = seconds or 0, plan
