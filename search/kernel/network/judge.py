"""What a position is worth to the team."""

import math

from search.kernel.bits import count
from search.kernel.game.cards import intensify
from search.kernel.game.position import Position, Result, Step
from search.kernel.game.turn import Wait, settle, waiting_for
from search.kernel.jit import Int, Real, compiled, copy_to
from search.kernel.network.describe import describe
from search.kernel.network.forward import Layers, Weights, log_odds
from search.kernel.network.inputs import Inputs

STYLE = 0.02
"""The most that the manner of a result is worth: enough to win early and to lose late."""


class Judge:
    layers: Layers
    inputs: Inputs
    scratch: Position
    evaluations: Int
    cure_reward: Real  # what a lost game with every cure scores, while training starts


@compiled
def final_score(judge: Judge, position: Position) -> float:
    time_used = 1 - position.deck / 72
    if position.result == Result.WON:
        return 1 - STYLE * time_used
    cures = count(position.cured & 15) / 4
    return STYLE * (time_used + cures) / 2 + judge.cure_reward * cures


@compiled
def score(judge: Judge, weights: Weights, position: Position) -> float:
    """Where chance moves next, this is the worth of carrying on without playing an event."""
    if position.step == Step.INTENSIFY and position.result == Result.OPEN:
        copy_to(judge.scratch, position)
        position = judge.scratch
        intensify(position)
        settle(position)
    if position.result != Result.OPEN or (position.deck < 2 and waiting_for(position) == Wait.DRAW):
        return final_score(judge, position)
    judge.evaluations += 1
    describe(judge.inputs, position)
    return 1 / (1 + math.exp(-log_odds(weights, judge.inputs, judge.layers)))
