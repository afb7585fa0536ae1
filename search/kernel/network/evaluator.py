"""What a position is worth to the team."""

import math

from search.kernel.game.cards import intensify
from search.kernel.game.position import Position, Result, Step
from search.kernel.game.turn import Wait, settle, waiting_for
from search.kernel.jit import Int, Real, compiled, copy_to
from search.kernel.network.describe import describe
from search.kernel.network.forward import QuickLayers, Weights, log_odds
from search.kernel.network.inputs import Inputs
from search.kernel.network.scores import loss_score, score_range, share_cured, win_score


class Judge:
    layers: QuickLayers
    inputs: Inputs
    scratch: Position
    evaluations: Int
    cure_reward: Real  # what a lost game with every cure scores, while training starts


@compiled
def final_score(judge: Judge, position: Position) -> float:
    if position.result == Result.WON:
        return win_score(position.deck)
    return loss_score(position) + judge.cure_reward * share_cured(position)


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
    low, high = score_range(position)
    return low + (high - low) / (1 + math.exp(-log_odds(weights, judge.inputs, judge.layers)))
