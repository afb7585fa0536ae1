"""Determinized Monte Carlo tree search whose edges are whole turns.

The root tries each candidate plan in many futures. Beneath each future grows a small tree of
forks (the team decides) and branches (chance moves). A node holds only what the team knows there,
and the planner is given nothing else, so no plan can use a card not yet seen.
"""

import math
from typing import Annotated

from search.kernel.bits import NONE, count, fraction, mix
from search.kernel.game.position import Position, Result
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.game.world import hide_terrorist
from search.kernel.jit import Array, Int, Real, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, sample
from search.kernel.lookahead.killers import Repertoire, close_future, rehearse, remember_plans
from search.kernel.lookahead.planner import Planner, begin_turn, replay, run_beam
from search.kernel.network.evaluator import score
from search.kernel.network.forward import Weights

MAX_VISITS = 32
BRANCHES = 2  # the plans that a fork keeps
_FIRST_SCOUT = 8
_GOLDEN = 0.618034  # its multiples cover a range evenly, however few are taken
_MAX_FORKS = 8 * MAX_VISITS


class Branch:
    """A plan's end, where chance moves."""

    position: Position
    prior: Real
    value: Real
    looks: Real  # the sum, over its forks, of the network's mean across a spread of cards
    forks: Int
    visits: Int


class Fork:
    """A decision that some cards led to."""

    parent: Int
    seed: Int
    lair: Int
    look: Real  # what the network thought of it before planning
    value: Real
    visits: Int
    branches: Int  # its first is number 1 + BRANCHES * its own


class Tree:
    # Settings
    visits: Int
    width: Int
    scouting: Int  # the width in futures 8, 16, 32 and so on, which stock the repertoire
    recall: Int
    spread: Int  # how many sets of cards each fork's luck is measured against
    doubt: Real  # how many forks a branch's prior weighs as much as
    curiosity: Real
    widening: Real

    deepest: Int
    fork_count: Int
    future: Future
    repertoire: Repertoire
    forks: Annotated[Array, Fork, _MAX_FORKS]
    branches: Annotated[Array, Branch, 1 + BRANCHES * _MAX_FORKS]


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
        root.prior = root.looks = root.forks = root.visits = tree.fork_count = 0
        hide_terrorist(tree.future.world, whereabouts, fraction(mix(seed, -2)))
        _iterate(tree, planner, weights, seed, number, tree.future.world.lair)
        for _ in range(min(tree.visits, MAX_VISITS) - 1):
            _iterate(tree, planner, weights, seed, 0, 0)
        values[plan] = root.looks + tree.forks[0].value - tree.forks[0].look
    close_future(tree.repertoire, tree.recall)


@compiled
def _iterate(
    tree: Tree, planner: Planner, weights: Weights, seed: int, stratum: int, lair: int
) -> None:
    """Walk down the tree, plan one more turn, and carry the news back up."""
    index, fork, depth = 0, NONE, 0
    while True:
        branch = tree.branches[index]
        # The root has this one future; beneath it, more cards are tried as visits grow.
        room = 1 if index == 0 else 1 + int(tree.widening * math.sqrt(branch.visits))
        branch.visits += 1
        if branch.forks < room and tree.fork_count < _MAX_FORKS:
            # A first fork stays in its future's order of cards, however many windows interrupt
            # it, so that the root's plans go on meeting the same luck.
            seed = mix(seed, branch.forks) if branch.forks else seed
            fork, fresh = _grow(tree, planner, weights, index, seed, stratum, lair), True
        elif branch.forks:
            fork, fresh = _least_visited(tree, index), False
        else:
            break
        tree.forks[fork].visits += 1
        if tree.forks[fork].branches == 0:
            break
        # A discard or an event window is quickly planned, and does not end the walk.
        new_turn = tree.branches[_first_branch(fork)].position.deck != branch.position.deck
        depth += new_turn
        if fresh and waiting_for(tree.future.position) == Wait.ACTION:
            break
        index, seed, lair = _choose(tree, fork), tree.forks[fork].seed, tree.forks[fork].lair
    tree.deepest = max(tree.deepest, depth)
    _back_up(tree, fork)


@compiled
def _first_branch(fork: int) -> int:
    return 1 + BRANCHES * fork


@compiled
def _grow(
    tree: Tree, planner: Planner, weights: Weights, parent: int, seed: int, stratum: int, lair: int
) -> int:
    """Turn cards after a branch, and plan the decision that they lead to."""
    branch, future, index = tree.branches[parent], tree.future, tree.fork_count
    fork, moment = tree.forks[index], mix(seed, 64 + branch.position.deck)
    offset, spread = fraction(moment), tree.spread
    timing = (0.5 + stratum * _GOLDEN) % 1 if parent == 0 else fraction(mix(moment, -1))
    searched = int(timing * spread)
    # The network looks at a spread of cards, and the last of them is searched. Measured against
    # the rest, its luck drops out of the result.
    for look in range(spread):
        place = (searched + look + 1) % spread
        world = seed if place == searched else mix(moment, place)
        sample(future, branch.position, lair, world, (place + offset) / spread)
        fork.look = score(planner.judge, weights, future.position)
        branch.looks += fork.look / spread
    branch.forks += 1
    tree.fork_count += 1
    fork.parent, fork.seed, fork.lair, fork.value = parent, seed, future.world.lair, fork.look
    fork.visits = fork.branches = 0
    if future.position.result == Result.OPEN:
        _plan(tree, planner, weights, future.position)
        fork.branches = planner.plan_count
        for rank in range(planner.plan_count):
            child, node = tree.branches[_first_branch(index) + rank], planner.plans[rank]
            replay(planner, future.position, node, child.position)
            child.prior = child.value = planner.nodes[node].value
            child.looks = child.forks = child.visits = 0
    return index


@compiled
def _plan(tree: Tree, planner: Planner, weights: Weights, position: Position) -> None:
    repertoire, whole_turn = tree.repertoire, waiting_for(position) == Wait.ACTION
    scouts = repertoire.futures >= _FIRST_SCOUT and count(repertoire.futures) == 1
    width = max(tree.width, tree.scouting * scouts)
    begin_turn(planner, weights, position, width, BRANCHES, False)
    if whole_turn:
        rehearse(repertoire, planner, weights, position)
    run_beam(planner, weights, position)
    if whole_turn:
        remember_plans(repertoire, planner, position)


@compiled
def _least_visited(tree: Tree, parent: int) -> int:
    chosen = NONE
    for fork in range(tree.fork_count):
        fewer = chosen == NONE or tree.forks[fork].visits < tree.forks[chosen].visits
        if tree.forks[fork].parent == parent and fewer:
            chosen = fork
    return chosen


@compiled
def _choose(tree: Tree, fork: int) -> int:
    chosen, best = NONE, -9.0
    for index in range(_first_branch(fork), _first_branch(fork) + tree.forks[fork].branches):
        branch = tree.branches[index]
        noise = math.sqrt(branch.prior * (1 - branch.prior) / (1 + branch.visits))
        hope = branch.value + tree.curiosity * noise
        if hope > best:
            chosen, best = index, hope
    return chosen


@compiled
def _back_up(tree: Tree, index: int) -> None:
    while True:
        fork = tree.forks[index]
        if fork.branches:
            # The most visited branch speaks for the fork: the highest value would chase noise.
            spokesman = tree.branches[_first_branch(index)]
            for rank in range(1, fork.branches):
                other = tree.branches[_first_branch(index) + rank]
                if (other.visits, other.value) > (spokesman.visits, spokesman.value):
                    spokesman = other
            fork.value = spokesman.value
        if fork.parent == 0:
            return
        branch = tree.branches[fork.parent]
        total = branch.looks + tree.doubt * branch.prior
        for sibling in range(tree.fork_count):
            if tree.forks[sibling].parent == fork.parent:
                total += tree.forks[sibling].value - tree.forks[sibling].look
        branch.value = total / (branch.forks + tree.doubt)
        index = (fork.parent - 1) // BRANCHES
