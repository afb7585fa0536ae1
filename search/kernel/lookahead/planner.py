"""The turn planner: a beam over the team's moves, up to the next card that is turned."""

from typing import Annotated

import numpy as np

from search.kernel.bits import NONE
from search.kernel.game.moves import MoveKind, MoveList, kind_of
from search.kernel.game.position import Position, ResultCode, turn_of
from search.kernel.game.simulator import decide
from search.kernel.game.terrorist import may_spot
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.jit import Array, Flag, Int, Real, compiled, copy_to
from search.kernel.lookahead.candidates import list_candidates
from search.kernel.lookahead.goals import GoalTests, passes
from search.kernel.lookahead.keys import key_of
from search.kernel.lookahead.pruning import MOST_RATED, Pruner, is_kept, note_values, rate_moves
from search.kernel.lookahead.tie_break import tidiness
from search.kernel.network.describe_moves import note_line
from search.kernel.network.evaluator import Evaluator, network_for, score
from search.kernel.network.forward import Weights

MAX_WIDTH = 256
MAX_PLANS = 64
MAX_LINES = 64  # a repaired hand can need dozens of discards
MAX_NODES = 1 << 16
_SLOTS = 2 * MAX_NODES
_SHUNNED = 2.0  # puts a plan below every score


class BeamNode:
    key: Int
    move: Int
    value: Real
    best: Real  # the value of the best line found from here
    parent: Annotated[int, np.int32]
    finished: Flag
    expanded: Flag


class Planner:
    evaluator: Evaluator
    child: Position
    parent: Position
    moves: MoveList
    pruner: Pruner
    stop_at_actions: Flag  # when only a discard or an order is asked about
    stop_at_spotting: Flag  # in self-play, so that the network learns what a capture is worth
    tie_weight: Real  # how much tidiness counts
    shunned: GoalTests  # a plan that passes them comes last
    turn: Int
    width: Int
    wanted: Int
    thorough: Flag
    node_count: Int
    plan_count: Int
    beam_size: Int
    plans: Annotated[Array, np.int64, MAX_PLANS]  # finished nodes, best first
    beam: Annotated[Array, np.int64, MAX_WIDTH]
    expanding: Annotated[Array, np.int64, MAX_WIDTH]
    line: Annotated[Array, np.int64, MAX_LINES]
    slots: Annotated[Array, np.int32, _SLOTS]
    nodes: Annotated[Array, BeamNode, MAX_NODES]


@compiled
def plan_turn(
    planner: Planner, weights: Weights, root: Position, width: int, wanted: int, thorough: bool
) -> None:
    """Find up to `wanted` plans that end in different positions. There is always one."""
    begin_turn(planner, weights, root, width, wanted, thorough)
    run_beam(planner, weights, root)


@compiled
def play_best(
    planner: Planner, weights: Weights, root: Position, width: int, end: Position
) -> None:
    """Make `end` the position after the best plan."""
    plan_turn(planner, weights, root, width, 1, False)
    replay(planner, root, planner.plans[0], end)


@compiled
def begin_turn(
    planner: Planner, weights: Weights, root: Position, width: int, wanted: int, thorough: bool
) -> None:
    planner.width, planner.wanted, planner.thorough = width, wanted, thorough
    planner.node_count = planner.plan_count = planner.beam_size = 0
    planner.turn = turn_of(root)
    planner.pruner.turn += 1
    _evaluate_node(planner, weights, root, _add_node(planner, NONE, 0, key_of(root)))


@compiled
def try_line(planner: Planner, weights: Weights, root: Position, line: Array) -> None:
    """Before the beam runs: add a whole plan, if it is legal here. Only its end is evaluated."""
    position, node = planner.child, 0
    copy_to(position, root)
    for move in line:
        if turn_of(position) != planner.turn or not _is_offered(position, planner.moves, move):
            return
        decide(position, move)
    if len(line) and _is_finished(planner, position, waiting_for(position)):
        for move in line[: len(line) - 1]:
            node = _add_node(planner, node, move, 0)
        _visit(planner, weights, position, node, line[len(line) - 1])


@compiled
def _is_offered(position: Position, moves: MoveList, move: int) -> bool:
    is_event = kind_of(move) == MoveKind.PLAY
    list_candidates(position, moves, waiting_for(position), True, is_event)
    offered = False
    for index in range(moves.length):
        offered |= moves.items[index] == move
    return offered


@compiled
def run_beam(planner: Planner, weights: Weights, root: Position) -> None:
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
            wait, with_events = waiting_for(planner.parent), 4 * rank < planner.width
            list_candidates(planner.parent, planner.moves, wait, planner.thorough, with_events)
            prunes = wait == Wait.ACTION and planner.moves.length <= MOST_RATED
            prunes &= planner.shunned.length == 0  # the policy would keep only what is shunned
            if prunes:
                _rate(planner, weights, root, node)
            if _expand(planner, weights, node, prunes):
                return
    if planner.plan_count == 0:
        planner.plans[0], planner.plan_count = 0, 1


@compiled
def _rate(planner: Planner, weights: Weights, root: Position, node: int) -> None:
    note_line(planner.pruner.around, root, planner.line[: trace(planner, node)])
    network, inputs = network_for(weights, root), planner.evaluator.inputs
    rate_moves(planner.pruner, network, inputs, planner.parent, planner.moves, planner.width)


@compiled
def _expand(planner: Planner, weights: Weights, node: int, prunes: bool) -> bool:
    """Returns whether the game can be won at once, which ends the search."""
    child, pruner, moves, best, won = planner.child, planner.pruner, planner.moves, 0.0, False
    moves.length = min(moves.length, MAX_NODES - planner.node_count)
    for index in range(moves.length):
        move = moves.items[index]
        if prunes and not (pruner.learning or is_kept(pruner, moves, index)):
            continue
        copy_to(child, planner.parent)
        decide(child, move)
        reached = _visit(planner, weights, child, node, move)
        if prunes:
            pruner.value[index] = planner.nodes[reached].value
        best = max(best, planner.nodes[reached].value)
        if child.result == ResultCode.WON and planner.shunned.length == 0:
            planner.plans[0], planner.plan_count, won = reached, 1, True
            break
    if prunes and not won:
        note_values(pruner, planner.parent, moves, best)
    planner.nodes[node].expanded = True
    planner.nodes[node].best = best
    return won


@compiled
def _visit(planner: Planner, weights: Weights, position: Position, parent: int, move: int) -> int:
    """The node for a position, which is evaluated if it is new."""
    key = key_of(position)
    slot = key & (_SLOTS - 1 if planner.thorough or planner.width > 8 else 4095)
    # A slot may be stale or overwritten; either way the position is only evaluated again.
    node: int = planner.slots[slot]
    if node >= planner.node_count or planner.nodes[node].key != key:
        node = planner.slots[slot] = _add_node(planner, parent, move, key)
        _evaluate_node(planner, weights, position, node)
    return node


@compiled
def _add_node(planner: Planner, parent: int, move: int, key: int) -> int:
    node = planner.nodes[planner.node_count]
    node.key, node.move, node.parent = key, move, parent
    node.expanded = node.finished = False
    planner.node_count += 1
    return planner.node_count - 1


@compiled
def _evaluate_node(planner: Planner, weights: Weights, position: Position, index: int) -> None:
    node, wait = planner.nodes[index], waiting_for(position)
    node.value = node.best = score(planner.evaluator, weights, position)
    if planner.tie_weight:
        node.value += planner.tie_weight * tidiness(planner.evaluator, position)
    node.finished = _is_finished(planner, position, wait)
    shunned = planner.shunned
    if shunned.length and (shunned.early or node.finished) and passes(shunned, position):
        node.value -= _SHUNNED
    if node.finished:
        planner.plan_count = _rank(
            planner, planner.plans, planner.plan_count, planner.wanted, index
        )
    if not _is_turn_over(planner, position, wait) and wait != Wait.OVER:
        planner.beam_size = _rank(planner, planner.beam, planner.beam_size, planner.width, index)


@compiled
def _is_turn_over(planner: Planner, position: Position, wait: int) -> bool:
    # A look for the terrorist may succeed or not, like a turned card. The search plays better
    # for planning on past it, because a value in the middle of a turn is the less exact.
    if planner.stop_at_spotting and may_spot(position):
        return True
    return turn_of(position) != planner.turn or (planner.stop_at_actions and wait == Wait.ACTION)


@compiled
def _is_finished(planner: Planner, position: Position, wait: int) -> bool:
    return _is_turn_over(planner, position, wait) or (wait >= Wait.DRAW and wait != Wait.INTENSIFY)


@compiled
def _rank(planner: Planner, ranking: Array, size: int, room: int, node: int) -> int:
    """Put a node in its place among the best. Returns how many there are now."""
    value, key, place = planner.nodes[node].value, planner.nodes[node].key, size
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
