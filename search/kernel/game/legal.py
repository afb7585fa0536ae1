"""Every legal decision, with nothing pruned."""

from search.kernel.bits import NONE, count, first, has, members, pick
from search.kernel.game.hands import offer_cards
from search.kernel.game.infection_deck import layer_at
from search.kernel.game.legal_actions import offer_actions, offer_consulting
from search.kernel.game.legal_events import offer_event, offer_responses
from search.kernel.game.legal_powers import offer_escorts, offer_powers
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
from search.kernel.game.player_deck import known_card
from search.kernel.game.position import Position, StepCode, held_events, over_limit
from search.kernel.game.turn import Wait, events_allowed, waiting_for
from search.kernel.jit import compiled, entry_point

_FACTORIALS = (1, 1, 2, 6, 24, 120, 720)


@entry_point
def list_legal(position: Position, moves: MoveList) -> None:
    moves.length = 0
    wait = waiting_for(position)
    events = held_events(position)
    if wait == Wait.ACTION:
        offer_actions(position, moves, EVERYWHERE, EVERYWHERE)
        offer_powers(position, moves, EVERYWHERE, EVERYWHERE, EVERYWHERE)
    elif wait == Wait.DRAW and position.step == StepCode.ACTIONS:
        offer_free_actions(position, moves)
    elif wait == Wait.DISCARD:
        seat = over_limit(position)
        offer_cards(moves, MoveKind.DISCARD, position.hand[seat], position.events[seat])
    elif wait == Wait.ORDER and position.looking != NONE:
        offer_look_endings(position, moves)
    elif wait == Wait.ORDER:
        _offer_orders(position, moves)
    elif wait == Wait.INTENSIFY and has(events, EventCode.RESILIENT_POPULATION):
        offer_event(position, moves, EventCode.RESILIENT_POPULATION, EVERYWHERE, 0)
    if events_allowed(position, wait):
        offer_responses(position, moves)
        for event in members(events):
            offer_event(position, moves, event, EVERYWHERE, (1 << position.seats) - 1)
        for color in range(position.colors):
            if position.samples[color]:
                offer(moves, make_move(MoveKind.RETURN_SAMPLE, color))


@compiled
def offer_free_actions(position: Position, moves: MoveList) -> None:
    """Those that are open with no action left."""
    if not position.old_brink:
        offer_consulting(position, moves)
    offer_escorts(position, moves)


@compiled
def offer_look_endings(position: Position, moves: MoveList) -> None:
    """Of an Infection Rumor or Resource Planning."""
    if position.looking == EventCode.INFECTION_RUMOR:
        seen, kept = seen_row(position), position.looked - 1
        for place in range(position.looked):
            before, after = seen & in_row(1, place) - 1, seen >> 6 * (place + 1)
            row = before | in_row(after, place) | in_row(card_in_row(seen, place), kept)
            offer(moves, move_with_set(MoveKind.ORDER, kept, row))
        return
    cards = position.top_known
    for number in range(_FACTORIALS[cards]):
        left, row = (1 << cards) - 1, 0
        for place in range(cards):
            number, choice = divmod(number, count(left))
            taken = pick(left, 1 << choice)
            left &= ~taken
            row |= known_card(position, first(taken)) + 1 << 9 * place
        offer(moves, move_with_set(MoveKind.ARRANGE, cards, row))


@compiled
def seen_row(position: Position) -> int:
    """The Forecast's cards as they lie."""
    row = 0
    for place in range(position.looked):
        row |= in_row(first(position.layer[layer_at(position, place)]), place)
    return row


@compiled
def _offer_orders(position: Position, moves: MoveList) -> None:
    seen, cards = seen_row(position), 0
    for place in range(position.looked):
        cards |= 1 << card_in_row(seen, place)
    for number in range(_FACTORIALS[position.looked]):
        left, row = cards, 0
        for place in range(position.looked):
            number, choice = divmod(number, count(left))
            card = pick(left, 1 << choice)
            left &= ~card
            row |= in_row(first(card), place)
        offer(moves, move_with_set(MoveKind.ORDER, position.looked, row))
