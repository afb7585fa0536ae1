"""How fast this computer searches, so that a budget in seconds can be shared out in advance."""

from collections import deque
from statistics import median
from typing import Final

_ASSUMED: Final = 2_500  # until a search has been timed
_FEWEST_ITERATIONS: Final = 16
_latest: Final[deque[float]] = deque(maxlen=9)


def note(iterations: int, seconds: float) -> None:
    """`seconds` is summed over the threads."""
    if iterations >= _FEWEST_ITERATIONS and seconds > 0:
        _latest.append(iterations / seconds)


def iterations_a_second() -> float:
    """On one thread. The median passes over a search that met a busy moment."""
    return median(_latest) if _latest else _ASSUMED
