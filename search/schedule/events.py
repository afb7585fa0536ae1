"""The events that can bring a win sooner. Those that move pawns or cubes are beside their like."""

from itertools import product

from advisor.rules.board import CITIES
from advisor.rules.entries import Play, Retrieve
from advisor.rules.pieces import Event
from advisor.rules.powers import Power
from search.schedule.formula import FALSE, Lit
from search.schedule.scope import Scope
from search.schedule.slot import (
    BREAKTHROUGH,
    HOSPITAL,
    PILE,
    SANITATION,
    ActionSlot,
    holds,
    ordered,
    plays_as,
    station,
    stores,
)

BORROWED_ACTIONS = 2


def offer(slot: ActionSlot, scope: Scope, play: Play, *needs: Lit, pawn: int | None = None) -> Lit:
    """Offer `play` from wherever its card can be. The literal says that it was played."""
    if play.event not in slot.events:
        return FALSE
    chosen = []
    for seat in scope.seats:
        in_hand, stored = holds(seat, play.event), stores(seat, play.event)
        from_hand = slot.offer(play, slot[in_hand], *needs, free=True, pawn=pawn)
        slot.spend(seat, play.event, from_hand)
        planner = slot.can(Power.STORE_EVENT, seat)
        from_card = slot.offer(play, slot[stored], planner, *needs, free=True, pawn=pawn)
        slot.lose(stored, from_card)
        slot.gain(stores(seat, None), from_card)
        chosen += [from_hand, from_card]
    return slot.formula.any_of(*chosen)


def offer_events(slot: ActionSlot, scope: Scope) -> None:
    slot.extra_actions.append((offer(slot, scope, Play(Event.BORROWED_TIME)), BORROWED_ACTIONS))
    slot.gain(HOSPITAL, offer(slot, scope, Play(Event.MOBILE_HOSPITAL)))
    slot.gain(SANITATION, offer(slot, scope, Play(Event.IMPROVED_SANITATION)))
    slot.gain(BREAKTHROUGH, offer(slot, scope, Play(Event.SEQUENCING_BREAKTHROUGH)))
    if Event.GOVERNMENT_GRANT in slot.events:
        for city in CITIES:
            if city not in scope.state.stations:
                slot.gain(station(city), offer(slot, scope, Play(Event.GOVERNMENT_GRANT, city)))
    for seat in scope.seats:
        if seat != slot.seat:
            orders = Play(Event.SPECIAL_ORDERS, pawn=scope.role(seat))
            slot.gain(ordered(seat), offer(slot, scope, orders))
        if seat == slot.seat or scope.state.options.brink != 2009:
            _offer_research(slot, scope, seat)
        _offer_assignments(slot, scope, seat)
        _offer_deliveries(slot, scope, seat)


def _offer_deliveries(slot: ActionSlot, scope: Scope, receiver: int) -> None:
    cards = scope.wanted_by[receiver] if Event.SAMPLE_DELIVERY in slot.events else ()
    for card, giver in product(cards, scope.seats):
        if giver != receiver and (held := slot[holds(giver, card)]) != FALSE:
            play = Play(Event.SAMPLE_DELIVERY, card, scope.role(receiver), giver=scope.role(giver))
            slot.transfer(card, giver, receiver, offer(slot, scope, play, held))


def _offer_research(slot: ActionSlot, scope: Scope, seat: int) -> None:
    for card in scope.retrievable if Event.REEXAMINED_RESEARCH in slot.events else ():
        play = Play(Event.REEXAMINED_RESEARCH, card, pawn=scope.role(seat))
        slot.transfer(card, PILE, seat, offer(slot, scope, play, slot[holds(PILE, card)]))


def _offer_assignments(slot: ActionSlot, scope: Scope, seat: int) -> None:
    old, *spare = scope.roles[seat]
    for role in spare:
        play = Play(Event.NEW_ASSIGNMENT, pawn=scope.role(seat), role=role)
        played = offer(slot, scope, play, slot[plays_as(seat, old)])
        slot.lose(plays_as(seat, old), played)
        slot.gain(plays_as(seat, role), played)


def offer_retrievals(slot: ActionSlot, scope: Scope) -> None:
    planner, room = slot.can(Power.STORE_EVENT), stores(slot.seat, None)
    for event in scope.events:
        retrieve = slot.offer(Retrieve(event), planner, slot[room], slot[holds(PILE, event)])
        slot.lose(room, retrieve)
        slot.lose(holds(PILE, event), retrieve)
        slot.gain(stores(slot.seat, event), retrieve)
