"""How much of the advice one viewer gets, by the level of help and by what is hidden."""

from dataclasses import dataclass, replace
from functools import cached_property

from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from advisor.words import Fact
from search.analysis.apply_entries import DECIDING
from search.briefing import Verdict
from search.coach import telling
from search.results import Plan, Stake
from search.review.findings import FLAGGED
from search.review.scale import grade
from search.words.coach import Afterwards
from tui.live import closed_advice
from tui.live.desk import Desk
from tui.live.latest_advice import LatestAdvice
from tui.live.settings import HelpLevel, Settings
from tui.live.view import AdviceView
from tui.live.visibility import Audience, Mask, Viewer
from tui.words.refusals import OnCommands


@dataclass(frozen=True)
class Coaching:
    latest: LatestAdvice
    desk: Desk
    settings: Settings
    state: State
    viewer: Viewer
    mask: Mask | None

    @property
    def shows_risk(self) -> bool:
        wanted = self.settings.help is not HelpLevel.RECORD and self._in_play
        return wanted and not (self.mask and self.mask.peek)

    @property
    def gives_hints(self) -> bool:
        return self.settings.help.advises and self._in_play and self._is_of_team

    @property
    def shows_plans(self) -> bool:
        """Plans name cards, so with hidden hands the shared screen waits to be asked."""
        is_private = self.mask is None or isinstance(self.viewer, int)
        unasked = self.settings.help is HelpLevel.ADVICE and is_private
        briefing = self.latest.briefing
        out_of_hints = briefing and briefing.final and self.desk.hints > len(self._hints)
        return self.gives_hints and bool(unasked or self.desk.asked or out_of_hints)

    def view(self) -> AdviceView:
        latest, client = self.latest, self.latest.client
        trouble = latest.trouble and (
            str(OnCommands.NO_ANSWER()) if self._guard else latest.trouble
        )
        coach, better = self._after_the_moves()
        view = AdviceView(
            risk=latest.risk if self.shows_risk else None,
            coach=coach,
            better=better,
            trouble=trouble,
            health=client.health,
            compiled=client.compiled,
            worker_notice=client.notice,
        )
        if not self.gives_hints:
            return view
        view = replace(view, answered=latest.briefing is not None, thinking=latest.thinking)
        return self._with_stakes(
            self._with_plans(view) if self.shows_plans else self._hinting(view)
        )

    def hints_so_far(self) -> tuple[Fact | None, tuple[Fact, ...]]:
        """The stakes, and the hints that have been asked for."""
        return self._with_stakes(AdviceView()).headline, self._hints[: self.desk.hints]

    @property
    def _in_play(self) -> bool:
        return awaiting(self.state) not in (Awaiting.SETUP, Awaiting.OVER)

    @property
    def _is_of_team(self) -> bool:
        if self.viewer is Audience.WATCHER:  # who may be the Bio-Terrorist
            return self.mask is None
        return self.viewer is not Audience.TERRORIST

    @property
    def _guard(self) -> Mask | None:
        """The shared screen shows whole plans once it has asked for them."""
        return None if self.viewer is Audience.SCREEN and self.desk.asked else self.mask

    @property
    def _is_overlooked(self) -> bool:
        """The Bio-Terrorist may be reading the shared screen."""
        has_terrorist = self.state.terrorist is not None
        return has_terrorist and self._guard is not None and self.viewer is Audience.SCREEN

    @cached_property
    def _hints(self) -> tuple[Fact, ...]:
        briefing, guard = self.latest.briefing, self._guard
        if briefing and guard and briefing.hints:
            return closed_advice.hints(self.state, briefing, guard)
        return briefing.hints if briefing else ()

    def _with_plans(self, view: AdviceView) -> AdviceView:
        latest, guard, shortlist = self.latest, self._guard, self.desk.shortlist
        selected, verdict = shortlist.selected, self.desk.verdict
        leads = not (selected and latest.plans) or selected.entries == latest.plans[0].entries
        said = [self._verdict(verdict)] if verdict and shortlist.own else []
        shown = closed_advice.shortlist(self.state, shortlist, guard) if guard else shortlist
        plan = shown.selected
        # Keeping an event goes without saying, unless it has a price.
        is_idle = not (
            awaiting(self.state) in DECIDING or (plan and (plan.entries or plan.reasons[1:]))
        )
        # Words that would change in a second are not worth reading.
        is_early = latest.briefing is not None and not latest.briefing.final
        reasons = plan.reasons if plan and not (is_idle or is_early) else ()
        return replace(
            view,
            shortlist=replace(shown, plans=list(shown.plans)),
            lines=(*said, *reasons[:1]) if said else reasons,
            team_plan=latest.team_plans.get(selected.entries)
            if selected and not self.mask
            else None,
            no_team_plan=latest.briefing.team_plan_error if latest.briefing else None,
            tips=latest.tips if leads and not guard else (),
            weighing=self.desk.weighing is not None,
        )

    def _hinting(self, view: AdviceView) -> AdviceView:
        lines, plans = self._hints[: self.desk.hints], self.latest.plans
        if self.settings.help is HelpLevel.QUIET and self._stake is not Stake.FREE and plans:
            guard = self._guard
            needs = closed_advice.needs(self.state, plans[0], guard) if guard else plans[0].needs
            lines = tuple(map(telling.sentence, needs[:2])) or self._hints[:1]
        return replace(view, lines=() if self._is_overlooked and not self.desk.hints else lines)

    @property
    def _stake(self) -> Stake:
        briefing = self.latest.briefing
        return briefing.stakes.kind if briefing and briefing.stakes else Stake.FREE

    def _with_stakes(self, view: AdviceView) -> AdviceView:
        briefing = self.latest.briefing
        if not (briefing and briefing.stakes) or self._is_overlooked:
            return view
        if self.mask and self.mask.peek:
            return view
        if self._stake is Stake.FREE:
            is_silent = self.settings.help is HelpLevel.QUIET and not self.shows_plans
            if is_silent or awaiting(self.state) not in DECIDING:
                return view
        plans = (*briefing.advice.plans, *self.desk.shortlist.plans)
        headline = telling.headline(briefing.stakes, plans)
        return replace(view, stakes=briefing.stakes, headline=headline, level=briefing.level)

    def _verdict(self, verdict: Verdict) -> Fact:
        return closed_advice.verdict(verdict) if self._guard else verdict.text

    def _after_the_moves(self) -> tuple[Fact | None, Plan | None]:
        """What the coach says of the table's own decisions, and the plan that it holds up."""
        check = self.latest.check
        if check is None or not self._is_of_team:
            return None, None
        advised, played, is_open = check.advised, check.idea, self.mask is None
        if self.settings.help is HelpLevel.COMPARE and awaiting(self.state) not in DECIDING:
            differs = is_open and advised.entries != played.entries
            return Afterwards.COMPARED(verdict=self._verdict(check)), advised if differs else None
        if grade(advised.win, played.win, played.gap_margin) not in FLAGGED:
            return None, None
        missed = check.missed if is_open else None
        return Afterwards.COSTLY(
            does=missed.deed if missed else None, why=missed.why if missed else None
        ), None
