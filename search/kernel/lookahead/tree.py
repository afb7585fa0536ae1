"""Determinized Monte Carlo tree search whose edges are whole turns.

The root tries each candidate plan in many futures. Beneath each future grows a small tree of
decision nodes, and of chance nodes where their plans end (their branches). A node holds only what
the team knows there, and the planner is given nothing else, so
no plan can use a card not yet seen.
"""

import math
from typing import Annotated

from search.kernel.bits import NONE, count, evenly, fraction, mix
from search.kernel.game.position import Position, ResultCode
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.game.world import hide_terrorist
from search.kernel.jit import Array, Int, Real, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, sample
from search.kernel.lookahead.killers import KillerTable, close_future, remember_plans, try_killers
from search.kernel.lookahead.planner import Planner, begin_turn, replay, run_beam
from search.kernel.network.evaluator import score
from search.kernel.network.forward import Weights

MAX_VISITS = 32
BRANCHES = 2  # the plans that a decision keeps
_FIRST_WIDE = 8
_MAX_DECISIONS = 8 * MAX_VISITS


class ChanceNode:
    """A plan's end, where chance moves."""

    position: Position
    prior: Real
    value: Real
    looks: Real  # the sum, over its decisions, of the network's mean across a spread of cards
    decisions: Int
    visits: Int


class DecisionNode:
    """A decision that some cards led to."""

    parent: Int
    seed: Int
    hideout: Int
    look: Real  # what the network thought of it before planning
    value: Real
    visits: Int
    branches: Int  # its first is number 1 + BRANCHES * its own


class Tree:
    # Settings
    visits: Int
    width: Int
    wide_width: Int  # the width in futures 8, 16, 32 and so on, which stock the killer table
    killer_lines: Int
    luck_samples: Int  # how many sets of cards each decision's luck is measured against
    prior_weight: Real  # how many decisions a branch's prior weighs as much as
    exploration_constant: Real
    widening: Real

    deepest: Int
    decision_count: Int
    future: Future
    killers: KillerTable
    decisions: Annotated[Array, DecisionNode, _MAX_DECISIONS]
    branches: Annotated[Array, ChanceNode, 1 + BRANCHES * _MAX_DECISIONS]


@entry_point
def try_future(
    tree: Tree,
    planner: Planner,
    weights: Weights,
    ends: Array,
    whereabouts: Array,
    seed: int,
    number: int,
    values: Array,
) -> None:
    """Fill `values` with the worth of each plan's end in the future of this number."""
    root, seed = tree.branches[0], mix(seed, number)
    for plan in range(len(ends)):
        copy_to(root.position, ends[plan])
        root.prior = root.looks = root.decisions = root.visits = tree.decision_count = 0
        hide_terrorist(tree.future.world, whereabouts, fraction(mix(seed, -2)))
        _iterate(tree, planner, weights, seed, number, tree.future.world.hideout)
        for _ in range(min(tree.visits, MAX_VISITS) - 1):
            _iterate(tree, planner, weights, seed, 0, 0)
        values[plan] = root.looks + tree.decisions[0].value - tree.decisions[0].look
    close_future(tree.killers, tree.killer_lines)


@compiled
def _iterate(
    tree: Tree, planner: Planner, weights: Weights, seed: int, stratum: int, hideout: int
) -> None:
    """Walk down the tree, plan one more turn, and carry the news back up."""
    index, decision, depth = 0, NONE, 0
    while True:
        branch = tree.branches[index]
        # The root has this one future; beneath it, more cards are tried as visits grow.
        room = 1 if index == 0 else 1 + int(tree.widening * math.sqrt(branch.visits))
        branch.visits += 1
        if branch.decisions < room and tree.decision_count < _MAX_DECISIONS:
            # A first decision stays in its future's order of cards, however many windows interrupt
            # it, so that the root's plans go on meeting the same luck.
            seed = mix(seed, branch.decisions) if branch.decisions else seed
            decision, fresh = _grow(tree, planner, weights, index, seed, stratum, hideout), True
        elif branch.decisions:
            decision, fresh = _least_visited(tree, index), False
        else:
            break
        tree.decisions[decision].visits += 1
        if tree.decisions[decision].branches == 0:
            break
        # A discard or an event window is quickly planned, and does not end the walk.
        new_turn = tree.branches[_first_branch(decision)].position.deck != branch.position.deck
        depth += new_turn
        if fresh and waiting_for(tree.future.position) == Wait.ACTION:
            break
        index = _choose(tree, decision)
        seed, hideout = tree.decisions[decision].seed, tree.decisions[decision].hideout
    tree.deepest = max(tree.deepest, depth)
    _back_up(tree, decision)


@compiled
def _first_branch(decision: int) -> int:
    return 1 + BRANCHES * decision


@compiled
def _grow(
    tree: Tree,
    planner: Planner,
    weights: Weights,
    parent: int,
    seed: int,
    stratum: int,
    hideout: int,
) -> int:
    """Turn cards after a branch, and plan the decision that they lead to."""
    branch, future, index = tree.branches[parent], tree.future, tree.decision_count
    decision, moment = tree.decisions[index], mix(seed, 64 + branch.position.deck)
    offset, luck_samples = fraction(moment), tree.luck_samples
    timing = evenly(0.5, stratum) if parent == 0 else fraction(mix(moment, -1))
    searched = int(timing * luck_samples)
    # The network looks at a spread of cards, and the last of them is searched. Measured against
    # the rest, its luck drops out of the result.
    for look in range(luck_samples):
        place = (searched + look + 1) % luck_samples
        world = seed if place == searched else mix(moment, place)
        sample(future, branch.position, hideout, world, (place + offset) / luck_samples)
        decision.look = score(planner.evaluator, weights, future.position)
        branch.looks += decision.look / luck_samples
    branch.decisions += 1
    tree.decision_count += 1
    decision.parent, decision.seed, decision.value = parent, seed, decision.look
    decision.hideout = future.world.hideout
    decision.visits = decision.branches = 0
    if future.position.result == ResultCode.OPEN:
        _plan(tree, planner, weights, future.position)
        decision.branches = planner.plan_count
        for rank in range(planner.plan_count):
            child, node = tree.branches[_first_branch(index) + rank], planner.plans[rank]
            replay(planner, future.position, node, child.position)
            child.prior = child.value = planner.nodes[node].value
            child.looks = child.decisions = child.visits = 0
    return index


@compiled
def _plan(tree: Tree, planner: Planner, weights: Weights, position: Position) -> None:
    killers, whole_turn = tree.killers, waiting_for(position) == Wait.ACTION
    is_wide = killers.futures >= _FIRST_WIDE and count(killers.futures) == 1
    width = max(tree.width, tree.wide_width * is_wide)
    begin_turn(planner, weights, position, width, BRANCHES, False)
    if whole_turn:
        try_killers(killers, planner, weights, position)
    run_beam(planner, weights, position)
    if whole_turn:
        remember_plans(killers, planner, position)


@compiled
def _least_visited(tree: Tree, parent: int) -> int:
    chosen = NONE
    for decision in range(tree.decision_count):
        fewer = chosen == NONE or tree.decisions[decision].visits < tree.decisions[chosen].visits
        if tree.decisions[decision].parent == parent and fewer:
            chosen = decision
    return chosen


@compiled
def _choose(tree: Tree, decision: int) -> int:
    chosen, best, first = NONE, -9.0, _first_branch(decision)
    for index in range(first, first + tree.decisions[decision].branches):
        branch = tree.branches[index]
        noise = math.sqrt(branch.prior * (1 - branch.prior) / (1 + branch.visits))
        bound = branch.value + tree.exploration_constant * noise
        if bound > best:
            chosen, best = index, bound
    return chosen


@compiled
def _back_up(tree: Tree, index: int) -> None:
    while True:
        decision = tree.decisions[index]
        if decision.branches:
            # The most visited branch speaks for the decision: the highest value would chase noise.
            most_visited = tree.branches[_first_branch(index)]
            for rank in range(1, decision.branches):
                other = tree.branches[_first_branch(index) + rank]
                if (other.visits, other.value) > (most_visited.visits, most_visited.value):
                    most_visited = other
            decision.value = most_visited.value
        if decision.parent == 0:
            return
        branch = tree.branches[decision.parent]
        total = branch.looks + tree.prior_weight * branch.prior
        for sibling in range(tree.decision_count):
            if tree.decisions[sibling].parent == decision.parent:
                total += tree.decisions[sibling].value - tree.decisions[sibling].look
        branch.value = total / (branch.decisions + tree.prior_weight)
        index = (decision.parent - 1) // BRANCHES
