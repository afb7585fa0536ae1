"""Every way in which a pawn can move in a slot."""

from dataclasses import dataclass, field

from advisor.rules.board import CITIES, graph
from advisor.rules.entries import Move, Play, Way
from advisor.rules.pieces import City, Event
from advisor.rules.powers import Power
from advisor.rules.state import Ability
from search.schedule import events
from search.schedule.formula import FALSE, TRUE, Lit
from search.schedule.scope import Scope
from search.schedule.slot import ActionSlot, Places, holds, ordered, station, unused


@dataclass
class _Ways:
    """The moves on offer to one pawn, by where they can end."""

    drive: Lit = FALSE
    anywhere: list[Lit] = field(default_factory=list)
    limited: list[tuple[Lit, Places]] = field(default_factory=list)


def offer_moves(slot: ActionSlot, scope: Scope, pawn: int) -> Lit:
    """Offer the pawn's moves and place it afterwards. The literal says that it moved."""
    ways = _Ways()
    dispatcher = slot.can(Power.MOVE_OTHERS)
    may_move = TRUE if pawn == slot.seat else slot.formula.any_of(dispatcher, slot[ordered(pawn)])
    if may_move != FALSE:
        ways.drive = slot.offer(Move(Way.DRIVE, ""), may_move, pawn=pawn)
        if pawn == slot.seat:
            slot.own_drive = ways.drive
        _offer_shuttle(slot, pawn, may_move, ways)
        _offer_flights(slot, scope, pawn, may_move, ways)
    if dispatcher != FALSE:
        _offer_dispatch(slot, pawn, dispatcher, ways)
    if pawn == slot.seat or scope.is_exact:
        ways.anywhere.append(events.offer(slot, scope, Play(Event.AIRLIFT), pawn=pawn))
    return _arrive(slot, pawn, ways)


def offer_airlift(slot: ActionSlot, scope: Scope, pawn: int) -> Lit:
    """As `offer_moves`, for a slot that is no action."""
    airlift = events.offer(slot, scope, Play(Event.AIRLIFT), pawn=pawn)
    return _arrive(slot, pawn, _Ways(anywhere=[airlift]))


def _offer_shuttle(slot: ActionSlot, pawn: int, may_move: Lit, ways: _Ways) -> None:
    stations = {city: lit for city in CITIES if (lit := slot[station(city)]) != FALSE}
    if len(stations) > 1:
        shuttle = slot.offer(Move(Way.SHUTTLE, ""), may_move, slot.at_station(pawn), pawn=pawn)
        ways.limited.append((shuttle, stations))


def _offer_flights(slot: ActionSlot, scope: Scope, pawn: int, may_move: Lit, ways: _Ways) -> None:
    has_ops_flight = pawn == slot.seat and scope.state.options.has_ops_flight
    operator = slot.can(Power.OPS_FLIGHT) if has_ops_flight else FALSE
    keeps_card = slot.can(Power.KEEP_FLIGHT_CARD)
    for card in scope.cards:
        held = slot[holds(slot.seat, card)]
        if held == FALSE:
            continue
        may_spend = FALSE if card in scope.kept else TRUE
        here = slot.at(pawn, card)
        affordable = slot.formula.any_of(may_spend, keeps_card)
        direct = slot.offer(Move(Way.DIRECT, card), may_move, held, affordable, ~here, pawn=pawn)
        slot.spend(slot.seat, card, slot.formula.all_of(direct, ~keeps_card))
        ways.limited.append((direct, {card: TRUE}))

        charter = slot.offer(Move(Way.CHARTER, ""), may_move, held, may_spend, here, pawn=pawn)
        slot.spend(slot.seat, card, charter)
        ways.anywhere.append(charter)

        if operator != FALSE:
            once = unused(Ability.OPS_FLIGHT)
            needs = (operator, held, may_spend, slot[once], slot.at_station(pawn))
            flight = slot.offer(Move(Way.OPS_FLIGHT, "", card=card), *needs, pawn=pawn)
            slot.spend(slot.seat, card, flight)
            slot.lose(once, flight)
            ways.anywhere.append(flight)


def _offer_dispatch(slot: ActionSlot, pawn: int, dispatcher: Lit, ways: _Ways) -> None:
    for other, places in enumerate(slot.places):
        if other != pawn:
            ways.limited.append((slot.offer(Move(Way.DISPATCH, ""), dispatcher, pawn=pawn), places))


def _arrive(slot: ActionSlot, pawn: int, ways: _Ways) -> Lit:
    formula = slot.formula
    limited = [(lit, ends) for lit, ends in ways.limited if lit != FALSE]
    anywhere = formula.any_of(*ways.anywhere)
    flown = formula.any_of(anywhere, *(lit for lit, _ in limited))
    moved = formula.any_of(ways.drive, flown)
    if moved == FALSE:
        return FALSE

    before = slot.places[pawn]
    board = graph()
    walked = {city: [city, *board[city]] if ways.drive != FALSE else [city] for city in CITIES}
    landings: dict[City, list[Lit]] = {city: [] for city in CITIES}
    for lit, ends in limited:
        for city in ends:
            landings[city].append(lit)
    sources = {
        city: [before[near] for near in walked[city] if near in before] + landings[city]
        for city in CITIES
    }
    after = {city: formula.new() for city in CITIES if sources[city] or anywhere != FALSE}
    formula.exactly_one(after.values())

    for city, lit in after.items():
        formula.clause(~lit, anywhere, *sources[city])
    for city, lit in before.items():
        formula.clause(~lit, moved, after[city])
        formula.clause(~lit, ~moved, ~after[city])
        if ways.drive != FALSE:
            formula.clause(~lit, flown, *(after[near] for near in walked[city]))
    for lit, ends in limited:
        formula.clause(~lit, *(after[city] for city in ends))
        for city, allowed in ends.items():
            formula.clause(~lit, ~after[city], allowed)
    slot.places_after[pawn] = after
    return moved
