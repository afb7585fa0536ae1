"""The Bio-Terrorist whom the search plays against.

It spreads purple until the supply runs out, sets off outbreaks and wrecks stations when it can,
and keeps away from the team, with enough noise that its trail does not give it away.
"""

from enum import auto

from search.kernel.bits import NONE, count, first, fraction, has, members, mix
from search.kernel.game.cubes import shielded
from search.kernel.game.infection_deck import layer_at
from search.kernel.game.moves import MoveKind, make_move
from search.kernel.game.pieces import CITIES_OF, COLOR_OF, DRIVES, FAR, FULL, LINKS, PURPLE
from search.kernel.game.position import CoverCode, Position, occupied
from search.kernel.game.world import NOISE, World
from search.kernel.jit import Code, compiled, entry_point

ACTIONS = 2
HAND_LIMIT = 7


class DeedCode(Code):
    DRIVE = 0
    DIRECT = auto()
    DRAW = auto()
    INFECT = auto()
    REMOTE = auto()
    SABOTAGE = auto()
    ESCAPE = auto()
    STOP = auto()


@entry_point
def choose_deed(position: Position, world: World) -> int:
    """The terrorist's next secret action, as a move whose arguments are the deed and a city."""
    hand, busy = world.secret_hand, world.deeds_done >= ACTIONS
    noise = mix(mix(mix(world.seed, NOISE), position.deck), world.deeds_done)
    if position.cover == CoverCode.CAPTURED:
        if hand and not busy:
            return deed_move(DeedCode.ESCAPE, _safest(position, hand, noise))
        return deed_move(DeedCode.DRAW if not busy and _can_draw(position) else DeedCode.STOP, NONE)
    cornered = has(occupied(position), world.hideout)
    if not (busy or cornered):
        attack = _attack(position, world, noise)
        if attack != NONE:
            return attack
    if not world.drove or (cornered and not busy):
        return deed_move(DeedCode.DRIVE, _safest(position, LINKS[world.hideout], noise))
    return deed_move(DeedCode.STOP, NONE)


@compiled
def _attack(position: Position, world: World, noise: int) -> int:
    hand, hideout = world.secret_hand, world.hideout
    open_cities = ~shielded(position, PURPLE)
    full = position.cubes[PURPLE, FULL - 1] & open_cities
    urgent = position.supply[PURPLE] <= 2
    may_infect = has(open_cities, hideout) and not has(world.deeds_used, DeedCode.INFECT)
    targets = 0 if has(world.deeds_used, DeedCode.REMOTE) else hand & open_cities
    tools = hand & CITIES_OF[COLOR_OF[hideout]]
    if targets & full:
        return deed_move(DeedCode.REMOTE, first(targets & full))
    if tools and has(position.stations, hideout) and not has(world.deeds_used, DeedCode.SABOTAGE):
        return deed_move(DeedCode.SABOTAGE, first(tools))
    if may_infect and (urgent or has(full, hideout) or fraction(noise) < 0.7):
        return deed_move(DeedCode.INFECT, hideout)
    is_hunted = _distance_to_team(position, hideout) < 3
    if count(hand) > 1 and is_hunted and fraction(mix(noise, 1)) < 0.5:
        refuge = _safest(position, hand & ~(1 << hideout), noise)
        if _distance_to_team(position, refuge) > 3:
            return deed_move(DeedCode.DIRECT, refuge)
    if targets and (urgent or fraction(mix(noise, 2)) < 0.25 * count(hand)):
        return deed_move(DeedCode.REMOTE, _safest(position, targets, noise))
    if count(hand) < HAND_LIMIT and _can_draw(position):
        return deed_move(DeedCode.DRAW, NONE)
    return NONE


@compiled
def deed_move(deed: int, city: int) -> int:
    return make_move(MoveKind.TERRORIST, deed, city)


@compiled
def _can_draw(position: Position) -> bool:
    return layer_at(position, 0) != NONE


@compiled
def _distance_to_team(position: Position, city: int) -> int:
    distance = FAR
    for seat in range(position.seats):
        distance = min(distance, DRIVES[position.pawn[seat], city])
    return distance


@compiled
def _safest(position: Position, cities: int, noise: int) -> int:
    best, chosen = -1.0, NONE
    for city in members(cities):
        distance = _distance_to_team(position, city)
        safety = min(distance, 4) + 2 * (distance > 0) + 2 * fraction(mix(noise, city))
        if safety > best:
            best, chosen = safety, city
    return chosen
