"""The one scale of the review: points of an even game.

At 50% a point is 1% of the chance of winning. Towards 0% and 100% the scale follows the log-odds,
until a percent is about four points. Longer odds would say more about the network than the game.
"""

import math
from typing import Final

from search.review.findings import FLAGGED, Grade, Judgement

THRESHOLDS: Final = {Grade.BLUNDER: 18, Grade.MISTAKE: 12, Grade.INACCURACY: 8, Grade.UNCLEAR: 5}
PASS_MARK: Final = 4  # a try that costs no more than this passes

# The standard error of the search's gap between two plans, against whole games, in points.
# It is measured by `benchmarks/review_grades.py`.
NETWORK_ERROR: Final = 4.0

_PADDING: Final = 0.07  # added to the chances of winning and of losing, to keep the odds finite
_UNIT: Final = 100 * (0.5 + _PADDING) / 2


def points(chance: float) -> float:
    """Above an even game.

    >>> [round(points(a) - points(b)) for a, b in [(0.55, 0.5), (0.1, 0.05), (0.99, 0.96)]]
    [5, 11, 10]
    """
    return _UNIT * math.log((chance + _PADDING) / (1 - chance + _PADDING))


def chance_at(level: float) -> float:
    """The inverse of `points`."""
    padded = (1 + 2 * _PADDING) / (1 + math.exp(-level / _UNIT))
    return min(max(padded - _PADDING, 0.0), 1.0)


def change(old: float, new: float) -> float:
    return points(new) - points(old)


def in_points(margin: float, chance: float) -> float:
    """A margin of error around this chance."""
    return change(max(chance - margin, 0), min(chance + margin, 1)) / 2


def cost(best: float, played: float, margin: float) -> float:
    """What a plan gives up. The best was chosen by the search that prices it, which flatters it,
    so a gap counts only as far as it stands out from the errors."""
    gap = max(change(played, best), 0)
    error = math.hypot(in_points(margin, played) / 2, NETWORK_ERROR)
    return gap**3 / (gap**2 + error**2)


def grade_of(lost: float) -> Grade:
    """By the whole points that are shown, so that equal costs have equal grades."""
    return next((each for each, least in THRESHOLDS.items() if round(lost) >= least), Grade.GOOD)


def grade(best: float, played: float, margin: float) -> Grade:
    return grade_of(cost(best, played, margin))


def is_in_doubt(best: float, played: float, margin: float) -> bool:
    """Whether more futures could change the grade."""
    ends = {grade(best, min(max(played + off, 0), 1), 0) for off in (-margin, margin)}
    return len(ends) > 1 and not ends.isdisjoint(FLAGGED)


def lost_by(judgement: Judgement) -> float:
    return change(judgement.played.win, judgement.best.win)


def passes(attempt: Judgement) -> bool:
    return round(lost_by(attempt)) <= PASS_MARK
