"""What the search has said about the position on the table."""

from collections.abc import Sequence
from typing import Final

from advisor.record import ADVISED, GameStep
from advisor.rules.entries import Entry
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.analysis.counting import held_events
from search.briefing import Briefing, Tip, Verdict
from search.schedule.timeline import TeamPlan
from tui.live.recent import last_decisions
from tui.live.shortlist import Shortlist
from tui.worker.client import WorkerClient
from tui.worker.jobs import (
    Advise,
    Answer,
    Assess,
    CheckMoves,
    Job,
    JobFailure,
    RiskReport,
    Schedule,
    WeighIdea,
)

COSTLY: Final = 0.10  # of win chance: what the review calls a mistake
_COACH_SECONDS: Final = 0.4
_LONGEST_THOUGHT: Final = 300
_NO_CHOICE_SECONDS: Final = 0.5  # with nothing to decide, only the chance of winning is wanted
_DECIDING: Final = (Awaiting.ACTION, Awaiting.DISCARD, Awaiting.ORDER)


def has_choice(state: State) -> bool:
    return awaiting(state) in _DECIDING or bool(held_events(state))


class LatestAdvice:
    def __init__(self, client: WorkerClient) -> None:
        self.client = client
        self.outlook: RiskReport | None = None
        self.shortlist = Shortlist()
        self.briefing: Briefing | None = None
        self.verdict: Verdict | None = None
        self.mistake: Verdict | None = None
        self.tips: tuple[Tip, ...] = ()
        self.trouble = ""
        self._team_plans: dict[tuple[Entry, ...], TeamPlan] = {}
        self._steady: TeamPlan | None = None  # the last one shown, also in earlier turns
        self._state: State | None = None
        self._seconds = 0.0

    @property
    def thinking(self) -> bool:
        return self.client.is_working_on(Advise)

    @property
    def team_plan(self) -> TeamPlan | None:
        """The one that goes on from the selected plan."""
        plan = self.shortlist.selected
        return self._team_plans.get(plan.entries) if plan else None

    def move_on(self, state: State, entered: tuple[Entry, ...] | None) -> None:
        """The position has changed: by these entries, or by an undo or an edit."""
        self.client.cancel()
        self._steady = self.team_plan or self._steady
        # Tips are for the cards that follow the plan, which the table may be turning already.
        leader = self.briefing.advice.plans[:1] if self.briefing else self.shortlist.plans
        if entered is None or not any(p.entries[: len(entered)] == entered for p in leader):
            self.tips = ()
        self.shortlist = Shortlist() if entered is None else self.shortlist.after(entered)
        self.outlook = self.briefing = self.verdict = self.mistake = None
        self.trouble, self._team_plans, self._state, self._seconds = "", {}, state, 0

    def assess(self, state: State) -> None:
        self.client.ask(Assess(state), self._receive)

    def advise(self, state: State, seconds: float) -> None:
        self._seconds = seconds
        if not has_choice(state):
            seconds = min(seconds, _NO_CHOICE_SECONDS)
        self.client.ask(Advise(state, seconds, self.shortlist.pinned, self._steady), self._receive)

    def think_longer(self, state: State, usual: float) -> None:
        self.advise(state, min(4 * max(self._seconds, usual), _LONGEST_THOUGHT))

    def judge(self, state: State, idea: tuple[Entry, ...], seconds: float) -> None:
        """The plans so far go: they were priced on other futures, and Enter must not take one."""
        outlook = self.outlook
        self.move_on(state, None)
        self.outlook = outlook
        if not (outlook and outlook.round):
            self.assess(state)
        self.client.ask(WeighIdea(state, idea, seconds), self._receive)

    def coach(self, steps: Sequence[GameStep]) -> None:
        run = last_decisions(steps)
        if run and run[0].before and ADVISED not in run[-1].marks:
            entries = tuple(step.entry for step in run)
            self.client.ask(CheckMoves(run[0].before, entries, _COACH_SECONDS), self._receive)

    def select(self, place: int) -> None:
        self.shortlist.select(place)
        self._schedule()

    def _schedule(self) -> None:
        plan = self.shortlist.selected
        if plan and self._state and plan.entries not in self._team_plans:
            self.client.ask(Schedule(self._state, plan.entries, self._steady), self._receive)

    def _receive(self, job: Job, answer: Answer | None) -> None:
        match answer:
            case RiskReport():
                self.outlook = answer
            case Briefing():
                self._brief(answer)
            case TeamPlan() if isinstance(job, Schedule):
                self._team_plans[job.entries] = answer
            case Verdict() if isinstance(job, CheckMoves):
                lost = answer.advised.win - answer.idea.win
                self.mistake = answer if lost >= max(COSTLY, answer.idea.gap_margin) else None
            case Verdict():
                self.verdict = answer
                self.shortlist.weigh(answer.idea, answer.advised)
                self._schedule()
            case JobFailure(reason) if not isinstance(job, CheckMoves):
                self.trouble = reason
            case None if isinstance(job, Advise) and self.shortlist.held:
                self._schedule()

    def _brief(self, briefing: Briefing) -> None:
        earlier = self.briefing
        # A longer search starts afresh, and must not show less than the shorter one knew.
        if earlier and not briefing.final and briefing.advice.seconds < earlier.advice.seconds:
            return
        self.briefing = briefing
        if briefing.final:
            self.tips = briefing.tips
        self.shortlist.offer(briefing.advice.plans)
        if briefing.team_plan and briefing.advice.plans:
            self._team_plans[briefing.advice.plans[0].entries] = briefing.team_plan
