"""The graph's upright axis. It is in points, so that equal costs are equal steps."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from search.review import scale

_LOWS: Final = (0.9, 0.75, 0.5, 0.0)
_HIGHS: Final = (0.1, 0.25, 0.5, 1.0)
_TICKS: Final = (0.5, 0.9, 0.1, 0.75, 0.25, 0.95, 0.05)  # the most wanted first


class Axis(NamedTuple):
    low: float
    high: float

    @classmethod
    def around(cls, chances: Sequence[float]) -> "Axis":
        """A game that is never in doubt fills the graph too."""
        low = next(each for each in _LOWS if each <= min(chances))
        return cls(low, next(each for each in _HIGHS if each > low and each >= max(chances)))

    def height(self, chance: float) -> float:
        """From 0 to 1."""
        return scale.change(self.low, chance) / scale.change(self.low, self.high)

    def ticks(self, apart: float) -> list[float]:
        """Round chances whose heights differ by at least so much."""
        kept = [self.low, self.high]
        for tick in (each for each in _TICKS if self.low < each < self.high):
            if all(abs(self.height(tick) - self.height(other)) >= apart for other in kept):
                kept.append(tick)
        return kept
