"""What the table knows, packed. Like the referee's state, it holds no deck order."""

from enum import auto
from typing import Annotated

import numpy as np

from advisor.rules.pieces import Role
from advisor.rules.powers import Power, roles_with
from search.kernel.bits import NONE, count, first, has, members
from search.kernel.game.pieces import (
    FIRST_EVENT,
    INFECTION_RATES,
    LINKS,
    MAX_SEATS,
    PURPLE,
    EffectCode,
    EmergencyCode,
    EventCode,
)
from search.kernel.jit import Array, Code, Flag, Int, Mask, ShortMask, Small, compiled

MAX_LAYERS = 50
MAX_EPIDEMICS = 8
MOST_RESHUFFLED = 32
_ROLES_WITH = np.array([sum(1 << list(Role).index(r) for r in roles_with(p)) for p in Power])


class StepCode(Code):
    ACTIONS = 0
    DRAWN = auto()
    INTENSIFY = auto()  # the Resilient Population window
    INFECT = auto()
    TERRORIST = auto()


class ResultCode(Code):
    OPEN = 0
    WON = auto()
    LOST_OUTBREAKS = auto()
    LOST_CUBES = auto()
    LOST_CARDS = auto()
    CONCEDED = auto()


class AbilityCode(Code):
    OPS_FLIGHT = 0
    ARCHIVE = auto()
    CONSULT = auto()
    SAMPLE = auto()
    FIFTH_ACTION = auto()
    ESCORT = auto()
    LIAISE = auto()


class CoverCode(Code):
    ABSENT = 0
    HIDDEN = auto()
    SPOTTED = auto()
    CAPTURED = auto()
    OUT = auto()


class Position:
    # Sets of cards and cities
    hand: Annotated[Array, np.int64, MAX_SEATS]  # the city cards
    cubes: Annotated[Array, np.int64, 5, 3]  # [colour, n]: the cities with more than n cubes
    stations: Mask
    unseen: Mask  # the city cards that may still be drawn
    player_discard: Mask
    infection_discard: Mask
    treated: Mask
    suspects: Mask  # the cities where a hidden Bio-Terrorist is likely to be
    marked: Mask  # the cities with a quarantine marker
    fresh: Mask  # those whose marker shows 2
    worn: Mask  # those whose marker has absorbed the card that is being resolved

    # Rows of cards, the next one lowest
    player_top: Int  # the known cards of the player deck, as a move's arguments
    emergencies_due: Int  # four bits each, counting from 1

    # Sets of events
    events: Annotated[Array, np.int32, MAX_SEATS]  # in each hand
    event_pool: ShortMask  # those that may still be drawn
    event_discard: ShortMask
    running: ShortMask
    face_up: ShortMask  # the running ones whose card is discarded when they end

    # The game
    roles: ShortMask  # those in the box
    effect_pool: ShortMask  # the strain's effects in the box
    strain_effects: ShortMask
    emergency_pool: ShortMask  # the Emergency Events that may still be drawn
    emergencies: ShortMask  # those that last, or wait for an outbreak
    seats: Small
    colors: Small
    old_brink: Flag  # the 2009 printing
    has_ops_flight: Flag
    virulent: Flag
    panic: Flag
    has_quarantines: Flag
    has_responses: Flag  # an Epidemic's city is noted, even without a First Responder
    extended: Flag  # by In the Lab, State of Emergency or a house rule
    hand_limit: Small
    actions_a_turn: Small
    result: Small

    # The team
    role: Annotated[Array, np.int8, MAX_SEATS]
    pawn: Annotated[Array, np.int8, MAX_SEATS]
    unannounced: Annotated[Array, np.int8, MAX_SEATS]
    samples: Annotated[Array, np.int8, 5]  # by colour
    stored: Small  # a player card

    # The diseases
    supply: Annotated[Array, np.int8, 5]
    cured: Small
    eradicated: Small
    outbreaks: Small
    epidemics: Small
    strain: Small
    effect_due: Small
    struck: Small  # the last Epidemic's city, while a pawn may still respond
    responded: Flag
    patient_zero: Small
    rate_advanced: Flag

    # The player deck
    deck: Small
    top_known: Small  # so many of them are in `player_top`, and not counted below
    emergencies_left: Small
    emergencies_anywhere: Flag  # the cards drawn do not fit the piles
    events_unseen: Small  # how many of the pool
    mutations_unseen: Small
    epidemics_left: Small
    # With n Epidemics left, the next lies above pile_top[n - 1] cards and within pile_top[n].
    # The same goes for Emergency Events.
    pile_top: Annotated[Array, np.int8, MAX_EPIDEMICS + 1]

    # The turn
    seat: Small
    solo_turns: Small  # see `turn_of`
    step: Small
    actions: Small
    used: Small
    just_cured: Small
    hospital: Flag
    ordered_seat: Small
    epidemics_due: Small
    mutations_due: Small
    between_cards: Flag
    draw_due: Flag  # Time Runs Out waits for its card
    second_step: Flag  # another infect step follows this one
    rumor: Flag  # this infect step has one card fewer
    revealed: Small
    infections_left: Small
    rate_effect_used: Flag
    bottom_due: Small  # cards that a mutation has yet to take from the bottom
    bottom_cubes: Small  # the purple cubes that each of them gets
    looks_due: Small
    looked: Small
    forecast: Flag  # an event's look is open
    looking: Small  # that event, unless it is Forecast
    runs_until: Annotated[Array, np.int8, 4]  # the seat whose turn ends each running event
    quiet_night: Flag
    ban_seat: Small
    ban_face_up: Flag

    # The Bio-Terrorist
    cover: Small
    spotted_in: Small
    reveal_due: Flag
    terrorist_acted: Flag

    # The infection deck, bottom layer first
    shuffles: Small
    layer_count: Small
    reshuffled: Flag  # the split between the two lowest layers is only the likeliest one
    recent: Mask
    reshuffled_odds: Annotated[Array, np.uint8, MAX_LAYERS]  # by card, as grades
    reshuffled_sizes: Annotated[Array, np.uint8, MOST_RESHUFFLED]  # the chances, summed up
    secret: Annotated[Array, np.int8, MAX_LAYERS]
    shuffle: Annotated[Array, np.int8, MAX_LAYERS]  # which shuffle ordered the layer
    layer: Annotated[Array, np.int64, MAX_LAYERS]


@compiled
def cubes_in(position: Position, city: int, color: int) -> int:
    stacks = position.cubes[color]
    return has(stacks[0], city) + has(stacks[1], city) + has(stacks[2], city)


@compiled
def cubes_of(position: Position, color: int) -> int:
    stacks = position.cubes[color]
    return count(stacks[0]) + count(stacks[1]) + count(stacks[2])


@compiled
def cubes_on_board(position: Position) -> int:
    cubes = 0
    for color in range(position.colors):
        cubes += cubes_of(position, color)
    return cubes


@compiled
def within_a_drive(cities: int) -> int:
    near = cities
    for city in members(cities):
        near |= LINKS[city]
    return near


@compiled
def can(position: Position, seat: int, power: Power) -> bool:
    return has(_ROLES_WITH[power.value - 1], position.role[seat])


@compiled
def seats_with(position: Position, power: Power) -> int:
    seats = 0
    for seat in range(position.seats):
        seats |= can(position, seat, power) << seat
    return seats


@compiled
def occupied(position: Position) -> int:
    cities = 0
    for seat in range(position.seats):
        cities |= 1 << position.pawn[seat]
    return cities


@compiled
def held_events(position: Position) -> int:
    events = 0 if position.stored == NONE else 1 << position.stored - FIRST_EVENT
    for seat in range(MAX_SEATS):  # an empty seat holds nothing
        events |= position.events[seat]
    return events


@compiled
def known_cards(position: Position, seat: int) -> int:
    return count(position.hand[seat]) + count(position.events[seat])


@compiled
def room_in_hand(position: Position, seat: int) -> int:
    held: int = known_cards(position, seat) + position.unannounced[seat]
    limit = position.hand_limit - has(position.emergencies, EmergencyCode.LIMITED_OPTIONS)
    return limit + can(position, seat, Power.LARGER_HAND) - held


@compiled
def over_limit(position: Position) -> int:
    """The seat that must discard, counting from the active player."""
    over = 0
    for seat in range(position.seats):
        over |= (room_in_hand(position, seat) < 0) << seat
    return first(over & -1 << position.seat or over) if over else NONE


@compiled
def seat_after(position: Position, seat: int) -> int:
    return seat + 1 if seat + 1 < position.seats else 0


@compiled
def turn_of(position: Position) -> int:
    """A number that changes when the turn passes, even from a lone player to the same one."""
    return position.seat + position.solo_turns


@compiled
def marked_rate(position: Position) -> int:
    return INFECTION_RATES[min(position.epidemics + position.rate_advanced, 7)]


@compiled
def infection_rate(position: Position) -> int:
    return 1 if position.ban_seat != NONE else marked_rate(position)


@compiled
def cards_to_infect(position: Position) -> int:
    if position.revealed:
        return position.infections_left
    return infection_rate(position) - position.rumor


@compiled
def is_grounded(position: Position) -> bool:
    return has(position.emergencies, EmergencyCode.CDC_PLANES_GROUNDED)


@compiled
def suffers(position: Position, effect: int, color: int) -> bool:
    """Whether a lasting Virulent Strain effect applies to this colour."""
    return color == position.strain and has(position.strain_effects, effect)


@compiled
def cards_for_cure(position: Position, seat: int, color: int) -> int:
    cards = 5 - can(position, seat, Power.CHEAP_CURE)
    cards -= has(position.running, EventCode.SEQUENCING_BREAKTHROUGH)
    return cards + suffers(position, EffectCode.COMPLEX_MOLECULAR_STRUCTURE, color)


@compiled
def is_held_back(position: Position, city: int) -> bool:
    """Whether Government Interference keeps pawns in this city."""
    if position.strain == NONE or not has(
        position.strain_effects, EffectCode.GOVERNMENT_INTERFERENCE
    ):
        return False
    return has(position.cubes[position.strain, 0] & ~(position.treated | position.marked), city)


@compiled
def purple_cities(position: Position) -> int:
    cities: int = position.cubes[PURPLE, 0]
    return cities


@compiled
def purple_cities_needed(position: Position) -> int:
    """How many cards of the purple cure must name a city that holds purple."""
    return (
        2 + suffers(position, EffectCode.COMPLEX_MOLECULAR_STRUCTURE, PURPLE)
        if position.panic
        else 1
    )


@compiled
def treatment_cost(position: Position, color: int) -> int:
    resists = suffers(position, EffectCode.RESISTANT_TO_TREATMENT, color)
    return 1 + (resists and not has(position.cured, color))
