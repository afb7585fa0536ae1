"""The network's opinion with one turn planned: what regret and luck are measured by."""

import math

from search.kernel.bits import evenly, fraction, mix
from search.kernel.game.position import Position, ResultCode, turn_of
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.game.world import hide_terrorist, sample_world
from search.kernel.jit import Array, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, advance, worth_a_pause
from search.kernel.lookahead.planner import Planner, plan_turn
from search.kernel.network.evaluator import score
from search.kernel.network.forward import Weights
from search.kernel.network.scores import score_range

WIDTH = 3  # of the beam
_EDGE = 0.0005


@compiled
def best_score(planner: Planner, weights: Weights, position: Position) -> float:
    if position.result != ResultCode.OPEN:
        return score(planner.evaluator, weights, position)
    plan_turn(planner, weights, position, WIDTH, 1, False)
    best: float = planner.nodes[planner.plans[0]].value
    return best


@compiled
def odds_of(value: float, root: Position) -> float:
    """The log-odds of a score that was reached from `root`."""
    low, high = score_range(root)
    high -= (high - low) * _EDGE
    chance = min(max((value - low) / (high - low), _EDGE), 1 - _EDGE)
    return math.log(chance / (1 - chance))


@entry_point
def regret(planner: Planner, weights: Weights, root: Position, end: Position) -> float:
    """The log-odds that a decision gave up. If it is unfinished, the best rest is added."""
    best = best_score(planner, weights, root)
    if turn_of(end) == turn_of(root) and waiting_for(end) < Wait.DRAW:
        played = best_score(planner, weights, end)
    else:
        played = score(planner.evaluator, weights, end)
    return odds_of(best, root) - odds_of(played, root)


@entry_point
def sample_next_decision(
    planner: Planner,
    weights: Weights,
    future: Future,
    position: Position,
    whereabouts: Array,
    seed: int,
    may_play_event: bool,
    looks: Array,
    planned: Array,
) -> None:
    """Turn cards up to the next decision, once for each place in `looks`, and score it there.

    The first few are also planned, and those scores go in `planned`.
    """
    offset, reached = fraction(mix(seed, -1)), future.position
    for index in range(len(looks)):
        hide_terrorist(future.world, whereabouts, fraction(mix(mix(seed, -2), index)))
        copy_to(reached, position)
        sample_world(future.world, reached, mix(seed, index), evenly(offset, index))
        if not (may_play_event and worth_a_pause(reached, waiting_for(reached))):
            advance(future)
        looks[index] = score(planner.evaluator, weights, reached)
        if index < len(planned):
            planned[index] = best_score(planner, weights, reached)
