"""What the search has said about the position on the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from advisor.record import ADVISED, GameStep
from advisor.rules.emergency.events import responses
from advisor.rules.entries import Entry
from advisor.rules.state import State
from advisor.rules.status import awaiting, held_events
from advisor.words import Fact
from search.analysis.apply_entries import DECIDING
from search.briefing import Briefing, Tip, Verdict
from search.levels.estimate import DEFAULT_LEVEL, TableLevel
from search.levels.plans import fall, plans_at, verdict_at
from search.review.findings import FLAGGED
from search.review.scale import grade
from search.schedule.timeline import TeamPlan
from search.words.review import Chances
from tui.live.recent import last_decisions
from tui.live.shortlist import Shortlist
from tui.live.view import AdviceView
from tui.live.visibility import Mask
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

_COACH_SECONDS: Final = 0.4
_LONGEST_THOUGHT: Final = 300
_NO_CHOICE_SECONDS: Final = 0.5  # with nothing to decide, only the chance of winning is wanted


def has_choice(state: State) -> bool:
    return awaiting(state) in DECIDING or bool(held_events(state)) or any(responses(state))


class LatestAdvice:
    def __init__(self, client: WorkerClient, changed: Callable[[], object]) -> None:
        self.shortlist = Shortlist()
        self.steady: TeamPlan | None = None  # the last one shown, which the next stays close to
        self.level = TableLevel.named(DEFAULT_LEVEL)  # of the table's own chances
        self._client = client
        self._changed = changed
        self._risk: RiskReport | None = None
        self._briefing: Briefing | None = None
        self._verdict: Fact | None = None
        self._coach: Fact | None = None
        self._tips: tuple[Tip, ...] = ()
        self._trouble = ""
        self._team_plans: dict[tuple[Entry, ...], TeamPlan] = {}
        self._state: State | None = None
        self._seconds = 0.0
        self._is_settled = False  # the last question has had its final briefing

    @property
    def asked(self) -> bool:
        return bool(self._seconds or self._verdict) or self._client.is_working_on(WeighIdea)

    @property
    def team_plan(self) -> TeamPlan | None:
        """The one that goes on from the selected plan."""
        plan = self.shortlist.selected
        return self._team_plans.get(plan.entries) if plan else None

    def view(self, risk: bool, plans: bool, mask: Mask | None, whole_plans: bool) -> AdviceView:
        """With `whole_plans`, the viewer has asked for plans although they name hidden cards."""
        client, shortlist, state = self._client, self.shortlist, self._state
        guarded = mask if not whole_plans else None
        view = AdviceView(
            risk=self._agreeing_risk() if risk else None,
            coach=self._coach,
            trouble=self._trouble and ("The advisor has no answer." if guarded else self._trouble),
            health=client.health,
            compiled=client.compiled,
            worker_notice=client.notice,
        )
        if not (plans and state):
            return view
        priced = plans_at(state, shortlist.plans, self.level)
        shown = [guarded.plan(state, plan) if guarded else plan for plan in priced]
        ideas = (
            seen.entries
            for plan, seen in zip(priced, shown, strict=True)
            if shortlist.is_idea(plan)
        )
        first = self._briefing.advice.plans[:1] if self._briefing else ()
        selected = shortlist.selected
        leads = not (selected and first) or selected.entries == first[0].entries
        return replace(
            view,
            shortlist=replace(shortlist, plans=shown, idea=next(ideas, None)),
            team_plan=None if mask else self.team_plan,
            no_team_plan=self._briefing.team_plan_error if self._briefing else None,
            tips=self._tips if leads and not guarded else (),
            verdict=self._verdict if shortlist.own and not guarded else None,
            answered=self._briefing is not None,
            thinking=client.is_working_on(Advise) and not self._is_settled,
            weighing=client.is_working_on(WeighIdea),
        )

    @property
    def has_idea(self) -> bool:
        return self.shortlist.idea is not None or self._client.is_working_on(WeighIdea)

    def _agreeing_risk(self) -> RiskReport | None:
        """The round is sampled with quicker play than the search's, so it may lose too often."""
        risk, plans = self._risk, self._briefing.advice.plans if self._briefing else ()
        if not (risk and risk.round and plans):
            return risk
        return replace(risk, round=replace(risk.round, loss=min(risk.round.loss, 1 - plans[0].win)))

    def move_on(self, state: State, entered: tuple[Entry, ...] | None) -> None:
        """The position has changed: by these entries, or by an undo or an edit."""
        self._client.cancel()
        self.steady = self.team_plan or self.steady
        # Tips are for the cards that follow the plan, which the table may be turning already.
        leader = self._briefing.advice.plans[:1] if self._briefing else self.shortlist.plans
        if entered is None or not any(p.entries[: len(entered)] == entered for p in leader):
            self._tips = ()
        self.shortlist = Shortlist() if entered is None else self.shortlist.after(entered)
        self._risk = self._briefing = None
        self._verdict = self._coach = None
        self._trouble, self._team_plans, self._state, self._seconds = "", {}, state, 0

    def assess(self, state: State) -> None:
        # With advice, the round follows its first plan, so that the two agree.
        self._client.ask(Assess(state, with_round=not self._seconds), self._receive)

    def advise(self, state: State, seconds: float) -> None:
        self._seconds = seconds
        if not has_choice(state):
            seconds = min(seconds, _NO_CHOICE_SECONDS)
        earlier = self._briefing.advice.plans if self._briefing and self._briefing.final else ()
        standing, self._is_settled = earlier[0].decisions if earlier else None, False
        job = Advise(state, seconds, self.shortlist.pinned, self.steady, standing)
        self._client.ask(job, self._receive)

    def think_longer(self, state: State, usual: float) -> None:
        self.advise(state, min(4 * max(self._seconds, usual), _LONGEST_THOUGHT))

    def weigh(self, state: State, idea: tuple[Entry, ...], seconds: float) -> None:
        """The plans so far go: they were priced on other futures, and Enter must not take one."""
        risk = self._risk
        self.move_on(state, None)
        self._risk = risk
        if not (risk and risk.round):
            self.assess(state)
        self._client.ask(WeighIdea(state, idea, seconds), self._receive)

    def coach(self, steps: Sequence[GameStep]) -> None:
        run = last_decisions(steps)
        if run and run[0].before and ADVISED not in run[-1].marks:
            state, entries = run[0].before.board, tuple(step.entry for step in run)
            self._client.ask(CheckMoves(state, entries, _COACH_SECONDS), self._receive)

    def select(self, place: int) -> None:
        self.shortlist.select(place)
        self._schedule()

    def _schedule(self) -> None:
        plan = self.shortlist.selected
        if plan and self._state and plan.entries not in self._team_plans:
            self._client.ask(Schedule(self._state, plan.entries, self.steady), self._receive)

    def _receive(self, job: Job, answer: Answer | None) -> None:
        match answer:
            case NotYet():
                return
            case RiskReport():
                self._risk = answer
            case Briefing():
                self.take(answer)
            case TeamPlan() if isinstance(job, Schedule):
                self._team_plans[job.entries] = answer
            case Verdict() if isinstance(job, CheckMoves):
                best, played = answer.advised.win, answer.idea.win
                if (earned := grade(best, played, answer.idea.gap_margin)) in FLAGGED:
                    figures = fall(job.state, best, played, self.level)
                    self._coach = Chances.COACH(grade=earned, fall=figures)
            case Verdict() if isinstance(job, WeighIdea):
                self._verdict = verdict_at(job.state, answer, self.level).text
                self.shortlist.weigh(answer.idea, answer.advised)
                self._schedule()
            case JobFailure(reason) if not isinstance(job, CheckMoves):
                self._trouble = reason
            case None if isinstance(job, Advise) and self.shortlist.held:
                self._schedule()
        self._changed()

    def take(self, briefing: Briefing) -> None:
        """Advice for this position, from the worker or from a search that the caller ran."""
        earlier = self._briefing
        # A longer search starts afresh, and must not show less than the shorter one knew.
        if earlier and not briefing.final and briefing.advice.seconds < earlier.advice.seconds:
            return
        self._briefing = briefing
        if briefing.final:
            self._tips, self._is_settled = briefing.tips, True
        self.shortlist.offer(briefing.advice.plans)
        if briefing.team_plan and briefing.advice.plans:
            self._team_plans[briefing.advice.plans[0].entries] = briefing.team_plan
