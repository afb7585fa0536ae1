"""The Mutation challenge's cards."""

from search.kernel.bits import has, members
from search.kernel.game.cubes import add_cubes
from search.kernel.game.infection_deck import refill, turn_over
from search.kernel.game.pieces import CITY_COUNT, PURPLE, MutationCode
from search.kernel.game.position import Position
from search.kernel.jit import compiled


@compiled
def begin_mutation_event(position: Position, event: int) -> None:
    position.mutations_due &= ~(1 << event)
    position.between_cards = True
    if event == MutationCode.THREATENS:
        call_bottom_cards(position, 1, 3)
    elif event == MutationCode.SPREADS:
        call_bottom_cards(position, 3, 1)
    else:
        for city in members(position.cubes[PURPLE, 1] & ~position.cubes[PURPLE, 2]):
            add_cubes(position, city, PURPLE, 1)


@compiled
def call_bottom_cards(position: Position, cards: int, cubes: int) -> None:
    if not has(position.eradicated, PURPLE):
        position.bottom_due, position.bottom_cubes = cards, cubes


@compiled
def mutate_city(position: Position, card: int) -> int:
    """Resolve a card from the bottom. Returns the cities that had an outbreak."""
    refill(position)
    turn_over(position, card)
    if card >= CITY_COUNT:
        return 0
    cubes = position.bottom_cubes
    position.bottom_due -= 1
    if position.bottom_due == 0:
        position.bottom_cubes = 0
    return add_cubes(position, card, PURPLE, cubes)
