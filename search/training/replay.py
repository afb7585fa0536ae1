"""The latest examples from self-play, in a ring."""

import numpy as np

from search.kernel.jit import Array, dtype_of, zeros
from search.kernel.network.backward import Example
from search.training import schedule


def raw(examples: Array) -> Array:
    """As plain bytes, which NumPy copies many times as fast as fields."""
    return examples.view(f"V{examples.itemsize}")


class ReplayBuffer:
    def __init__(self, size: int) -> None:
        self.examples, self.written = zeros(dtype_of(Example), size), 0

    def add(self, examples: Array) -> None:
        places = (self.written + np.arange(len(examples))) % len(self.examples)
        raw(self.examples)[places] = raw(examples)
        self.written += len(examples)

    def runs(self, chance: np.random.Generator, count: int, latest: int) -> Array:
        """The places of `count` examples among the latest, in runs of neighbours."""
        oldest = max(min(self.written, latest) - schedule.RUN, 1)
        ages = chance.integers(0, oldest, count // schedule.RUN)[:, None] + np.arange(schedule.RUN)
        return (self.written - 1 - ages.ravel()) % min(self.written, len(self.examples))

    def contested(self, chance: np.random.Generator, count: int) -> Array:
        """Copies of some examples, each the likelier the more open its game was."""
        places = chance.integers(0, min(self.written, len(self.examples)), 16 * count)
        targets = self.examples["target"][places].clip(0.001, 0.999)
        doubt = targets * (1 - targets)
        chosen = chance.choice(places, count, replace=False, p=doubt / doubt.sum())
        return raw(self.examples)[chosen].view(self.examples.dtype)
