"""What Python asks of the planner: candidate plans, values and whole games."""

from typing import Annotated

import numpy as np

from search.kernel.bits import count, fraction, mix
from search.kernel.game.pieces import CITIES_OF
from search.kernel.game.position import Position, ResultCode
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.game.world import hide_terrorist
from search.kernel.jit import Array, Int, Real, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, advance, expected_score, sample, worth_a_pause
from search.kernel.lookahead.planner import (
    MAX_LINES,
    MAX_PLANS,
    MAX_WIDTH,
    Planner,
    plan_turn,
    play_best,
    replay,
    trace,
)
from search.kernel.lookahead.tie_break import tidiness
from search.kernel.network.evaluator import score
from search.kernel.network.forward import Weights


class Proposal:
    end: Position
    value: Real
    outcome: Int
    length: Int
    line: Annotated[Array, np.int64, MAX_LINES]


@entry_point
def propose(
    planner: Planner, weights: Weights, root: Position, width: int, thorough: bool, into: Array
) -> int:
    """Fill `into` with the best plans that really differ. Returns how many there are."""
    plan_turn(planner, weights, root, min(width, MAX_WIDTH), MAX_PLANS, thorough)
    found, acting = 0, waiting_for(root) == Wait.ACTION
    for rank in range(planner.plan_count):
        if found == len(into):
            break
        proposal, node = into[found], planner.plans[rank]
        replay(planner, root, node, proposal.end)
        proposal.outcome = _outcome_key(proposal.end) if acting else planner.nodes[node].key
        proposal.value = score(planner.evaluator, weights, proposal.end)
        proposal.length = trace(planner, node)
        for place in range(proposal.length):
            proposal.line[place] = planner.line[place]
        for earlier in range(found):
            if into[earlier].outcome == proposal.outcome:
                break
        else:
            found += 1
    return found


@compiled
def _outcome_key(position: Position) -> int:
    """Equal for plans that differ only in which card of a colour they spend."""
    outcome = mix(mix(position.stations, position.cured), position.stored)
    outcome = mix(outcome, position.marked + 7 * position.fresh)
    for seat in range(position.seats):
        outcome = mix(mix(outcome, position.pawn[seat]), position.role[seat])
        outcome = mix(outcome, position.events[seat])
        for color in range(4):
            outcome = mix(outcome, count(position.hand[seat] & CITIES_OF[color]))
    for color in range(position.colors):
        for level in range(3):
            outcome = mix(outcome, position.cubes[color, level])
    return outcome


@entry_point
def is_decision(position: Position) -> bool:
    """Whether a sampled future would stop here."""
    wait = waiting_for(position)
    return wait < Wait.DRAW or wait == Wait.OVER or worth_a_pause(position, wait)


@entry_point
def appraise(planner: Planner, weights: Weights, position: Position) -> tuple[float, float]:
    """Its score and its tidiness. A second entry point would compile the inputs again."""
    return score(planner.evaluator, weights, position), tidiness(planner.evaluator, position)


def evaluate(planner: Planner, weights: Weights, position: Position) -> float:
    return appraise(planner, weights, position)[0]


@entry_point
def evaluate_after_cards(
    planner: Planner,
    weights: Weights,
    future: Future,
    position: Position,
    whereabouts: Array,
    seed: int,
    samples: int,
) -> float:
    total, batches = 0.0, max(samples // 16, 1)
    for batch in range(batches):
        hide_terrorist(future.world, whereabouts, (batch + 0.5) / batches)
        total += expected_score(planner.evaluator, weights, future, position, mix(seed, batch), 16)
    return total / batches


@entry_point
def play_out(
    planner: Planner,
    weights: Weights,
    future: Future,
    position: Position,
    whereabouts: Array,
    seed: int,
    width: int,
) -> bool:
    """Whether the network alone wins from here, in the world that the seed stands for."""
    hide_terrorist(future.world, whereabouts, fraction(mix(seed, -2)))
    sample(future, position, future.world.hideout, seed, fraction(mix(seed, -1)))
    while future.position.result == ResultCode.OPEN:
        copy_to(future.scratch, future.position)
        play_best(planner, weights, future.scratch, width, future.position)
        advance(future)
    return future.position.result == ResultCode.WON
