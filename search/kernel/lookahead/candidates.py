"""The moves worth trying. An event is tried where waiting longer would not tell the team more."""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, first, has, members
from search.kernel.game.cubes import shielded
from search.kernel.game.events import VACCINE_CUBES
from search.kernel.game.hands import offer_cards
from search.kernel.game.legal import offer_free_actions, offer_look_endings, seen_row
from search.kernel.game.legal_actions import offer_actions
from search.kernel.game.legal_events import is_timely, offer_event, offer_responses, offer_vaccine
from search.kernel.game.legal_powers import has_powers
from search.kernel.game.moves import (
    MoveKind,
    MoveList,
    card_in_row,
    cube_at,
    in_row,
    make_move,
    move_with_set,
    offer,
)
from search.kernel.game.pieces import (
    CITIES_OF,
    CITY_COUNT,
    COLOR_OF,
    EVERYWHERE,
    PURPLE,
    STANDARD_COLORS,
    EventCode,
)
from search.kernel.game.position import (
    Position,
    can,
    cards_to_infect,
    cubes_in,
    held_events,
    occupied,
    over_limit,
    purple_cities,
    seats_with,
    within_a_drive,
)
from search.kernel.game.turn import Wait, events_allowed
from search.kernel.jit import compiled
from search.kernel.lookahead.later_boxes import (
    is_near_a_cure,
    offer_likely_powers,
    offer_meetings,
    worth_guarding,
)

BEFORE_INFECTION = (
    1 << EventCode.ONE_QUIET_NIGHT
    | 1 << EventCode.FORECAST
    | 1 << EventCode.COMMERCIAL_TRAVEL_BAN
    | 1 << EventCode.REMOTE_TREATMENT
    | 1 << EventCode.INFECTION_ZONE_BAN
    | 1 << EventCode.ADVANCE_TEAM
    | 1 << EventCode.INFECTION_RUMOR
    | 1 << EventCode.LOCAL_INITIATIVE
)
_EARLY_IN_TURN = (
    1 << EventCode.MOBILE_HOSPITAL
    | 1 << EventCode.SPECIAL_ORDERS
    | 1 << EventCode.FORECAST
    | 1 << EventCode.RESOURCE_PLANNING
)
_ANYWHERE = 1 << EventCode.AIRLIFT | 1 << EventCode.GOVERNMENT_GRANT
_DURING_TURN = (
    1 << EventCode.NEW_ASSIGNMENT
    | 1 << EventCode.REEXAMINED_RESEARCH
    | 1 << EventCode.EMERGENCY_CONFERENCE
    | 1 << EventCode.SAMPLE_DELIVERY
)
_FOR_ANYBODY = 1 << EventCode.SPECIAL_ORDERS | 1 << EventCode.SAMPLE_DELIVERY


@compiled
def list_candidates(
    position: Position, moves: MoveList, wait: int, thorough: bool, with_events: bool
) -> None:
    """`thorough` lets flights go anywhere. Without `with_events`, most events are left out."""
    moves.length = 0
    events = held_events(position)
    if wait == Wait.ORDER:
        if position.looking == NONE:
            _offer_orders(position, moves)
        else:
            offer_look_endings(position, moves)
        return
    if wait == Wait.INTENSIFY:
        offer(moves, make_move(MoveKind.INTENSIFY))
        if has(events, EventCode.RESILIENT_POPULATION):
            offer_event(position, moves, EventCode.RESILIENT_POPULATION, _infected(position, 0), 0)
        return
    if not events_allowed(position, wait):
        return
    targets = EVERYWHERE if thorough or not _may_fly(position) else _worth_a_flight(position)
    if wait == Wait.ACTION:
        offer_actions(position, moves, targets, _cheapest_cards(position, thorough))
        if has_powers(position):
            offer_likely_powers(position, moves, thorough)
    elif wait == Wait.DRAW:
        offer_free_actions(position, moves)
    if position.struck != NONE:
        offer_responses(position, moves)
        if has(events, EventCode.EMERGENCY_RESPONSE) and wait != Wait.DISCARD:
            offer_event(position, moves, EventCode.EMERGENCY_RESPONSE, 0, (1 << position.seats) - 1)
    if wait == Wait.DISCARD:
        seat = over_limit(position)
        offer_cards(moves, MoveKind.DISCARD, position.hand[seat], position.events[seat])
        for event in members(position.events[seat]):
            _offer(position, moves, event, targets, (1 << position.seats) - 1)
    elif wait in (Wait.ACTION, Wait.DRAW):
        if events:
            _offer_turn_events(position, moves, targets, with_events)
    else:
        _offer_last_defences(position, moves)


@compiled
def has_last_defence(position: Position) -> bool:
    """Whether the team might want to stop play before the infection cards."""
    events = held_events(position)
    guarded = has(events, EventCode.AIRLIFT) and _guards(position) != 0
    if position.struck != NONE:
        guarded |= has(events, EventCode.EMERGENCY_RESPONSE)
        guarded |= seats_with(position, Power.RESPOND) != 0 and not position.responded
    return guarded or events & BEFORE_INFECTION != 0 or _needed_samples(position) != 0


@compiled
def _offer_turn_events(position: Position, moves: MoveList, targets: int, liberal: bool) -> None:
    events, seat = held_events(position), position.seat
    here, everybody = position.pawn[seat], (1 << position.seats) - 1
    wanted = 1 << EventCode.RAPID_VACCINE_DEPLOYMENT
    wanted |= (position.actions <= 1) << EventCode.BORROWED_TIME
    if position.cured & STANDARD_COLORS == STANDARD_COLORS:
        wanted |= 1 << EventCode.REMOTE_TREATMENT  # the last purple cubes stand before the win
    if position.actions:
        if has(events, EventCode.SEQUENCING_BREAKTHROUGH):
            wanted |= is_near_a_cure(position) << EventCode.SEQUENCING_BREAKTHROUGH
        if has(events, EventCode.IMPROVED_SANITATION):
            wanted |= has(_infected(position, 1), here) << EventCode.IMPROVED_SANITATION
    if liberal and position.actions:
        is_early = position.actions >= min(position.actions_a_turn, 3)
        wanted |= _DURING_TURN | (_EARLY_IN_TURN if is_early else 0)
        if has(events, EventCode.AIRLIFT):
            _offer(position, moves, EventCode.AIRLIFT, targets, 1 << seat)
            _offer(position, moves, EventCode.AIRLIFT, 1 << here, everybody)
        if has(events, EventCode.GOVERNMENT_GRANT):
            sites = targets if has(position.stations, here) else 1 << here
            _offer(position, moves, EventCode.GOVERNMENT_GRANT, sites, 0)
    if can(position, seat, Power.MOVE_OTHERS):
        wanted &= ~(1 << EventCode.SPECIAL_ORDERS)
    for event in members(events & wanted):
        seats = everybody if has(_FOR_ANYBODY, event) else 1 << seat
        _offer(position, moves, event, targets, seats)


@compiled
def _offer_last_defences(position: Position, moves: MoveList) -> None:
    events = held_events(position)
    for event in members(events & BEFORE_INFECTION):
        _offer(position, moves, event, EVERYWHERE, 0)
    if has(events, EventCode.AIRLIFT):
        _offer(position, moves, EventCode.AIRLIFT, _infected(position, 2), _guards(position))
    for color in members(_needed_samples(position)):
        offer(moves, make_move(MoveKind.RETURN_SAMPLE, color))


@compiled
def _offer(position: Position, moves: MoveList, event: int, cities: int, seats: int) -> None:
    if event == EventCode.RAPID_VACCINE_DEPLOYMENT:
        if is_timely(position, event):
            _offer_vaccines(position, moves)
        return
    if event == EventCode.EMERGENCY_CONFERENCE:
        offer_meetings(position, moves)
        return
    if event == EventCode.SAMPLE_DELIVERY:
        for seat in members(seats):
            offer_event(position, moves, event, _collected(position, seat), 1 << seat)
        return
    if event == EventCode.LOCAL_INITIATIVE:
        cities = worth_guarding(position)
    elif event == EventCode.REMOTE_TREATMENT:
        cities = _worth_treating(position)
    elif event == EventCode.REEXAMINED_RESEARCH:
        cities = 0
        for seat in members(seats):
            cities |= _collected(position, seat)
    elif event == EventCode.RESILIENT_POPULATION:
        cities = EVERYWHERE
    offer_event(position, moves, event, cities, seats)


@compiled
def _infected(position: Position, more_than: int) -> int:
    cities = 0
    for color in range(position.colors):
        cities |= position.cubes[color, more_than]
    return cities


@compiled
def _guards(position: Position) -> int:
    """The seats whose pawn protects a city by standing there."""
    seats = 0
    for seat in range(position.seats):
        guards = can(position, seat, Power.QUARANTINE) or can(position, seat, Power.CONTAIN)
        sweeps = can(position, seat, Power.CLEAR_CURED) and position.cured != 0
        seats |= (guards or sweeps) << seat
    return seats


@compiled
def _needed_samples(position: Position) -> int:
    colors = 0
    for color in range(position.colors):
        colors |= (position.samples[color] > 0 and position.supply[color] < 6) << color
    return colors


@compiled
def _collected(position: Position, seat: int) -> int:
    """The cards of the uncured colours in which a player holds at least two."""
    cards = 0
    for color in members(STANDARD_COLORS & ~position.cured):
        if count(position.hand[seat] & CITIES_OF[color]) >= 2:
            cards |= CITIES_OF[color]
    return cards


@compiled
def _may_fly(position: Position) -> bool:
    """Whether any move could go to a city of the team's choosing."""
    seat = position.seat
    expert = can(position, seat, Power.OPS_FLIGHT)
    tickets = position.hand[seat] & occupied(position) | held_events(position) & _ANYWHERE
    return tickets != 0 or (expert and has(position.stations, position.pawn[seat]))


@compiled
def _worth_a_flight(position: Position) -> int:
    cities = _infected(position, 1) | purple_cities(position)
    cities |= position.stations | occupied(position)
    mine, wanted = position.hand[position.seat], _collected(position, position.seat)
    for seat in range(position.seats):
        if seat != position.seat:
            cities |= position.hand[seat] & wanted | mine & _collected(position, seat)
    return cities


@compiled
def _worth_treating(position: Position) -> int:
    cities = _infected(position, 2)
    if count(cities) < 3:
        cities = _infected(position, 1)
    for color in range(position.colors):
        finishing = has(position.cured, color) or color == PURPLE
        if finishing and count(position.cubes[color, 0]) <= 2:
            cities |= position.cubes[color, 0]
    return cities if count(cities) >= 2 else EVERYWHERE


@compiled
def _cheapest_cards(position: Position, thorough: bool) -> int:
    """What the Operations Expert might pay for a flight."""
    if not can(position, position.seat, Power.OPS_FLIGHT):
        return 0
    hand, cheapest, lowest = position.hand[position.seat], 0, 99
    for color in range(4):
        cards = hand & CITIES_OF[color]
        price = 0 if has(position.cured, color) else count(cards)
        if cards and thorough:
            cheapest |= cards if price else cards & -cards
        elif cards and price < lowest:
            cheapest, lowest = cards & -cards, price
    return cheapest


@compiled
def _offer_vaccines(position: Position, moves: MoveList) -> None:
    """From each infected city, the group that always takes from the highest stack in reach."""
    color = position.just_cured
    for start in members(position.cubes[color, 0]):
        # `doses[n]`: the cities that lose more than n cubes
        once, twice, thrice = 1 << start, 0, 0
        for _ in range(VACCINE_CUBES - 1):
            best, most = NONE, 0
            for city in members(within_a_drive(once) & position.cubes[color, 0]):
                left = cubes_in(position, city, color)
                left -= has(once, city) + has(twice, city) + has(thrice, city)
                if left > most:
                    best, most = city, left
            if best != NONE:
                chosen = 1 << best
                once, twice, thrice = once | chosen, twice | once & chosen, thrice | twice & chosen
        cubes = taken = 0
        for city in members(once):
            for _ in range(1 + has(twice, city) + has(thrice, city)):
                cubes |= cube_at(city, color) + 1 << 9 * taken
                taken += 1
        offer_vaccine(moves, cubes)


@compiled
def _offer_orders(position: Position, moves: MoveList) -> None:
    """Every choice of the next step's cards, with the mildest first within and after it."""
    seen, left, mildest = seen_row(position), (1 << position.looked) - 1, 0
    for place in range(position.looked):
        best = first(left)
        for other in members(left):
            if _harm(position, card_in_row(seen, other)) < _harm(position, card_in_row(seen, best)):
                best = other
        left &= ~(1 << best)
        mildest |= in_row(card_in_row(seen, best), place)
    step = cards_to_infect(position)
    for chosen in range(1 << position.looked):
        if count(chosen) == min(step, position.looked):
            row = placed = 0
            for group in (chosen, ~chosen & (1 << position.looked) - 1):
                for place in members(group):
                    row |= in_row(card_in_row(mildest, place), placed)
                    placed += 1
            offer(moves, move_with_set(MoveKind.ORDER, position.looked, row))


@compiled
def _harm(position: Position, card: int) -> int:
    if card >= CITY_COUNT:
        return 1
    color = COLOR_OF[card]
    if has(position.eradicated, color):
        return 0
    guarded = has(shielded(position, color) | position.marked, card)
    return 1 + 2 * max(cubes_in(position, card, color), cubes_in(position, card, PURPLE)) - guarded
