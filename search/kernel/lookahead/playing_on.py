"""Playing on from a position with the network alone, and noting what happens."""

from typing import Annotated

import numpy as np

from search.kernel.bits import NONE, count, evenly, fraction, members, mix
from search.kernel.game.dealing import deal
from search.kernel.game.moves import subject_of
from search.kernel.game.pieces import MAX_SEATS
from search.kernel.game.position import Position, ResultCode
from search.kernel.game.simulator import happen
from search.kernel.game.terrorist import clear_suspects
from search.kernel.game.terrorist_policy import must_declare, next_sign
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.game.world import hide_terrorist, sample_world
from search.kernel.jit import Array, Mask, Small, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, worth_a_pause
from search.kernel.lookahead.planner import Planner, plan_turn, replay
from search.kernel.network.forward import Weights


class TurnPlayed:
    """What the team did with one turn's actions."""

    treated: Mask  # cities
    received: Mask  # cards that came into a hand
    built: Mask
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
    turns: Annotated[Array, TurnPlayed, MAX_SEATS]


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
        copy_to(future.position, start)
        hide_terrorist(future.world, whereabouts, fraction(mix(world, -2)))
        sample_world(future.world, future.position, world, evenly(0.5, number))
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
    position, world, turn, may_pause = future.position, future.world, 0, False
    playout.drawn = playout.burst = 0
    for color in range(5):
        playout.cure_turn[color] = NONE
    for offset in range(MAX_SEATS):
        playout.turns[offset].city = NONE
    cured = 0
    while True:
        for color in members(position.cured & ~cured):
            playout.cure_turn[color] = turn
        cured = position.cured + 0
        if turn < horizon:
            _note_board(position, playout)
        turn, seat = turn + (position.seat != seat), position.seat + 0
        wait = waiting_for(position)
        if wait == Wait.OVER or turn == turns:
            break
        if must_declare(position, world):
            happen(position, next_sign(position, world))
        elif wait < Wait.DRAW or (may_pause and worth_a_pause(position, wait)):
            clear_suspects(position)
            copy_to(future.scratch, position)
            plan_turn(planner, weights, future.scratch, width, 1, False)
            replay(planner, future.scratch, planner.plans[0], position)
            if wait == Wait.ACTION and turn < MAX_SEATS:
                _note_turn(future.scratch, position, playout.turns[turn])
            may_pause = False
        else:
            move = deal(position, world, wait, future.scratch)
            burst = happen(position, move)
            if turn < horizon:
                playout.burst |= burst
                playout.drawn |= 1 << subject_of(move) if wait == Wait.INFECT else 0
            may_pause = True
    playout.result, playout.last_turn = position.result, turn
    playout.last_outbreaks, playout.last_deck = position.outbreaks, position.deck


@compiled
def _note_board(position: Position, playout: Playout) -> None:
    playout.outbreaks, playout.lost = position.outbreaks, position.result > ResultCode.WON
    playout.epidemics = position.epidemics + position.epidemics_due
    playout.cubes = 0
    for color in range(position.colors):
        for level in range(3):
            playout.cubes += count(position.cubes[color, level])


@compiled
def _note_turn(before: Position, after: Position, played: TurnPlayed) -> None:
    if played.city == NONE:  # a Forecast can split a turn in two
        played.treated = played.received = played.built = played.cured = 0
    played.city = after.pawn[before.seat]
    played.built |= after.stations & ~before.stations
    played.cured |= after.cured & ~before.cured
    for seat in range(before.seats):
        played.received |= after.hand[seat] & ~before.hand[seat]
    for color in range(before.colors):
        for level in range(3):
            played.treated |= before.cubes[color, level] & ~after.cubes[color, level]
