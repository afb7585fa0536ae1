"""The actions of In the Lab and State of Emergency that are no ordinary move or cure.

The search prunes by passing fewer `cities` to reach with a card, fewer `fares` to pay with, and
fewer `sources` to take a marker from.
"""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, has, members
from search.kernel.game.moves import MoveKind, MoveList, make_move, offer, offer_each
from search.kernel.game.pieces import CITIES_OF, COLOR_OF, LINKS, PURPLE
from search.kernel.game.position import (
    AbilityCode,
    Position,
    can,
    is_held_back,
    seats_with,
    treatment_cost,
)
from search.kernel.jit import compiled

_MARKERS, _MOST_MARKERS = 4, 6


@compiled
def has_powers(position: Position) -> bool:
    """Whether `offer_powers` could offer anything."""
    seat = position.seat
    is_special = can(position, seat, Power.LIAISE) or can(position, seat, Power.ESCORT)
    return position.has_quarantines or is_special or _reaches_afar(position)


@compiled
def _reaches_afar(position: Position) -> bool:
    seat = position.seat
    by_card = can(position, seat, Power.TREAT_BY_CARD) or can(position, seat, Power.REMOVE_FOR_CARD)
    is_free = can(position, seat, Power.TREAT_NEXT_DOOR) or can(position, seat, Power.REMOVE_CURED)
    return by_card or is_free


@compiled
def offer_powers(
    position: Position, moves: MoveList, cities: int, fares: int, sources: int
) -> None:
    seat, here = position.seat, position.pawn[position.seat]
    fares &= position.hand[seat]
    if _reaches_afar(position):
        _offer_distant_treatments(position, moves, cities, fares)
    if can(position, seat, Power.LIAISE) and not has(position.used, AbilityCode.LIAISE):
        region = CITIES_OF[COLOR_OF[here]]
        for other in range(position.seats):
            if other != seat and has(region, position.pawn[other]):
                cards = position.hand[seat] & region & ~((position.pawn[other] == here) << here)
                offer_each(moves, make_move(MoveKind.GIVE, NONE, other), cards)
    for source in members(marker_sources(position, sources)):
        if not has(position.marked, here):
            offer(moves, make_move(MoveKind.QUARANTINE, here, NONE, source - 1))
        for card in members(fares if can(position, seat, Power.QUARANTINE_AFAR) else 0):
            sites = cities & ~position.marked & ~(1 << here)
            offer_each(moves, make_move(MoveKind.QUARANTINE, NONE, card, source - 1), sites)
    offer_escorts(position, moves)


@compiled
def marker_sources(position: Position, sources: int) -> int:
    """Where a marker can come from, each number one higher, so that 0 stands for the supply."""
    if not position.has_quarantines:
        return 0
    markers = _MOST_MARKERS if seats_with(position, Power.KEEP_QUARANTINES) else _MARKERS
    return 1 if count(position.marked) < markers else (position.marked & sources) << 1


@compiled
def _offer_distant_treatments(position: Position, moves: MoveList, cities: int, fares: int) -> None:
    seat, here = position.seat, position.pawn[position.seat]
    in_reach = LINKS[here] if can(position, seat, Power.TREAT_NEXT_DOOR) else 0
    in_reach |= position.hand[seat] if can(position, seat, Power.TREAT_BY_CARD) else 0
    for color in range(position.colors):
        free = in_reach if treatment_cost(position, color) <= position.actions else 0
        if can(position, seat, Power.REMOVE_CURED) and has(position.cured, color):
            free = -1
        for city in members(position.cubes[color, 0] & free & ~(1 << here)):
            offer(moves, make_move(MoveKind.TREAT_AFAR, color, city, NONE))
        if can(position, seat, Power.REMOVE_FOR_CARD) and color != PURPLE:
            for city in members(position.cubes[color, 0] & cities):
                for card in members(fares & CITIES_OF[color]):
                    offer(moves, make_move(MoveKind.TREAT_AFAR, color, city, card))


@compiled
def offer_escorts(position: Position, moves: MoveList) -> None:
    seat, here = position.seat, position.pawn[position.seat]
    if not can(position, seat, Power.ESCORT) or has(position.used, AbilityCode.ESCORT):
        return
    for other in range(position.seats):
        origin = position.pawn[other]
        is_near = other != seat and has(LINKS[here] | 1 << here, origin)
        if is_near and not can(position, other, Power.JUMP) and not is_held_back(position, origin):
            offer_each(moves, make_move(MoveKind.ESCORT, NONE, other), LINKS[origin])
