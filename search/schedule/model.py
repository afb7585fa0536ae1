"""The coming turns as a CP-SAT model, one slot for each action, built a turn at a time."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Cure, Entry, Move, Play, Way
from advisor.rules.pieces import STATIONS, Card, Color, Disease, Event
from advisor.rules.powers import Power, roles_with
from advisor.rules.state import Ability
from search.schedule import cures, events, research, travel
from search.schedule import slot as fact
from search.schedule.cubes import Cubes
from search.schedule.formula import FALSE, TRUE, Assignment, Formula, Lit
from search.schedule.scope import Scope, TurnToCome
from search.schedule.slot import PILE, ActionSlot, Fact, Option
from search.schedule.steps import ScheduledStep

_FROM_ANYWHERE: Final = (Way.DIRECT, Way.DISPATCH, Way.RUSH, None)


class Model:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.formula = Formula()
        self.turns: list[list[ActionSlot]] = []
        self.cured: list[dict[Color, Lit]] = []  # by the end of each turn
        self.won: list[Lit] = []
        self._cubes = Cubes(self.formula, scope)
        self._receipts = cures.Receipts(scope)
        self._facts = _facts_at_start(scope)
        self._places = [{player.city: TRUE} for player in scope.state.players]
        self._close(ActionSlot(self.formula, 0, self._facts, self._places))  # a discard may be due

    def add_turn(self) -> None:
        turn = self.scope.turns[len(self.turns)]
        if self.turns:
            self._facts = {f: lit for f, lit in self._facts.items() if f[0] != fact.THIS_TURN}
            self._facts |= {fact.unused(ability): TRUE for ability in Ability}
        self.turns.append([])
        if self.scope.is_played(turn):
            for event in self.scope.events_at_start(turn):
                self._add_event(turn.seat, event)
            self._add_actions(turn)
        self.cured.append({c: self._facts.get(fact.cured(c), FALSE) for c in self.scope.colors})
        self.won.append(self._won() if self.scope.for_win else FALSE)

    def _add_event(self, seat: int, event: Event) -> None:
        slot = ActionSlot(self.formula, seat, self._facts, self._places, (event,))
        for pawn in self.scope.seats:
            if pawn != seat:
                self._cubes.watch_move(slot, pawn, travel.offer_airlift(slot, self.scope, pawn))
        events.offer_events(slot, self.scope)
        self._cubes.offer_remote_treatments(slot)
        self._close(slot)
        self.turns[-1].append(slot)

    def _add_actions(self, turn: TurnToCome) -> None:
        scope, slots = self.scope, self.turns[-1]
        for index in range(scope.slots(turn)):
            slot = ActionSlot(
                self.formula, turn.seat, self._facts, self._places, scope.events_between(turn)
            )
            for pawn, moved in travel.offer_moves(slot, scope).items():
                self._cubes.watch_move(slot, pawn, moved)
            research.offer_hand_overs(slot, scope)
            research.offer_archive(slot, scope)
            research.offer_builds(slot, scope)
            cures.offer_cures(slot, scope, self._receipts)
            events.offer_events(slot, scope)
            events.offer_retrievals(slot, scope)
            self._cubes.offer(slot)
            self._cubes.offer_remote_treatments(slot)
            self._close(slot)
            if index:
                self._forbid_detours(slots[-1], slot)
            slots.append(slot)
            self._limit_actions(turn, slots)

    def _close(self, slot: ActionSlot) -> None:
        """Close the slot, within the hand limits and the stock of stations."""
        cards = (*self.scope.cards, *self.scope.events)
        limit = self.scope.hand_limit
        hands = [
            slot.limited((fact.holds(seat, card) for card in cards), limit)
            for seat in self.scope.seats
        ]
        stations = slot.limited(map(fact.station, CITIES), STATIONS)
        slot.close()
        self._receipts.note(slot)
        facts = self._facts = slot.facts_after
        self._places = slot.places_after
        for seat, hand in enumerate(hands):
            roles = (fact.plays_as(seat, role) for role in roles_with(Power.LARGER_HAND))
            room = [(facts.get(role, FALSE), -1) for role in roles]
            self.formula.at_most(limit, [*room, *((facts[f], 1) for f in hand)])
        self.formula.at_most(STATIONS, ((facts[f], 1) for f in stations))

    def _limit_actions(self, turn: TurnToCome, slots: list[ActionSlot]) -> None:
        last = slots[-1]
        terms = [(~slot.idle, 1) for slot in slots]
        terms += [(option.lit, -1) for slot in slots for option in slot.options if option.free]
        terms += [(lit, -extra) for slot in slots for lit, extra in slot.extra_actions]
        if turn.may_have_fifth:
            fifth = (slot.can(Power.FIFTH_ACTION) for slot in (slots[0], last))
            terms.append((self.formula.any_of(*fifth), -1))
        self.formula.at_most(turn.actions, terms)

    def _forbid_detours(self, first: ActionSlot, second: ActionSlot) -> None:
        """Two steps that one could do, or that could swap places, only slow the solver down."""
        self.formula.clause(~first.idle, second.idle)
        if self.scope.heaps or self.scope.retrievable:
            return  # a detour may remove a cube, or discard a card for someone to take back
        for pawn in self.scope.seats:
            before, after = (_moves_alone(slot, pawn) for slot in (first, second))
            anywhere = [o.lit for o in before if _way(o) in (Way.CHARTER, Way.OPS_FLIGHT, None)]
            from_anywhere = [o.lit for o in after if _way(o) in _FROM_ANYWHERE]
            if anywhere:
                self.formula.at_most_one([*anywhere, *(o.lit for o in after)])
            if from_anywhere:
                self.formula.at_most_one([*(o.lit for o in before), *from_anywhere])

    def _won(self) -> Lit:
        cured = self.cured[-1]
        standard = [lit for color, lit in cured.items() if color is not Color.PURPLE]
        purple = [
            self._cubes.cleared(self._facts, city, Color.PURPLE)
            if (city, Color.PURPLE) in self.scope.heaps
            else FALSE
            for city in self.scope.purple_cities
        ]
        no_purple = self.formula.any_of(
            cured.get(Color.PURPLE, FALSE), self.formula.all_of(*purple)
        )
        return self.formula.all_of(*standard, no_purple)

    def meeting(self, deadlines: list[int]) -> list[Lit]:
        """That the game is won by the one deadline, or that each is met by one more cure."""
        if self.scope.for_win:
            return [self.won[turn] for turn in deadlines]
        return [
            self.formula.at_least(count + 1, self.cured[turn].values())
            for count, turn in enumerate(deadlines)
        ]

    def options(self) -> Iterator[tuple[int, ActionSlot, Option]]:
        for offset, slots in enumerate(self.turns):
            for slot in slots:
                for option in slot.options:
                    yield offset, slot, option

    def steps(self, answer: Assignment) -> list[ScheduledStep]:
        return [
            ScheduledStep(
                offset,
                _filled_in(slot, option, answer),
                option.pawn,
                slot.cards_used(answer),
                frozenset(
                    city
                    for city in CITIES
                    if slot.facts_after.get(fact.station(city), FALSE) not in answer
                ),
            )
            for offset, slot, option in self.options()
            if option.lit in answer
        ]


def _moves_alone(slot: ActionSlot, pawn: int) -> list[Option]:
    moves = (option for option in slot.options if option.pawn == pawn)
    return [o for o in moves if not (isinstance(o.entry, Move) and o.entry.passenger)]


def _way(option: Option) -> Way | None:
    return option.entry.way if isinstance(option.entry, Move) else None


def _filled_in(slot: ActionSlot, option: Option, answer: Assignment) -> Entry:
    entry = option.entry
    if option.pawn is not None and isinstance(entry, Move | Play):
        places = slot.places_after[option.pawn]
        return replace(entry, city=next(city for city, lit in places.items() if lit in answer))
    if isinstance(entry, Play) and option.guests:
        return replace(entry, guests=tuple(r for r, lit in option.guests.items() if lit in answer))
    if isinstance(entry, Cure):
        paid = sorted(card for card, lit in option.payments.items() if lit in answer)
        return replace(entry, cards=tuple(paid))
    return entry


def _facts_at_start(scope: Scope) -> dict[Fact, Lit]:
    state = scope.state
    true: list[Fact] = [fact.station(city) for city in sorted(state.stations)]
    true += [
        fact.cured(c) for c, disease in state.diseases.items() if disease is not Disease.ACTIVE
    ]
    true += [fact.unused(ability) for ability in Ability if ability not in state.turn.used]
    true += [fact.treated(city) for city in sorted(state.turn.treated)]
    if state.turn.hospital:
        true.append(fact.HOSPITAL)
    if Event.IMPROVED_SANITATION in state.running:
        true.append(fact.SANITATION)
    if Event.SEQUENCING_BREAKTHROUGH in state.running:
        true.append(fact.BREAKTHROUGH)
    true += [fact.keeps_purple(city) for city in scope.purple_cities]
    if state.turn.ordered_seat is not None:
        true.append(fact.ordered(state.turn.ordered_seat))
    modelled: set[Card] = {*scope.cards, *scope.events}
    for seat, player in enumerate(state.players):
        true += [fact.plays_as(seat, player.role), fact.stores(seat, player.stored)]
        true += [fact.holds(seat, card) for card in player.hand if card in modelled]
        for color, held in Counter(player.samples).items():
            true += [fact.sampled(seat, color, count + 1) for count in range(held)]
    # Only the cards that someone could take back are followed into the discard pile.
    in_pile = {
        fact.holds(PILE, card): TRUE if card in state.player_discard else FALSE
        for card in (*scope.retrievable, *scope.events)
    }
    return dict.fromkeys(true, TRUE) | in_pile
