"""Games against the cards, turned into examples for the network.

A position where the team is to move learns the best value that the planner finds from it. A
position where chance is to move learns a lambda-return from which the luck has been taken: the
mean over sampled cards, plus the surprises that followed the cards that really came.
"""

from typing import Annotated

from search.kernel.bits import NONE, fraction, mix
from search.kernel.game.position import Position, ResultCode
from search.kernel.game.turn import Wait, is_out_of_cards, waiting_for
from search.kernel.jit import Array, Int, Real, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, advance, expected_score, sample
from search.kernel.lookahead.planner import Planner, plan_turn, replay
from search.kernel.network.backward import Example
from search.kernel.network.forward import Weights

MAX_DECISIONS = 160
_PLANS_KEPT = 10
_DECIDED = 0.035  # this near a score of 0 or 1


class Decision:
    chosen: Int  # examples, by their place in the buffer
    rejected: Int
    value: Real  # of the chosen plan
    surprise: Real  # how much better the best plan was than the position looked


class SelfPlay:
    width: Int
    samples: Int
    exploration: Real
    memory: Real  # lambda
    stopping: Real  # the chance of leaving a game, at each decision where it is all but decided
    unpruned: Real  # the share of decisions that evaluate every move, for the policy to learn
    sparring: Real  # the share of games in which the Bio-Terrorist is not the script
    written: Int
    game: Future
    probe: Future
    root: Position
    decisions: Annotated[Array, Decision, MAX_DECISIONS]


@entry_point
def play_game(
    play: SelfPlay, planner: Planner, weights: Weights, start: Example, seed: int, examples: Array
) -> None:
    """Play on from a position, writing into the ring of examples."""
    game = play.game
    game.world.spars = play.probe.world.spars = fraction(mix(mix(seed, -1), 0)) < play.sparring
    sample(game, start.position, start.hideout, seed, fraction(mix(seed, -1)))
    played, planner.stop_at_spotting = 0, True
    while game.position.result == ResultCode.OPEN and played < MAX_DECISIONS:
        _decide(play, planner, weights, play.decisions[played], mix(seed, played), examples)
        is_decided = abs(play.decisions[played].value - 0.5) > 0.5 - _DECIDED
        played += 1
        if is_decided and fraction(mix(seed, -2 - played)) < play.stopping:
            break
        advance(game)
    planner.stop_at_spotting = False

    correction = 0.0
    for index in range(played - 1, -1, -1):
        decision = play.decisions[index]
        error = 0.0
        if decision.chosen != NONE:
            examples[decision.chosen].target += correction
            error = examples[decision.chosen].target - decision.value
        if decision.rejected != NONE:
            # It shares the chosen plan's samples and correction, so their difference is quiet.
            examples[decision.rejected].target += correction
        correction = decision.surprise + play.memory * error


@compiled
def _decide(
    play: SelfPlay,
    planner: Planner,
    weights: Weights,
    decision: Decision,
    seed: int,
    examples: Array,
) -> None:
    root, position = play.root, play.game.position
    copy_to(root, position)
    planner.pruner.learning = fraction(mix(seed, 6)) < play.unpruned
    plan_turn(planner, weights, root, play.width, _PLANS_KEPT, False)
    planner.pruner.learning = False
    best = planner.nodes[planner.plans[0]].value
    decision.surprise = best - planner.nodes[0].value
    if waiting_for(root) < Wait.DRAW:
        _write(play, examples, root, best)
    for pick in range(2):
        _teach_midway(play, planner, planner.plans[0] if pick else NONE, mix(seed, pick), examples)

    other = 1 + mix(seed, 2) % max(planner.plan_count - 1, 1)
    chosen, rejected = planner.plans[0], planner.plans[other % planner.plan_count]
    regret = (best - planner.nodes[rejected].value) / (best * (1 - best) + 0.01)
    if fraction(mix(seed, 3)) * (1 + 4 * regret) < play.exploration:
        chosen, rejected = rejected, chosen
    decision.value, decision.rejected = planner.nodes[chosen].value, NONE
    if rejected != chosen:
        replay(planner, root, rejected, position)
        decision.rejected = _teach_chance(play, planner, weights, mix(seed, 4), examples)
    replay(planner, root, chosen, position)
    decision.chosen = _teach_chance(play, planner, weights, mix(seed, 4), examples)

    # Also follow a move that the beam passed over, or the network would never learn it is good.
    stray = mix(seed, 5) % planner.node_count
    if not planner.nodes[stray].finished and not planner.nodes[stray].expanded:
        replay(planner, root, stray, play.probe.position)
        if waiting_for(play.probe.position) < Wait.DRAW:
            plan_turn(planner, weights, play.probe.position, 1, 1, False)
            _write(play, examples, play.probe.position, planner.nodes[planner.plans[0]].value)


@compiled
def _teach_midway(play: SelfPlay, planner: Planner, plan: int, seed: int, examples: Array) -> None:
    """A position in the middle of the turn: on the way to `plan`, or any that was expanded."""
    picked, seen = NONE, 0
    node = planner.node_count - 1 if plan == NONE else planner.nodes[plan].parent
    while node > 0:
        if planner.nodes[node].expanded and not planner.nodes[node].finished:
            seen += 1
            picked = node if mix(seed, node) % seen == 0 else picked
        node = node - 1 if plan == NONE else planner.nodes[node].parent
    if picked != NONE:
        replay(planner, play.root, picked, play.probe.position)
        target = planner.nodes[picked].best if plan == NONE else planner.nodes[plan].value
        _write(play, examples, play.probe.position, target)


@compiled
def _teach_chance(
    play: SelfPlay, planner: Planner, weights: Weights, seed: int, examples: Array
) -> int:
    position = play.game.position
    if position.result != ResultCode.OPEN or is_out_of_cards(position):
        return NONE
    play.probe.world.hideout = play.game.world.hideout
    target = expected_score(planner.evaluator, weights, play.probe, position, seed, play.samples)
    return _write(play, examples, position, target)


@compiled
def _write(play: SelfPlay, examples: Array, position: Position, target: float) -> int:
    place = play.written % len(examples)
    play.written += 1
    copy_to(examples[place].position, position)
    examples[place].target, examples[place].hideout = target, play.game.world.hideout
    return place
