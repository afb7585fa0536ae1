"""What each event does.

After the event, a move's arguments are: a city and a seat (Airlift, Re-examined Research), a city
and the station that moves (Government Grant), a city (Resilient Population), a role and a seat
(New Assignment), no city and a seat (Special Orders), a set of seats and their host (Emergency
Conference), a colour and a seat (Emergency Response), a city and the marker that moves (Local
Initiative), a card, its receiver and its giver (Sample Delivery), or the cubes to remove.
"""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, first, has, members
from search.kernel.game.actions import (
    arrive,
    build_station,
    put_marker,
    respond,
    return_samples,
    sweep_cured,
)
from search.kernel.game.cubes import remove_cubes
from search.kernel.game.hands import discard
from search.kernel.game.infection_deck import put_in, take_out, turn_over
from search.kernel.game.moves import argument, card_in_row, rest_of, subject_of
from search.kernel.game.pieces import FIRST_EVENT, MOST_ACTIONS, EventCode
from search.kernel.game.player_deck import PLANNED_CARDS
from search.kernel.game.position import Position, StepCode, can, infection_rate, seats_with
from search.kernel.game.running import FIRST_LASTING, LAST_LASTING, start_running
from search.kernel.game.turn import begin_look, grant_fifth_action
from search.kernel.jit import compiled

FORECAST_CARDS = 6
VACCINE_CUBES = 5


@compiled
def play_event(position: Position, move: int) -> None:
    event, target, other = subject_of(move) - FIRST_EVENT, argument(move, 0), argument(move, 1)
    holder = _give_up(position, event)
    if event == EventCode.AIRLIFT:
        arrive(position, other, target)
    elif event == EventCode.FORECAST:
        position.forecast = True
        begin_look(position, FORECAST_CARDS)
    elif event == EventCode.GOVERNMENT_GRANT:
        build_station(position, target, other)
    elif event == EventCode.ONE_QUIET_NIGHT:
        position.quiet_night = True
    elif event == EventCode.RESILIENT_POPULATION:
        position.infection_discard &= ~(1 << target)
    elif event == EventCode.BORROWED_TIME:
        position.actions = min(position.actions + 2, MOST_ACTIONS)
    elif event == EventCode.COMMERCIAL_TRAVEL_BAN:
        position.ban_seat = position.seat
        position.ban_face_up = has(position.event_discard, event) and not position.old_brink
        position.event_discard &= ~(position.ban_face_up << event)
    elif event == EventCode.MOBILE_HOSPITAL:
        position.hospital = True
    elif event == EventCode.NEW_ASSIGNMENT:
        _reassign(position, other, target)
    elif event == EventCode.REEXAMINED_RESEARCH:
        position.player_discard &= ~(1 << target)
        position.hand[other] |= 1 << target
    elif event == EventCode.SPECIAL_ORDERS:
        position.ordered_seat = other
    elif FIRST_LASTING <= event <= LAST_LASTING:
        start_running(position, event, holder)
    elif event == EventCode.EMERGENCY_CONFERENCE:
        for guest in members(target):
            arrive(position, guest, position.pawn[other])
    elif event == EventCode.EMERGENCY_RESPONSE:
        respond(position, other, target)
    elif event == EventCode.INFECTION_RUMOR:
        position.forecast, position.looking = True, event
        begin_look(position, infection_rate(position))
    elif event == EventCode.LOCAL_INITIATIVE:
        put_marker(position, target, other)
    elif event == EventCode.RESOURCE_PLANNING:
        position.forecast, position.looking = True, event
        position.looks_due = min(position.deck, PLANNED_CARDS)
    elif event == EventCode.SAMPLE_DELIVERY:
        position.hand[argument(move, 2)] &= ~(1 << target)
        position.hand[other] |= 1 << target
    else:
        for place in range(VACCINE_CUBES):
            cube = argument(move, place)
            if cube != NONE:
                remove_cubes(position, cube & 63, cube >> 6, 1)


@compiled
def _give_up(position: Position, event: int) -> int:
    """Returns the seat that held it. A stored event leaves the game."""
    for seat in range(position.seats):
        if has(position.events[seat], event):
            discard(position, seat, FIRST_EVENT + event)
            return seat
    position.stored = NONE
    return first(seats_with(position, Power.STORE_EVENT) | 1 << position.seats - 1)


@compiled
def _reassign(position: Position, seat: int, role: int) -> None:
    if can(position, seat, Power.SAMPLE):
        for color in range(position.colors):
            return_samples(position, color, position.samples[color])
    if can(position, seat, Power.STORE_EVENT) and position.stored != NONE:
        discard(position, seat, position.stored)
        position.stored = NONE
    position.role[seat] = role
    if can(position, seat, Power.CLEAR_CURED):
        sweep_cured(position, position.pawn[seat])
    if position.step == StepCode.ACTIONS:
        grant_fifth_action(position)


@compiled
def order_forecast(position: Position, move: int) -> None:
    if position.looking == EventCode.INFECTION_RUMOR:
        turn_over(position, card_in_row(rest_of(move), subject_of(move)))
        position.rumor = True
    for place in range(subject_of(move) - 1, -1, -1):
        card = card_in_row(rest_of(move), place)
        take_out(position, card)
        put_in(position, position.layer_count, 1 << card)
    close_look(position)


@compiled
def close_look(position: Position) -> None:
    position.forecast, position.looked, position.looking = False, 0, NONE
