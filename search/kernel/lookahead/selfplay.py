"""Games against the cards, turned into lessons for the network.

A position where the team is to move learns the best value that the planner finds from it. A
position where chance is to move learns a lambda-return from which the luck has been taken: the
mean over sampled cards, plus the surprises that followed the cards that really came.
"""

from typing import Annotated

from search.kernel.bits import NONE, fraction, mix
from search.kernel.game.position import Position, Result
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.game.world import imagine
from search.kernel.jit import Array, Int, Real, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, advance, expected_score
from search.kernel.lookahead.planner import Planner, plan_turn, replay
from search.kernel.network.forward import Weights

MAX_DECISIONS = 160
_PLANS_KEPT = 10


class Decision:
    chosen: Int  # lessons, by their place in the buffer
    rejected: Int
    value: Real  # of the chosen plan
    surprise: Real  # how much better the best plan was than the position looked


class Coach:
    width: Int
    samples: Int
    exploration: Real
    memory: Real  # lambda
    written: Int
    game: Future
    probe: Future
    root: Position
    decisions: Annotated[Array, Decision, MAX_DECISIONS]


@entry_point
def play_lessons(
    coach: Coach, planner: Planner, weights: Weights, start: Position, seed: int, lessons: Array
) -> int:
    """Play one game, writing into the ring of lessons. Returns its result."""
    game = coach.game
    copy_to(game.position, start)
    game.world.lair = mix(seed, -2) % 48
    imagine(game.world, game.position, seed, fraction(mix(seed, -1)))
    advance(game)
    played = 0
    while game.position.result == Result.OPEN and played < MAX_DECISIONS:
        _decide(coach, planner, weights, coach.decisions[played], mix(seed, played), lessons)
        advance(game)
        played += 1

    correction = 0.0
    for index in range(played - 1, -1, -1):
        decision = coach.decisions[index]
        error = 0.0
        if decision.chosen != NONE:
            lessons[decision.chosen].target += correction
            error = lessons[decision.chosen].target - decision.value
        if decision.rejected != NONE:
            # It shares the chosen plan's samples and correction, so their difference is quiet.
            lessons[decision.rejected].target += correction
        correction = decision.surprise + coach.memory * error
    return game.position.result


@compiled
def _decide(
    coach: Coach, planner: Planner, weights: Weights, decision: Decision, seed: int, lessons: Array
) -> None:
    root, position = coach.root, coach.game.position
    copy_to(root, position)
    plan_turn(planner, weights, root, coach.width, _PLANS_KEPT, False)
    best = planner.nodes[planner.plans[0]].value
    decision.surprise = best - planner.nodes[0].value
    if waiting_for(root) < Wait.DRAW:
        _write(coach, lessons, root, best)
    for pick in range(2):
        _teach_midway(coach, planner, planner.plans[0] if pick else NONE, mix(seed, pick), lessons)

    other = 1 + mix(seed, 2) % max(planner.plan_count - 1, 1)
    chosen, rejected = planner.plans[0], planner.plans[other % planner.plan_count]
    regret = (best - planner.nodes[rejected].value) / (best * (1 - best) + 0.01)
    if fraction(mix(seed, 3)) * (1 + 4 * regret) < coach.exploration:
        chosen, rejected = rejected, chosen
    decision.value, decision.rejected = planner.nodes[chosen].value, NONE
    if rejected != chosen:
        replay(planner, root, rejected, position)
        decision.rejected = _teach_chance(coach, planner, weights, mix(seed, 4), lessons)
    replay(planner, root, chosen, position)
    decision.chosen = _teach_chance(coach, planner, weights, mix(seed, 4), lessons)

    # Also follow a move that the beam passed over, or the network would never learn it is good.
    stray = mix(seed, 5) % planner.node_count
    if not planner.nodes[stray].finished and not planner.nodes[stray].expanded:
        replay(planner, root, stray, coach.probe.position)
        if waiting_for(coach.probe.position) < Wait.DRAW:
            plan_turn(planner, weights, coach.probe.position, 1, 1, False)
            _write(coach, lessons, coach.probe.position, planner.nodes[planner.plans[0]].value)


@compiled
def _teach_midway(coach: Coach, planner: Planner, plan: int, seed: int, lessons: Array) -> None:
    """A position in the middle of the turn: on the way to `plan`, or any that was expanded."""
    picked, seen = NONE, 0
    node = planner.node_count - 1 if plan == NONE else planner.nodes[plan].parent
    while node > 0:
        if planner.nodes[node].expanded and not planner.nodes[node].finished:
            seen += 1
            picked = node if mix(seed, node) % seen == 0 else picked
        node = node - 1 if plan == NONE else planner.nodes[node].parent
    if picked != NONE:
        replay(planner, coach.root, picked, coach.probe.position)
        target = planner.nodes[picked].best if plan == NONE else planner.nodes[plan].value
        _write(coach, lessons, coach.probe.position, target)


@compiled
def _teach_chance(
    coach: Coach, planner: Planner, weights: Weights, seed: int, lessons: Array
) -> int:
    position = coach.game.position
    if position.result != Result.OPEN or (position.deck < 2 and waiting_for(position) == Wait.DRAW):
        return NONE
    coach.probe.world.lair = coach.game.world.lair
    target = expected_score(planner.judge, weights, coach.probe, position, seed, coach.samples)
    return _write(coach, lessons, position, target)


@compiled
def _write(coach: Coach, lessons: Array, position: Position, target: float) -> int:
    place = coach.written % len(lessons)
    coach.written += 1
    copy_to(lessons[place].position, position)
    lessons[place].target = target
    return place
