"""The turn planner: a beam over the team's moves, up to the next card that is turned."""

from typing import Annotated

import numpy as np

from search.kernel.bits import NONE, mix
from search.kernel.game.moves import MoveList
from search.kernel.game.position import Position, Result
from search.kernel.game.simulator import decide
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.jit import Array, Flag, Int, Real, compiled, copy_to
from search.kernel.lookahead.candidates import list_candidates
from search.kernel.lookahead.manners import tidiness
from search.kernel.network.forward import Weights
from search.kernel.network.judge import Judge, score

MAX_WIDTH = 256
MAX_PLANS = 64
MAX_LINES = 64  # a repaired hand can need dozens of discards
MAX_NODES = 1 << 16
_SLOTS = 2 * MAX_NODES


class Node:
    key: Int
    move: Int
    value: Real
    best: Real  # the value of the best line found from here
    parent: Annotated[int, np.int32]
    finished: Flag
    expanded: Flag


class Planner:
    judge: Judge
    child: Position
    parent: Position
    moves: MoveList
    stop_at_actions: Flag  # when only a discard or an order is asked about
    care: Real  # how much tidiness counts
    node_count: Int
    plan_count: Int
    beam_size: Int
    plans: Annotated[Array, np.int64, MAX_PLANS]  # finished nodes, best first
    beam: Annotated[Array, np.int64, MAX_WIDTH]
    expanding: Annotated[Array, np.int64, MAX_WIDTH]
    line: Annotated[Array, np.int64, MAX_LINES]
    slots: Annotated[Array, np.int32, _SLOTS]
    nodes: Annotated[Array, Node, MAX_NODES]


@compiled
def plan_turn(
    planner: Planner, weights: Weights, root: Position, width: int, wanted: int, thorough: bool
) -> None:
    """Find up to `wanted` plans that end in different positions. There is always one."""
    planner.node_count = planner.plan_count = planner.beam_size = 0
    slot_mask = _SLOTS - 1 if thorough or width > 8 else 4095
    _add_node(planner, weights, root, root.seat, NONE, 0, _key(root), width, wanted)
    planner.beam[0], planner.beam_size = 0, 1
    for _ in range(MAX_LINES):
        expanding, planner.beam_size = planner.beam_size, 0
        if expanding == 0:
            break
        for rank in range(expanding):
            planner.expanding[rank] = planner.beam[rank]
        # With room for nodes running out, finish the best line alone.
        for rank in range(1 if planner.node_count > MAX_NODES // 2 else expanding):
            node = planner.expanding[rank]
            replay(planner, root, node, planner.parent)
            wait = waiting_for(planner.parent)
            list_candidates(planner.parent, planner.moves, wait, thorough, 4 * rank < width)
            if _expand(planner, weights, root.seat, node, slot_mask, width, wanted):
                return
    if planner.plan_count == 0:
        planner.plans[0], planner.plan_count = 0, 1


@compiled
def _expand(
    planner: Planner,
    weights: Weights,
    seat: int,
    node: int,
    slot_mask: int,
    width: int,
    wanted: int,
) -> bool:
    """Returns whether the game can be won at once, which ends the search."""
    child, best = planner.child, 0.0
    for index in range(min(planner.moves.length, MAX_NODES - planner.node_count)):
        move = planner.moves.items[index]
        copy_to(child, planner.parent)
        decide(child, move)
        key = _key(child)
        # A slot may be stale or overwritten; either way the position is only judged again.
        twin = planner.slots[key & slot_mask]
        if twin >= planner.node_count or planner.nodes[twin].key != key:
            twin = planner.slots[key & slot_mask] = planner.node_count
            _add_node(planner, weights, child, seat, node, move, key, width, wanted)
        best = max(best, planner.nodes[twin].value)
        if child.result == Result.WON:
            planner.plans[0], planner.plan_count = twin, 1
            break
    planner.nodes[node].expanded = True
    planner.nodes[node].best = best
    return planner.moves.length > 0 and child.result == Result.WON


@compiled
def _add_node(
    planner: Planner,
    weights: Weights,
    position: Position,
    seat: int,
    parent: int,
    move: int,
    key: int,
    width: int,
    wanted: int,
) -> None:
    index, wait = planner.node_count, waiting_for(position)
    planner.node_count += 1
    node = planner.nodes[index]
    node.key, node.move, node.parent, node.expanded = key, move, parent, False
    node.value = node.best = score(planner.judge, weights, position)
    if planner.care:
        node.value += planner.care * tidiness(planner.judge, position)
    turn_over = position.seat != seat or (planner.stop_at_actions and wait == Wait.ACTION)
    node.finished = turn_over or (wait >= Wait.DRAW and wait != Wait.INTENSIFY)
    if node.finished:
        planner.plan_count = _rank(planner, planner.plans, planner.plan_count, wanted, index, key)
    if not turn_over and wait != Wait.OVER:
        planner.beam_size = _rank(planner, planner.beam, planner.beam_size, width, index, key)


@compiled
def _rank(planner: Planner, ranking: Array, size: int, room: int, node: int, key: int) -> int:
    """Put a node in its place among the best. Returns how many there are now."""
    value, place = planner.nodes[node].value, size
    while place > 0 and planner.nodes[ranking[place - 1]].value <= value:
        if planner.nodes[ranking[place - 1]].key == key:
            return size
        if planner.nodes[ranking[place - 1]].value == value:
            break
        place -= 1
    size = min(size + 1, room)
    for lower in range(size - 1, place, -1):
        ranking[lower] = ranking[lower - 1]
    if place < room:
        ranking[place] = node
    return size


@compiled
def _key(position: Position) -> int:
    """A hash of all that the team's own moves can change."""
    key = position.actions | position.used << 8 | position.cured << 16 | position.stored + 1 << 24
    key |= position.step << 32 | position.ordered_seat + 1 << 36 | position.cover << 40
    key |= position.hospital << 44 | position.forecast << 45 | position.just_cured + 1 << 48
    # Summed, so that no hash waits for the one before.
    key = mix(key, position.stations) + mix(position.treated, position.infection_discard)
    key += mix(1 << 60, position.player_discard)
    for seat in range(position.seats):
        player = position.pawn[seat] | position.role[seat] << 8 | seat + 1 << 52
        key += mix(player, position.hand[seat])
    for color in range(position.colors):
        stacks = position.cubes[color]
        cubes = stacks[0] + 7 * stacks[1] + 61 * stacks[2]
        key += mix(position.samples[color] | color + 1 << 56, cubes)
    for layer in range(max(position.layer_count - 6, 0), position.layer_count):
        key += mix(layer + 1 << 44, position.layer[layer])
    return key


@compiled
def trace(planner: Planner, node: int) -> int:
    """Write the moves that lead to a node into `planner.line`. Returns how many."""
    length, above = 0, node
    while above > 0:
        length, above = length + 1, planner.nodes[above].parent
    for place in range(length - 1, -1, -1):
        planner.line[place], node = planner.nodes[node].move, planner.nodes[node].parent
    return length


@compiled
def replay(planner: Planner, root: Position, node: int, position: Position) -> None:
    """Make `position` the one that a node stands for."""
    copy_to(position, root)
    for place in range(trace(planner, node)):
        decide(position, planner.line[place])
