"""The table's own chance beside the advisor's, for plans and for a verdict on an idea."""

from collections.abc import Sequence
from dataclasses import replace

from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.briefing.parts import Briefing, Verdict
from search.levels.estimate import TableLevel
from search.levels.model import Standing
from search.results import Plan
from search.wording import percent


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
    own, other = (percent(own_chance(state, plan.win, level)) for plan in (idea, advised))
    chances = own if own == other else f"{own} against {other}"
    text = f"{verdict.text} On your own from there: {chances}."
    return replace(verdict, idea=idea, advised=advised, text=text)


def fall(state: State, best: float, played: float, level: TableLevel) -> str:
    """What a decision did to both chances. At a low level, the table's own may hardly move."""
    advised = f"from {percent(best)} to {percent(played)}"
    was, now = (percent(own_chance(state, win, level)) for win in (best, played))
    own = f"from {was} to {now}"
    if was == now or own == advised or level.regret == 0:
        return advised
    return f"{own} on your own, and {advised} with advice"


def two_chances(plan: Plan) -> str:
    advised = f"following the advice {percent(plan.win)}"
    return advised if plan.team_win is None else f"on your own {percent(plan.team_win)}, {advised}"
