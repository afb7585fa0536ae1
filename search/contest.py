"""The root of the search: every plan meets the same futures, and the weaker ones drop out."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Final

import numpy as np

from advisor.rules.state import State
from search.desk import desk, weights
from search.kernel.game.position import Position
from search.kernel.jit import Array, dtype_of, zeros
from search.kernel.lookahead.manners import care_for, tidiness
from search.kernel.lookahead.tree import try_futures
from search.kernel.packing import whereabouts
from search.proposals import Candidate
from search.tuning import Tuning

_POSITION: Final = dtype_of(Position)
_Z95: Final = 1.96


class Contest:
    """Only sums are kept, so memory does not grow with thought."""

    def __init__(self, state: State, plans: Sequence[Candidate], tuning: Tuning, seed: int) -> None:
        self.plans, self.tuning, self.seed = plans, tuning, seed
        self.running = list(range(len(plans)))
        self.futures = self.iterations = self.depth = 0
        self._lairs = whereabouts(state)
        self._ends = zeros(_POSITION, len(plans))
        for place, plan in enumerate(plans):
            self._ends[place] = plan.end
        self._priors = np.array([plan.prior for plan in plans])
        with desk() as at:
            tidy = np.array([tidiness(at.planner.judge, plan.end) for plan in plans])
        self._manners = care_for(self._priors.max()) * (tidy - tidy[0])
        self._sums = np.zeros(len(plans))
        self._products = np.zeros((len(plans), len(plans)))

    def play(self, futures: int, pool: Executor | None, threads: int) -> None:
        """Try the running plans in more futures. The result does not depend on the threads."""
        ends = self._ends[self.running]
        shares = min(futures, 1 if pool is None else 4 * threads)
        cuts = [self.futures + futures * share // shares for share in range(shares + 1)]
        run = map if pool is None else pool.map
        results = list(run(lambda first, last: self._try(ends, first, last), cuts, cuts[1:]))
        values = np.concatenate([values for values, _ in results], axis=1)
        self._sums[self.running] += values.sum(axis=1)
        self._products[np.ix_(self.running, self.running)] += np.einsum("af,bf", values, values)
        self.futures += futures
        self.iterations += values.size * self.tuning.visits
        self.depth = max(self.depth, *(depth for _, depth in results))

    def _try(self, ends: Array, first: int, last: int) -> tuple[Array, int]:
        values, tuning = np.empty((len(ends), last - first)), self.tuning
        with desk() as at:
            tree = at.tree
            tree.width, tree.spread, tree.doubt = tuning.width, tuning.spread, tuning.doubt
            tree.curiosity, tree.widening, tree.deepest = tuning.curiosity, tuning.widening, 0
            try_futures(
                tree, at.planner, weights(tuning.weights), ends, self._lairs,
                self.seed, first, tuning.visits, values,
            )  # fmt: skip
            return values, int(tree.deepest)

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
