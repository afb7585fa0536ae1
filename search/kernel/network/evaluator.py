"""What a position is worth to the team."""

import math

from search.kernel.game.cards import intensify
from search.kernel.game.position import CoverCode, Position, ResultCode, StepCode
from search.kernel.game.turn import is_out_of_cards, settle
from search.kernel.jit import Int, Real, compiled, copy_to
from search.kernel.network.describe import describe
from search.kernel.network.forward import QuickLayers, QuickNetwork, Weights, log_odds
from search.kernel.network.inputs import Inputs
from search.kernel.network.scores import loss_score, score_range, share_cured, win_score


class Evaluator:
    layers: QuickLayers
    inputs: Inputs
    scratch: Position
    evaluations: Int
    cure_reward: Real  # what a lost game with every cure scores, while training starts


@compiled
def network_for(weights: Weights, position: Position) -> QuickNetwork:
    return weights.general if position.cover == CoverCode.ABSENT else weights.specialist


@compiled
def final_score(evaluator: Evaluator, position: Position) -> float:
    if position.result == ResultCode.WON:
        return win_score(position.deck)
    return loss_score(position) + evaluator.cure_reward * share_cured(position)


@compiled
def score(evaluator: Evaluator, weights: Weights, position: Position) -> float:
    """Where chance moves next, this is the worth of carrying on without playing an event."""
    if position.step == StepCode.INTENSIFY and position.result == ResultCode.OPEN:
        copy_to(evaluator.scratch, position)
        position = evaluator.scratch
        intensify(position)
        settle(position)
    if position.result != ResultCode.OPEN or is_out_of_cards(position):
        return final_score(evaluator, position)
    evaluator.evaluations += 1
    describe(evaluator.inputs, position)
    low, high = score_range(position)
    odds = log_odds(network_for(weights, position), evaluator.inputs, evaluator.layers)
    return low + (high - low) / (1 + math.exp(-odds))
