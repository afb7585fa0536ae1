"""The actions that are open to the active player.

The search prunes by passing fewer `targets` for flights that can go anywhere, and fewer `fares`
for the Operations Expert.
"""

from search.kernel.bits import NONE, count, has, members, next_subset, pick
from search.kernel.game.actions import SAMPLES_FOR_CURE
from search.kernel.game.moves import Kind, MoveList, make_move, move_with_set, offer, offer_each
from search.kernel.game.pieces import (
    CITIES_OF,
    EVENTS,
    EVERYWHERE,
    LINKS,
    MAX_SEATS,
    PURPLE,
    STATIONS,
    Role,
)
from search.kernel.game.position import (
    Ability,
    Cover,
    Position,
    cards_for_cure,
    cubes_in,
    is_held_back,
    occupied,
    purple_cities,
)
from search.kernel.jit import compiled, inlined


@compiled
def offer_actions(position: Position, moves: MoveList, targets: int, fares: int) -> None:
    seat = position.seat
    city, role = position.pawn[seat], position.role[seat]
    movers = (1 << position.seats) - 1 if role == Role.DISPATCHER else 1 << seat
    for mover in members(movers | 1 << position.ordered_seat + 1 >> 1):
        if not is_held_back(position, position.pawn[mover]):
            _offer_travel(position, moves, mover, targets, fares)
    colors = 0
    for color in range(PURPLE + 1):
        colors |= has(position.cubes[color, 0], city) << color
    offer_each(moves, make_move(Kind.TREAT), colors)
    if role == Role.FIELD_OPERATIVE and not has(position.used, Ability.SAMPLE):
        offer_each(moves, make_move(Kind.SAMPLE), colors)
    if has(position.stations, city):
        _offer_cures(position, moves)
    elif role == Role.OPERATIONS_EXPERT or has(position.hand[seat], city):
        if count(position.stations) < STATIONS:
            offer(moves, make_move(Kind.BUILD))
        else:
            for source in members(position.stations):
                offer(moves, make_move(Kind.BUILD, source))
    _offer_sharing(position, moves)
    for card in members(_retrievable(position)):
        offer(moves, make_move(Kind.RETRIEVE, card))
    if position.cover == Cover.SPOTTED and position.spotted_in == city:
        offer(moves, make_move(Kind.CAPTURE))
    offer(moves, make_move(Kind.PASS))


@compiled
def _offer_travel(
    position: Position, moves: MoveList, mover: int, targets: int, fares: int
) -> None:
    seat, origin = position.seat, position.pawn[mover]
    hand, role = position.hand[seat] & EVERYWHERE, position.role[seat]
    elsewhere = ~(1 << origin)
    _offer_flights(moves, Kind.DRIVE, LINKS[origin], mover, NONE)
    if position.hospital and mover == seat:
        _offer_house_calls(position, moves)
    _offer_flights(moves, Kind.DIRECT, hand & elsewhere, mover, NONE)
    if has(hand, origin):
        _offer_flights(moves, Kind.CHARTER, targets & elsewhere, mover, NONE)
    if role == Role.DISPATCHER:
        _offer_flights(moves, Kind.DISPATCH, occupied(position) & elsewhere, mover, NONE)
    if has(position.stations, origin):
        _offer_flights(moves, Kind.SHUTTLE, position.stations & elsewhere, mover, NONE)
        expert = role == Role.OPERATIONS_EXPERT and mover == seat and position.has_ops_flight
        if expert and not has(position.used, Ability.OPS_FLIGHT):
            for card in members(hand & fares):
                _offer_flights(moves, Kind.OPS_FLIGHT, targets & elsewhere, mover, card)


@inlined
def _offer_flights(moves: MoveList, kind: int, cities: int, mover: int, card: int) -> None:
    offer_each(moves, make_move(kind, NONE, mover, card), cities)


@compiled
def _offer_house_calls(position: Position, moves: MoveList) -> None:
    """Drives on which the Mobile Hospital removes a cube."""
    seat = position.seat
    for city in members(LINKS[position.pawn[seat]]):
        for color in range(position.colors):
            swept = position.role[seat] == Role.MEDIC and has(position.cured, color)
            if cubes_in(position, city, color) and not swept:
                offer(moves, make_move(Kind.DRIVE, city, seat, color))


@compiled
def _offer_cures(position: Position, moves: MoveList) -> None:
    seat = position.seat
    for color in range(position.colors):
        if has(position.cured, color):
            continue
        needed = cards_for_cure(position, seat, color)
        _offer_payments(position, moves, Kind.CURE, color, needed)
        sampled = position.samples[color] >= SAMPLES_FOR_CURE
        if sampled and position.role[seat] == Role.FIELD_OPERATIVE:
            _offer_payments(position, moves, Kind.CURE_WITH_SAMPLES, color, needed - 2)


@compiled
def _offer_payments(position: Position, moves: MoveList, kind: int, color: int, cards: int) -> None:
    usable = position.hand[position.seat] & CITIES_OF[color]
    subset = (1 << cards) - 1
    while subset < 1 << count(usable):
        paid = pick(usable, subset)
        if color != PURPLE or paid & purple_cities(position):
            offer(moves, move_with_set(kind, color, paid))
        subset = next_subset(subset)


@compiled
def _offer_sharing(position: Position, moves: MoveList) -> None:
    seat = position.seat
    for other in members(_company(position)):
        offer_each(moves, make_move(Kind.GIVE, NONE, other), _shareable(position, seat))
        offer_each(moves, make_move(Kind.TAKE, NONE, other), _shareable(position, other))
    offer_consulting(position, moves)


@compiled
def _company(position: Position) -> int:
    """The other seats whose pawns are in the active player's city."""
    seats = 0
    for other in range(MAX_SEATS):
        seats |= (position.pawn[other] == position.pawn[position.seat]) << other
    return seats & (1 << position.seats) - 1 & ~(1 << position.seat)


@compiled
def _shareable(position: Position, seat: int) -> int:
    cards: int = position.hand[seat]
    anything = position.role[seat] == Role.RESEARCHER
    return cards & (EVERYWHERE if anything else 1 << position.pawn[seat])


@compiled
def offer_consulting(position: Position, moves: MoveList) -> None:
    seat, city = position.seat, position.pawn[position.seat]
    if position.role[seat] != Role.EPIDEMIOLOGIST or has(position.used, Ability.CONSULT):
        return
    allowed = EVERYWHERE & ~(position.old_brink << city)
    for other in members(_company(position)):
        offer_each(moves, make_move(Kind.CONSULT, NONE, other), position.hand[other] & allowed)


@compiled
def _retrievable(position: Position) -> int:
    role = position.role[position.seat]
    if role == Role.CONTINGENCY_PLANNER and position.stored == NONE:
        return position.player_discard & EVENTS
    if role == Role.ARCHIVIST and not has(position.used, Ability.ARCHIVE):
        here: int = 1 << position.pawn[position.seat]
        return position.player_discard & here
    return 0
