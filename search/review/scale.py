"""From two win chances to a grade."""

import math
from typing import Final

from search.results import LEAST_LOSS
from search.review.findings import FLAGGED, Grade, Judgement

THRESHOLDS: Final = {Grade.BLUNDER: 0.15, Grade.MISTAKE: 0.10, Grade.INACCURACY: 0.05}
PASS_MARK: Final = 0.04  # a retry within this of the best plan passes
LOPSIDED: Final = 0.2  # nearer than this to 0 or 1, the odds count

# How far the search's gap between two plans strays from what whole games show, in `weight`.
# It is measured by `benchmarks/review_grades.py`.
NETWORK_ERROR: Final = 0.08

_CERTAIN: Final = 0.02  # odds longer than this say more about the network than about the game


def weight(better: float, worse: float) -> float:
    """The gap between two chances, stretched where the game is lopsided.

    >>> round(weight(0.60, 0.55), 2), round(weight(0.10, 0.05), 2)
    (0.05, 0.12)
    """
    return _stretched(better) - _stretched(worse)


def _stretched(chance: float) -> float:
    """The chance itself in the middle. Towards the ends it goes on smoothly in log-odds."""
    middle = min(max(chance, LOPSIDED), 1 - LOPSIDED)
    bounded = min(max(chance, _CERTAIN), 1 - _CERTAIN)
    odds = bounded / (1 - bounded) * (1 - middle) / middle
    return middle + LOPSIDED * (1 - LOPSIDED) * math.log(odds) + chance - bounded


def is_beyond_doubt(better: float, worse: float, margin: float) -> bool:
    """Whether sampling error and the network's own error together cannot explain the gap."""
    gap = better - worse
    if gap <= math.hypot(margin, LEAST_LOSS):
        return False
    weighed = weight(better, worse)
    return weighed > math.hypot(margin * weighed / gap, NETWORK_ERROR)


def grade(best: float, played: float, margin: float) -> Grade:
    lost = round(weight(best, played), 9)
    earned = next((grade for grade, least in THRESHOLDS.items() if lost >= least), None)
    if earned is None:
        return Grade.GOOD
    return earned if is_beyond_doubt(best, played, margin) else Grade.UNCLEAR


def is_in_doubt(best: float, played: float, margin: float) -> bool:
    """Whether more futures could change which flag a decision gets, or whether it gets one."""
    ends = {grade(best, min(max(played + off, 0), 1), 0) for off in (-margin, margin)}
    return len(ends | {grade(best, played, margin)}) > 1 and not ends.isdisjoint(FLAGGED)


def weight_lost(judgement: Judgement) -> float:
    return weight(judgement.best.win, judgement.played.win)


def passes(attempt: Judgement) -> bool:
    return round(weight_lost(attempt), 9) <= PASS_MARK
