"""What a review comes to: where the chance went, the turning points, and accuracy."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from statistics import fmean
from typing import Final, NamedTuple

from advisor.record import GameStep
from advisor.rules.pieces import Disease
from search.review.episodes import position
from search.review.findings import DECISIONS, LUCK, Grade, Kind, Moment, Review
from search.review.scale import weight_lost

TURNING_POINTS: Final = 3
NOTICEABLE: Final = 0.02
_HALVING: Final = 0.10  # a turn that gives up this much is 50% accurate


class Ledger(NamedTuple):
    """Adds up to `Review.end`."""

    start: float
    choices: float
    luck: float
    repairs: float
    terrorist: float
    unexplained: float


class Landmark(StrEnum):
    EPIDEMIC = "epidemic"
    OUTBREAK = "outbreak"
    CURE = "cure"


def ledger(review: Review) -> Ledger:
    def total(*kinds: Kind) -> float:
        return sum((m.swing for m in review.moments if m.episode.kind in kinds), 0.0)

    parts = (
        review.start,
        total(*DECISIONS, Kind.CONCESSION, Kind.LATE),
        total(*LUCK),
        total(Kind.REPAIR, Kind.UNTYPED),
        total(Kind.TERRORIST),
    )
    return Ledger(*parts, review.end - sum(parts))


def chances(review: Review) -> list[float]:
    """The graph: the chance at the start, and after each moment."""
    return [review.start, *(moment.win for moment in review.moments)]


def turning_points(review: Review) -> list[int]:
    """The places of the moments that moved the chance most, in the order of the game."""
    return largest([_size(moment) * moment.is_certain for moment in review.moments])


def largest(sizes: Sequence[float]) -> list[int]:
    places = sorted(range(len(sizes)), key=lambda place: -sizes[place])[:TURNING_POINTS]
    return sorted(place for place in places if sizes[place] >= NOTICEABLE)


def _size(moment: Moment) -> float:
    judgement = moment.judgement
    if judgement and judgement.obvious:
        return judgement.played.win - judgement.obvious.win
    return abs(moment.swing)


def accuracy(moments: Iterable[Moment]) -> float | None:
    """The mean over the turns whose actions were graded, or None if there is none."""
    lost: defaultdict[int, float] = defaultdict(float)
    graded = set()
    for moment in moments:
        if moment.judgement:
            lost[moment.episode.turn] += weight_lost(moment.judgement)
            if moment.episode.kind is Kind.ACTIONS:
                graded.add(moment.episode.turn)
    return fmean(0.5 ** (lost[turn] / _HALVING) for turn in graded) if graded else None


def of_seat(review: Review, seat: int) -> list[Moment]:
    return [moment for moment in review.moments if moment.episode.seat == seat]


def tally(moments: Iterable[Moment]) -> dict[Grade, int]:
    grades = [moment.judgement.grade for moment in moments if moment.judgement]
    return {grade: grades.count(grade) for grade in Grade}


def landmarks(steps: Sequence[GameStep], moment: Moment) -> dict[Landmark, int]:
    """How many of each the moment brought."""
    before, after = (position(steps, count) for count in (moment.episode.start, moment.episode.end))
    cured = [
        sum(disease is not Disease.ACTIVE for disease in state.diseases.values())
        for state in (before, after)
    ]
    counts = {
        Landmark.EPIDEMIC: after.epidemics - before.epidemics,
        Landmark.OUTBREAK: after.outbreaks - before.outbreaks,
        Landmark.CURE: cured[1] - cured[0],
    }
    return {landmark: count for landmark, count in counts.items() if count > 0}
