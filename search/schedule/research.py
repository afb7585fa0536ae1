"""Hand-overs and stations in a slot."""

from advisor.rules.board import CITIES
from advisor.rules.entries import Build, Consult, Give, Retrieve, Take
from advisor.rules.powers import Power
from advisor.rules.state import Ability
from search.schedule.formula import FALSE, Lit
from search.schedule.scope import Scope
from search.schedule.slot import PILE, ActionSlot, holds, station, unused


def offer_hand_overs(slot: ActionSlot, scope: Scope) -> None:
    for other in scope.seats:
        if other == slot.seat:
            continue
        together = slot.somewhere(slot.places[slot.seat], slot.places[other])
        if together != FALSE:
            _offer_shares(slot, scope, slot.seat, other, together)
            _offer_shares(slot, scope, other, slot.seat, together)
            _offer_consults(slot, scope, other, together)
        _offer_liaisons(slot, scope, other)


def _offer_shares(slot: ActionSlot, scope: Scope, giver: int, receiver: int, together: Lit) -> None:
    researcher = slot.can(Power.GIVE_ANY_CARD, giver)
    for card in scope.wanted_by[receiver]:
        held = slot[holds(giver, card)]
        if held == FALSE:
            continue
        if researcher == FALSE:
            place = (slot.at(giver, card), slot.at(receiver, card))
        else:
            place = (together, slot.formula.any_of(researcher, slot.at(giver, card)))
        giving = giver == slot.seat
        entry = Give(card, scope.role(receiver)) if giving else Take(card, scope.role(giver))
        slot.transfer(card, giver, receiver, slot.offer(entry, held, *place))


def _offer_consults(slot: ActionSlot, scope: Scope, giver: int, together: Lit) -> None:
    epidemiologist = slot.can(Power.CONSULT)
    if epidemiologist == FALSE:
        return
    once, free = unused(Ability.CONSULT), scope.consult_is_free
    for card in scope.wanted_by[slot.seat]:
        needs = [epidemiologist, together, slot[once], slot[holds(giver, card)]]
        if not free:
            needs.append(~slot.at(giver, card))
        consult = slot.offer(Consult(card, scope.role(giver)), *needs, free=free)
        slot.lose(once, consult)
        slot.transfer(card, giver, slot.seat, consult)


def _offer_liaisons(slot: ActionSlot, scope: Scope, receiver: int) -> None:
    liaison, once = slot.can(Power.LIAISE), unused(Ability.LIAISE)
    for card in scope.wanted_by[receiver] if liaison != FALSE else ():
        if (held := slot[holds(slot.seat, card)]) != FALSE:
            region = (slot.in_color(seat, CITIES[card].color) for seat in (slot.seat, receiver))
            give = slot.offer(Give(card, scope.role(receiver)), liaison, slot[once], held, *region)
            slot.lose(once, give)
            slot.transfer(card, slot.seat, receiver, give)


def offer_archive(slot: ActionSlot, scope: Scope) -> None:
    archivist, once = slot.can(Power.ARCHIVE), unused(Ability.ARCHIVE)
    for card in scope.retrievable if archivist != FALSE else ():
        needs = (archivist, slot[once], slot[holds(PILE, card)], slot.at(slot.seat, card))
        retrieve = slot.offer(Retrieve(card), *needs)
        slot.lose(once, retrieve)
        slot.transfer(card, PILE, slot.seat, retrieve)


def offer_builds(slot: ActionSlot, scope: Scope) -> None:
    operator, builder = slot.can(Power.BUILD_FREE), slot.cannot(Power.CANNOT_BUILD)
    for_free = slot.offer(Build(), operator)
    for city, here in slot.places[slot.seat].items():
        if city in scope.state.stations:
            continue
        slot.gain(station(city), slot.formula.needing(for_free, here))
        if city not in scope.kept:
            paid = slot.offer(Build(), ~operator, builder, here, slot[holds(slot.seat, city)])
            slot.gain(station(city), paid)
            slot.spend(slot.seat, city, paid)
