"""Every legal decision, with nothing pruned."""

from search.kernel.bits import count, first, has, members, pick
from search.kernel.game.hands import offer_cards
from search.kernel.game.infection_deck import layer_at
from search.kernel.game.legal_actions import offer_actions, offer_consulting
from search.kernel.game.legal_events import offer_event
from search.kernel.game.moves import (
    MoveKind,
    MoveList,
    card_in_row,
    in_row,
    make_move,
    move_with_set,
    offer,
)
from search.kernel.game.pieces import EVERYWHERE, EventCode
from search.kernel.game.position import Position, held_events, over_limit
from search.kernel.game.turn import Wait, events_allowed, waiting_for
from search.kernel.jit import compiled, entry_point


@entry_point
def list_legal(position: Position, moves: MoveList) -> None:
    moves.length = 0
    wait = waiting_for(position)
    events = held_events(position)
    if wait == Wait.ACTION:
        offer_actions(position, moves, EVERYWHERE, EVERYWHERE)
    elif wait == Wait.DRAW and not position.old_brink:
        offer_consulting(position, moves)
    elif wait == Wait.DISCARD:
        seat = over_limit(position)
        offer_cards(moves, MoveKind.DISCARD, position.hand[seat], position.events[seat])
    elif wait == Wait.ORDER:
        _offer_orders(position, moves)
    elif wait == Wait.INTENSIFY and has(events, EventCode.RESILIENT_POPULATION):
        offer_event(position, moves, EventCode.RESILIENT_POPULATION, EVERYWHERE, 0)
    if events_allowed(position, wait):
        for event in members(events):
            offer_event(position, moves, event, EVERYWHERE, (1 << position.seats) - 1)
        for color in range(position.colors):
            if position.samples[color]:
                offer(moves, make_move(MoveKind.RETURN_SAMPLE, color))


@compiled
def seen_row(position: Position) -> int:
    """The Forecast's cards as they lie."""
    row = 0
    for place in range(position.looked):
        row |= in_row(first(position.layer[layer_at(position, place)]), place)
    return row


@compiled
def _offer_orders(position: Position, moves: MoveList) -> None:
    seen, cards, orders = seen_row(position), 0, 1
    for place in range(position.looked):
        cards |= 1 << card_in_row(seen, place)
        orders *= place + 1
    for number in range(orders):
        left, row = cards, 0
        for place in range(position.looked):
            number, choice = divmod(number, count(left))
            card = pick(left, 1 << choice)
            left &= ~card
            row |= in_row(first(card), place)
        offer(moves, move_with_set(MoveKind.ORDER, position.looked, row))
