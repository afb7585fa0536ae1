"""Positions from weak tables' games. People ask for advice where self-play never gets."""

from typing import Final

import numpy as np

from search.kernel.jit import Array, copy_of, dtype_of, zeros
from search.kernel.lookahead.weakened import DecisionTrace, play_weakened
from search.kernel.network.forward import Weights
from search.kernel.workspace import workspace
from search.levels.players import FITTED, MOST_DECISIONS, faults_of

_FEWEST_WEAK_TURNS: Final = 0.4  # as a share
_DECIDED_WEIGHT: Final = 0.01  # a win that the network misses looks like a decided game


def let_weak_table_play(weights: Weights, starts: Array, place: int, seed: int) -> None:
    """Moves a start on to some decision of such a game: the likelier, the more open it is."""
    chance = np.random.default_rng(seed)
    weakness = list(FITTED.values())[chance.integers(len(FITTED))]
    faults = faults_of(weakness, chance.uniform(_FEWEST_WEAK_TURNS, 1))
    start, traces = (
        copy_of(starts["position"][place]),
        zeros(dtype_of(DecisionTrace), MOST_DECISIONS),
    )
    with workspace() as memory:
        game = memory.planner, weights, memory.future, faults, start, int(chance.integers(1 << 60))
        made = play_weakened(*game, traces)
        best = traces["best"][:made].clip(0, 1)
        # Later decisions bear more of the table's marks.
        appeal = (best * (1 - best) + _DECIDED_WEIGHT) * np.arange(1, made + 1)
        play_weakened(*game, traces[: chance.choice(made, p=appeal / appeal.sum())])
        starts["position"][place] = memory.future.position
        starts["hideout"][place] = memory.future.world.hideout
