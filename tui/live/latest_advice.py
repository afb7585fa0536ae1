"""What the search has said about the position on the table, and what is still being asked."""

from collections.abc import Callable, Hashable, Sequence
from typing import Final

from advisor.record import ADVISED, GameStep
from advisor.rules.emergency.events import responses
from advisor.rules.entries import Entry
from advisor.rules.state import State
from advisor.rules.status import awaiting, held_events
from search.analysis.apply_entries import DECIDING
from search.briefing import Briefing, Tip, Verdict
from search.levels.estimate import DEFAULT_LEVEL, TableLevel
from search.results import Decisions, OwnTurn, Plan
from search.schedule.timeline import TeamPlan
from tui.live.desk import Desk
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
    NotYet,
    RiskReport,
    Schedule,
    WeighIdea,
)

_COACH_SECONDS: Final = 0.8
_LONGEST_THOUGHT: Final = 300
_NO_CHOICE_SECONDS: Final = 0.5  # with nothing to decide, only the chance of winning is wanted


def has_choice(state: State) -> bool:
    return awaiting(state) in DECIDING or bool(held_events(state)) or any(responses(state))


class LatestAdvice:
    def __init__(self, client: WorkerClient, changed: Callable[[], object]) -> None:
        self.client = client
        self.steady: TeamPlan | None = None  # the last one shown, which the next stays close to
        self.level = TableLevel.named(DEFAULT_LEVEL)  # of the stakes and the table's own chances
        self.own_turns: tuple[OwnTurn, ...] = ()
        self.risk: RiskReport | None = None
        self.briefing: Briefing | None = None
        self.check: Verdict | None = None  # of decisions that can still be taken back
        self.tips: tuple[Tip, ...] = ()
        self.trouble = ""
        self.team_plans: dict[Decisions, TeamPlan] = {}
        self._changed = changed
        self._desks: dict[Hashable, Desk] = {}
        self._state: State | None = None
        self._seconds = 0.0
        self._is_settled = False  # the last question has had its final briefing

    @property
    def plans(self) -> tuple[Plan, ...]:
        return self.briefing.advice.plans if self.briefing else ()

    @property
    def thinking(self) -> bool:
        return self.client.is_working_on(Advise) and not self._is_settled

    def desk(self, key: Hashable) -> Desk:
        if key not in self._desks:
            self._desks[key] = Desk()
            self._desks[key].shortlist.offer(self.plans)
        return self._desks[key]

    def is_shown(self, entries: tuple[Entry, ...]) -> bool:
        """Whether they begin a plan of the advisor's that somebody has been offered."""
        return any(desk.shortlist.is_advised(entries) for desk in self._desks.values())

    def move_on(self, state: State, entered: tuple[Entry, ...] | None) -> None:
        """The position has changed: by these entries, or by an undo or an edit."""
        self.client.cancel()
        taken = (
            plan
            for entries, plan in self.team_plans.items()
            if entries[: len(entered or ())] == (entered or ())
        )
        self.steady = next(taken, next(iter(self.team_plans.values()), self.steady))
        # Tips are for the cards that follow the plan, which the table may be turning already.
        begun = [plan for desk in self._desks.values() for plan in desk.shortlist.plans]
        leader = self.plans[:1] or begun
        if entered is None or not any(p.entries[: len(entered)] == entered for p in leader):
            self.tips = ()
        self._desks = {key: desk.after(entered) for key, desk in self._desks.items()}
        self.risk = self.briefing = self.check = None
        self.trouble, self.team_plans, self._state, self._seconds = "", {}, state, 0

    def assess(self, state: State) -> None:
        # With advice, the round follows its first plan, so that the two agree.
        self.client.ask(Assess(state, with_round=not self._seconds), self._receive)

    def advise(self, state: State, seconds: float) -> None:
        self._seconds = seconds
        if not has_choice(state):
            seconds = min(seconds, _NO_CHOICE_SECONDS)
        earlier = self.plans if self.briefing and self.briefing.final else ()
        standing, self._is_settled = earlier[0].decisions if earlier else None, False
        held = (desk.shortlist.pinned for desk in self._desks.values() if desk.follows_advice)
        pinned = tuple(dict.fromkeys(filter(None, held)))
        job = Advise(state, seconds, self.level, self.own_turns, pinned, self.steady, standing)
        self.client.ask(job, self._receive)

    def think_longer(self, desk: Desk, state: State, usual: float) -> None:
        desk.weighing = desk.verdict = None
        self.advise(state, min(4 * max(self._seconds, usual), _LONGEST_THOUGHT))

    def weigh(self, desk: Desk, idea: tuple[Entry, ...], seconds: float) -> None:
        """The desk's plans go meanwhile, because Enter must not take one."""
        desk.shortlist, desk.weighing, desk.verdict = Shortlist(), idea, None
        self._seconds = self._seconds or seconds
        self._weigh_next(seconds)

    def drop_idea(self, desk: Desk) -> None:
        desk.shortlist, desk.weighing, desk.verdict = Shortlist(), None, None
        desk.shortlist.offer(self.plans)

    def check_moves(self, steps: Sequence[GameStep]) -> None:
        run = last_decisions(steps)
        if run and run[0].before and ADVISED not in run[-1].marks:
            state, entries = run[0].before.board, tuple(step.entry for step in run)
            self.client.ask(CheckMoves(state, entries, _COACH_SECONDS, self.level), self._receive)

    def select(self, desk: Desk, place: int) -> None:
        desk.shortlist.select(place)
        self._schedule(desk)

    def take(self, briefing: Briefing) -> None:
        """Advice for this position, from the worker or from a search that the caller ran."""
        earlier = self.briefing
        # A longer search starts afresh, and must not show less than the shorter one knew.
        if earlier and earlier.final and not briefing.final:
            return
        self.briefing = briefing
        if briefing.final:
            self.tips, self._is_settled = briefing.tips, True
        for desk in self._desks.values():
            if desk.follows_advice:
                desk.shortlist.offer(self.plans)
        if briefing.team_plan and self.plans:
            self.team_plans[self.plans[0].entries] = briefing.team_plan

    def _weigh_next(self, seconds: float) -> None:
        """One idea at a time, so that a phone's does not cancel another's."""
        ideas = [desk.weighing for desk in self._desks.values() if desk.weighing is not None]
        if ideas and self._state and not self.client.is_working_on(WeighIdea):
            self.client.ask(WeighIdea(self._state, ideas[0], seconds, self.level), self._receive)

    def _weighed(self, job: WeighIdea, verdict: Verdict | None) -> None:
        for desk in self._desks.values():
            if desk.weighing == job.entries and verdict:
                desk.weighing, desk.verdict = None, verdict
                desk.shortlist.weigh(verdict.idea, verdict.advised)
                self._schedule(desk)
            elif desk.weighing == job.entries:
                self.drop_idea(desk)

    def _schedule(self, desk: Desk) -> None:
        plan = desk.shortlist.selected
        if plan and self._state and plan.entries not in self.team_plans:
            self.client.ask(Schedule(self._state, plan.entries, self.steady), self._receive)

    def _receive(self, job: Job, answer: Answer | None) -> None:
        match answer, job:
            case NotYet(), _:
                return
            case RiskReport() as report, _:
                self.risk = report
            case Briefing() as briefing, _:
                self.take(briefing)
            case TeamPlan() as plan, Schedule(entries=entries):
                self.team_plans[entries] = plan
            case _, CheckMoves():
                self.check = answer if isinstance(answer, Verdict) else self.check
            case Verdict() as verdict, WeighIdea() as asked:
                self._weighed(asked, verdict)
            case JobFailure(reason), _:
                self.trouble = reason
                if isinstance(job, WeighIdea):
                    self._weighed(job, None)
            case None, WeighIdea(seconds=seconds):
                self._weigh_next(seconds)
            case None, Advise():
                for desk in self._desks.values():
                    if desk.shortlist.held:
                        self._schedule(desk)
        self._changed()
