"""Gradient descent on several threads, with a result that does not depend on how many."""

from concurrent.futures import Executor
from functools import partial
from typing import Final

import numpy as np

from search.kernel.jit import Array, new
from search.kernel.network import reach, storage
from search.kernel.network.backward import GradientBuffers, backward_pass
from search.kernel.network.forward import MATRICES, Network
from search.kernel.network.optimiser import Optimiser, move_into, stretches
from search.training import schedule
from search.training.renewal import renew_idle_units

SHARDS: Final = 8  # a batch is always cut alike, so that its sum is rounded alike


class Fitter:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._shards = [new(GradientBuffers) for _ in range(SHARDS)]
        for shard in self._shards:
            reach.prepare(shard.inputs.reach)
        parts, total = stretches(SHARDS), self._shards[0].gradients
        self._columns = [[storage.flat(x.gradients)[at] for x in self._shards] for at in parts]
        self.optimisers = [Optimiser(network, total, at, schedule.GRADIENT_FLOOR) for at in parts]

    def step(
        self, pool: Executor, examples: Array, chosen: Array, rate: float, favours_early: bool
    ) -> None:
        def backward(shard: GradientBuffers, part: Array) -> None:
            backward_pass(shard, self.network, examples, part, favours_early)

        list(pool.map(backward, self._shards, np.array_split(chosen, SHARDS)))
        list(pool.map(partial(_descend, rate), self.optimisers, self._columns))
        for name in MATRICES:
            matrix = getattr(self.network, name)
            matrix.clip(-1, 1, out=matrix)

    def step_policy(self, slope: Array, curvature: Array) -> None:
        self.network.policy[0] -= schedule.POLICY_RATE * slope / (curvature + schedule.POLICY_FLOOR)

    def error(self, network: Network, examples: Array, chosen: Array) -> float:
        """The root of the mean squared error, as a chance."""
        total = backward_pass(self._shards[0], network, examples, chosen, False)
        storage.flat(self._shards[0].gradients)[:] = 0
        return float(np.sqrt(total / len(chosen)))

    def renew(self, follower: Network, examples: Array, chosen: Array, seed: int) -> None:
        """Start afresh, here and in `follower`, the units that no chosen example switches on."""
        backward_pass(self._shards[0], self.network, examples, chosen, False)
        for network in (self.network, follower):
            renew_idle_units(network, self._shards[0].gradients, seed)
        storage.flat(self._shards[0].gradients)[:] = 0


def _descend(rate: float, optimiser: Optimiser, gradients: list[Array]) -> None:
    for shard in gradients[1:]:
        move_into(gradients[0], shard)
    optimiser.step(rate, schedule.DECAY)
