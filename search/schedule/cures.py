"""Cures in a slot, and the cards that pay for them."""

from dataclasses import dataclass
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Cure
from advisor.rules.pieces import STANDARD_COLORS, City, Color, Role
from advisor.rules.powers import Power, can
from search.analysis.counting import SAMPLES_FOR_CURE
from search.schedule.effort import mixes
from search.schedule.formula import FALSE, Formula, Lit
from search.schedule.scope import Scope
from search.schedule.slot import (
    BREAKTHROUGH,
    ActionSlot,
    Option,
    cured,
    holds,
    keeps_purple,
    plays_as,
    sampled,
)

_OTHER_COLORS: Final = len(STANDARD_COLORS) - 1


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


@dataclass(frozen=True)
class _Price:
    """One way to pay for a cure."""

    role: Role
    color: Color
    samples: int
    full: int  # cards
    discount: int  # by Sequencing Breakthrough
    is_mixed: bool  # with other colours, as the role allows

    @property
    def cards(self) -> int:
        return self.full - self.discount

    def fewest_of_its_color(self, hand_limit: int) -> int:
        if not self.is_mixed:
            return self.cards
        if can(self.role, Power.PAIRED_CURE):
            return 2 * self.cards - hand_limit
        return self.cards - _OTHER_COLORS


def offer_cures(slot: ActionSlot, scope: Scope, receipts: Receipts) -> None:
    for color in scope.colors:
        for role in scope.roles[slot.seat]:
            for price in _prices(slot, scope, role, color):
                fewest = price.fewest_of_its_color(scope.hand_limit)
                enough = receipts.enough(slot.formula, slot.seat, color, fewest)
                may_cure = slot.formula.all_of(slot[plays_as(slot.seat, role)], enough)
                if may_cure != FALSE:
                    _offer_cure(slot, scope, price, may_cure)


def _prices(slot: ActionSlot, scope: Scope, role: Role, color: Color) -> list[_Price]:
    return [
        _Price(role, color, samples, scope.full_price(role, color, bool(samples)), discount, mixed)
        for samples in ((0, SAMPLES_FOR_CURE) if can(role, Power.SAMPLE) else (0,))
        for discount in range(1 + (slot[BREAKTHROUGH] != FALSE))
        for mixed in (False, True)[: 1 + (mixes(role) and color is not Color.PURPLE)]
    ]


def _offer_cure(slot: ActionSlot, scope: Scope, price: _Price, may_cure: Lit) -> None:
    formula, color = slot.formula, price.color
    held = {card: slot[holds(slot.seat, card)] for card in scope.payable(color, price.is_mixed)}
    held = {card: lit for card, lit in held.items() if lit != FALSE}
    if len(held) < price.cards:
        return
    needs = [may_cure, slot.at_station(slot.seat)]
    if price.samples:
        needs.append(slot[sampled(slot.seat, color, price.samples)])
    if price.discount:
        needs.append(slot[BREAKTHROUGH])
    if price.is_mixed and can(price.role, Power.MIXED_CURE):
        needs.append(slot.in_color(slot.seat, color))
    lit = formula.needing(*needs)
    if lit == FALSE:
        return
    payments = {card: formula.needing(lit, held[card]) for card in held}
    worth = _worth_of_mix(formula, price, payments) if price.is_mixed else [*payments.values()]
    formula.clause(~lit, formula.at_least(price.cards, worth))
    formula.at_most(price.cards, ((each, 1) for each in worth))
    if color is Color.PURPLE:
        keys = (
            formula.all_of(payments.get(city, FALSE), slot[keeps_purple(city)])
            for city in scope.purple_cities
        )
        formula.clause(~lit, formula.at_least(scope.purple_keys, keys))
    for card, paid in payments.items():
        slot.spend(slot.seat, card, paid, on_its_cure=CITIES[card].color is color)
    slot.gain(cured(color), lit)
    if slot[BREAKTHROUGH] != FALSE:
        slot.lose(BREAKTHROUGH, lit)
    slot.options.append(Option(lit, Cure(color, samples=price.samples), payments=payments))


def _worth_of_mix(formula: Formula, price: _Price, payments: dict[City, Lit]) -> list[Lit]:
    """A literal for each card of the cure that the payments can stand for."""
    by_color = {
        color: [paid for card, paid in payments.items() if CITIES[card].color is color]
        for color in STANDARD_COLORS
    }
    worth = by_color.pop(price.color)
    if can(price.role, Power.MIXED_CURE):
        formula.at_most(price.full - _OTHER_COLORS, ((paid, 1) for paid in worth))
        for others in by_color.values():
            formula.at_most(1, ((paid, 1) for paid in others))
        return [*payments.values()]
    for others in by_color.values():
        pairs = [formula.new() for _ in range(len(others) // 2)]
        terms = [*((paid, 1) for paid in others), *((pair, -2) for pair in pairs)]
        formula.at_most(0, terms)
        formula.at_most(0, ((lit, -weight) for lit, weight in terms))
        worth += pairs
    return worth
