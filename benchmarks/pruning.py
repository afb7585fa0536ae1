"""What forward pruning saves, and what it overlooks, at the start of turns in open games.

python -m benchmarks.pruning
"""

import time
from dataclasses import replace

import numpy as np

from search.analysis.calibration import log_odds
from search.kernel.game.position import Position
from search.kernel.jit import Array, dtype_of, zeros
from search.kernel.lookahead.workloads import plan_turns
from search.kernel.workspace import weights, workspace
from search.training import games, leg, schedule

_GAMES = 60
_WIDEST = 40


def _turns() -> Array:
    stage = replace(schedule.stage(1, 1, further=True), stopping=0.5)
    starts = games.openings("0", _GAMES, specialist=False, processes=1)
    examples, _ = leg.play_games(
        weights(), stage, starts, np.arange(_GAMES), np.zeros(_GAMES, bool)
    )
    is_open = abs(examples["target"] - 0.5) < 0.45
    found = examples["position"][is_open & (examples["position"]["actions"] == 4)]
    turns = zeros(dtype_of(Position), len(found))
    turns[:] = found
    return turns


def _planned(turns: Array, width: int, prunes: bool) -> tuple[float, float, Array]:
    """The evaluations and the seconds of a turn, and the log-odds of each best plan."""
    with workspace() as memory:
        planner, values = memory.planner, []
        planner.pruner.learning = not prunes
        started = time.process_time()
        evaluations = plan_turns(planner, weights(), memory.future, turns, width)
        seconds = time.process_time() - started
        for at in range(len(turns)):
            plan_turns(planner, weights(), memory.future, turns[at : at + 1], width)
            values.append(log_odds(planner.nodes[planner.plans[0]].value))
        planner.pruner.learning = False
    return evaluations / len(turns), seconds / len(turns), np.array(values)


def main() -> None:
    turns = _turns()
    *_, best = _planned(turns, _WIDEST, prunes=False)
    print(f"{len(turns)} turns, against an unpruned beam {_WIDEST} wide")
    for prunes in (False, True):
        for width in (1, 2, 3, 4, 8):
            evaluations, seconds, values = _planned(turns, width, prunes)
            print(
                f"{'pruned' if prunes else 'whole'}, {width} wide: {evaluations:.0f} evaluations, "
                f"{1000 * seconds:.2f} ms, {(best - values).mean():.3f} in log-odds overlooked"
            )


if __name__ == "__main__":
    main()
