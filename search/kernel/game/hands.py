"""Player cards one by one, whether they are cities or events."""

from search.kernel.bits import members, shuffled_first_of_two
from search.kernel.game.moves import MoveList, make_move, offer
from search.kernel.game.pieces import FIRST_EVENT
from search.kernel.game.position import Position
from search.kernel.jit import compiled


@compiled
def by_card_number(cities: int, others: int) -> tuple[int, int]:
    """A set of player cards as two words, for hashing. `others` counts from the first event."""
    return cities | others << FIRST_EVENT, others >> 64 - FIRST_EVENT


@compiled
def top_card(cities: int, others: int, seed: int) -> int:
    low, high = by_card_number(cities, others)
    return shuffled_first_of_two(low, high, seed)


@compiled
def take_into_hand(position: Position, seat: int, card: int) -> None:
    if card < FIRST_EVENT:
        position.hand[seat] |= 1 << card
        position.unseen &= ~(1 << card)
    else:
        position.events[seat] |= 1 << card - FIRST_EVENT
        position.events_unseen -= 1
        position.event_pool &= ~position.events[seat] if position.events_unseen else 0


@compiled
def pay(position: Position, seat: int, cities: int) -> None:
    position.hand[seat] &= ~cities
    position.player_discard |= cities


@compiled
def discard(position: Position, seat: int, card: int) -> None:
    if card < FIRST_EVENT:
        pay(position, seat, 1 << card)
    else:
        position.events[seat] &= ~(1 << card - FIRST_EVENT)
        position.event_discard |= 1 << card - FIRST_EVENT


@compiled
def offer_cards(moves: MoveList, kind: int, cities: int, events: int) -> None:
    for city in members(cities):
        offer(moves, make_move(kind, city))
    for event in members(events):
        offer(moves, make_move(kind, FIRST_EVENT + event))
