"""Every way in which a pawn can move in a slot."""

from dataclasses import dataclass, field, replace

from advisor.rules.board import CITIES, graph
from advisor.rules.entries import Move, Play, Way
from advisor.rules.moves import jumps
from advisor.rules.pieces import City, Event
from advisor.rules.powers import Power
from advisor.rules.state import Ability
from advisor.rules.status import is_grounded
from search.schedule import events
from search.schedule.formula import FALSE, TRUE, Lit
from search.schedule.scope import Scope
from search.schedule.slot import ActionSlot, Places, holds, ordered, station, unused


@dataclass
class _Ways:
    """The moves on offer to one pawn, by where they can end."""

    drive: Lit = FALSE
    jump: Lit = FALSE
    anywhere: list[Lit] = field(default_factory=list)
    limited: list[tuple[Lit, Places]] = field(default_factory=list)


def offer_moves(slot: ActionSlot, scope: Scope) -> dict[int, Lit]:
    """Offer each pawn's moves and place it afterwards. Its literal says that it moved."""
    ways = [_Ways() for _ in scope.seats]
    _offer_conferences(slot, scope, ways)
    rides = _offer_jumps(slot, scope, ways[slot.seat])
    moved = {}
    # A passenger lands where the Pilot does, who is therefore placed first.
    for pawn in sorted(scope.seats, key=rides.__contains__):
        if pawn in rides:
            ways[pawn].limited.append((rides[pawn], slot.places_after[slot.seat]))
        _offer_ways(slot, scope, pawn, ways[pawn])
        moved[pawn] = _arrive(slot, pawn, ways[pawn])
    return moved


def _offer_ways(slot: ActionSlot, scope: Scope, pawn: int, ways: _Ways) -> None:
    dispatcher, is_own = slot.can(Power.MOVE_OTHERS), pawn == slot.seat
    if is_own:
        may_move = slot.cannot(Power.JUMP)
    else:
        may_move = slot.formula.any_of(dispatcher, slot[ordered(pawn)])
    if may_move != FALSE:
        ways.drive = slot.offer(Move(Way.DRIVE, ""), may_move, pawn=pawn)
        if is_own:
            slot.own_drive = ways.drive
        may_fly = FALSE if is_grounded(scope.state) else may_move
        _offer_shuttle(slot, pawn, may_fly, ways)
        _offer_flights(slot, scope, pawn, may_fly, ways)
    if dispatcher != FALSE:
        _offer_dispatch(slot, pawn, dispatcher, ways)
    if is_own:
        rush = slot.offer(Move(Way.RUSH, ""), slot.can(Power.RUSH), pawn=pawn)
        ways.limited.append((rush, _stations(slot)))
    else:
        ways.drive = slot.formula.any_of(ways.drive, _offer_escort(slot, pawn))
    if is_own or scope.is_exact:
        ways.anywhere.append(events.offer(slot, scope, Play(Event.AIRLIFT), pawn=pawn))


def offer_airlift(slot: ActionSlot, scope: Scope, pawn: int) -> Lit:
    """As `offer_moves`, for one pawn in a slot that is no action."""
    airlift = events.offer(slot, scope, Play(Event.AIRLIFT), pawn=pawn)
    return _arrive(slot, pawn, _Ways(anywhere=[airlift]))


def _stations(slot: ActionSlot) -> Places:
    return {city: lit for city in CITIES if (lit := slot[station(city)]) != FALSE}


def _offer_jumps(slot: ActionSlot, scope: Scope, ways: _Ways) -> dict[int, Lit]:
    """Returns the jump that takes each other pawn along."""
    seat, pilot = slot.seat, slot.can(Power.JUMP)
    if pilot == FALSE:
        return {}
    alone = slot.offer(Move(Way.PILOT, ""), pilot, pawn=seat)
    rides = {
        other: slot.offer(
            Move(Way.PILOT, "", passenger=scope.role(other)),
            pilot,
            slot.somewhere(slot.places[seat], slot.places[other]),
            pawn=seat,
        )
        for other in scope.seats
        if other != seat
    }
    ways.jump = slot.formula.any_of(alone, *rides.values())
    return rides


def _offer_escort(slot: ActionSlot, pawn: int) -> Lit:
    director, once = slot.can(Power.ESCORT), unused(Ability.ESCORT)
    if director == FALSE:
        return FALSE
    needs = director, slot[once], slot.cannot(Power.JUMP, pawn)
    escort = slot.offer(Move(Way.ESCORT, ""), *needs, free=True, pawn=pawn)
    for city, there in slot.places[pawn].items():
        near = (slot.at(slot.seat, each) for each in (city, *CITIES[city].links))
        slot.formula.clause(~escort, ~there, *near)
    slot.lose(once, escort)
    return escort


def _offer_conferences(slot: ActionSlot, scope: Scope, ways: list[_Ways]) -> None:
    for host in scope.seats:
        first = len(slot.options)
        played = events.offer(slot, scope, Play(Event.EMERGENCY_CONFERENCE, pawn=scope.role(host)))
        if played == FALSE:
            continue
        comes = {seat: slot.formula.needing(played) for seat in scope.seats if seat != host}
        slot.formula.clause(~played, *comes.values())
        for seat, lit in comes.items():
            ways[seat].limited.append((lit, slot.places[host]))
        guests = {scope.role(seat): lit for seat, lit in comes.items()}
        slot.options[first:] = [replace(option, guests=guests) for option in slot.options[first:]]


def _offer_shuttle(slot: ActionSlot, pawn: int, may_move: Lit, ways: _Ways) -> None:
    if len(stations := _stations(slot)) > 1 and may_move != FALSE:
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
    flown = formula.any_of(anywhere, ways.jump, *(lit for lit, _ in limited))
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
    reach = walked if ways.jump == FALSE else {city: [city, *jumps(city)] for city in CITIES}
    sources = {
        city: [before[near] for near in reach[city] if near in before] + landings[city]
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
        if ways.jump != FALSE:
            formula.clause(~lit, ~ways.jump, *(after[near] for near in jumps(city)))
    for lit, ends in limited:
        formula.clause(~lit, *(after[city] for city in ends))
        for city, allowed in ends.items():
            formula.clause(~lit, ~after[city], allowed)
    slot.places_after[pawn] = after
    return moved
