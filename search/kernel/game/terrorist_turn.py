"""The Bio-Terrorist's turn in a sampled world: from secret deeds to what the team sees."""

from search.kernel.bits import NONE, first, has, shuffled_first
from search.kernel.game.infection_deck import layer_at
from search.kernel.game.moves import MoveKind, argument, make_move, subject_of
from search.kernel.game.position import CoverCode, Position, occupied
from search.kernel.game.terrorist import SignCode
from search.kernel.game.terrorist_policy import DeedCode, choose_deed
from search.kernel.game.terrorist_sparring import sparring_deed
from search.kernel.game.world import World, order_of
from search.kernel.jit import compiled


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
        move = sparring_deed(position, world) if world.spars else choose_deed(position, world)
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
