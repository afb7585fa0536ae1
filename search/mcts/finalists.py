"""Which of the searched plans are shown, and in what order.

Plans are equal if their gap is within the sampling error and at most a point, or less in a lopsided
game. The safer goes first, and then the tidier. Those that change places show
the mean of their chances, and on a longer search an equal does not replace the first.
"""

from collections.abc import Hashable, Sequence
from typing import Final

from search.analysis.calibration import win_chance_of
from search.mcts.root_search import RootSearch

CLEARLY_SAFER: Final = 0.12  # in outbreaks to expect this turn
_SAFER: Final = 0.04
# The most that is given up within the sampling error, in log-odds of winning. A short search
# separates little, but its order is still a clue.
_FOR_SAFETY: Final = 0.08
_FOR_TIDINESS: Final = 0.012
_MOST_GIVEN_UP: Final = 0.01


class Finalists:
    def __init__(self, search: RootSearch, ideas: Sequence[Hashable], pinned: set[int]) -> None:
        self._search, self._plans, self._ideas, self._pinned = search, search.plans, ideas, pinned

    def surviving(self, places: int, most: int) -> list[int]:
        """The best so many, and whatever would be shown if `most` are."""
        ranking = self._search.ranking()
        return sorted({*ranking[:places], *self._shortlist(ranking, most), *self._pinned})

    def shown(self, most: int, standing: int | None) -> list[int]:
        """Best first. `standing` was the first plan of an earlier answer."""
        ranking = self._search.ranking()
        # The referee is slow and seldom refuses, so it sees only the plans that are chosen.
        while ranking:
            first = self._first_among_equals(ranking, standing)
            ordered = [first, *(at for at in ranking if at != first)]
            wanted = {*self._shortlist(ordered, most), *self._pinned}
            chosen = [at for at in ordered if at in wanted]
            if not (refused := [at for at in chosen if self._plans[at].entries is None]):
                return chosen
            ranking = [at for at in ranking if at not in refused]
        return []

    def has_safer(self, index: int) -> bool:
        """Whether any plan that entered the search runs clearly less risk this turn."""
        limit = self._plans[index].danger - CLEARLY_SAFER
        return limit >= 0 and any(plan.danger <= limit for plan in self._plans)

    def _shortlist(self, ranking: list[int], most: int) -> list[int]:
        """The best of each idea. Players ask why not cure, or stop the outbreak, so these show."""
        if most == 1:
            return ranking[:1]
        best: dict[Hashable, int] = {}
        for at in ranking:
            best.setdefault(self._ideas[at], at)
        ideas = list(best.values())
        chosen, leader = ideas[:2], ideas[0]
        cured = self._plans[leader].cured
        curing = [at for at in ideas if self._plans[at].cured & ~cured]
        chosen += curing[:1]
        if (limit := self._plans[leader].danger - CLEARLY_SAFER) >= 0:
            taken = {self._ideas[at] for at in chosen}
            others = [at for at in ranking if at in chosen or self._ideas[at] not in taken]
            chosen += [at for at in others if self._plans[at].danger <= limit][:1]
        return list(dict.fromkeys([*chosen, *ideas]))[:most]

    def _first_among_equals(self, ranking: list[int], standing: int | None) -> int:
        """Of the plans within the error of the best: the standing one, the safer, the tidier."""
        search, plans, top = self._search, self._plans, ranking[0]
        chance = win_chance_of(search.score(top), plans[top].start)

        def within(log_odds: float) -> list[int]:
            most = min(log_odds * chance * (1 - chance), _MOST_GIVEN_UP)
            gaps = {at: search.score(top) - search.score(at) for at in ranking[1:]}
            return [
                top,
                *(at for at, gap in gaps.items() if gap < min(search.margin(at, top), most)),
            ]

        equals = within(_FOR_SAFETY)
        if len(equals) == 1:
            return top
        if standing in equals:
            return standing
        least = min(plans[at].danger for at in equals)
        safe = [at for at in equals if plans[at].danger < least + _SAFER]
        close = [at for at in within(_FOR_TIDINESS) if at in safe]
        # The network has the last word, as it is the same each time.
        return max(close, key=lambda at: (plans[at].tidiness, plans[at].prior), default=safe[0])
