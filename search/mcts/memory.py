"""What one search of a turn leaves for the next, once the table has played part of a plan."""

from collections.abc import Hashable

Values = dict[int, float]  # by the number of the future


class SearchMemory:
    """A plan's value in a future depends on where the plan ends, and not on where it began."""

    def __init__(self) -> None:
        self._conditions: Hashable = None
        self._values: dict[bytes, Values] = {}

    def recall(self, conditions: Hashable, ends: list[bytes]) -> list[Values]:
        """For the search to add to. Other ends are forgotten, and so are other conditions."""
        known = self._values if conditions == self._conditions else {}
        self._conditions, self._values = conditions, {end: known.get(end, {}) for end in ends}
        return [self._values[end] for end in ends]
