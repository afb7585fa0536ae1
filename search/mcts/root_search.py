"""The root of the search: every plan meets the same futures, and the weaker ones drop out."""

import math
from collections.abc import Generator, Sequence
from queue import SimpleQueue
from threading import Lock
from typing import Final

import numpy as np

from advisor.rules.state import State
from search.kernel.game.position import Position
from search.kernel.jit import Array, dtype_of, new, zeros
from search.kernel.lookahead.killers import KillerTable
from search.kernel.lookahead.tie_break import tidiness, tie_break_weight
from search.kernel.lookahead.tree import try_future
from search.kernel.packing import whereabouts
from search.kernel.workspace import weights, workspace
from search.mcts.proposals import CandidatePlan
from search.mcts.tuning import Tuning

_POSITION: Final = dtype_of(Position)
_Z95: Final = 1.96
_TREE_SETTINGS: Final = (
    "visits", "width", "wide_width", "killer_lines", "luck_samples", "prior_weight",
    "exploration_constant", "widening",
)  # fmt: skip


class RootSearch:
    """Only sums are kept, so memory does not grow with thought.

    Any thread may run `futures_played`. The rest is for the thread that made the contest.
    """

    def __init__(
        self, state: State, plans: Sequence[CandidatePlan], tuning: Tuning, seed: int
    ) -> None:
        self.plans, self.tuning, self.seed = plans, tuning, seed
        self.running = list(range(len(plans)))  # only ever narrowed
        self.futures = self.iterations = self.depth = 0
        self.iterations_begun = self._futures_begun = 0
        self._beginning = Lock()
        self._untallied: SimpleQueue[tuple[list[int], Array, int]] = SimpleQueue()
        self._hideouts = whereabouts(state)
        self._ends = zeros(_POSITION, len(plans))
        for place, plan in enumerate(plans):
            self._ends[place] = plan.end
        self._priors = np.array([plan.prior for plan in plans])
        self._tie_breaks = np.zeros(len(plans))
        if tie_weight := tie_break_weight(self._priors.max()):
            with workspace() as memory:
                tidy = np.array([tidiness(memory.planner.evaluator, plan.end) for plan in plans])
            self._tie_breaks = tie_weight * (tidy - tidy[0])
        self._sums = np.zeros(len(plans))
        self._products = np.zeros((len(plans), len(plans)))

    def futures_played(self) -> Generator[None, None, None]:
        """Each step tries the running plans in one more future."""
        tuning, network = self.tuning, weights(self.tuning.weights)
        with workspace() as memory:
            tree = memory.tree
            for setting in _TREE_SETTINGS:
                setattr(tree, setting, getattr(tuning, setting))
            tree.killers, tree.deepest = new(KillerTable), 0
            while True:
                with self._beginning:
                    running, number = self.running, self._futures_begun
                    self._futures_begun += 1
                    self.iterations_begun += len(running) * tuning.visits
                ends, values = self._ends[running], np.empty(len(running))
                try_future(
                    tree, memory.planner, network, ends, self._hideouts, self.seed, number, values
                )
                self._untallied.put((running, values, int(tree.deepest)))
                yield

    def tally(self) -> None:
        """Count the futures that have been played since the last time."""
        while not self._untallied.empty():
            running, values, depth = self._untallied.get()
            self._sums[running] += values
            self._products[np.ix_(running, running)] += np.outer(values, values)
            self.futures += 1
            self.iterations += len(running) * self.tuning.visits
            self.depth = max(self.depth, depth)

    def score(self, plan: int) -> float:
        root_prior_weight = self.tuning.root_prior_weight if self.futures else 1.0
        mean = (self._sums[plan] + root_prior_weight * self._priors[plan]) / (
            self.futures + root_prior_weight
        )
        return float(mean + self._tie_breaks[plan])

    def ranking(self) -> list[int]:
        return sorted(self.running, key=self.score, reverse=True)

    def margin(self, plan: int, other: int | None = None) -> float:
        """The 95% half-width of a running plan's score, or of its distance from another's."""
        if self.futures < 2:
            return 0.0
        signs = np.zeros(len(self.plans))
        signs[plan] += 1
        if other is not None:
            signs[other] -= 1
        squares = float(signs @ self._products @ signs - (signs @ self._sums) ** 2 / self.futures)
        return _Z95 * math.sqrt(max(squares, 0) / (self.futures - 1) / self.futures)
