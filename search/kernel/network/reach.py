"""How far each pawn is from each city, and in whose turn it can get there.

Rows have a byte for each city, so that all 48 are worked out at once.
"""

from typing import Annotated, Any

import numpy as np

from advisor.rules.powers import Power
from search.kernel.bits import has, members, mix
from search.kernel.game.pieces import CITY_COUNT, DRIVES, FAR, MAX_SEATS
from search.kernel.game.position import AbilityCode, Position, StepCode, can, occupied
from search.kernel.jit import Array, Int, compiled, inlined
from search.kernel.vectors import blank, greater, lesser, row, set_row

ON_TURN_SLOTS = 5
"""A player's slot is 0 to 4 while on turn with 1 to 5 actions, then 5 for the next to move."""
# Whole rounds, by the team's size and the turns. Dividing takes ten times as long.
_ROUNDS = (np.arange(72) // np.arange(MAX_SEATS + 1).clip(1)[:, None]).astype(np.int8)
_NOWHERE = CITY_COUNT  # the row of `drives` in which every city is far


class Reach:
    steps: Annotated[Array, np.int8, MAX_SEATS, 64]  # spending no card
    flights: Annotated[Array, np.int8, MAX_SEATS, 64]  # also spending cards
    arrival: Annotated[Array, np.int8, MAX_SEATS, 64]  # the turn, by steps; this one is 0
    action: Annotated[Array, np.int8, MAX_SEATS, 64]  # the first turn with an action there
    to_station: Annotated[Array, np.int8, 1, 64]
    # The two players who can treat soonest, if the colour is not cured and if it is
    helper: Annotated[Array, np.int8, 4, 64]  # turn * 16 + steps * 2 + whether the Medic
    flown_help: Annotated[Array, np.int8, 1, 64]
    drives: Annotated[Array, np.int8, _NOWHERE + 1, 64]  # a field, so that its rows are vectors
    keys: Annotated[Array, np.int64, MAX_SEATS]  # of what each player's rows were worked out from
    wait: Annotated[Array, np.int64, MAX_SEATS]  # turns until each player acts
    ready: Annotated[Array, np.int64, MAX_SEATS]  # the actions then
    slot: Annotated[Array, np.int64, MAX_SEATS]
    turns: Annotated[Array, np.int64, MAX_SEATS]  # each player's, after this one
    turns_left: Int  # everybody's


def prepare(reach: Reach) -> None:
    reach.drives[:_NOWHERE], reach.drives[_NOWHERE] = DRIVES, FAR


@compiled
def turns_to_wait(position: Position, seat: int) -> int:
    """Until a player's next turn. The active player waits a whole round."""
    return seat - position.seat + (position.seats if seat <= position.seat else 0)


@compiled
def measure(reach: Reach, position: Position) -> None:
    to_station = row(reach.drives, _NOWHERE)
    for station in members(position.stations):
        to_station = lesser(to_station, row(reach.drives, station))
    set_row(reach.to_station, 0, to_station)
    acting = position.step == StepCode.ACTIONS
    reach.turns_left = position.deck // 2 + (not acting)
    grounded = has(position.used, AbilityCode.OPS_FLIGHT) + 2 * position.has_ops_flight
    shared = position.seats << 24 | grounded << 32 | position.actions_a_turn << 36
    for seat in range(position.seats):
        wait = turns_to_wait(position, seat)
        on_turn = acting and seat == position.seat and position.actions > 0
        ready = min(position.actions, ON_TURN_SLOTS) if on_turn else position.actions_a_turn
        reach.wait[seat], reach.ready[seat] = 0 if on_turn else wait, ready
        reach.slot[seat] = ready - 1 if on_turn else ON_TURN_SLOTS + wait - 1
        reach.turns[seat] = _ROUNDS[position.seats, reach.turns_left - wait + position.seats]
        player = position.pawn[seat] | position.role[seat] << 8 | reach.slot[seat] << 16
        key = mix(mix(position.stations, shared | player), position.hand[seat])
        if can(position, seat, Power.MOVE_OTHERS):
            key = mix(key, occupied(position))
        if key != reach.keys[seat]:
            reach.keys[seat] = key
            _measure_player(reach, position, seat)
    _rank_helpers(reach, position)


@compiled
def _measure_player(reach: Reach, position: Position, seat: int) -> None:
    city, cards = position.pawn[seat], position.hand[seat]
    station_steps = reach.to_station[0, city] + 0
    if can(position, seat, Power.BUILD_FREE):
        station_steps = min(station_steps, 1)
    steps = _walk(reach, city, 0 if can(position, seat, Power.RUSH) else station_steps)
    if can(position, seat, Power.JUMP):
        steps, cards = (row(reach.drives, city) + 2) * 11 >> 5, 0  # a third, rounded up
    for other in members(occupied(position) if can(position, seat, Power.MOVE_OTHERS) else 0):
        steps = lesser(steps, _walk(reach, other, reach.to_station[0, other]) + 1)
    set_row(reach.steps, seat, steps)
    flights, charter = steps, FAR
    for card in members(cards):
        flights = lesser(flights, row(reach.drives, card) + 1)
        charter = min(charter, reach.steps[seat, card] + 1)
    flown = reach.wait[seat] == 0 and has(position.used, AbilityCode.OPS_FLIGHT)
    if cards and can(position, seat, Power.OPS_FLIGHT) and not flown:
        charter = min(charter, station_steps + 1 if position.has_ops_flight else FAR)
    set_row(reach.flights, seat, lesser(flights, charter))
    set_row(reach.arrival, seat, _turns(reach, position, seat, steps))
    set_row(reach.action, seat, _turns(reach, position, seat, steps + 1))


@inlined
def _walk(reach: Reach, city: int, station_steps: int) -> Any:
    return lesser(row(reach.drives, city), row(reach.to_station, 0) + (station_steps + 1))


@inlined
def _turns(reach: Reach, position: Position, seat: int, actions: Any) -> Any:
    """The turn in which a player will have spent so many actions."""
    first, ready = reach.wait[seat], reach.ready[seat]
    return ((greater(actions, ready) + (3 - ready)) >> 2) * position.seats + first


@compiled
def turns_until(reach: Reach, position: Position, seat: int, actions: int) -> int:
    first, ready = reach.wait[seat], reach.ready[seat]
    turns: int = (max(actions, ready) + 3 - ready >> 2) * position.seats + first
    return turns


@compiled
def _rank_helpers(reach: Reach, position: Position) -> None:
    flown = blank(reach.steps) + 127
    for seat in range(position.seats):
        flown = lesser(flown, _turns(reach, position, seat, row(reach.flights, seat) + 1))
    set_row(reach.flown_help, 0, flown)
    for cured in range(2):
        first = second = blank(reach.steps) + -1
        for seat in range(position.seats):
            medic = can(position, seat, Power.TREAT_ALL)
            sweeps = can(position, seat, Power.CLEAR_CURED)
            turns = row(reach.arrival if sweeps and cured else reach.action, seat)
            rank = lesser(turns, 15) * 16 + lesser(row(reach.steps, seat), 7) * 2 + medic
            first, second = lesser(first, rank), lesser(second, greater(first, rank))
        set_row(reach.helper, 2 * cured, first)
        set_row(reach.helper, 2 * cured + 1, second)
