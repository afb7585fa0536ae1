"""The measured differences between two plans, by weight and in words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from advisor.rules.names import city_name, counted
from advisor.rules.state import Result
from search.results import Claim, Measure, Plan
from search.wording import percent

CERTAIN: Final = 0.995
THIS_TURN: Final = (Measure.LOSS_NOW, Measure.OUTBREAK_NOW, Measure.OUTBREAKS_NOW)
_SUBJECT_IS_SPAN: Final = (Measure.OUTBREAKS, Measure.CUBES)
_LOST_TO: Final = {
    Result.LOST_OUTBREAKS: "outbreaks",
    Result.LOST_CUBES: "running out of cubes",
    Result.LOST_CARDS: "running out of cards",
}
_TOO_CLOSE: Final = 0.005  # whatever the margin: the figures are shown in whole percents
_LOSS_APART: Final = 0.015
_CHANCE_APART: Final = 0.04
_COUNT_APART: Final = 0.15
_WEIGHTS: Final = {  # roughly, the points of win chance for one unit
    Measure.WIN: 0,
    Measure.LOSS_NOW: 100,
    Measure.OUTBREAK_NOW: 8,
    Measure.OUTBREAKS_NOW: 8,
    Measure.OUTBREAKS: 5,
    Measure.CITY_OUTBREAK: 4,
    Measure.CUBES: 0.3,
    Measure.CURE_TURN: 1.5,
    Measure.WIN_TURN: 1.5,
    Measure.LOSSES: 25,
}


def is_too_close(first: Plan, other: Plan) -> bool:
    return abs(first.win - other.win) <= max(first.gap_margin, other.gap_margin, _TOO_CLOSE)


def plain_differences(plan: Plan, rival: Plan) -> Iterator[Claim]:
    """Those that need no playing on. When an outbreak is as likely either way, how many counts."""
    if not is_too_close(plan, rival):
        yield Claim(Measure.WIN, plan.win, rival.win, rival.decisions)
    own, other = plan.risk, rival.risk
    if own is None or other is None or plan.awaits_order or rival.awaits_order:
        return
    if abs(own.loss - other.loss) >= _LOSS_APART:
        yield Claim(Measure.LOSS_NOW, own.loss, other.loss, rival.decisions)
    elif abs(own.outbreak - other.outbreak) >= _CHANCE_APART:
        yield Claim(Measure.OUTBREAK_NOW, own.outbreak, other.outbreak, rival.decisions)
    elif abs(own.expected_outbreaks - other.expected_outbreaks) >= _COUNT_APART:
        counts = own.expected_outbreaks, other.expected_outbreaks
        yield Claim(Measure.OUTBREAKS_NOW, *counts, rival.decisions)


def by_weight(claims: Iterable[Claim]) -> list[Claim]:
    """Heaviest first. Of those that say much the same, only the heaviest stays."""
    kept: dict[object, Claim] = {}
    for claim in sorted(claims, key=lambda c: -_WEIGHTS[c.measure] * abs(c.own - c.other)):
        kind = {Measure.CITY_OUTBREAK: Measure.OUTBREAKS, Measure.WIN_TURN: Measure.CURE_TURN}
        if _WEIGHTS[claim.measure]:
            kept.setdefault((kind.get(claim.measure, claim.measure), claim.is_gain), claim)
    return list(kept.values())


def clauses(claims: Sequence[Claim]) -> str:
    """Those that have the same subject name it once."""
    if all(claim.measure in _SUBJECT_IS_SPAN for claim in claims):
        return f"two rounds {' and '.join(map(_wording, claims))}"
    return " and ".join(map(clause, claims))


def clause(claim: Claim) -> str:
    """With the plan's own figure first."""
    text = _wording(claim)
    return f"two rounds {text}" if claim.measure in _SUBJECT_IS_SPAN else text


def _wording(claim: Claim) -> str:
    own, other, gap = claim.own, claim.other, abs(claim.own - claim.other)
    chances, counts = f"{percent(own)} against {percent(other)}", f"{own:.1f} against {other:.1f}"
    fewer, sooner = ("fewer", "sooner") if claim.is_gain else ("more", "later")
    turns = "about a turn" if round(gap) <= 1 else f"about {round(gap)} turns"
    match claim.measure:
        case Measure.WIN:
            return f"it wins {chances}"
        case Measure.LOSS_NOW:
            return f"the risk of losing this turn is {chances}"
        case Measure.OUTBREAK_NOW:
            return f"this turn's outbreak risk is {chances}"
        case Measure.OUTBREAKS_NOW:
            return f"this turn's outbreaks come to {counts}"
        case Measure.OUTBREAKS:
            return f"bring {fewer} outbreaks ({counts})"
        case Measure.CITY_OUTBREAK:
            often = "less" if claim.is_gain else "more"
            city = city_name(claim.subject or "")
            return f"{city} breaks out {often} often in two rounds ({chances})"
        case Measure.CUBES:
            return f"leave about {counted(max(round(gap), 1), f'{fewer} cube')}"
        case Measure.CURE_TURN:
            return f"{claim.subject} is cured {turns} {sooner}"
        case Measure.WIN_TURN:
            return f"the win comes {turns} {sooner}"
        case Measure.LOSSES:
            return f"{fewer} games are lost to {_LOST_TO[Result(claim.subject or '')]}"
