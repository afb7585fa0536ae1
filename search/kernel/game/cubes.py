"""Cubes coming and going: shields, outbreaks, eradication and the win."""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, has
from search.kernel.game.pieces import (
    EVERYWHERE,
    FATAL_OUTBREAKS,
    FULL,
    LINK_ORDER,
    LINKS,
    PURPLE,
    STANDARD_COLORS,
    EffectCode,
    EmergencyCode,
    EventCode,
)
from search.kernel.game.position import (
    CoverCode,
    Position,
    ResultCode,
    can,
    cubes_in,
    purple_cities,
    suffers,
)
from search.kernel.game.running import stop_running
from search.kernel.jit import compiled


@compiled
def shielded(position: Position, color: int) -> int:
    if has(position.eradicated, color):
        return EVERYWHERE
    cities = 0
    for seat in range(position.seats):
        city = position.pawn[seat]
        if can(position, seat, Power.QUARANTINE):
            cities |= 1 << city | LINKS[city]
        elif can(position, seat, Power.CLEAR_CURED) and has(position.cured, color):
            cities |= 1 << city
    return cities


@compiled
def add_cubes(position: Position, city: int, color: int, cubes: int) -> int:
    """Infect a city. Returns the cities that had an outbreak."""
    safe = shielded(position, color)
    if has(safe, city) or position.result != ResultCode.OPEN:
        return 0
    if not _overflows(position, city, color, cubes):
        return 0
    if has(position.running, EventCode.ADVANCE_TEAM):
        stop_running(position, EventCode.ADVANCE_TEAM)
        return 0
    return _outbreak(position, city, color, safe)


@compiled
def _overflows(position: Position, city: int, color: int, cubes: int) -> bool:
    """Place the cubes that fit in a city without a shield, and tell whether it has an outbreak."""
    if has(position.marked | position.worn, city):
        # A marker is worn once by a card, and keeps out all that the card brings.
        wears = 1 << city & ~position.worn
        position.marked &= ~wears | position.fresh
        position.fresh &= ~wears
        position.worn |= wears
        return False
    present = cubes_in(position, city, color)
    for _ in range(min(cubes, FULL - present)):
        _place(position, city, color)
    return present + cubes > FULL and position.result == ResultCode.OPEN


@compiled
def _strikes(position: Position, emergency: int) -> bool:
    """Whether this Emergency Event was waiting for an outbreak, which spends it."""
    was_waiting = has(position.emergencies, emergency)
    position.emergencies &= ~(1 << emergency)
    return was_waiting


@compiled
def _place(position: Position, city: int, color: int) -> None:
    if position.supply[color] <= 0:
        position.result = ResultCode.LOST_CUBES
    else:
        position.supply[color] -= 1
        position.cubes[color, cubes_in(position, city, color)] |= 1 << city


@compiled
def _outbreak(position: Position, start: int, color: int, safe: int) -> int:
    # Only full cities queue, and eight outbreaks end the game: ten places in one word suffice.
    queue, queued = start, 1
    passed_over = safe | 1 << start
    doubled = _strikes(position, EmergencyCode.CONTAINMENT_FAILURE)
    doubled |= suffers(position, EffectCode.HIGHLY_CONTAGIOUS, color)
    burst = 0
    while queued:
        city = queue & 63
        queue, queued = queue >> 6, queued - 1
        burst |= 1 << city
        steps = 1 + suffers(position, EffectCode.SLIPPERY_SLOPE, color)
        steps += _strikes(position, EmergencyCode.WIDESPREAD_PANIC)
        position.outbreaks = min(position.outbreaks + steps, FATAL_OUTBREAKS)
        if position.outbreaks == FATAL_OUTBREAKS:
            position.result = ResultCode.LOST_OUTBREAKS
            return burst
        if color == PURPLE and position.cover != CoverCode.ABSENT:
            position.supply[color] += lift(position, city, color, 2)
        for link in range(6):
            neighbour = LINK_ORDER[city, link]
            if neighbour == NONE or has(passed_over, neighbour):
                continue
            overflows = _overflows(position, neighbour, color, 1 + (doubled and city == start))
            if position.result != ResultCode.OPEN:
                return burst
            if overflows and not has(position.running, EventCode.INFECTION_ZONE_BAN):
                passed_over |= 1 << neighbour
                if queued < 10:
                    queue, queued = queue | neighbour << 6 * queued, queued + 1
    return burst


@compiled
def lift(position: Position, city: int, color: int, cubes: int) -> int:
    """Take up to so many cubes off a city. Returns how many there were to take."""
    present = cubes_in(position, city, color)
    left = max(present - cubes, 0)
    for level in range(left, present):
        position.cubes[color, level] &= ~(1 << city)
    return present - left


@compiled
def remove_cubes(position: Position, city: int, color: int, cubes: int) -> None:
    position.supply[color] += lift(position, city, color, cubes)
    check_progress(position, color)


@compiled
def check_progress(position: Position, color: int) -> None:
    """Mark an eradication or the win, after a cure or a removal."""
    cleared = position.cubes[color, 0] == 0
    if cleared and has(position.cured & ~position.eradicated, color):
        position.eradicated |= 1 << color
        if color == PURPLE and position.cover != CoverCode.ABSENT:
            position.cover, position.spotted_in = CoverCode.OUT, NONE
            position.reveal_due = secret_cards(position) > 0
    purple_beaten = has(position.cured, PURPLE) or purple_cities(position) == 0
    if position.cured & STANDARD_COLORS == STANDARD_COLORS and purple_beaten:
        position.result = ResultCode.WON


@compiled
def secret_cards(position: Position) -> int:
    """The size of the Bio-Terrorist's hand."""
    cards = 0
    for layer in range(position.layer_count):
        cards += position.secret[layer]
    return cards
