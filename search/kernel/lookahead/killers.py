"""The turns that were best in earlier futures, to be tried again in the next.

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

MAX_RECALL = 48
_TURNS = 8  # further on, pages are shared: a turn that does not fit is soon dropped
_MOVES = 8
_FADING = 0.9


class Line:
    key: Int
    credit: Real  # how often it was best, lately
    length: Int
    moves: Annotated[Array, np.int64, _MOVES]


class Page:
    """For one of the coming turns."""

    known: Int
    count: Int  # with those found in this future
    lines: Annotated[Array, Line, 2 * MAX_RECALL]


class Repertoire:
    futures: Int
    spare: Line
    pages: Annotated[Array, Page, _TURNS]


@compiled
def rehearse(repertoire: Repertoire, planner: Planner, weights: Weights, root: Position) -> None:
    page = repertoire.pages[root.deck // 2 % _TURNS]
    for place in range(page.known):
        line = page.lines[place]
        try_line(planner, weights, root, line.moves[: line.length])


@compiled
def remember_plans(repertoire: Repertoire, planner: Planner, root: Position) -> None:
    for rank in range(planner.plan_count):
        length = trace(planner, planner.plans[rank])
        _remember(repertoire.pages[root.deck // 2 % _TURNS], planner, length, 1 / (1 + 4 * rank))


@compiled
def _remember(page: Page, planner: Planner, length: int, credit: float) -> None:
    key = 0
    for place in range(length):
        key = mix(key, planner.line[place])
    for place in range(page.count):
        if page.lines[place].key == key:
            page.lines[place].credit += credit
            return
    if length <= _MOVES and page.count < len(page.lines):
        line = page.lines[page.count]
        page.count += 1
        line.key, line.credit, line.length = key, credit, length
        for place in range(length):
            line.moves[place] = planner.line[place]


@compiled
def close_future(repertoire: Repertoire, recall: int) -> None:
    """Keep so many turns a page for the next future."""
    repertoire.futures += 1
    for page in repertoire.pages:
        for found in range(page.count):
            page.lines[found].credit *= _FADING
            copy_to(repertoire.spare, page.lines[found])
            place = found
            while place and page.lines[place - 1].credit < repertoire.spare.credit:
                copy_to(page.lines[place], page.lines[place - 1])
                place -= 1
            copy_to(page.lines[place], repertoire.spare)
        page.known = page.count = min(page.count, recall, MAX_RECALL)
