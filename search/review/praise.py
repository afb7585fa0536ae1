"""Whether a good plan was a hard one: it meets a costly need that weakened players overlook.

It is set against the best plan that leaves the need out, and never against a silly one.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import Final

from advisor.notation import canonical
from advisor.rules.entries import Cure, Entry, Move, Pass, Way
from advisor.rules.legal import legal_actions
from advisor.rules.pieces import Color
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search import widths
from search.analysis.apply_entries import after
from search.analysis.risk import risk_after
from search.coach.because import because
from search.coach.needs import NeedSearch
from search.coach.shunning import ends_of, meeting
from search.coach.stakes import LikelyPlan, likely_plans
from search.coach.story import Story
from search.levels.players import USUAL_REGRET
from search.mcts.proposals import proposals
from search.mcts.tuning import Tuning
from search.results import Aim, Budget, Decisions, Need
from search.review import scale
from search.review.findings import Effort, Grade, Judgement, Praise, Priced
from search.words.lessons import Needed

_COSTLY: Final = 0.4  # log-odds
_OFTEN: Final = 1 / 3
_MERELY_KEPT: Final = (Aim.KEEP, Aim.HOLD)


def praised(state: State, plan: Decisions, judgement: Judgement, effort: Effort) -> Judgement:
    """`judgement` is the plan's, which gives nothing up. It is returned if the plan was easy."""
    likely = likely_plans(state, effort.seed)[1] if plan and effort.needs else []
    if not likely or fmean(each.regret >= _COSTLY for each in likely) < _OFTEN:
        return judgement
    budget = Budget(iterations=effort.needs, seed=effort.seed, threads=1)
    for need in NeedSearch(state, plan, likely, only_missed=True).find(budget).needs:
        saves, goal = scale.cost(need.win, need.win_without, 0), need.goals[0]
        is_deed = need.is_firm and goal.aim not in _MERELY_KEPT
        is_costly = round(saves) >= scale.THRESHOLDS[Grade.MISTAKE]
        if is_deed and is_costly and (rival := _sensible_rival(state, need, likely)) is not None:
            why = because(Story.of(state, plan), goal, risk_after(state, plan))
            win = scale.chance_at(scale.points(judgement.played.win) - saves)
            return replace(
                judgement,
                grade=Grade.EXCELLENT,
                reasons=(Needed.FOUND(does=need.deed, why=why).on(state),),
                obvious=Priced(tuple(map(canonical, rival)), win),
                praise=Praise(need.task, least_regret(state, need, likely)),
            )
    return judgement


def _sensible_rival(state: State, need: Need, likely: list[LikelyPlan]) -> Decisions | None:
    """Where nothing else is any good, the best plan without the need may do nothing at all."""
    theirs = sorted((each.plan for each in likely), key=lambda plan: -plan.prior)
    met = meeting(state, need.goals, ends_of([plan.end for plan in theirs]))
    others = (plan.entries for plan, meets in zip(theirs, met, strict=True) if not meets)
    plans = (plan for plan in (need.without, *others) if plan is not None)
    return next((plan for plan in plans if not _is_silly(state, plan)), None)


def _is_silly(state: State, plan: Decisions) -> bool:
    """It passes, drives there and back, or leaves out a cure that is one action away."""
    reached = (after(state, plan[:count]) for count in range(len(plan)))
    offered = (
        each for at in reached if awaiting(at) is Awaiting.ACTION for each in legal_actions(at)
    )
    if _cures(offered) - _cures(plan):
        return True
    here = state.active.city
    for step, following in pairwise([*plan, None]):
        if isinstance(step, Move) and not step.pawn:
            if step.way is Way.DRIVE and following == Move(Way.DRIVE, here):
                return True
            here = step.city
    return Pass() in plan


def _cures(entries: Iterable[Entry]) -> set[Color | None]:
    return {entry.color for entry in entries if isinstance(entry, Cure)}


def least_regret(state: State, need: Need, likely: list[LikelyPlan]) -> float:
    """A table plays the quick plan of the network, except in a share of turns that its regret
    tells. This is the regret from which it often fails the need."""
    quick = proposals(state, Tuning(root_width=widths.QUICK, plans=1))[0]
    *met, is_plain = meeting(state, need.goals, ends_of([*(p.plan.end for p in likely), quick.end]))
    return USUAL_REGRET * _OFTEN / max(1 - fmean(met), 0.01) if is_plain else 0.0
