"""Tests on the position after a decision, so that the planner can find a plan that fails them."""

from enum import auto
from typing import Annotated

from search.kernel.bits import NONE, count, has
from search.kernel.game.cubes import shielded
from search.kernel.game.position import (
    CoverCode,
    Position,
    ResultCode,
    cards_to_infect,
    held_events,
)
from search.kernel.jit import Array, Code, Flag, Int, Mask, compiled, entry_point

MOST_TESTS = 3


class TestKind(Code):
    WON = 0
    CURED = auto()
    ERADICATED = auto()
    CAPTURED = auto()
    CUBES = auto()  # at most `limit` of the colour in the cities
    GUARDED = auto()  # the same, or a pawn or a marker protects the city
    DELAYED = auto()  # the city is not among the next infect step's cards
    CARDS = auto()  # the seat holds at least `limit` of the cities, or has cured their colour
    PAWN = auto()
    STATION = auto()
    EVENT_HELD = auto()  # the event is `limit`
    EVENT_GONE = auto()


class GoalTest:
    kind: Int
    cities: Mask
    color: Int
    seat: Int
    limit: Int


class GoalTests:
    """They are passed if any one is."""

    length: Int
    early: Flag  # a partial turn that passes is shunned too, and not only a whole one
    inverted: Flag  # they are passed if none is
    items: Annotated[Array, GoalTest, MOST_TESTS]


@compiled
def passes(tests: GoalTests, position: Position) -> bool:
    passed = False
    for index in range(tests.length):
        passed |= _passes(tests.items[index], position)
    return passed != tests.inverted


@entry_point
def which_pass(tests: GoalTests, positions: Array, into: Array) -> None:
    for index in range(len(positions)):
        into[index] = passes(tests, positions[index])


@compiled
def _passes(test: GoalTest, position: Position) -> bool:
    kind, color = test.kind, test.color
    if position.result == ResultCode.WON or kind == TestKind.WON:
        return position.result == ResultCode.WON  # a win needs nothing else
    if kind in (TestKind.CUBES, TestKind.GUARDED):
        stacks = position.cubes[color]
        cubes = count(stacks[0] & test.cities) + count(stacks[1] & test.cities)
        cubes += count(stacks[2] & test.cities)
        safe = shielded(position, color) | position.marked if kind == TestKind.GUARDED else 0
        return cubes <= test.limit or safe & test.cities != 0
    if kind == TestKind.CARDS:
        is_cured = color != NONE and has(position.cured, color)
        return is_cured or count(position.hand[test.seat] & test.cities) >= test.limit
    if kind in (TestKind.CURED, TestKind.ERADICATED):
        return has(position.cured if kind == TestKind.CURED else position.eradicated, color)
    if kind in (TestKind.EVENT_HELD, TestKind.EVENT_GONE):
        return has(held_events(position), test.limit) == (kind == TestKind.EVENT_HELD)
    if kind == TestKind.PAWN:
        return has(test.cities, position.pawn[test.seat])
    if kind == TestKind.STATION:
        return position.stations & test.cities != 0
    if kind == TestKind.DELAYED:
        return _next_cards(position) & test.cities == 0
    return position.cover == CoverCode.CAPTURED


@compiled
def _next_cards(position: Position) -> int:
    cards, layer = 0, position.layer_count + 0
    while layer and count(cards) < cards_to_infect(position):
        layer -= 1
        cards |= position.layer[layer]
    return cards
