"""Studies the plans for one decision, and says what matters about them."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Final

from advisor.rules.state import State
from advisor.rules.status import supply
from advisor.words import Fact
from search.analysis.counting import lost_cure
from search.analysis.defences import defences
from search.analysis.risk import risk_after, survival
from search.coach import reasons
from search.coach.agreeing import agreed_instead, agreed_need
from search.coach.at_once import used_at_once
from search.coach.because import because
from search.coach.claims import THIS_TURN, risk_differences
from search.coach.consequences import consequence
from search.coach.deeds_told import Telling, ranked_deeds
from search.coach.details import details
from search.coach.evidence import Evidence
from search.coach.goals import is_for_its_own_sake
from search.coach.hints import hints, hints_without_a_deed
from search.coach.instead import temptations
from search.coach.needs import NeedSearch
from search.coach.prices import left_alone, price
from search.coach.purposes import NextRound, Treater
from search.coach.shunning import meets
from search.coach.stakes import LikelyPlan, likely_plans, weigh
from search.coach.story import Story
from search.coach.telling import effect, sentence, so_that
from search.coach.titles import titles
from search.levels.estimate import DEFAULT_LEVEL, TableLevel
from search.levels.leanings import Leanings, leanings_of
from search.levels.plans import own_chance
from search.mcts.proposals import CandidatePlan, completed
from search.mcts.tuning import Tuning, cores
from search.results import (
    Aim,
    Budget,
    Claim,
    Decisions,
    Gap,
    Goal,
    Instead,
    Measure,
    Need,
    OwnTurn,
    Plan,
    Purpose,
    Stake,
    Stakes,
    gap_between,
)
from search.words.coach import Because, Says

ROUND_FUTURES: Final = 40  # for a purpose
_FUTURES_A_STEP: Final = 4
_FOR_TEMPTATIONS: Final = 0.2  # beside the needs, as a share of their budget
_SAME_RISK: Final = 0.005
_LEAST_FELT: Final = 0.01


class Coach:
    """It knows more after `study` and `play_on`, and `tell` says what it knows by then."""

    def __init__(
        self,
        state: State,
        seed: int = 0,
        level: TableLevel | None = None,
        own_turns: Sequence[OwnTurn] = (),
    ) -> None:
        self._state, self._seed, self._level = state, seed, level or TableLevel.named(DEFAULT_LEVEL)
        self._own_turns = own_turns
        self._evidence = Evidence(state, seed)
        self._risk_after = cache(lambda plan: risk_after(state, plan))
        self._story = cache(lambda plan: Story.of(state, plan))
        self._is_free = False
        self._tempting: list[Story] = []  # what tables would play
        self._rounds: dict[Decisions, NextRound] = {}
        self._optional: dict[Decisions, set[Goal]] = {}
        self._instead: dict[Decisions, list[Instead]] = {}
        self._needs: dict[Decisions, list[Need]] = {}

    @cached_property
    def _leanings(self) -> Leanings:
        return leanings_of(self._own_turns, self._level)

    @cached_property
    def _likely(self) -> tuple[list[CandidatePlan], list[LikelyPlan]]:
        return likely_plans(self._state, self._seed, self._leanings.players)

    def stakes(self) -> Stakes:
        stakes = weigh(*self._likely, self._leanings, self._level).stakes()
        self._is_free = stakes.kind is Stake.FREE
        return stakes

    def study(self, plans: Sequence[Plan], budget: Budget) -> None:
        """Finds the first plan's needs, and what each plan prepares."""
        deadline = time.monotonic() + (budget.seconds or math.inf)
        first, *others = (plan.decisions for plan in plans)
        looks_ahead = budget.iterations != 0
        if looks_ahead:
            self._look_ahead(first)
        story, purpose_of = self._story(first), self._purposes(first)
        alike = {each.plan.outcome: each.plan for each in self._likely[1]}
        played = (alike[each.plan.outcome].entries for each in self._likely[1])
        self._tempting = [self._story(entries or ()) for entries in played]
        search = NeedSearch(self._state, first, self._likely[1], others)

        def is_telling(goal: Goal) -> bool:
            purpose = purpose_of(goal)
            return is_for_its_own_sake(story, goal) or bool(
                purpose and purpose.aim is not Aim.TREAT
            )

        needs, self._optional[first] = search.find(budget, not self._is_free, is_telling)
        self._needs[first] = needs
        if looks_ahead:
            tempting = [*self._tempting, *map(self._story, others)]
            offered = [goal for need in needs if need.is_firm for goal in need.goals]
            spare = budget.share(_FOR_TEMPTATIONS)
            self._instead[first] = temptations(story, tempting, offered, spare)
        for plan in others:
            if looks_ahead and time.monotonic() < deadline:
                self._look_ahead(plan)

    def missed(
        self,
        best: Decisions,
        played: Decisions,
        budget: Budget,
        futures: int,
        wanted: Callable[[Goal], bool] = bool,
    ) -> Need | None:
        """What `best` achieves and `played` does not, the most telling thing, firm or not.

        Its consequence compares those two plans, over so many futures.
        """
        table = [LikelyPlan(completed(self._state, played, Tuning().sized(0)), 0)]
        search = NeedSearch(self._state, best, table, only_missed=True)
        is_telling = partial(is_for_its_own_sake, self._story(best))
        needs = search.find(budget, wanted=lambda goal: is_telling(goal) and wanted(goal)).needs
        needs = needs or search.find(budget, wanted=wanted).needs
        if not needs:
            return None
        if budget.iterations != 0:
            self._look_ahead(best)
            if self._purposes(best)(needs[0].goals[0]):
                self._look_ahead(played)
        if futures:
            self._evidence.gather((best, played), futures, budget.threads or cores())
        return self._with_why(best, needs[0], played)

    def play_on(self, plans: Sequence[Plan], threads: int, most: int) -> bool:
        """A few more futures, also for the plans that leave a need out. False at `most`."""
        needs = self._needs.get(plans[0].decisions, ())
        played = [plan.decisions for plan in plans] + [n.without for n in needs if n.is_firm][:2]
        futures = min(self._evidence.shared(played) + _FUTURES_A_STEP * threads, most)
        self._evidence.gather(played, futures, threads)
        return futures < most

    def tell(self, plans: Sequence[Plan]) -> tuple[Plan, ...]:
        """With their risk, titles and reasons. Each later plan is set against the first."""
        state, plans = self._state, self.with_outlooks(self._within_their_risk(plans))
        stories, first = [self._story(plan.decisions) for plan in plans], plans[0].decisions
        shown = list(zip(plans, stories, strict=True))
        agreed = (agreed_need(need, shown) for need in self._needs.get(first, ()))
        needs = [self._with_why(first, self._at_level(need)) for need in agreed]
        firm, told = [need for need in needs if need.is_firm], list[Plan]()
        for story, plan, title in zip(stories, plans, titles(stories), strict=True):
            purposes, treater = self._purposes(plan.decisions), self._treater(plan.decisions)
            telling = Telling(story, plan, price(story, plan, stories, treater), purposes)
            met = tuple(need for need in firm if meets(story, need.goals))
            if told:
                said = reasons.trailing(telling, [need for need in firm if need not in met])
            else:
                tempting = [*stories, *self._tempting]
                instead = (agreed_instead(each, shown) for each in self._instead.get(first, ()))
                plan = replace(plan, instead=tuple(instead))
                telling = telling._replace(
                    plan=plan,
                    left_alone=left_alone(story, replace(plan, needs=met), tempting, treater),
                    optional=self._optional.get(first, ()),
                    treater=treater,
                )
                main = reasons.leading(telling, needs, self._is_free)
                rest = details(telling, needs, main) if first in self._needs else []
                said = main.facts
                claims = tuple(need.consequence for need in met if need.consequence)
                plan = replace(plan, claims=claims, details=tuple(each.on(state) for each in rest))
            words = tuple(each.on(state) for each in said)
            told.append(replace(plan, title=title.on(state), reasons=words, needs=met))
        return tuple(told)

    def hints(self, plan: Plan) -> tuple[Fact, ...]:
        """On the first need of a plan that has been told, or else on its most telling deed."""
        story, needs = self._story(plan.decisions), self._needs.get(plan.decisions, [])
        for need in plan.needs[:1]:
            return hints(story, need.goals[0], sentence(need))
        told = Telling(story, plan, None, self._purposes(plan.decisions))
        for deed in ranked_deeds(told, needs)[:1]:
            return hints(story, deed.goal, Says.BEST_PLAN(task=deed.task, why=deed.why))
        return () if self._is_free else hints_without_a_deed(story)

    def _at_level(self, need: Need) -> Need:
        """In a game that is decided, long odds are not worth a word."""
        with_it, without = (
            own_chance(self._state, w, self._level) for w in (need.win, need.win_without)
        )
        is_felt = max(with_it - without, need.win - need.win_without) >= _LEAST_FELT
        is_firm = need.is_firm and (is_felt or need.goals[0].aim is Aim.WIN)
        return replace(need, is_firm=is_firm, team_cost=with_it - without)

    def _purposes(self, plan: Decisions) -> Callable[[Goal], Purpose | None]:
        return self._rounds[plan].purpose_of if plan in self._rounds else lambda _: None

    def _treater(self, plan: Decisions) -> Treater:
        return self._rounds[plan].treater if plan in self._rounds else lambda _: None

    def _look_ahead(self, plan: Decisions) -> None:
        if plan and plan not in self._rounds and not (story := self._story(plan)).after.result:
            self._rounds[plan] = NextRound(story, ROUND_FUTURES, self._seed)

    def _differences(self, plan: Decisions, rival: Decisions) -> list[Claim]:
        claims = [*risk_differences(self._risk_after(plan), self._risk_after(rival), rival)]
        if futures := self._evidence.shared((plan, rival)):
            claims += self._evidence.differences(plan, rival, futures)
        return claims

    def _with_why(self, plan: Decisions, need: Need, rival: Decisions | None = None) -> Need:
        """A purpose says most, then a danger in this very turn, and then what the board shows."""
        story, goal = self._story(plan), need.goals[0]
        follows = None
        if need.is_firm or rival is not None:
            differences = self._differences(plan, need.without if rival is None else rival)
            follows = consequence(need, differences)
        purpose = self._purposes(plan)(goal)
        why = because(story, goal, self._risk_after(plan), names_city=len(need.goals) > 1)
        is_urgent = follows is not None and follows.measure in THIS_TURN and rival is None
        if follows and follows.measure is Measure.CITY_OUTBREAK_NOW and rival is None:
            # Beside the risk if nobody acts, another figure for that city would read as an error.
            idle = self._risk_after(()).outbreak_in(follows.subject or "")
            is_urgent = abs(idle - follows.other) < _SAME_RISK
        if why and why.words is Because.SUPPLY and rival is not None and goal.color:
            saves = supply(story.after, goal.color) > supply(self._story(rival).after, goal.color)
            why = why if saves else None
        other = self._rounds.get(rival) if rival is not None else None
        if used_at_once(story, goal) or (purpose and other and other.serves(purpose)):
            purpose = None
        elif purpose and (purpose.aim is not Aim.TREAT or not is_urgent):
            why = so_that(story.after, goal, purpose)
        elif follows and need.is_firm and (is_urgent or why is None) and not story.wins:
            named = goal.cards == (follows.subject,)
            why = Says.OTHERWISE(effect=effect(follows, named))
        return replace(need, consequence=follows, purpose=purpose, why=why)

    def _within_their_risk(self, plans: Sequence[Plan]) -> list[Plan]:
        """No plan wins more often than this turn's risk or its cards allow, or than the first."""
        capped, ceiling = [], 1.0
        for plan in plans:
            risk, reached = self._risk_after(plan.decisions), self._story(plan.decisions).after
            most, events = survival(self._state, reached, risk), defences(reached)
            most = 0.0 if lost_cure(reached) else most
            most = min(most, ceiling) if plan.win <= plans[0].win else most
            capped.append(replace(plan, win=min(plan.win, most), risk=risk, defences=events))
            ceiling = capped[0].win
        return capped

    def with_outlooks(self, plans: Sequence[Plan]) -> tuple[Plan, ...]:
        """And with their differences, by all the futures so far."""
        futures, measured = self._evidence.shared([plan.decisions for plan in plans]), []
        for place, plan in enumerate(plans):
            own, gap = plan.decisions, (plan.gap or gap_between(plans[0], plan)) if place else None
            differences = []
            # The margins are of gaps from the first plan, so the others are compared with it alone.
            for rival in plans[:1] if place else plans[1:]:
                if (gap or rival.gap or gap_between(plan, rival)) is Gap.CLEAR:
                    differences.append(Claim(Measure.WIN, plan.win, rival.win, rival.decisions))
                differences += self._differences(own, rival.decisions)
            measured.append(
                replace(
                    plan,
                    gap=gap,
                    outlook=self._evidence.outlook(own, futures) if futures else None,
                    differences=tuple(differences),
                )
            )
        return tuple(measured)
