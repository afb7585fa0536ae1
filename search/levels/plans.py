"""The table's own chance beside the advisor's, for plans and for a verdict on an idea."""

from collections.abc import Sequence
from dataclasses import replace

from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from advisor.words import Fact
from search.briefing.parts import Briefing, Verdict
from search.levels.estimate import TableLevel
from search.levels.model import Standing
from search.results import Plan
from search.words import rounded
from search.words.plans import Idea
from search.words.review import Chances


def own_chance(state: State, win: float, level: TableLevel) -> float:
    """After a plan for this position. All count as leaving as much to play, so none overtakes."""
    standing = Standing.of(win, state)
    acts_now = awaiting(state) is Awaiting.ACTION
    return level.chance(replace(standing, acting=False) if acts_now else standing)


def plans_at(state: State, plans: Sequence[Plan], level: TableLevel) -> tuple[Plan, ...]:
    return tuple(replace(plan, team_win=own_chance(state, plan.win, level)) for plan in plans)


def briefing_at(state: State, briefing: Briefing, level: TableLevel) -> Briefing:
    advice = replace(briefing.advice, plans=plans_at(state, briefing.advice.plans, level))
    return replace(briefing, advice=advice, level=level.name)


def verdict_at(state: State, verdict: Verdict, level: TableLevel) -> Verdict:
    idea, advised = plans_at(state, (verdict.idea, verdict.advised), level)
    own, other = (own_chance(state, plan.win, level) for plan in (idea, advised))
    same = rounded(own) == rounded(other)
    text = Idea.ON_YOUR_OWN(verdict=verdict.text, own=own, other=other, same=same)
    return replace(verdict, idea=idea, advised=advised, text=text)


def fall(state: State, best: float, played: float, level: TableLevel) -> Fact:
    """What a decision did to both chances. At a low level, the table's own may hardly move."""
    advised = Chances.FALL(old=best, new=played)
    was, now = (own_chance(state, win, level) for win in (best, played))
    shown = rounded(was), rounded(now)
    if shown[0] == shown[1] or shown == (rounded(best), rounded(played)) or level.regret == 0:
        return advised
    return Chances.FALLS(own=Chances.FALL(old=was, new=now), advised=advised)


def two_chances(plan: Plan) -> Fact:
    return Chances.BOTH(known=plan.team_win is not None, own=plan.team_win, advised=plan.win)
