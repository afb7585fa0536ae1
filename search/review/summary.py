"""What a review comes to: where the chance went, the turning points, and accuracy."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from statistics import fmean
from typing import Final, NamedTuple

from advisor.record import GameStep
from advisor.rules.pieces import Disease
from search.review import scale
from search.review.episodes import position
from search.review.findings import DECISIONS, LUCK, Grade, Kind, Lesson, Moment, Review
from search.words import rounded

TURNING_POINTS: Final = 3
NOTICEABLE: Final = 5  # points
ALIVE: Final = 0.15  # with a lower chance, a game is all but lost
_LEAST_SWING: Final = 0.03
_HALVING: Final = 10  # a turn that gives up so many points is 50% accurate


class Ledger(NamedTuple):
    """Adds up to `Review.end`."""

    start: float
    choices: float
    luck: float
    repairs: float
    terrorist: float
    unexplained: float


class LessonCost(NamedTuple):
    lesson: Lesson
    points: int
    places: tuple[int, ...]  # of its moments, the costliest first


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


def points(moment: Moment) -> int:
    """Its step on the graph, which is a decision's cost and the cards' luck."""
    return round(scale.change(moment.before.win, moment.after.win))


def saved(moment: Moment) -> int:
    """What an excellent plan gains over the best that lacks its idea."""
    obvious = moment.judgement and moment.judgement.obvious
    return round(scale.change(obvious.win, moment.win)) if obvious else 0


def turning_points(review: Review) -> list[int]:
    """The places of the moments that decided the game, in its order.

    The last chance to save a lost game is among them, and so is the costliest mistake.
    """
    moments = review.moments
    # Good cards explain little of a loss.
    sizes = [_size(m) / (1 + (m.swing > 0 and not review.end)) for m in moments]
    ranked = sorted(range(len(moments)), key=lambda place: -sizes[place])
    ranked = [place for place in ranked if _size(moments[place]) >= NOTICEABLE]
    if (last := last_chance(review)) is not None:  # later mistakes decided nothing
        ranked = [place for place in ranked if place <= last or not moments[place].judgement]
    first = last, next((at for at in ranked if moments[at].flagged), None)
    places = dict.fromkeys(place for place in (*first, *ranked) if place is not None)
    return sorted(list(places)[:TURNING_POINTS])


def _size(moment: Moment) -> float:
    if moment.judgement:
        # What was only avoided moved the graph less than what happened.
        return -points(moment) if moment.flagged else saved(moment) / 2
    return abs(points(moment)) if abs(moment.swing) >= _LEAST_SWING else 0


def last_mistake(review: Review) -> int | None:
    """The place of the last one that was made while the game was alive."""
    places = (
        at for at, m in enumerate(review.moments) if m.flagged and rounded(m.before.win) >= ALIVE
    )
    return max(places, default=None)


def last_chance(review: Review) -> int | None:
    """In a lost game, the place of that mistake, unless the cards made up for it."""
    if review.end or (place := last_mistake(review)) is None:
        return None
    was = review.moments[place].before.win
    return place if all(moment.win < was for moment in review.moments[place:]) else None


def lessons(review: Review) -> list[LessonCost]:
    """Every kind of mistake that the table made by itself, the costliest first."""
    found: defaultdict[Lesson, dict[int, int]] = defaultdict(dict)
    for place, moment in enumerate(review.moments):
        if moment.judgement and moment.judgement.fault and not moment.episode.advised:
            found[moment.judgement.fault.lesson][place] = round(scale.lost_by(moment.judgement))
    costs = [
        LessonCost(lesson, sum(lost.values()), tuple(sorted(lost, key=lambda at: -lost[at])))
        for lesson, lost in found.items()
    ]
    return sorted(costs, key=lambda each: -each.points)


def accuracy(moments: Iterable[Moment]) -> float | None:
    """The mean over the turns whose actions were graded, or None if there is none."""
    lost: defaultdict[int, float] = defaultdict(float)
    graded = set()
    for moment in moments:
        if moment.judgement:
            lost[moment.episode.turn] += scale.lost_by(moment.judgement)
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
