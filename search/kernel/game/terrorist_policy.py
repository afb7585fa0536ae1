"""The Bio-Terrorist whom the search plays against.

It spreads purple until the supply runs out, sets off outbreaks and wrecks stations when it can,
and keeps away from the team, with enough whim that its trail does not give it away.
"""

from enum import auto

from search.kernel.bits import NONE, count, first, fraction, has, members, mix, shuffled_first
from search.kernel.game.cubes import shielded
from search.kernel.game.infection_deck import layer_at
from search.kernel.game.moves import Kind, argument, make_move, subject_of
from search.kernel.game.pieces import CITIES_OF, COLOR_OF, DRIVES, FAR, FULL, LINKS, PURPLE
from search.kernel.game.position import Cover, Position, occupied
from search.kernel.game.terrorist import Sign
from search.kernel.game.world import WHIM, World, order_of
from search.kernel.jit import Code, compiled, entry_point

ACTIONS = 2
HAND_LIMIT = 7


class Deed(Code):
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
    whim = mix(mix(mix(world.seed, WHIM), position.deck), world.deeds_done)
    if position.cover == Cover.CAPTURED:
        if hand and not busy:
            return _deed(Deed.ESCAPE, _safest(position, hand, whim))
        return _deed(Deed.DRAW if not busy and _can_draw(position) else Deed.STOP, NONE)
    cornered = has(occupied(position), world.lair)
    if not (busy or cornered):
        mischief = _mischief(position, world, whim)
        if mischief != NONE:
            return mischief
    if not world.drove or (cornered and not busy):
        return _deed(Deed.DRIVE, _safest(position, LINKS[world.lair], whim))
    return _deed(Deed.STOP, NONE)


@compiled
def _mischief(position: Position, world: World, whim: int) -> int:
    hand, lair = world.secret_hand, world.lair
    open_cities = ~shielded(position, PURPLE)
    full = position.cubes[PURPLE, FULL - 1] & open_cities
    urgent = position.supply[PURPLE] <= 2
    may_infect = has(open_cities, lair) and not has(world.deeds_used, Deed.INFECT)
    targets = 0 if has(world.deeds_used, Deed.REMOTE) else hand & open_cities
    tools = hand & CITIES_OF[COLOR_OF[lair]]
    if targets & full:
        return _deed(Deed.REMOTE, first(targets & full))
    if tools and has(position.stations, lair) and not has(world.deeds_used, Deed.SABOTAGE):
        return _deed(Deed.SABOTAGE, first(tools))
    if may_infect and (urgent or has(full, lair) or fraction(whim) < 0.7):
        return _deed(Deed.INFECT, lair)
    if count(hand) > 1 and _distance_to_team(position, lair) < 3 and fraction(mix(whim, 1)) < 0.5:
        refuge = _safest(position, hand & ~(1 << lair), whim)
        if _distance_to_team(position, refuge) > 3:
            return _deed(Deed.DIRECT, refuge)
    if targets and (urgent or fraction(mix(whim, 2)) < 0.25 * count(hand)):
        return _deed(Deed.REMOTE, _safest(position, targets, whim))
    if count(hand) < HAND_LIMIT and _can_draw(position):
        return _deed(Deed.DRAW, NONE)
    return NONE


@compiled
def _deed(deed: int, city: int) -> int:
    return make_move(Kind.TERRORIST, deed, city)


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
def _safest(position: Position, cities: int, whim: int) -> int:
    best, chosen = -1.0, NONE
    for city in members(cities):
        distance = _distance_to_team(position, city)
        safety = min(distance, 4) + 2 * (distance > 0) + 2 * fraction(mix(whim, city))
        if safety > best:
            best, chosen = safety, city
    return chosen


@compiled
def must_declare(position: Position, world: World) -> bool:
    """Whether the terrorist owes the team a word at once, whoever's turn it is."""
    return position.reveal_due or _is_exposed(position, world)


@compiled
def _is_exposed(position: Position, world: World) -> bool:
    at_large = position.cover in (Cover.HIDDEN, Cover.SPOTTED)
    return at_large and position.spotted_in != world.lair and has(occupied(position), world.lair)


@compiled
def next_sign(position: Position, world: World) -> int:
    """Let the terrorist act until the team sees something, and return that."""
    while True:
        if position.reveal_due:
            return _pay(world, Sign.REVEALS, NONE, first(world.secret_hand))
        if _is_exposed(position, world):
            return make_move(Kind.TERRORIST, Sign.SPOTTED, world.lair)
        if position.cover == Cover.SPOTTED and position.spotted_in != world.lair:
            return make_move(Kind.TERRORIST, Sign.HIDDEN)
        move = choose_deed(position, world)
        deed, city = subject_of(move), argument(move, 0)
        if deed != Deed.DRIVE:
            return _carry_out(position, world, deed, city)
        world.deeds_done += world.drove
        world.lair, world.drove, position.terrorist_acted = city, True, True


@compiled
def _carry_out(position: Position, world: World, deed: int, city: int) -> int:
    world.deeds_done += 1
    world.deeds_used |= 1 << deed
    if deed == Deed.STOP:
        world.deeds_done, world.deeds_used, world.drove = 0, 0, False
        return make_move(Kind.TERRORIST, Sign.DONE)
    if deed == Deed.DRAW:
        layer = layer_at(position, 0)
        cards = position.layer[layer] & ~world.secret_hand
        world.secret_hand |= 1 << shuffled_first(cards, order_of(world, position, layer))
        return make_move(Kind.TERRORIST, Sign.DRAW)
    if deed == Deed.INFECT:
        return make_move(Kind.TERRORIST, Sign.INFECT, city)
    if deed == Deed.REMOTE:
        return _pay(world, Sign.REMOTE, city, city)
    if deed == Deed.SABOTAGE:
        return _pay(world, Sign.SABOTAGE, world.lair, city)
    world.lair = city
    return _pay(world, Sign.FLIGHT if deed == Deed.DIRECT else Sign.ESCAPE, city, city)


@compiled
def _pay(world: World, sign: int, city: int, card: int) -> int:
    world.secret_hand &= ~(1 << card)
    return make_move(Kind.TERRORIST, sign, city, card)
