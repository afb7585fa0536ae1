"""The move that chance makes next in a sampled world."""

from search.kernel.bits import NONE, first, fraction, mix, shuffled_first, shuffled_last
from search.kernel.game.cards import strike
from search.kernel.game.hands import top_card
from search.kernel.game.infection_deck import bottom_layer, layer_at, refill
from search.kernel.game.moves import MoveKind, make_move
from search.kernel.game.pieces import EPIDEMIC, FIRST_EMERGENCY, EventCode
from search.kernel.game.player_deck import (
    cards_to_draw,
    emergency_chance,
    hidden_cards,
    move_with_top,
    turn_up,
)
from search.kernel.game.position import Position
from search.kernel.game.terrorist_turn import next_sign
from search.kernel.game.turn import Wait
from search.kernel.game.virulent import strain_candidates
from search.kernel.game.world import EMERGENCIES, PLAYER_DECK, STRAIN, World, order_of
from search.kernel.jit import compiled, copy_to


@compiled
def deal(position: Position, world: World, wait: int, scratch: Position) -> int:
    """The move must be applied next: the position already knows the player cards in it."""
    if wait == Wait.DRAW:
        return _turn_up(position, world, MoveKind.DRAW, cards_to_draw(position))
    if wait == Wait.INTENSIFY:
        return make_move(MoveKind.INTENSIFY)
    if wait == Wait.MUTATION:
        return make_move(MoveKind.MUTATE, first(position.mutations_due))
    if wait == Wait.TERRORIST:
        return next_sign(position, world)
    if wait == Wait.SEE and position.looking == EventCode.RESOURCE_PLANNING:
        return _turn_up(position, world, MoveKind.PEEK, position.looks_due)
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
    if wait == Wait.EMERGENCY:
        return make_move(MoveKind.EMERGENCY, card)
    if not position.virulent:
        return make_move(MoveKind.EPIDEMIC, card)
    copy_to(scratch, position)
    strike(scratch, card)
    seed = mix(world.seed, STRAIN)
    effects = position.effect_pool & ~position.strain_effects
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
def _turn_up(position: Position, world: World, kind: int, cards: int) -> int:
    if position.deck < cards:
        return make_move(kind)
    while position.top_known < cards:
        turn_up(position, _first_hidden(position, world))
    return move_with_top(position, kind, cards)


@compiled
def _first_hidden(position: Position, world: World) -> int:
    left, hidden = position.epidemics_left, hidden_cards(position)
    if left and world.epidemic_at[left] >= hidden:
        return EPIDEMIC
    if position.emergencies_left:
        seed = mix(world.seed, EMERGENCIES)
        if fraction(mix(seed, hidden)) < emergency_chance(position):
            return FIRST_EMERGENCY + shuffled_first(position.emergency_pool, seed)
    events, mutations = world.events & position.event_pool, position.mutations_unseen
    if left and not position.unseen | events | mutations:
        return EPIDEMIC
    return top_card(position.unseen, events, mutations, mix(world.seed, PLAYER_DECK))
