"""Killer lines: the turns that were best in earlier futures, to be tried again in the next.

Each player waits in the same city with much the same hand whatever is drawn meanwhile, so a few
turns keep coming out best. A narrow beam overlooks some of them in every future alike, which no
number of futures would average away.

A turn found in one future is not used until the next, so it cannot tell of that future's cards.
"""

from typing import Annotated

import numpy as np

from search.kernel.bits import mix
from search.kernel.game.position import Position
from search.kernel.jit import Array, Int, Real, compiled, copy_to
from search.kernel.lookahead.planner import Planner, trace, try_line
from search.kernel.network.forward import Weights

MAX_KILLERS = 48
_TURNS = 8  # further on, turns share their lines: one that does not fit is soon dropped
_MOVES = 8
_FADING = 0.9


class KillerLine:
    key: Int
    credit: Real  # how often it was best, lately
    length: Int
    moves: Annotated[Array, np.int64, _MOVES]


class TurnKillers:
    """For one of the coming turns."""

    known: Int
    count: Int  # with those found in this future
    lines: Annotated[Array, KillerLine, 2 * MAX_KILLERS]


class KillerTable:
    futures: Int
    spare: KillerLine
    turns: Annotated[Array, TurnKillers, _TURNS]


@compiled
def try_killers(killers: KillerTable, planner: Planner, weights: Weights, root: Position) -> None:
    turn = killers.turns[root.deck // 2 % _TURNS]
    for place in range(turn.known):
        line = turn.lines[place]
        try_line(planner, weights, root, line.moves[: line.length])


@compiled
def remember_plans(killers: KillerTable, planner: Planner, root: Position) -> None:
    for rank in range(planner.plan_count):
        length = trace(planner, planner.plans[rank])
        _remember(killers.turns[root.deck // 2 % _TURNS], planner, length, 1 / (1 + 4 * rank))


@compiled
def _remember(turn: TurnKillers, planner: Planner, length: int, credit: float) -> None:
    key = 0
    for place in range(length):
        key = mix(key, planner.line[place])
    for place in range(turn.count):
        if turn.lines[place].key == key:
            turn.lines[place].credit += credit
            return
    if length <= _MOVES and turn.count < len(turn.lines):
        line = turn.lines[turn.count]
        turn.count += 1
        line.key, line.credit, line.length = key, credit, length
        for place in range(length):
            line.moves[place] = planner.line[place]


@compiled
def close_future(killers: KillerTable, killer_lines: int) -> None:
    """Keep so many lines of each turn for the next future."""
    killers.futures += 1
    for turn in killers.turns:
        for found in range(turn.count):
            turn.lines[found].credit *= _FADING
            copy_to(killers.spare, turn.lines[found])
            place = found
            while place and turn.lines[place - 1].credit < killers.spare.credit:
                copy_to(turn.lines[place], turn.lines[place - 1])
                place -= 1
            copy_to(turn.lines[place], killers.spare)
        turn.known = turn.count = min(turn.count, killer_lines, MAX_KILLERS)
