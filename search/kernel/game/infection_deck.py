"""The infection deck as layers of cards in unknown order."""

from search.kernel.bits import NONE, count, has
from search.kernel.game.position import Position
from search.kernel.jit import compiled


@compiled
def layer_size(position: Position, layer: int) -> int:
    size: int = count(position.layer[layer]) - position.secret[layer]
    return size


@compiled
def infection_deck_size(position: Position) -> int:
    cards = 0
    for layer in range(position.layer_count):
        cards += layer_size(position, layer)
    return cards


@compiled
def layer_at(position: Position, depth: int) -> int:
    """The layer that holds the card with so many cards above it."""
    for layer in range(position.layer_count - 1, -1, -1):
        depth -= layer_size(position, layer)
        if depth < 0:
            return layer
    return NONE


@compiled
def bottom_layer(position: Position) -> int:
    for layer in range(position.layer_count):
        if layer_size(position, layer) > 0:
            return layer
    return NONE


@compiled
def layer_of(position: Position, card: int) -> int:
    for layer in range(position.layer_count - 1, -1, -1):
        if has(position.layer[layer], card):
            return layer
    return NONE


@compiled
def take_out(position: Position, card: int) -> None:
    layer = layer_of(position, card)
    position.layer[layer] &= ~(1 << card)
    if position.layer[layer] == 0:
        position.layer_count -= 1
        for place in range(layer, position.layer_count):
            _move_layer(position, place + 1, place)


@compiled
def put_in(position: Position, layer: int, cards: int) -> None:
    """Slide cards into the deck as a layer of their own, newly shuffled."""
    for place in range(position.layer_count, layer, -1):
        _move_layer(position, place - 1, place)
    position.layer_count += 1
    position.layer[layer] = cards
    position.secret[layer] = 0
    position.shuffle[layer] = position.shuffles


@compiled
def _move_layer(position: Position, source: int, target: int) -> None:
    position.layer[target] = position.layer[source]
    position.secret[target] = position.secret[source]
    position.shuffle[target] = position.shuffle[source]


@compiled
def turn_over(position: Position, card: int) -> None:
    take_out(position, card)
    position.infection_discard |= 1 << card


@compiled
def show(position: Position, card: int) -> None:
    """Make a card the known top of its layer."""
    layer = layer_of(position, card)
    if position.layer[layer] != 1 << card:
        position.layer[layer] &= ~(1 << card)
        put_in(position, layer + 1, 1 << card)


@compiled
def shuffle_discards_on_top(position: Position) -> None:
    position.shuffles += 1
    if position.infection_discard:
        put_in(position, position.layer_count, position.infection_discard)
        position.infection_discard = 0


@compiled
def refill(position: Position) -> None:
    """A card is needed: an empty deck is made anew from the discard pile."""
    if bottom_layer(position) == NONE:
        shuffle_discards_on_top(position)
