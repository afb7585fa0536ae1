"""Player cards one by one, whether they are cities or events."""

from search.kernel.bits import members, shuffled_first_of_two
from search.kernel.game.moves import MoveList, make_move, offer
from search.kernel.game.pieces import FIRST_EVENT, FIRST_MUTATION_EVENT, MutationCode
from search.kernel.game.position import Position
from search.kernel.jit import compiled

_MUTATIONS = len(MutationCode)
_FIRST_LATE = 64 - _MUTATIONS  # the cards before it fill one word with the Mutation events
_EARLY_EVENTS = _FIRST_LATE - FIRST_EVENT


@compiled
def by_card_number(cities: int, others: int) -> tuple[int, int]:
    """A set of player cards as two words, for hashing. `others` counts from the first event."""
    return cities | others << FIRST_EVENT, others >> 64 - FIRST_EVENT


@compiled
def top_card(cities: int, events: int, mutations: int, seed: int) -> int:
    """The later boxes' events draw their tickets last, so that they change no other game's deck."""
    early, late = events & (1 << _EARLY_EVENTS) - 1, events >> _EARLY_EVENTS
    low = cities | (early | mutations << _EARLY_EVENTS) << FIRST_EVENT
    place = shuffled_first_of_two(low, late, seed) - _FIRST_LATE
    if place >= _MUTATIONS:
        return _FIRST_LATE + place - _MUTATIONS
    return place + (_FIRST_LATE if place < 0 else FIRST_MUTATION_EVENT)


@compiled
def take_into_hand(position: Position, seat: int, card: int) -> None:
    if card < FIRST_EVENT:
        position.hand[seat] |= 1 << card
    else:
        position.events[seat] |= 1 << card - FIRST_EVENT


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
