"""How the search spends a budget. The defaults won their matches; the arena can try others.

They are at a plateau: on 1,200 positions priced by a deeper search, no other width, number of plans
or of luck samples, or prior weight gained as much as twice the time does. Depth matters because the
network's error between two plans comes to light over about three turns, so more futures of one turn
only measure the same error more exactly.
"""

import math
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

from search import widths
from search.mcts import rate
from search.results import Budget

DEFAULT_SECONDS: Final = 2.0
_WORTH_A_SCHEDULE: Final = 1000  # iterations
MOST_VISITS: Final = 32  # the kernel's tree has room for no more


@dataclass(frozen=True)
class Tuning:
    """A zero is sized from the budget."""

    weights: Path | None = None  # None: the shipped ones
    root_width: int = 0  # of the beam that proposes the plans
    plans: int = 0  # how many are searched
    visits: int = 0  # iterations beneath each future; 1 is a flat look-ahead of one turn
    width: int = 0  # of the beam inside the tree
    race_beam: int = 0  # positions kept between the turns of a win that needs no card
    race_work: float = 0.0  # of the schedule, for such a win that the beam does not find
    wide_width: int = 12  # its width in the few futures that stock the killer table
    killer_lines: int = 32  # how many lines the killer table keeps for each coming turn
    luck_samples: int = 8
    prior_weight: float = 0.4
    exploration_constant: float = 0.03
    widening: float = 0.5
    root_prior_weight: float = 1.5  # the network's first opinion weighs as much as so many futures

    def sized(self, iterations: float) -> "Tuning":
        root = math.sqrt(iterations)
        return replace(
            self,
            root_width=self.root_width or min(8 + int(3 * root), 192),
            plans=self.plans or min(4 + int(root / 2.5), 24),
            visits=self.visits or min(max(round(0.9 * math.sqrt(root)), 1), MOST_VISITS),
            width=self.width or 2 + int(math.log10(max(iterations / 300, 1))),
            race_beam=self.race_beam or min(int(root / 2.5), widths.RACE_LINES),
            race_work=self.race_work or min(root / 200, 0.4) * (iterations >= _WORTH_A_SCHEDULE),
        )


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def limits(budget: Budget) -> tuple[float, float]:
    """The seconds and the iterations at which to stop."""
    if budget.iterations is None:
        return DEFAULT_SECONDS if budget.seconds is None else budget.seconds, math.inf
    return math.inf if budget.seconds is None else budget.seconds, budget.iterations


def expected_iterations(budget: Budget, threads: int) -> float:
    seconds, iterations = limits(budget)
    return min(iterations, seconds * threads * rate.iterations_a_second())
