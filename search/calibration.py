"""From the search's scores to the chance of winning that is shown.

The network learnt from quick play, and the search plays better than that. The line between the
two sets of odds is fitted to the arena's games (`arena --calibrate`).
"""

import math
from typing import Final

from search.kernel.network.scores import STYLE

SLOPE: Final = 0.85
SHIFT: Final = 0.78
_EDGE: Final = 0.001  # only a finished game is certain


def log_odds(score: float) -> float:
    """Of a score, less what it owes to the manner of the result."""
    chance = (score - 0.6 * STYLE) / (1 - 1.4 * STYLE)
    chance = min(max(chance, _EDGE), 1 - _EDGE)
    return math.log(chance / (1 - chance))


def win_chance_of(score: float) -> float:
    return 1 / (1 + math.exp(-SLOPE * log_odds(score) - SHIFT))
