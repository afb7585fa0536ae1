"""How far each pawn is from each city, and in whose turn it can get there."""

from typing import Annotated

import numpy as np

from search.kernel.bits import has, members
from search.kernel.game.pieces import DRIVES, EVERYWHERE, FAR, MAX_SEATS, Role
from search.kernel.game.position import Ability, Position, Step
from search.kernel.jit import Array, Int, compiled
from search.kernel.vectors import blank, row, set_row, shorter

ON_TURN_SLOTS = 5
"""A player's slot is 0 to 4 while on turn with 1 to 5 actions, then 5 for the next to move."""


def _turns_until() -> np.ndarray:
    turns = np.zeros((MAX_SEATS + 1, ON_TURN_SLOTS + MAX_SEATS, 32), np.int8)
    for seats, slot, actions in np.ndindex(turns.shape):
        on_turn = slot < ON_TURN_SLOTS
        first, ready = (0, slot + 1) if on_turn else (slot - ON_TURN_SLOTS + 1, 4)
        later = max(actions - ready + 3, 0) // 4
        turns[seats, slot, actions] = first + later * seats if actions else -1
    return turns


TURNS_UNTIL = _turns_until()
"""[team size, slot, actions]: the turn in which a player will have spent so many; this one is 0."""

_NOWHERE = np.full((1, 64), FAR, np.int8)


class Reach:
    steps: Annotated[Array, np.int8, MAX_SEATS, 64]  # driving and by shuttle
    flights: Annotated[Array, np.int8, MAX_SEATS, 64]  # also spending cards
    to_station: Annotated[Array, np.int8, 1, 64]
    drives: Annotated[Array, np.int8, 49, 64]  # a record field, so that its rows are vectors
    slot: Annotated[Array, np.int64, MAX_SEATS]
    turns: Annotated[Array, np.int64, MAX_SEATS]  # each player's, after this one
    turns_left: Int  # everybody's


def prepare(reach: Reach) -> None:
    reach.drives[:] = np.concatenate([DRIVES, _NOWHERE])


@compiled
def measure(reach: Reach, position: Position) -> None:
    to_station = row(reach.drives, 48)
    for station in members(position.stations):
        to_station = shorter(to_station, row(reach.drives, station), 0)
    set_row(reach.to_station, 0, to_station)
    acting = position.step == Step.ACTIONS
    reach.turns_left = position.deck // 2 + (not acting)
    for seat in range(position.seats):
        wait = seat - position.seat + (position.seats if seat <= position.seat else 0)
        on_turn = acting and seat == position.seat and position.actions > 0
        reach.slot[seat] = ON_TURN_SLOTS + wait - 1
        if on_turn:
            reach.slot[seat] = min(position.actions, ON_TURN_SLOTS) - 1
        reach.turns[seat] = (reach.turns_left - wait + position.seats) // position.seats

        city, cards = position.pawn[seat], position.hand[seat] & EVERYWHERE
        station_steps = reach.to_station[0, city]
        steps = shorter(row(reach.drives, city), to_station, station_steps + 1)
        set_row(reach.steps, seat, steps)
        flights, charter = steps, FAR
        for card in members(cards):
            flights = shorter(flights, row(reach.drives, card), 1)
            charter = min(charter, reach.steps[seat, card] + 1)
        flown = on_turn and has(position.used, Ability.OPS_FLIGHT)
        if cards and position.role[seat] == Role.OPERATIONS_EXPERT and not flown:
            charter = min(charter, min(station_steps, 1) + 1 if position.has_ops_flight else FAR)
        set_row(reach.flights, seat, shorter(flights, blank(reach.flights), charter))


@compiled
def turns_until(reach: Reach, position: Position, seat: int, actions: int) -> int:
    turns: int = TURNS_UNTIL[position.seats, reach.slot[seat], actions]
    return turns
