"""Playing on from a position with the network alone, and noting what happens."""

from typing import Annotated

import numpy as np

from search.kernel.bits import NONE, evenly, fraction, members, mix
from search.kernel.game.moves import MoveKind, kind_of
from search.kernel.game.pieces import MAX_SEATS
from search.kernel.game.position import Position, ResultCode, cubes_on_board, turn_of
from search.kernel.game.simulator import decide
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.game.world import hide_terrorist
from search.kernel.jit import Array, Mask, Small, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, advance, sample
from search.kernel.lookahead.planner import Planner, play_best, trace
from search.kernel.network.forward import Weights

_TURNS_NOTED = MAX_SEATS + 1


class TurnPlayed:
    """What the team did with one turn's actions."""

    treated: Mask  # cities
    received: Annotated[Array, np.int64, MAX_SEATS]  # city cards that came into each hand
    met: Mask  # the cities in which they did
    cured_in: Mask
    built: Mask
    shuttled: Mask  # the stations at either end
    cured: Small  # colours
    city: Small  # where the active pawn ended; NONE if the turn was not played


class Playout:
    """One future. Turns are counted from the one in progress, which is 0."""

    # Up to the horizon
    drawn: Mask  # in an infect step
    burst: Mask  # the cities that had an outbreak
    outbreaks: Small  # where the marker stands
    cubes: Annotated[int, np.int16]
    epidemics: Small
    lost: Small
    # Up to the last turn
    result: Small
    last_turn: Small
    last_outbreaks: Small
    last_deck: Small
    cure_turn: Annotated[Array, np.int8, 5]  # NONE for no cure
    turns: Annotated[Array, TurnPlayed, _TURNS_NOTED]


@entry_point
def play_on(
    planner: Planner,
    weights: Weights,
    future: Future,
    start: Position,
    seat: int,
    whereabouts: Array,
    seed: int,
    first_number: int,
    width: int,
    horizon: int,
    turns: int,
    into: Array,
) -> None:
    """Fill `into` with the futures from this number on, whose cards are those of the search.

    `seat` is the one whose turn is in progress, and `start` may already be in the next turn.
    """
    for index in range(len(into)):
        number = first_number + index
        world = mix(seed, number)
        hide_terrorist(future.world, whereabouts, fraction(mix(world, -2)))
        sample(future, start, future.world.hideout, world, evenly(0.5, number))
        _play(planner, weights, future, seat, width, horizon, turns, into[index])


@compiled
def _play(
    planner: Planner,
    weights: Weights,
    future: Future,
    seat: int,
    width: int,
    horizon: int,
    turns: int,
    playout: Playout,
) -> None:
    position, turn, cured = future.position, 0, 0
    playout.drawn = playout.burst = 0
    for color in range(5):
        playout.cure_turn[color] = NONE
    for offset in range(_TURNS_NOTED):
        playout.turns[offset].city = NONE
    while True:
        for color in members(position.cured & ~cured):
            playout.cure_turn[color] = turn
        cured = position.cured + 0
        if turn < horizon:
            playout.outbreaks, playout.lost = position.outbreaks, position.result > ResultCode.WON
            playout.epidemics = position.epidemics + position.epidemics_due
            playout.cubes = cubes_on_board(position)
            playout.drawn |= future.infected
            playout.burst |= future.burst
        turn, seat = turn + (turn_of(position) != seat), turn_of(position)
        wait = waiting_for(position)
        if wait == Wait.OVER or turn == turns:
            break
        copy_to(future.scratch, position)
        play_best(planner, weights, future.scratch, width, position)
        if wait == Wait.ACTION and turn < _TURNS_NOTED:
            _note_turn(planner, future.scratch, playout.turns[turn])
        advance(future)
    playout.result, playout.last_turn = position.result, turn
    playout.last_outbreaks, playout.last_deck = position.outbreaks, position.deck


@compiled
def _note_turn(planner: Planner, root: Position, played: TurnPlayed) -> None:
    """Move by move, because a card may be taken and spent in one turn."""
    if played.city == NONE:  # a Forecast can split a turn in two
        played.treated = played.met = played.built = played.cured = played.cured_in = 0
        played.shuttled = 0
        for seat in range(MAX_SEATS):
            played.received[seat] = 0
    before, after = planner.parent, planner.child
    copy_to(after, root)
    for place in range(trace(planner, planner.plans[0])):
        copy_to(before, after)
        decide(after, planner.line[place])
        here = 1 << after.pawn[root.seat]
        played.cured_in |= here if after.cured != before.cured else 0
        is_shuttle = kind_of(planner.line[place]) == MoveKind.SHUTTLE
        for seat in range(root.seats):
            if is_shuttle and after.pawn[seat] != before.pawn[seat]:
                played.shuttled |= 1 << after.pawn[seat] | 1 << before.pawn[seat]
            cards = after.hand[seat] & ~before.hand[seat]
            if cards:
                played.received[seat] |= cards
                played.met |= here
    played.city = after.pawn[root.seat]
    played.built |= after.stations & ~root.stations
    played.cured |= after.cured & ~root.cured
    for color in range(root.colors):
        for level in range(3):
            played.treated |= root.cubes[color, level] & ~after.cubes[color, level]
