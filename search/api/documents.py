"""What the search answers, as JSON. The position's document is in `advisor.documents`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import orjson

from advisor.notation import canonical
from search.coach import telling

if TYPE_CHECKING:
    from advisor.documents import Document
    from advisor.routes import Route
    from advisor.rules.entries import Entry
    from search.analysis.counting import Counting
    from search.briefing import Briefing, Verdict
    from search.results import Claim, Need, Outlook, Plan, Risk, Stakes
    from search.schedule.timeline import TeamPlan


def as_json(document: Document) -> Document:
    """As a reader of the JSON would get it: plain strings, lists and numbers."""
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    plain: Document = orjson.loads(orjson.dumps(document, option=options))
    return plain


def lines(entries: Iterable[Entry]) -> list[str]:
    return [canonical(entry) for entry in entries]


def risk(risk: Risk) -> Document:
    return {
        "epidemic": _figure(risk.epidemic),
        "outbreak": _figure(risk.outbreak),
        "expected_outbreaks": _figure(risk.expected_outbreaks),
        "loss": _figure(risk.loss),
        "cities": {
            city: {"drawn": _figure(odds.drawn), "outbreak": _figure(odds.outbreak)}
            for city, odds in sorted(risk.cities.items())
        },
        "exact": risk.exact,
    }


def plan(plan: Plan) -> Document:
    return {
        "title": str(plan.title or ""),
        "lines": lines(plan.entries),
        "win": _figure(plan.win),
        "team_win": None if plan.team_win is None else _figure(plan.team_win),
        "margin": _figure(plan.margin),
        "gap_margin": _figure(plan.gap_margin),
        "risk": plan.risk and risk(plan.risk),
        "reasons": [*map(str, plan.reasons)],
        "needs": [need(each) for each in plan.needs],
        "gap": plan.gap,
        "then": lines(plan.then),
        "outlook": outlook(plan.outlook),
        "claims": [claim(each) for each in plan.claims],
    }


def need(need: Need) -> Document:
    return {
        "text": str(telling.sentence(need)),
        "task": str(need.task),
        "goals": [asdict(goal) for goal in need.goals],
        "cost": _figure(need.win - need.win_without),
        "team_cost": _mean(need.team_cost),
        "log_odds": _mean(need.cost),
        "without": lines(need.without),
        "consequence": need.consequence and claim(need.consequence),
    }


def stakes(stakes: Stakes, plans: Sequence[Plan]) -> Document:
    text = str(telling.headline(stakes, plans))
    return {"kind": stakes.kind, "points": _figure(stakes.points), "text": text}


def outlook(outlook: Outlook | None) -> Document:
    if outlook is None:
        return {"outbreaks": None, "next_cure_turn": None, "horizon_turns": None, "futures": 0}
    return {
        "outbreaks": _mean(outlook.outbreaks),
        "next_cure_turn": _mean(outlook.next_cure_turn),
        "horizon_turns": outlook.horizon,
        "futures": outlook.futures,
        "turn": outlook.turn,
        "cure_turns": {color: _mean(turn) for color, turn in outlook.cure_turns.items()},
        "losses": {cause: _mean(share) for cause, share in outlook.losses.items()},
        "turns_to_spare": _mean(outlook.turns_to_spare),
        "outbreaks_to_spare": _mean(outlook.outbreaks_to_spare),
    }


def claim(claim: Claim) -> Document:
    return {
        "measure": claim.measure,
        "subject": claim.subject,
        "own": _mean(claim.own),
        "other": _mean(claim.other),
        "rival": lines(claim.rival),
    }


def briefing(briefing: Briefing) -> Document:
    advice = briefing.advice
    return {
        "plans": [plan(each) for each in advice.plans],
        "stakes": briefing.stakes and stakes(briefing.stakes, advice.plans),
        "hints": [*map(str, briefing.hints)],
        "team_level": briefing.level,
        "iterations": advice.iterations,
        "seconds": round(advice.seconds, 3),
        "depth": advice.depth,
        "team_plan": briefing.team_plan and team_plan(briefing.team_plan),
        "team_plan_error": briefing.team_plan_error,
        "counting": counting(briefing.counting),
        "tips": [
            {"text": str(tip.text), "moment": tip.moment, "line": canonical(tip.play)}
            for tip in briefing.tips
        ],
    }


def team_plan(plan: TeamPlan) -> Document:
    return {
        "after": lines(plan.after),
        "turns": [
            {
                "turn": turn.offset,
                "role": turn.role,
                "lines": lines(turn.entries),
                "text": str(turn.text or ""),
            }
            for turn in plan.turns
        ],
        "cures": [
            {"color": cure.color, "role": cure.role, "turn": cure.offset} for cure in plan.cures
        ],
        "collecting": [*map(str, plan.collecting)],
        "wins_in": plan.wins_in,
        "timed_out": plan.timed_out,
        "setback": plan.setback and str(plan.setback),
    }


def counting(counting: Counting) -> Document:
    return {
        "turns_left": dict(counting.turns_left),
        "cards": {
            cards.color: {
                "in_hands": cards.in_hands,
                "in_deck": cards.in_deck,
                "recoverable": cards.recoverable,
                "needed": cards.needed,
                "spare": cards.spare,
            }
            for cards in counting.colors
        },
        "wins_in": counting.wins_in,
        "notes": [*map(str, counting.notes)],
    }


def verdict(verdict: Verdict) -> Document:
    return {
        "entered": lines(verdict.entered),
        "idea": plan(verdict.idea),
        "advised": plan(verdict.advised),
        "text": str(verdict.text),
        "missed": verdict.missed and need(verdict.missed),
    }


def route(route: Route) -> Document:
    return {
        "lines": lines(route.moves),
        "actions": route.actions,
        "cards": sorted(route.cards),
        "text": str(route.text),
    }


def _mean(value: float | None) -> float | None:
    return None if value is None else round(value, 3)


def _figure(value: float) -> float:
    """Without the noise of sums, which could put a certainty above 1."""
    return round(float(value), 9)
