"""What a turn needs: a goal that the best plan meets, and that costs much to leave out.

The beam finds the best plans that fail each goal, and the network prices them. Where those only
reach the same end another way, that way joins the goal: "treat Cairo or Baghdad". The goals that
would save a table most are then priced by the tree, on futures that did not choose the plan.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

import numpy as np

from advisor.rules.state import State
from search import widths
from search.analysis.calibration import log_odds
from search.coach.goals import deeds, goals_of
from search.coach.pricing import PRICING, side_by_side
from search.coach.shunning import best_without, ends_of, meeting
from search.coach.stakes import LikelyPlan
from search.coach.story import Story
from search.coach.telling import task
from search.kernel.lookahead.goals import MOST_TESTS
from search.mcts.proposals import CandidatePlan, completed
from search.results import Aim, Budget, Decisions, Goal, Need, odds_between

FIRM: Final = 0.16  # in log-odds
_SLIGHT: Final = 0.05
_SURELY: Final = 0.1  # the same, at the low end of the sampling error
_LEAST_CHANCE: Final = 0.01  # below this, the network's log-odds say little
_ENOUGH: Final = 0.8  # a greater cost makes a need no more worth saying
_RIVALS: Final = 3  # for each goal
_MORE_RIVALS: Final = 5  # for one that is priced
_PRICED: Final = 3  # goals
_WIDENED: Final = 4
# Shares of the likely plans that fail a goal
_SELDOM: Final = 0.04
_OFTEN: Final = 0.2
_MOSTLY: Final = 0.35
_ALWAYS_SAID: Final = (Aim.WIN, Aim.CURE)
_FOR_EACH_OTHER_WAY: Final = 0.75
# How much a goal teaches. A place or an event is usually the means to something else.
_TEACHES: Final = {Aim.GO: 0.55, Aim.PLAY: 0.8, Aim.KEEP: 0.8, Aim.HOLD: 0.8, Aim.GET: 1.15}
_VAGUE: Final = 0.75  # a goal that names no city, or counts cubes
_GIVEN_UP: Final = (Aim.KEEP, Aim.HOLD)


@dataclass(frozen=True)
class _Candidate:
    goals: tuple[Goal, ...]
    rivals: list[CandidatePlan]
    overlooked: float  # the share of the likely plans that fail it
    cost: float

    @property
    def worth(self) -> float:
        first = self.goals[0]
        teaches = _TEACHES.get(first.aim, 1) * _FOR_EACH_OTHER_WAY ** (len(self.goals) - 1)
        is_vague = first.aim in (Aim.TREAT, Aim.GET, Aim.GO, Aim.BUILD) and not first.cards
        is_vague |= first.aim is Aim.TREAT and first.count > 1
        return teaches * _VAGUE**is_vague * (_OFTEN + self.overlooked) * min(self.cost, _ENOUGH)

    @property
    def firm_from(self) -> float:
        """What any table does goes without saying, as does keeping a card, unless it costs more."""
        aim = self.goals[0].aim
        is_plain = aim in _GIVEN_UP or (self.overlooked < _SELDOM and aim not in _ALWAYS_SAID)
        return FIRM * (2.5 if is_plain else 1)


class Findings(NamedTuple):
    needs: list[Need]  # the most telling first, firm or not
    optional: set[Goal]  # those that are cheap to leave out


class NeedSearch:
    """For one plan. `likely` is what the table might play instead, or has played.

    With `only_missed`, a goal counts only if one of those fails it. `others` are plans that the
    tree thinks good, whatever the network does.
    """

    def __init__(
        self,
        state: State,
        plan: Decisions,
        likely: Sequence[LikelyPlan],
        others: Sequence[Decisions] = (),
        only_missed: bool = False,
    ) -> None:
        self._state, self._story, self._only_missed = state, Story.of(state, plan), only_missed
        self._plan = completed(state, plan, PRICING)
        self._known = [each.plan for each in likely]
        self._others = [completed(state, other, PRICING) for other in others]
        self._ends = ends_of([each.end for each in (*self._known, *self._others, self._plan)])

    def find(
        self, budget: Budget, widen: bool = True, wanted: Callable[[Goal], object] = bool
    ) -> Findings:
        """With no iterations, only the network prices them."""
        started = time.perf_counter()
        # The beams may take half of the time.
        deadline = started + (budget.seconds or math.inf) / 2
        found = list(self._candidates(deadline, wanted))
        optional = {e.goals[0] for e in found if e.cost < _SLIGHT}
        if widen:
            common = sorted(found, key=lambda each: -each.overlooked - each.worth)
            found += [wide for each in common[:_WIDENED] for wide in self._widened(each, deadline)]
        chosen = _distinct(found)[:_PRICED]
        if budget.iterations != 0 and time.perf_counter() < deadline:
            chosen = [self._searched_widely(each) for each in chosen]
        if not chosen:
            return Findings([], optional)
        priced = dict(zip(self._priced(chosen, budget, started), chosen, strict=True))
        optional -= {need.goals[0] for need in priced if need.cost >= _SLIGHT}

        def rank(need: Need) -> tuple[bool, float]:
            return need.is_firm, replace(priced[need], cost=need.cost).worth

        # Two goals that the same plan fails best are one need: one is the means to the other.
        needs: dict[object, Need] = {}
        for need in sorted(priced, key=rank, reverse=True):
            needs.setdefault(need.goals if need.goals[0].aim is Aim.CURE else need.without, need)
        return Findings(list(needs.values()), optional)

    def _candidates(
        self, deadline: float, wanted: Callable[[Goal], object]
    ) -> Iterator[_Candidate]:
        is_first = True
        played = self._known[0].entries if len(self._known) == 1 else None
        rival = None if played is None else Story.of(self._state, played)
        for goal in filter(wanted, goals_of(self._story, rival)):
            if not is_first and time.perf_counter() > deadline:
                return
            if candidate := self._candidate((goal,)):
                is_first = False
                yield candidate

    def _candidate(self, goals: tuple[Goal, ...]) -> _Candidate | None:
        *met, own = meeting(self._state, goals, self._ends)
        failing = ~np.array(met, np.bool_)
        overlooked = float(failing[: len(self._known)].mean())
        if not own or overlooked < self._least_overlooked(goals[0]):
            return None
        known = [
            p for p, fails in zip((*self._known, *self._others), failing, strict=True) if fails
        ]
        found = best_without(self._state, goals, _RIVALS)
        ranked = sorted({p.key: p for p in (*known, *found)}.values(), key=lambda p: -p.prior)
        rivals = [plan for plan in ranked[:_RIVALS] if plan.entries is not None]
        if not rivals:
            return None
        cost = log_odds(self._plan.prior) - log_odds(rivals[0].prior)
        rivals += [p for p in self._others if p in known and p.key not in {r.key for r in rivals}]
        return _Candidate(goals, rivals, overlooked, max(cost, 1e-3))

    def _searched_widely(self, candidate: _Candidate) -> _Candidate:
        """A need is false if one good plan does without it, so that is sought with more care."""
        found = best_without(self._state, candidate.goals, _MORE_RIVALS, widths.THOROUGH)
        least = log_odds(max(plan.prior for plan in (*found, *candidate.rivals))) - FIRM
        near = [p for p in found if log_odds(p.prior) >= least and p.entries is not None]
        return replace(
            candidate, rivals=list({p.key: p for p in (*candidate.rivals, *near)}.values())
        )

    def _least_overlooked(self, goal: Goal) -> float:
        if goal.aim in _GIVEN_UP:
            return _MOSTLY
        return _OFTEN if self._only_missed else _SELDOM * (goal.aim is Aim.GO)

    def _widened(self, narrow: _Candidate, deadline: float) -> Iterator[_Candidate]:
        """With what the best plan that fails it does instead. Cities to treat may be three."""
        first = narrow.goals[0]
        if narrow.cost >= 2 * FIRM or not first.cards or first.count > 1:
            return
        instead = deeds(Story.of(self._state, narrow.rivals[0].entries or ()))
        for deed in instead[:2]:
            other = replace(deed, count=1) if deed.aim is Aim.TREAT else deed
            is_third = len(narrow.goals) > 1
            if not _has_same_end(first, other) or (is_third and other.color is not first.color):
                continue
            if time.perf_counter() > deadline or meeting(self._state, [other], self._ends)[-1]:
                continue
            if wide := self._candidate((*narrow.goals, other)):
                yield wide
                if all(g.aim is Aim.TREAT for g in wide.goals) and len(wide.goals) < MOST_TESTS:
                    yield from self._widened(wide, deadline)

    def _priced(self, chosen: Sequence[_Candidate], budget: Budget, started: float) -> list[Need]:
        rivals = {plan.key: plan for each in chosen for plan in each.rivals}
        plans = [self._plan, *rivals.values()]
        search = side_by_side(self._state, plans, budget, started)
        ends, own, needs = ends_of([plan.end for plan in plans]), search.priced(0).win, []
        for each in chosen:
            failing = np.flatnonzero(~meeting(self._state, each.goals, ends)).tolist()
            rival = search.priced(max(failing, key=search.score))
            cost = odds_between(own, rival.win)
            least = odds_between(own, rival.win + rival.gap_margin)
            is_measured = search.futures > 1 or cost >= 2 * FIRM
            is_firm = (
                is_measured and cost >= each.firm_from and least >= _SURELY and own >= _LEAST_CHANCE
            )
            said = task(self._state, each.goals), task(self._state, each.goals[:1], does=True)
            needs.append(Need(each.goals, cost, own, rival.win, rival.entries, is_firm, *said))
        return needs


def _has_same_end(goal: Goal, other: Goal) -> bool:
    """Two ways to keep cubes down, or to bring cards together."""
    is_other_card = goal.aim is Aim.GET and goal.cards != other.cards
    return goal.aim is other.aim and (goal.aim is Aim.TREAT or is_other_card)


def _distinct(candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """By worth, and one for each thing that they are about."""
    kept: dict[object, _Candidate] = {}
    for each in sorted(candidates, key=lambda each: -each.worth):
        first = each.goals[0]
        kept.setdefault((first.aim, first.seat, None if first.aim is Aim.GO else first.color), each)
    return list(kept.values())
