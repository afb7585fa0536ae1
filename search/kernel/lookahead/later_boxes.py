"""The candidates among the many ways to use the powers of In the Lab and State of Emergency."""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, has, members
from search.kernel.game.actions import SAMPLES_FOR_CURE
from search.kernel.game.legal_events import free_to_join
from search.kernel.game.legal_powers import offer_powers
from search.kernel.game.moves import MoveList, make_play, offer
from search.kernel.game.pieces import CITIES_OF, COLOR_OF, PURPLE, EventCode
from search.kernel.game.position import Position, can, cards_for_cure, cubes_in
from search.kernel.jit import compiled

_FEW = 3


@compiled
def offer_likely_powers(position: Position, moves: MoveList, thorough: bool) -> None:
    """One card of each colour pays, and the marker that is needed least moves."""
    fares = 0
    for color in range(4):
        cards = position.hand[position.seat] & CITIES_OF[color]
        fares |= cards & -cards
    cities = worth_guarding(position)
    for color in members(position.cured):
        if count(position.cubes[color, 0]) <= _FEW:  # the last before an eradication
            cities |= position.cubes[color, 0]
    sources = _idlest_marker(position, position.marked)
    if thorough:
        sources |= _idlest_marker(position, position.marked & ~sources)
    offer_powers(position, moves, cities, fares, sources)


@compiled
def worth_guarding(position: Position) -> int:
    """The highest stacks without a marker, and Patient Zero."""
    cities = 0
    for level in (2, 1):
        for color in range(position.colors):
            cities |= position.cubes[color, level] & ~position.marked
        if count(cities) >= _FEW:
            break
    return cities | 1 << position.patient_zero + 1 >> 1


@compiled
def _idlest_marker(position: Position, markers: int) -> int:
    """As a set, which is empty if there is none."""
    idlest, least = NONE, 99
    for city in members(markers):
        cubes = max(cubes_in(position, city, COLOR_OF[city]), cubes_in(position, city, PURPLE))
        worth = 2 * cubes + has(position.fresh, city) + 4 * (city == position.patient_zero)
        if worth < least:
            idlest, least = city, worth
    return 1 << idlest + 1 >> 1


@compiled
def offer_meetings(position: Position, moves: MoveList) -> None:
    """Emergency Conferences of everybody, or of the active player and one other."""
    for host in range(position.seats):
        free = free_to_join(position, host)
        if count(free) > 1:
            offer(moves, make_play(EventCode.EMERGENCY_CONFERENCE, free, host))
        for guest in members(free if host == position.seat else free & 1 << position.seat):
            offer(moves, make_play(EventCode.EMERGENCY_CONFERENCE, 1 << guest, host))


@compiled
def is_near_a_cure(position: Position) -> bool:
    """Whether the active player might cure here and now, if it took one card fewer."""
    seat, hand, is_near = position.seat, position.hand[position.seat], False
    mixes = can(position, seat, Power.PAIRED_CURE) or can(position, seat, Power.MIXED_CURE)
    for color in members((1 << position.colors) - 1 & ~position.cured):
        cards = count(hand if mixes else hand & CITIES_OF[color])
        sampled = can(position, seat, Power.SAMPLE) and position.samples[color] >= SAMPLES_FOR_CURE
        is_near |= cards + 2 * sampled + 1 >= cards_for_cure(position, seat, color)
    return is_near and has(position.stations, position.pawn[seat])
