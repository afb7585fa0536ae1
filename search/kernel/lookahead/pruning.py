"""Forward pruning: the policy rates a position's moves, and only the likely ones are evaluated.

A rating is the chance that the network will like a move best. It costs about a fiftieth of an
evaluation. One of its inputs is the history heuristic: how the same move did earlier in the turn.
"""

import math
from typing import Annotated

import numpy as np

from search.kernel.game.moves import MoveKind, MoveList, is_travel, kind_of, move_hash
from search.kernel.game.position import Position
from search.kernel.jit import Array, Flag, Int, Real, compiled
from search.kernel.network.describe_moves import (
    Surroundings,
    describe_deed,
    describe_travel,
    survey,
)
from search.kernel.network.forward import STEPS_IN_ONE, QuickNetwork
from search.kernel.network.inputs import Inputs
from search.kernel.network.move_tables import MOVE_ROWS
from search.kernel.network.tables import POLICY_ROWS
from search.kernel.vectors import set_row

MOST_RATED = 1024  # a longer list is not pruned
_SLOTS = 1024
_NEVER_PRUNED = (MoveKind.CURE, MoveKind.CURE_WITH_SAMPLES, MoveKind.CAPTURE, MoveKind.RESPOND)
_LEAST, _LEAST_TIMES_WIDTH = 0.02, 0.12
_SOFTNESS = 0.06  # in log-odds: the policy learns to like the moves that are this near the best


class HistoryEntry:
    turn: Int
    move: Int
    actions: Int
    shortfall: Real  # the least by which the move has missed the best


class Pruner:
    around: Surroundings
    turn: Int  # counts the turns planned, so that no slot needs clearing
    history: Annotated[Array, HistoryEntry, _SLOTS]
    rows: Annotated[Array, np.uint16, MOST_RATED, MOVE_ROWS]
    chance: Annotated[Array, np.float32, MOST_RATED]
    value: Annotated[Array, np.float64, MOST_RATED]  # of the positions that the moves reached
    least: Real  # the rating that a move needs
    learning: Flag  # every move is evaluated, and the gradients are added up
    gradients: Annotated[Array, np.float64, 2, POLICY_ROWS]  # slopes, then curvatures


@compiled
def _shortfall(value: float, best: float) -> float:
    """Roughly in log-odds, but finite in a game that is decided."""
    return (best - value) / (max(best * (1 - best), 0.0) + 0.01)


@compiled
def rate_moves(
    pruner: Pruner,
    network: QuickNetwork,
    inputs: Inputs,
    position: Position,
    moves: MoveList,
    width: int,
) -> None:
    """The wider the beam, the less is pruned. The best-rated move is always kept."""
    around, total, top = pruner.around, 0.0, 0.0
    survey(around, inputs, position)
    for index in range(moves.length):
        move = moves.items[index]
        earlier = _earlier(pruner, move, position.actions)
        if is_travel(kind_of(move)):
            set_row(pruner.rows, index, describe_travel(around, inputs, position, move, earlier))
        else:
            set_row(pruner.rows, index, describe_deed(around, inputs, position, move, earlier))
        steps = 0
        for place in range(MOVE_ROWS):
            steps += network.policy[0, pruner.rows[index, place]]
        odds = pruner.chance[index] = math.exp(np.float32(min(steps / STEPS_IN_ONE, 60)))
        total, top = total + odds, max(top, odds)
    for index in range(moves.length):
        pruner.chance[index] /= total
    pruner.least = min(_LEAST, _LEAST_TIMES_WIDTH / width, 0.999 * top / total)


@compiled
def is_kept(pruner: Pruner, moves: MoveList, index: int) -> bool:
    is_likely: bool = pruner.chance[index] >= pruner.least
    return is_likely or kind_of(moves.items[index]) in _NEVER_PRUNED


@compiled
def _earlier(pruner: Pruner, move: int, actions: int) -> int:
    entry = pruner.history[move_hash(0, move) % _SLOTS]
    if entry.turn != pruner.turn or entry.move != move:
        return 0
    is_same_depth: bool = entry.actions == actions
    return 2 * (1 + min(int(8 * math.sqrt(entry.shortfall)), 7)) + is_same_depth


@compiled
def note_values(pruner: Pruner, position: Position, moves: MoveList, best: float) -> None:
    """Once `value` is filled in for the moves that were kept, or for all while learning."""
    for index in range(moves.length):
        if is_kept(pruner, moves, index):
            move, missed = moves.items[index], _shortfall(pruner.value[index], best)
            entry = pruner.history[move_hash(0, move) % _SLOTS]
            if (entry.turn, entry.move, entry.actions) == (pruner.turn, move, position.actions):
                missed = min(missed, entry.shortfall)
            entry.turn, entry.move, entry.shortfall = pruner.turn, move, missed
            entry.actions = position.actions
    if pruner.learning:
        _add_gradients(pruner, moves, best)


@compiled
def _add_gradients(pruner: Pruner, moves: MoveList, best: float) -> None:
    """Of the cross-entropy. A decision counts the more, the more open its game is."""
    total, weight = 0.0, 4 * max(best * (1 - best), 0.0)
    for index in range(moves.length):
        pruner.value[index] = math.exp(-_shortfall(pruner.value[index], best) / _SOFTNESS)
        total += pruner.value[index]
    for index in range(moves.length):
        chance, target = pruner.chance[index], pruner.value[index] / total
        for place in range(MOVE_ROWS):
            row = pruner.rows[index, place]
            pruner.gradients[0, row] += weight * (chance - target)
            pruner.gradients[1, row] += weight * (chance + target) / 2
