"""The root of the search: every plan meets the same futures, and the weaker ones drop out."""

import math
import time
from collections.abc import Generator, Sequence
from functools import cached_property
from queue import SimpleQueue
from threading import Lock
from typing import Final, NamedTuple

import numpy as np

from advisor.rules.state import State
from search.analysis.calibration import score_for, win_chance_of
from search.kernel.game.position import Position, ResultCode
from search.kernel.jit import dtype_of
from search.kernel.lookahead.tie_break import tie_break_weight
from search.kernel.lookahead.tree import try_future
from search.kernel.packing import whereabouts
from search.kernel.workspace import weights, workspace
from search.mcts.memory import SearchMemory
from search.mcts.proposals import CandidatePlan
from search.mcts.race import Race, Win
from search.mcts.tuning import Tuning
from search.results import Plan

_POSITION: Final = dtype_of(Position)
_A_TURN: Final = 0.0003  # of a score
_Z95: Final = 1.96
_FUTURES_REMEMBERED: Final = 2_000
_TREE_SETTINGS: Final = (
    "visits", "width", "wide_width", "killer_lines", "luck_samples", "prior_weight",
    "exploration_constant", "widening",
)  # fmt: skip


class _FuturePlayed(NamedTuple):
    number: int
    running: list[int]
    found: dict[int, float]  # the values that were not known from an earlier search
    seconds: float
    depth: int


class RootSearch:
    """Of the later futures only sums are kept, so memory does not grow with thought.

    Any thread may run `futures_played`. The rest is for the thread that made the search.
    """

    def __init__(
        self,
        state: State,
        plans: Sequence[CandidatePlan],
        tuning: Tuning,
        seed: int,
        memory: SearchMemory | None = None,
    ) -> None:
        self._state, self.plans, self.tuning, self.seed = state, plans, tuning, seed
        self.running = list(range(len(plans)))  # only ever narrowed
        self.futures = self.iterations = self.depth = 0
        self.seconds = 0.0  # in the tree, summed over the threads
        self.iterations_begun = self._futures_begun = 0
        self._beginning = Lock()
        self._untallied: SimpleQueue[_FuturePlayed] = SimpleQueue()
        self._hideouts = whereabouts(state)
        self._ends = [np.asarray(plan.end).tobytes() for plan in plans]
        conditions = seed, tuning.weights, tuning.visits, tuning.width, self._hideouts.tobytes()
        ends = [plan.key for plan in plans] if memory else []
        self._known = memory.recall(conditions, ends) if memory else [{} for _ in plans]
        self._priors = np.array([plan.prior for plan in plans])
        self._tie_breaks = np.zeros(len(plans))
        if tie_weight := tie_break_weight(self._priors.max()):
            self._tie_breaks = tie_weight * np.array(
                [p.tidiness - plans[0].tidiness for p in plans]
            )
        self._sums = np.zeros(len(plans))
        self._products = np.zeros((len(plans), len(plans)))

    def futures_played(self) -> Generator[None, None, None]:
        """Each step tries the running plans in one more future."""
        tuning, network = self.tuning, weights(self.tuning.weights)
        with workspace() as memory:
            tree = memory.tree
            for setting in _TREE_SETTINGS:
                setattr(tree, setting, getattr(tuning, setting))
            killers = tree.killers
            tree.deepest = killers.futures = killers.turns["known"] = killers.turns["count"] = 0
            while True:
                with self._beginning:
                    running, number = self.running, self._futures_begun
                    self._futures_begun += 1
                    fresh = [plan for plan in running if number not in self._known[plan]]
                    self.iterations_begun += len(fresh) * tuning.visits
                ends = np.frombuffer(bytearray().join(self._ends[at] for at in fresh), _POSITION)
                values, started = np.empty(len(fresh)), time.perf_counter()
                if fresh:
                    room = tree, memory.planner, network
                    try_future(*room, ends, self._hideouts, self.seed, number, values)
                found = dict(zip(fresh, values.tolist(), strict=True))
                seconds, depth = time.perf_counter() - started, int(tree.deepest)
                self._untallied.put(_FuturePlayed(number, running, found, seconds, depth))
                yield

    def tally(self) -> None:
        """Count the futures that have been played since the last time."""
        while not self._untallied.empty():
            number, running, found, seconds, depth = self._untallied.get()
            values = np.zeros(len(self.plans))
            values[running] = [found[p] if p in found else self._known[p][number] for p in running]
            if number < _FUTURES_REMEMBERED:
                for plan, value in found.items():
                    self._known[plan][number] = value
            self.seconds += seconds
            self._sums += values
            self._products += values[:, None] * values
            self.futures += 1
            self.iterations += len(found) * self.tuning.visits
            self.depth = max(self.depth, depth)

    def score(self, plan: int) -> float:
        """The tree's, or that of a win that needs no card. Of two such, the sooner goes first."""
        if win := self._overlooked(plan, searching=False):
            return score_for(win.chance, self._state) + _A_TURN * (self._mean(plan) - win.turns)
        return self._mean(plan) + float(self._tie_breaks[plan])

    def chance(self, plan: int) -> float:
        if (result := self.plans[plan].result) != ResultCode.OPEN:
            return float(result == ResultCode.WON)
        return win_chance_of(self.score(plan), self._state)

    def priced(self, plan: int, first: int = 0) -> Plan:
        """With its chance of winning, and the margin of its distance from `first`."""
        candidate, score = self.plans[plan], self.score(plan)

        def in_points(margin: float) -> float:
            high, low = (win_chance_of(score + off, candidate.start) for off in (margin, -margin))
            return (high - low) / 2

        entries, win = candidate.entries or (), self.chance(plan)
        gap_margin = in_points(self.margin(plan, first))
        if known := self._overlooked(plan, searching=True):
            win = win_chance_of(score_for(known.chance, self._state), self._state)
            return Plan(entries, win, 0.0, gap_margin, wins_in=self._race.offset(known, candidate))
        return Plan(entries, win, in_points(self.margin(plan)), gap_margin)

    def _mean(self, plan: int) -> float:
        weight = self.tuning.root_prior_weight if self.futures else 1.0
        return float((self._sums[plan] + weight * self._priors[plan]) / (self.futures + weight))

    def _overlooked(self, plan: int, searching: bool) -> Win | None:
        """A win after this plan that is likelier than the tree thinks."""
        if not (self.futures and self._race.wins) or self.plans[plan].result != ResultCode.OPEN:
            return None
        if max(map(self._mean, self.running)) >= score_for(self._race.wins[0].chance, self._state):
            return None
        win = self._race.after(self.plans[plan], searching)
        return win if win and score_for(win.chance, self._state) > self._mean(plan) else None

    @cached_property
    def _race(self) -> Race:
        return Race(self._state, self.tuning)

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
