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
from search.kernel.lookahead.killers import Repertoire
from search.kernel.lookahead.tie_break import care_for, tidiness
from search.kernel.lookahead.tree import try_future
from search.kernel.packing import whereabouts
from search.kernel.workspace import desk, weights
from search.mcts.proposals import CandidatePlan
from search.mcts.tuning import Tuning

_POSITION: Final = dtype_of(Position)
_Z95: Final = 1.96
_TREE_SETTINGS: Final = (
    "visits", "width", "scouting", "recall", "spread", "doubt", "curiosity", "widening",
)  # fmt: skip


class Contest:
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
        self._lairs = whereabouts(state)
        self._ends = zeros(_POSITION, len(plans))
        for place, plan in enumerate(plans):
            self._ends[place] = plan.end
        self._priors = np.array([plan.prior for plan in plans])
        self._manners = np.zeros(len(plans))
        if care := care_for(self._priors.max()):
            with desk() as at:
                tidy = np.array([tidiness(at.planner.judge, plan.end) for plan in plans])
            self._manners = care * (tidy - tidy[0])
        self._sums = np.zeros(len(plans))
        self._products = np.zeros((len(plans), len(plans)))

    def futures_played(self) -> Generator[None, None, None]:
        """Each step tries the running plans in one more future."""
        tuning, network = self.tuning, weights(self.tuning.weights)
        with desk() as at:
            tree = at.tree
            for setting in _TREE_SETTINGS:
                setattr(tree, setting, getattr(tuning, setting))
            tree.repertoire, tree.deepest = new(Repertoire), 0
            while True:
                with self._beginning:
                    running, number = self.running, self._futures_begun
                    self._futures_begun += 1
                    self.iterations_begun += len(running) * tuning.visits
                ends, values = self._ends[running], np.empty(len(running))
                try_future(tree, at.planner, network, ends, self._lairs, self.seed, number, values)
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
        trust = self.tuning.trust if self.futures else 1.0
        mean = (self._sums[plan] + trust * self._priors[plan]) / (self.futures + trust)
        return float(mean + self._manners[plan])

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
