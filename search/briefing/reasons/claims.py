"""The measured differences between two plans, by weight and as facts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from advisor.rules.state import Result
from advisor.words import Fact, Value
from search.results import Claim, Measure, Plan
from search.words.plans import Effect

CERTAIN: Final = 0.995
THIS_TURN: Final = (Measure.LOSS_NOW, Measure.OUTBREAK_NOW, Measure.OUTBREAKS_NOW)
_SUBJECT_IS_SPAN: Final = (Measure.OUTBREAKS, Measure.CUBES)
_EFFECTS: Final[dict[str | None, Effect]] = {  # by measure, or by the cause of a loss
    Measure.LOSS_NOW: Effect.LOSS_NOW,
    Measure.OUTBREAK_NOW: Effect.OUTBREAK_NOW,
    Measure.OUTBREAKS_NOW: Effect.OUTBREAKS_NOW,
    Measure.OUTBREAKS: Effect.OUTBREAKS,
    Measure.CITY_OUTBREAK: Effect.CITY_OUTBREAK,
    Measure.CUBES: Effect.CUBES,
    Measure.CURE_TURN: Effect.CURE_TURN,
    Measure.WIN_TURN: Effect.WIN_TURN,
    Result.LOST_OUTBREAKS: Effect.LOST_OUTBREAKS,
    Result.LOST_CUBES: Effect.LOST_CUBES,
    Result.LOST_CARDS: Effect.LOST_CARDS,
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
    if own is None or other is None or own.is_ceiling or other.is_ceiling:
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


def clauses(claims: Sequence[Claim]) -> Value:
    """Those that have the same subject name it once."""
    if all(claim.measure in _SUBJECT_IS_SPAN for claim in claims):
        return Effect.TWO_ROUNDS(effects=[*map(_effect, claims)])
    return [clauses([c]) if c.measure in _SUBJECT_IS_SPAN else _effect(c) for c in claims]


def _effect(claim: Claim) -> Fact:
    own, other, subject = claim.own, claim.other, claim.subject
    words, gap = _EFFECTS.get(claim.measure) or _EFFECTS[subject], max(round(abs(own - other)), 1)
    return words(own=own, other=other, gap=gap, gain=claim.is_gain, subject=subject)
