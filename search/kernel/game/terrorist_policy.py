"""The Bio-Terrorist whom the search plays against.

It spreads purple until the supply runs out, sets off outbreaks and wrecks stations when it can,
and keeps away from the team, with enough noise that its trail does not give it away.
"""

from enum import auto

from search.kernel.bits import NONE, count, first, fraction, has, members, mix, shuffled_first
from search.kernel.game.cubes import shielded
from search.kernel.game.infection_deck import layer_at
from search.kernel.game.moves import MoveKind, argument, make_move, subject_of
from search.kernel.game.pieces import CITIES_OF, COLOR_OF, DRIVES, FAR, FULL, LINKS, PURPLE
from search.kernel.game.position import CoverCode, Position, occupied
from search.kernel.game.terrorist import SignCode
from search.kernel.game.world import NOISE, World, order_of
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
            return _deed(DeedCode.ESCAPE, _safest(position, hand, noise))
        return _deed(DeedCode.DRAW if not busy and _can_draw(position) else DeedCode.STOP, NONE)
    cornered = has(occupied(position), world.hideout)
    if not (busy or cornered):
        attack = _attack(position, world, noise)
        if attack != NONE:
            return attack
    if not world.drove or (cornered and not busy):
        return _deed(DeedCode.DRIVE, _safest(position, LINKS[world.hideout], noise))
    return _deed(DeedCode.STOP, NONE)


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
        return _deed(DeedCode.REMOTE, first(targets & full))
    if tools and has(position.stations, hideout) and not has(world.deeds_used, DeedCode.SABOTAGE):
        return _deed(DeedCode.SABOTAGE, first(tools))
    if may_infect and (urgent or has(full, hideout) or fraction(noise) < 0.7):
        return _deed(DeedCode.INFECT, hideout)
    is_hunted = _distance_to_team(position, hideout) < 3
    if count(hand) > 1 and is_hunted and fraction(mix(noise, 1)) < 0.5:
        refuge = _safest(position, hand & ~(1 << hideout), noise)
        if _distance_to_team(position, refuge) > 3:
            return _deed(DeedCode.DIRECT, refuge)
    if targets and (urgent or fraction(mix(noise, 2)) < 0.25 * count(hand)):
        return _deed(DeedCode.REMOTE, _safest(position, targets, noise))
    if count(hand) < HAND_LIMIT and _can_draw(position):
        return _deed(DeedCode.DRAW, NONE)
    return NONE


@compiled
def _deed(deed: int, city: int) -> int:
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


@compiled
def must_declare(position: Position, world: World) -> bool:
    """Whether the terrorist owes the team a word at once, whoever's turn it is."""
    return position.reveal_due or _is_exposed(position, world)


@compiled
def _is_exposed(position: Position, world: World) -> bool:
    at_large = position.cover in (CoverCode.HIDDEN, CoverCode.SPOTTED)
    return (
        at_large and position.spotted_in != world.hideout and has(occupied(position), world.hideout)
    )


@compiled
def next_sign(position: Position, world: World) -> int:
    """Let the terrorist act until the team sees something, and return that."""
    while True:
        if position.reveal_due:
            return _pay(world, SignCode.REVEALS, NONE, first(world.secret_hand))
        if _is_exposed(position, world):
            return make_move(MoveKind.TERRORIST, SignCode.SPOTTED, world.hideout)
        if position.cover == CoverCode.SPOTTED and position.spotted_in != world.hideout:
            return make_move(MoveKind.TERRORIST, SignCode.HIDDEN)
        move = choose_deed(position, world)
        deed, city = subject_of(move), argument(move, 0)
        if deed != DeedCode.DRIVE:
            return _carry_out(position, world, deed, city)
        world.deeds_done += world.drove
        world.hideout, world.drove, position.terrorist_acted = city, True, True


@compiled
def _carry_out(position: Position, world: World, deed: int, city: int) -> int:
    world.deeds_done += 1
    world.deeds_used |= 1 << deed
    if deed == DeedCode.STOP:
        world.deeds_done, world.deeds_used, world.drove = 0, 0, False
        return make_move(MoveKind.TERRORIST, SignCode.DONE)
    if deed == DeedCode.DRAW:
        layer = layer_at(position, 0)
        cards = position.layer[layer] & ~world.secret_hand
        world.secret_hand |= 1 << shuffled_first(cards, order_of(world, position, layer))
        return make_move(MoveKind.TERRORIST, SignCode.DRAW)
    if deed == DeedCode.INFECT:
        return make_move(MoveKind.TERRORIST, SignCode.INFECT, city)
    if deed == DeedCode.REMOTE:
        return _pay(world, SignCode.REMOTE, city, city)
    if deed == DeedCode.SABOTAGE:
        return _pay(world, SignCode.SABOTAGE, world.hideout, city)
    world.hideout = city
    return _pay(world, SignCode.FLIGHT if deed == DeedCode.DIRECT else SignCode.ESCAPE, city, city)


@compiled
def _pay(world: World, sign: int, city: int, card: int) -> int:
    world.secret_hand &= ~(1 << card)
    return make_move(MoveKind.TERRORIST, sign, city, card)
