"""The actions that are open to the active player.

The search prunes by passing fewer `targets` for flights that can go anywhere, and fewer `fares`
for the Operations Expert.
"""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, has, members, next_subset, pick
from search.kernel.game.actions import SAMPLES_FOR_CURE
from search.kernel.game.hands import offer_cards
from search.kernel.game.moves import MoveKind, MoveList, make_move, move_with_set, offer, offer_each
from search.kernel.game.pieces import (
    CITIES_OF,
    COLOR_OF,
    LINKS,
    MAX_SEATS,
    PURPLE,
    STATIONS,
    WITHIN_THREE_DRIVES,
    EventCode,
)
from search.kernel.game.position import (
    AbilityCode,
    CoverCode,
    Position,
    can,
    cards_for_cure,
    cubes_in,
    is_grounded,
    is_held_back,
    occupied,
    purple_cities,
    purple_cities_needed,
    treatment_cost,
)
from search.kernel.jit import compiled, inlined

_LARGEST_HAND = 14  # only a skipped discard leaves more, whose mixes would be too many to try


@compiled
def offer_actions(position: Position, moves: MoveList, targets: int, fares: int) -> None:
    seat, city = position.seat, position.pawn[position.seat]
    movers = (1 << position.seats) - 1 if can(position, seat, Power.MOVE_OTHERS) else 1 << seat
    for mover in members(movers | 1 << position.ordered_seat + 1 >> 1):
        if not is_held_back(position, position.pawn[mover]):
            _offer_travel(position, moves, mover, targets, fares)
    colors = 0
    for color in range(PURPLE + 1):
        colors |= has(position.cubes[color, 0], city) << color
    slow = 0
    if position.strain != NONE and treatment_cost(position, position.strain) > position.actions:
        slow = 1 << position.strain
    offer_each(moves, make_move(MoveKind.TREAT), colors & ~slow)
    if can(position, seat, Power.SAMPLE) and not has(position.used, AbilityCode.SAMPLE):
        offer_each(moves, make_move(MoveKind.SAMPLE), colors)
    if has(position.stations, city):
        _offer_cures(position, moves)
    elif may_build(position, seat):
        if count(position.stations) < STATIONS:
            offer(moves, make_move(MoveKind.BUILD))
        else:
            for source in members(position.stations):
                offer(moves, make_move(MoveKind.BUILD, source))
    _offer_sharing(position, moves)
    if can(position, seat, Power.ARCHIVE) and not has(position.used, AbilityCode.ARCHIVE):
        offer_cards(moves, MoveKind.RETRIEVE, position.player_discard & 1 << city, 0)
    if can(position, seat, Power.STORE_EVENT) and position.stored == NONE:
        offer_cards(moves, MoveKind.RETRIEVE, 0, position.event_discard)
    if position.cover == CoverCode.SPOTTED and position.spotted_in == city:
        offer(moves, make_move(MoveKind.CAPTURE))
    offer(moves, make_move(MoveKind.PASS))


@compiled
def may_build(position: Position, seat: int) -> bool:
    has_card = has(position.hand[seat], position.pawn[seat])
    is_paid = has_card or can(position, seat, Power.BUILD_FREE)
    return is_paid and not can(position, seat, Power.CANNOT_BUILD)


@compiled
def _offer_travel(
    position: Position, moves: MoveList, mover: int, targets: int, fares: int
) -> None:
    seat, origin = position.seat, position.pawn[mover]
    hand, elsewhere = position.hand[seat], ~(1 << origin)
    if mover == seat and can(position, seat, Power.JUMP):
        for passenger in members(_company(position) << 1 | 1):
            landings = WITHIN_THREE_DRIVES[origin] & elsewhere
            _offer_flights(moves, MoveKind.PILOT, landings, seat, passenger - 1)
        return
    if mover == seat and can(position, seat, Power.RUSH):
        _offer_flights(moves, MoveKind.RUSH, position.stations & elsewhere, seat, NONE)
    by_air = 0 if is_grounded(position) else elsewhere
    _offer_flights(moves, MoveKind.DRIVE, LINKS[origin], mover, NONE)
    if position.hospital and mover == seat:
        _offer_house_calls(position, moves)
    _offer_flights(moves, MoveKind.DIRECT, hand & by_air, mover, NONE)
    if has(hand, origin):
        _offer_flights(moves, MoveKind.CHARTER, targets & by_air, mover, NONE)
    if can(position, seat, Power.MOVE_OTHERS):
        _offer_flights(moves, MoveKind.DISPATCH, occupied(position) & elsewhere, mover, NONE)
    if has(position.stations, origin):
        _offer_flights(moves, MoveKind.SHUTTLE, position.stations & by_air, mover, NONE)
        expert = can(position, seat, Power.OPS_FLIGHT) and mover == seat and position.has_ops_flight
        if expert and not has(position.used, AbilityCode.OPS_FLIGHT):
            for card in members(hand & fares):
                _offer_flights(moves, MoveKind.OPS_FLIGHT, targets & elsewhere, mover, card)


@inlined
def _offer_flights(moves: MoveList, kind: int, cities: int, mover: int, card: int) -> None:
    offer_each(moves, make_move(kind, NONE, mover, card), cities)


@compiled
def _offer_house_calls(position: Position, moves: MoveList) -> None:
    """Drives on which the Mobile Hospital removes a cube."""
    seat = position.seat
    for city in members(LINKS[position.pawn[seat]]):
        for color in range(position.colors):
            swept = can(position, seat, Power.CLEAR_CURED) and has(position.cured, color)
            if cubes_in(position, city, color) and not swept:
                offer(moves, make_move(MoveKind.DRIVE, city, seat, color))


@compiled
def _offer_cures(position: Position, moves: MoveList) -> None:
    seat = position.seat
    for color in range(position.colors):
        if has(position.cured, color):
            continue
        needed = cards_for_cure(position, seat, color)
        _offer_payments(position, moves, MoveKind.CURE, color, needed)
        sampled = position.samples[color] >= SAMPLES_FOR_CURE
        if sampled and can(position, seat, Power.SAMPLE):
            _offer_payments(position, moves, MoveKind.CURE_WITH_SAMPLES, color, needed - 2)
        splices = can(position, seat, Power.MIXED_CURE) and COLOR_OF[position.pawn[seat]] == color
        if splices or (can(position, seat, Power.PAIRED_CURE) and color != PURPLE):
            _offer_mixes(position, moves, color, needed)


@compiled
def _offer_mixes(position: Position, moves: MoveList, color: int, needed: int) -> None:
    """The Virologist's and the Gene Splicer's cures with cards of several colours."""
    hand = pick(position.hand[position.seat], (1 << _LARGEST_HAND) - 1)
    in_pairs = can(position, position.seat, Power.PAIRED_CURE)
    # Sequencing Breakthrough spares any one of the Gene Splicer's cards.
    most_own = needed + has(position.running, EventCode.SEQUENCING_BREAKTHROUGH) - 3
    for size in range(needed + in_pairs, needed * (1 + in_pairs) + 1):
        subset = (1 << size) - 1
        while subset < 1 << count(hand):
            paid = pick(hand, subset)
            own = count(paid & CITIES_OF[color])
            is_fair = own + size == 2 * needed if in_pairs else own <= most_own
            for other in range(4):
                cards = count(paid & CITIES_OF[other] & ~CITIES_OF[color])
                is_fair &= cards % 2 == 0 if in_pairs else cards <= 1
            if is_fair:
                offer(moves, move_with_set(MoveKind.CURE, color, paid))
            subset = next_subset(subset)


@compiled
def _offer_payments(position: Position, moves: MoveList, kind: int, color: int, cards: int) -> None:
    usable = position.hand[position.seat] & CITIES_OF[color]
    subset = (1 << cards) - 1
    while subset < 1 << count(usable):
        paid = pick(usable, subset)
        if color != PURPLE or count(paid & purple_cities(position)) >= purple_cities_needed(
            position
        ):
            offer(moves, move_with_set(kind, color, paid))
        subset = next_subset(subset)


@compiled
def _offer_sharing(position: Position, moves: MoveList) -> None:
    seat = position.seat
    for other in members(_company(position)):
        offer_each(moves, make_move(MoveKind.GIVE, NONE, other), _shareable(position, seat))
        offer_each(moves, make_move(MoveKind.TAKE, NONE, other), _shareable(position, other))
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
    return cards & (-1 if can(position, seat, Power.GIVE_ANY_CARD) else 1 << position.pawn[seat])


@compiled
def offer_consulting(position: Position, moves: MoveList) -> None:
    seat, city = position.seat, position.pawn[position.seat]
    if not can(position, seat, Power.CONSULT) or has(position.used, AbilityCode.CONSULT):
        return
    allowed = ~(position.old_brink << city)
    for other in members(_company(position)):
        offer_each(moves, make_move(MoveKind.CONSULT, NONE, other), position.hand[other] & allowed)
