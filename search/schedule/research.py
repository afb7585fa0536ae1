"""Hand-overs, stations and cures in a slot."""

from advisor.rules.board import CITIES
from advisor.rules.entries import Build, Consult, Cure, Give, Retrieve, Take
from advisor.rules.pieces import Card, Color
from advisor.rules.powers import Power, can
from advisor.rules.state import Ability
from search.analysis.counting import SAMPLES_FOR_CURE, cards_needed
from search.schedule.formula import FALSE, Formula, Lit
from search.schedule.scope import Scope
from search.schedule.slot import (
    PILE,
    ActionSlot,
    Option,
    cured,
    holds,
    plays_as,
    sampled,
    station,
    unused,
)


def offer_hand_overs(slot: ActionSlot, scope: Scope) -> None:
    for other in scope.seats:
        if other == slot.seat:
            continue
        together = slot.somewhere(slot.places[slot.seat], slot.places[other])
        if together != FALSE:
            _offer_shares(slot, scope, slot.seat, other, together)
            _offer_shares(slot, scope, other, slot.seat, together)
            _offer_consults(slot, scope, other, together)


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
        _transfer(slot, card, giver, receiver, slot.offer(entry, held, *place))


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
        _transfer(slot, card, giver, slot.seat, consult)


def offer_archive(slot: ActionSlot, scope: Scope) -> None:
    archivist, once = slot.can(Power.ARCHIVE), unused(Ability.ARCHIVE)
    for card in scope.retrievable if archivist != FALSE else ():
        needs = (archivist, slot[once], slot[holds(PILE, card)], slot.at(slot.seat, card))
        retrieve = slot.offer(Retrieve(card), *needs)
        slot.lose(once, retrieve)
        _transfer(slot, card, PILE, slot.seat, retrieve)


def _transfer(slot: ActionSlot, card: Card, giver: int, receiver: int, by: Lit) -> None:
    slot.lose(holds(giver, card), by)
    slot.gain(holds(receiver, card), by)


def offer_builds(slot: ActionSlot, scope: Scope) -> None:
    operator = slot.can(Power.BUILD_FREE)
    for_free = slot.offer(Build(), operator)
    for city, here in slot.places[slot.seat].items():
        if city in scope.state.stations:
            continue
        slot.gain(station(city), slot.formula.needing(for_free, here))
        if city not in scope.kept:
            paid = slot.offer(Build(), ~operator, here, slot[holds(slot.seat, city)])
            slot.gain(station(city), paid)
            slot.spend(slot.seat, city, paid)


class Receipts:
    """The slots in which each curer may have received a card of the colour.

    The cards' own facts imply this count, but the solver is slow to see it there.
    """

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._slots: dict[tuple[int, Color], list[Lit]] = {
            (seat, color): [] for color in scope.colors for seat in scope.curers[color]
        }

    def note(self, slot: ActionSlot) -> None:
        for (seat, color), received in self._slots.items():
            cards = self._scope.payable(color)
            gains = [lit for card in cards for lit in slot.gains(holds(seat, card))]
            if gains:
                received.append(slot.formula.any_of(*gains))

    def enough(self, formula: Formula, seat: int, color: Color, needed: int) -> Lit:
        received = self._slots.get((seat, color))
        missing = needed - self._scope.held(seat, color)
        return FALSE if received is None else formula.at_least(missing, received)


def offer_cures(slot: ActionSlot, scope: Scope, receipts: Receipts) -> None:
    for color in scope.colors:
        for role in scope.roles[slot.seat]:
            for samples in (0, SAMPLES_FOR_CURE) if can(role, Power.SAMPLE) else (0,):
                needed = cards_needed(scope.state, role, color, with_samples=bool(samples))
                enough = receipts.enough(slot.formula, slot.seat, color, needed)
                may_cure = slot.formula.all_of(slot[plays_as(slot.seat, role)], enough)
                if may_cure != FALSE:
                    _offer_cure(slot, scope, Cure(color, samples=samples), may_cure, needed)


def _offer_cure(slot: ActionSlot, scope: Scope, cure: Cure, may_cure: Lit, needed: int) -> None:
    formula, color = slot.formula, cure.color
    assert color is not None
    held = {card: slot[holds(slot.seat, card)] for card in scope.payable(color)}
    held = {card: lit for card, lit in held.items() if lit != FALSE}
    if len(held) < needed:
        return
    needs = [may_cure, slot.at_station(slot.seat)]
    if cure.samples:
        needs.append(slot[sampled(slot.seat, color, cure.samples)])
    lit = formula.needing(*needs)
    if lit == FALSE:
        return
    payments = {card: formula.needing(lit, held[card]) for card in held}
    formula.clause(~lit, formula.at_least(needed, payments.values()))
    formula.at_most(needed, ((paid, 1) for paid in payments.values()))
    if color is Color.PURPLE:
        formula.clause(~lit, *(payments.get(city, FALSE) for city in scope.purple_cities))
    for card, paid in payments.items():
        slot.spend(slot.seat, card, paid, on_its_cure=CITIES[card].color is color)
    slot.gain(cured(color), lit)
    slot.options.append(Option(lit, cure, payments=payments))
