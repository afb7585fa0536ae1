"""The move that chance makes next in a sampled world."""

from search.kernel.bits import NONE, first, mix, shuffled_first, shuffled_last
from search.kernel.game.cards import strike
from search.kernel.game.hands import top_card
from search.kernel.game.infection_deck import bottom_layer, layer_at, refill
from search.kernel.game.moves import MoveKind, make_move
from search.kernel.game.pieces import EPIDEMIC, EVENT_COUNT, FIRST_EVENT, STRAIN_EFFECTS
from search.kernel.game.position import Position
from search.kernel.game.terrorist_policy import next_sign
from search.kernel.game.turn import Wait
from search.kernel.game.virulent import strain_candidates
from search.kernel.game.world import PLAYER_DECK, STRAIN, World, order_of
from search.kernel.jit import compiled, copy_to


@compiled
def deal(position: Position, world: World, wait: int, scratch: Position) -> int:
    if wait == Wait.DRAW:
        return _draw(position, world)
    if wait == Wait.INTENSIFY:
        return make_move(MoveKind.INTENSIFY)
    if wait == Wait.MUTATION:
        return make_move(MoveKind.MUTATE, first(position.mutations_due))
    if wait == Wait.TERRORIST:
        return next_sign(position, world)
    if wait == Wait.SEE:
        return make_move(MoveKind.SEE, _card_at(position, world, position.looked))
    refill(position)
    if wait == Wait.INFECT:
        return make_move(MoveKind.INFECT, _card_at(position, world, 0))
    layer = bottom_layer(position)
    cards = position.layer[layer] & ~world.secret_hand
    card = shuffled_last(cards, order_of(world, position, layer))
    if wait == Wait.BOTTOM:
        return make_move(MoveKind.BOTTOM, card)
    if not position.virulent:
        return make_move(MoveKind.EPIDEMIC, card)
    copy_to(scratch, position)
    strike(scratch, card)
    seed = mix(world.seed, STRAIN)
    effects = STRAIN_EFFECTS & ~position.strain_effects
    effect = shuffled_first(effects, seed) if effects else NONE
    strain = shuffled_first(strain_candidates(scratch), mix(seed, 0))
    return make_move(MoveKind.EPIDEMIC, card, effect, strain)


@compiled
def _card_at(position: Position, world: World, depth: int) -> int:
    """The cards above this depth must be known already."""
    layer = layer_at(position, depth)
    cards = position.layer[layer] & ~world.secret_hand
    return shuffled_first(cards, order_of(world, position, layer))


@compiled
def _draw(position: Position, world: World) -> int:
    if position.deck < 2:
        return make_move(MoveKind.DRAW)
    cities = position.unseen
    others = world.events & position.event_pool | position.mutations_unseen << EVENT_COUNT
    left, top, second = position.epidemics_left, NONE, NONE
    for deck in (position.deck + 0, position.deck - 1):
        top = second
        if left and (world.epidemic_at[left] >= deck or not cities | others):
            second, left = EPIDEMIC, left - 1
        else:
            second = top_card(cities, others, mix(world.seed, PLAYER_DECK))
            if second < FIRST_EVENT:
                cities &= ~(1 << second)
            else:
                others &= ~(1 << second - FIRST_EVENT)
    return make_move(MoveKind.DRAW, top, second)
