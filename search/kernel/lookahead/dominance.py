"""Plans that are plainly worse than another, whatever the network thinks of them."""

from typing import Annotated

import numpy as np

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, has
from search.kernel.game.moves import MoveKind, MoveList, argument, kind_of, subject_of
from search.kernel.game.pieces import PURPLE
from search.kernel.game.position import Position, can, cubes_on_board, known_cards, purple_cities
from search.kernel.game.simulator import decide
from search.kernel.game.turn import waiting_for
from search.kernel.jit import Array, Int, compiled, copy_to, entry_point
from search.kernel.lookahead.candidates import list_candidates

_DEEPEST = 12  # moves; only a repaired position has a longer turn
_WIDEST = 48
_MOST_NODES = 20_000  # a turn of four actions needs a tenth of this


class Rework:
    """The memory of a depth-first search, and the best line that it has found."""

    moves: MoveList
    positions: Annotated[Array, Position, _DEEPEST + 1]
    options: Annotated[Array, np.int64, _DEEPEST + 1, _WIDEST]
    left: Annotated[Array, np.int64, _DEEPEST + 1]  # options not yet tried
    end: Position
    length: Int
    line: Annotated[Array, np.int64, _DEEPEST]


@entry_point
def dominates(one: Position, other: Position) -> bool:
    """Whether it is the same but for fewer cubes or more cards in hand."""
    return _is_no_worse(one, other) and _assets(one) > _assets(other)


@entry_point
def rework(memory: Rework, root: Position, line: Array, end: Position) -> bool:
    """Look for a line that dominates this one. Returns whether `memory` now holds the best.

    It tries the line's own moves in any order, with any drives, shuttles and treatments.
    """
    best, depth, found = _assets(end), 0, False
    has_event = False
    for move in line:
        has_event |= kind_of(move) == MoveKind.PLAY
    copy_to(memory.positions[0], root)
    _list_options(memory, 0, line, end)
    for _ in range(_MOST_NODES):
        while depth >= 0 and memory.left[depth] == 0:
            depth -= 1
        if depth < 0:
            break
        memory.left[depth] -= 1
        child = memory.positions[depth + 1]
        copy_to(child, memory.positions[depth])
        decide(child, memory.options[depth, memory.left[depth]])
        if _is_no_worse(child, end):
            assets = _assets(child)
            if assets > best or (found and assets == best and depth + 1 < memory.length):
                best, found, memory.length = assets, True, depth + 1
                copy_to(memory.end, child)
                for place in range(depth + 1):
                    memory.line[place] = memory.options[place, memory.left[place]]
        if depth + 1 < _DEEPEST and _may_get_there(child, end, has_event):
            depth += 1
            _list_options(memory, depth, line, end)
    return found


@compiled
def _may_get_there(position: Position, end: Position, has_event: bool) -> bool:
    """Whether enough actions are left for what `end` has and this position lacks."""
    if position.actions == 0:  # only an event or a discard can follow
        events = end.event_discard & ~position.event_discard
        return events | end.player_discard & ~position.player_discard != 0
    seat, here = position.seat, position.pawn[position.seat]
    if has_event or can(position, seat, Power.MOVE_OTHERS) or can(position, seat, Power.CONTAIN):
        return True
    to_build = end.stations & ~position.stations
    to_visit = to_build | 1 << end.pawn[position.seat]
    needed = count(to_build) + count(end.cured & ~position.cured)
    for color in range(position.colors):
        if not (has(end.cured, color) or position.hospital):
            to_treat = 0
            for level in range(3):
                to_treat |= position.cubes[color, level] & ~end.cubes[color, level]
            to_visit, needed = to_visit | to_treat, needed + count(to_treat)
    return needed + count(to_visit & ~(1 << here)) <= position.actions


@compiled
def _list_options(memory: Rework, depth: int, line: Array, end: Position) -> None:
    position, listed = memory.positions[depth], 0
    list_candidates(position, memory.moves, waiting_for(position), True, True)
    for index in range(memory.moves.length):
        move = memory.moves.items[index]
        kind = kind_of(move)
        wanted = kind in (MoveKind.TREAT, MoveKind.PASS)
        if kind in (MoveKind.DRIVE, MoveKind.SHUTTLE):
            mover = argument(move, 0)
            arrives = subject_of(move) == end.pawn[mover]
            wanted = arrives or (mover == position.seat and position.actions > 1)
        for own in line:
            wanted |= own == move
        if wanted and listed < _WIDEST:
            memory.options[depth, listed] = move
            listed += 1
    memory.left[depth] = listed


@compiled
def _assets(position: Position) -> int:
    total = -cubes_on_board(position)
    for seat in range(position.seats):
        total += known_cards(position, seat)
    return total


@compiled
def _can_pay_for_purple(position: Position, seat: int) -> bool:
    """Its cure takes the card of a city that has a purple cube."""
    return not has(position.cured, PURPLE) and position.hand[seat] & purple_cities(position) != 0


@compiled
def _is_no_worse(one: Position, other: Position) -> bool:
    for seat in range(one.seats):
        if one.pawn[seat] != other.pawn[seat] or one.role[seat] != other.role[seat]:
            return False
        if other.hand[seat] & ~one.hand[seat] or other.events[seat] & ~one.events[seat]:
            return False
        if _can_pay_for_purple(other, seat) and not _can_pay_for_purple(one, seat):
            return False
    for color in range(one.colors):
        if one.samples[color] != other.samples[color]:
            return False
        for level in range(3):
            if one.cubes[color, level] & ~other.cubes[color, level]:
                return False
    for layer in range(one.layer_count):
        if one.layer[layer] != other.layer[layer]:
            return False
    return (
        waiting_for(one) == waiting_for(other)
        and one.actions >= other.actions
        and one.seat == other.seat
        and one.result == other.result
        and one.stations == other.stations
        and one.cured == other.cured
        and (one.stored == other.stored or other.stored == NONE)
        and one.layer_count == other.layer_count
        and one.infection_discard == other.infection_discard
        and one.quiet_night == other.quiet_night
        and one.ban_seat == other.ban_seat
        and one.cover == other.cover
        and one.marked == other.marked
        and other.fresh & ~one.fresh == 0
        and one.running == other.running
        and one.player_top == other.player_top
    )
