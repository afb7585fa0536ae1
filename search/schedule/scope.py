"""What a schedule may use. Leaving things out here is what keeps the model small.

A cure is looked for two rounds ahead, and at least six turns; several cures only five turns. No
scope uses Rapid Vaccine Deployment, places a quarantine marker, removes a single cube from afar
without treating, or discards at the hand limit for the Archivist to retrieve.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Final

from advisor.rules.cures import purple_cities_needed
from advisor.rules.drawing import CARDS_A_TURN
from advisor.rules.pieces import Card, City, Color, Disease, Emergency, Event, Role, StrainEffect
from advisor.rules.player_deck import deck_size
from advisor.rules.powers import POWERS, Power, any_can, can
from advisor.rules.state import Ability, State, Step
from advisor.rules.status import hand_limit, held_events, is_grounded
from search.analysis.counting import (
    cards_needed,
    fewest_needed,
    of_color,
    seat_at,
    spare_roles,
    turns_to_come,
    uncured,
)
from search.schedule.effort import OUT_OF_REACH, Travel, actions_for_cure, at_least, likely, mixes
from search.schedule.timeline import PlannedCure

EXACT_TURNS: Final = 3  # a win within so many turns is never missed
_ROUNDS: Final = 2
_FEWEST_TURNS: Final = 6
# Several cures that far ahead take long to rule out, and the draws between would change them.
_LAST_TURN_FOR_SEVERAL: Final = 5
_RIVALS: Final = 2  # players who are considered for one cure
_SLACK: Final = 4  # actions that the second of them may need more
# A cure that takes more actions than three hand-overs do is better left to the coming draws.
_MOST_FOR_ONE: Final = 10
_MOST_FOR_ALL: Final = 11
_ACTIONS_SAVED: Final = {
    Event.AIRLIFT: 1,
    Event.BORROWED_TIME: 2,
    Event.REEXAMINED_RESEARCH: 2,
    Event.EMERGENCY_CONFERENCE: 2,
    Event.SAMPLE_DELIVERY: 3,
}
_WORTH_KEEPING: Final = 2  # cards of one colour in a collector's hand
_EVENTS: Final = (
    Event.AIRLIFT,
    Event.GOVERNMENT_GRANT,
    Event.BORROWED_TIME,
    Event.MOBILE_HOSPITAL,
    Event.NEW_ASSIGNMENT,
    Event.REEXAMINED_RESEARCH,
    Event.REMOTE_TREATMENT,
    Event.SPECIAL_ORDERS,
    Event.IMPROVED_SANITATION,
    Event.SEQUENCING_BREAKTHROUGH,
    Event.EMERGENCY_CONFERENCE,
    Event.SAMPLE_DELIVERY,
)
_ON_CUBES: Final = (Event.REMOTE_TREATMENT, Event.MOBILE_HOSPITAL, Event.IMPROVED_SANITATION)
_BEST_AT_ONCE: Final = (Event.GOVERNMENT_GRANT, Event.REMOTE_TREATMENT)
_MOVING: Final = (Event.AIRLIFT, Event.EMERGENCY_CONFERENCE)
_TIMED: Final = (
    *(*_MOVING, Event.NEW_ASSIGNMENT, Event.REEXAMINED_RESEARCH),
    *(Event.SEQUENCING_BREAKTHROUGH, Event.SAMPLE_DELIVERY),
)
_FREE: Final = (Power.CONSULT, Power.ESCORT)
_FOR_A_CURE: Final = {
    *(Power.CONSULT, Power.FIFTH_ACTION, Power.BUILD_FREE),
    *(Power.PAIRED_CURE, Power.MIXED_CURE, Power.JUMP, Power.RUSH),
}
_FOR_CUBES: Final = {Power.TREAT_ALL, Power.CLEAR_CURED, Power.CONTAIN, Power.TREAT_BY_CARD}
_NOT_FOR_A_WIN: Final = {
    *(Power.QUARANTINE, Power.SEE_INFECTIONS, Power.STORE_EVENT),
    *(Power.KEEP_QUARANTINES, Power.QUARANTINE_AFAR, Power.REMOVE_CURED),
}
_FOR_OTHERS: Final = {Power.MOVE_OTHERS, Power.BUILD_FREE, Power.JUMP, Power.ESCORT}


class Aim(Enum):
    CURES = auto()  # spend no event, and leave alone what players are collecting
    WIN = auto()  # any card may go, but only a cure's cards change hands, to the closest players
    WIN_IN_NEW_ROLE = auto()  # the same within this turn, with New Assignment for its player
    ANY_WIN = auto()  # every card in every way: exact, and affordable for a few turns only


@dataclass(frozen=True)
class TurnToCome:
    seat: int
    actions: int
    is_open: bool  # whether anything, a free action included, can be done in it
    may_have_fifth: bool  # the Generalist's extra action is not counted in `actions`


@dataclass(frozen=True)
class ScheduleRequest:
    state: State
    turn_is_fixed: bool  # nothing more may be done in a turn whose actions are spent
    collectors: Mapping[Color, int]
    promised: Mapping[Color, PlannedCure]  # by the plan that the players saw last


class Scope:
    def __init__(self, request: ScheduleRequest, aim: Aim) -> None:
        self.state = state = request.state
        self.request = request
        self.for_win = for_win = aim is not Aim.CURES
        self.is_exact, self.is_recast = aim is Aim.ANY_WIN, aim is Aim.WIN_IN_NEW_ROLE
        self.seats = range(len(state.players))
        self.consult_is_free = state.options.brink != 2009
        self.purple_cities = sorted(city for city, color in state.cubes if color is Color.PURPLE)
        if state.diseases.get(Color.PURPLE) is not Disease.ACTIVE:
            self.purple_cities = []
        self.purple_keys = purple_cities_needed(state)
        self.hand_limit = hand_limit(state, state.active) - can(
            state.active.role, Power.LARGER_HAND
        )
        blocked = StrainEffect.GOVERNMENT_INTERFERENCE in state.strain_effects
        self.blocking = state.strain if blocked else None
        self.heaps = {
            (city, color): cubes
            for (city, color), cubes in sorted(state.cubes.items())
            if color is self.blocking or (for_win and color is Color.PURPLE and self.purple_cities)
        }
        self.events = self._events() if for_win else []
        self._undiscounted = replace(state, running={})
        may_cheapen = Event.SEQUENCING_BREAKTHROUGH in self.events
        cheaper = replace(state, running={Event.SEQUENCING_BREAKTHROUGH: 0})
        self._cheapest = cheaper if may_cheapen else state
        self.roles = [[self.role(seat), *self._spare_roles(seat)] for seat in self.seats]
        self.turns = self._turns(request.turn_is_fixed)

        in_hands = [card for p in state.players for card in of_color(p.hand, Color.PURPLE)]
        self._in_pile = of_color(state.player_discard, Color.PURPLE)
        self.curers = {color: self._curers(color) for color in uncured(state)}
        self.colors = [color for color, curers in self.curers.items() if curers]
        self.kept = set() if for_win else self._kept()
        if self._purple_in_reach([card for card in in_hands if card not in self.kept]):
            self.curers[Color.PURPLE] = self._curers(Color.PURPLE)
            self.colors += [Color.PURPLE] if self.curers[Color.PURPLE] else []

        useful = {c for color in self.colors for c in of_color(in_hands + self._in_pile, color)}
        useful -= self.kept
        can_retrieve = self._anyone(Power.ARCHIVE) or Event.REEXAMINED_RESEARCH in self.events
        everything = sorted(in_hands + self._in_pile) if can_retrieve else []
        self.retrievable = [card for card in everything if self.is_exact or card in useful]
        self.cards = sorted({*in_hands, *self.retrievable})
        self.wanted_by = [self._wanted_by(seat, in_hands) for seat in self.seats]

    @property
    def is_worth_solving(self) -> bool:
        if self.is_recast:
            return len(self.roles[self.state.turn.seat]) > 1 and self.may_have(1, 0)
        last = self.last_exact_turn if self.is_exact else len(self.turns) - 1
        lasts = last, min(last, _LAST_TURN_FOR_SEVERAL)
        return (self.for_win or bool(self.colors)) and any(self.may_have(1, at) for at in lasts)

    @property
    def last_exact_turn(self) -> int:
        turns = EXACT_TURNS - (Event.NEW_ASSIGNMENT in self.events)  # which multiplies the model
        return min(turns - bool(self.turns[0].actions), len(self.turns) - 1)

    def role(self, seat: int) -> Role:
        return self.state.players[seat].role

    def payable(self, color: Color, mixed: bool = False) -> list[City]:
        """The cards for this cure, or for a role that may pay for it with other colours."""
        cards = self.cards if mixed else of_color(self.cards, color)
        return [card for card in cards if card not in self.kept]

    def full_price(self, role: Role, color: Color, with_samples: bool) -> int:
        """In cards, without Sequencing Breakthrough."""
        return cards_needed(self._undiscounted, role, color, with_samples)

    def held(self, seat: int, color: Color) -> int:
        hand = of_color(self.state.players[seat].hand, color)
        return sum(card not in self.kept for card in hand)

    def events_at_start(self, turn: TurnToCome) -> list[Event]:
        """The events that may be played before the turn's first action."""
        is_first = turn is next(other for other in self.turns if self.is_played(other))
        unwanted = (Event.EMERGENCY_CONFERENCE, *(() if is_first else _BEST_AT_ONCE))
        return [event for event in self.events if event not in unwanted]

    def events_between(self, turn: TurnToCome) -> list[Event]:
        """The events that may be worth holding back until later in the turn."""
        if can(self.role(turn.seat), Power.STORE_EVENT):
            return self.events
        timed = _TIMED if self.is_exact else _MOVING
        return [event for event in self.events if event in timed]

    def is_played(self, turn: TurnToCome) -> bool:
        return turn.is_open and self.takes_part(turn.seat)

    def may_end_in(self, turn: TurnToCome) -> bool:
        """Whether a cure can be made in the turn, or the last purple cube be removed."""
        is_curer = any(turn.seat in curers for curers in self.curers.values())
        return self.is_played(turn) and (is_curer or (self.for_win and bool(self.purple_cities)))

    def slots(self, turn: TurnToCome) -> int:
        """The most things that can be done from the turn's first action on, free ones included."""
        free = len(self.events_between(turn)) + 2 * (Event.BORROWED_TIME in self.events)
        free += self.consult_is_free and any_can(self.roles[turn.seat], Power.CONSULT)
        free += any_can(self.roles[turn.seat], Power.ESCORT)
        return turn.actions + turn.may_have_fifth + free

    def _anyone(self, power: Power) -> bool:
        return any(any_can(roles, power) for roles in self.roles)

    def _events(self) -> list[Event]:
        available: list[Card] = [*held_events(self.state)]
        if any(can(player.role, Power.STORE_EVENT) for player in self.state.players):
            available += self.state.player_discard
        useless = [*(() if self.heaps else _ON_CUBES), *[Event.AIRLIFT] * is_grounded(self.state)]
        return [event for event in _EVENTS if event in available and event not in useless]

    def _spare_roles(self, seat: int) -> list[Role]:
        if Event.NEW_ASSIGNMENT not in self.events:
            return []
        if self.is_recast:
            spare = spare_roles(self.state) if seat == self.state.turn.seat else ()
            return [role for role in spare if POWERS[role] & _FOR_A_CURE]
        if not self.is_exact:
            return [role for role in spare_roles(self.state) if can(role, Power.CHEAP_CURE)]
        useless = _NOT_FOR_A_WIN if self.heaps else _NOT_FOR_A_WIN | _FOR_CUBES
        return [role for role in spare_roles(self.state) if POWERS[role] - useless]

    def _turns(self, turn_is_fixed: bool) -> list[TurnToCome]:
        state, turn = self.state, self.state.turn
        is_open = turn.step is Step.ACTIONS and bool(turn.actions_left or not turn_is_fixed)
        fifth = any_can(self.roles[turn.seat][1:], Power.FIFTH_ACTION)
        may_have_fifth = fifth and Ability.FIFTH_ACTION not in turn.used
        turns = [TurnToCome(turn.seat, turn.actions_left, is_open, may_have_fifth)]
        horizon = max(_ROUNDS * len(state.players), _FEWEST_TURNS)
        for offset in range(1, min(horizon, _last_turn(state)) + 1):
            seat = seat_at(state, offset)
            fifth = any_can(self.roles[seat], Power.FIFTH_ACTION)
            turns.append(TurnToCome(seat, state.options.actions, True, fifth))
        return turns

    def _fewest_needed(self, seat: int, color: Color) -> int:
        return min(fewest_needed(self._cheapest, role, color) for role in self.roles[seat])

    def _actions_for_cure(self, seat: int, color: Color, travel: Travel = at_least) -> int:
        plays = (Event.REEXAMINED_RESEARCH in self.events) * (1 + self._anyone(Power.STORE_EVENT))
        from_pile = min(plays, len(of_color(self._in_pile, color)))
        return actions_for_cure(self._cheapest, self.roles, seat, color, from_pile, travel)

    def may_have(self, cures: int, last_turn: int) -> bool:
        """Whether so many cures, or all for a win, are worth looking for by the end of the turn."""
        several = len(uncured(self.state)) + bool(self.purple_cities) if self.for_win else cures
        if several > 1 and last_turn > _LAST_TURN_FOR_SEVERAL:
            return False
        turns = [turn for turn in self.turns[: last_turn + 1] if self.is_played(turn)]
        acting = {turn.seat for turn in turns}
        efforts = sorted(
            min(
                (self._actions_for_cure(seat, color) for seat in acting & {*self.curers[color]}),
                default=OUT_OF_REACH,
            )
            for color in (uncured(self.state) if self.for_win else self.colors)
        )
        effort = sum(efforts if self.for_win else efforts[:cures])
        actions = sum(turn.actions + turn.may_have_fifth for turn in turns)
        actions += sum(any_can(self.roles[turn.seat], power) for turn in turns for power in _FREE)
        plays = 1 + len(turns) * self._anyone(Power.STORE_EVENT)
        actions += plays * sum(_ACTIONS_SAVED.get(event, 0) for event in self.events)
        return effort <= actions and (self.is_exact or effort <= _MOST_FOR_ALL)

    def _purple_in_reach(self, cards: list[City]) -> bool:
        recoverable = self._anyone(Power.ARCHIVE) or Event.REEXAMINED_RESEARCH in self.events
        keys = cards + self._in_pile if recoverable else cards
        has_key = sum(city in keys for city in self.purple_cities) >= self.purple_keys
        needed = min(self._fewest_needed(seat, Color.PURPLE) for seat in self.seats)
        return has_key and len(keys) >= needed

    def _kept(self) -> set[City]:
        kept: set[City] = set()
        for color, seat in self.request.collectors.items():
            cards = of_color(self.state.players[seat].hand, color)
            if color not in self.colors and len(cards) >= _WORTH_KEEPING:
                kept.update(cards)
        return kept

    def _curers(self, color: Color) -> list[int]:
        efforts = {seat: self._actions_for_cure(seat, color) for seat in self.seats}
        if self.is_exact:
            return [seat for seat in self.seats if efforts[seat] < OUT_OF_REACH]
        able = [seat for seat in self.seats if efforts[seat] <= _MOST_FOR_ONE]
        if len(able) <= 1:
            return able
        likely_efforts = {seat: self._actions_for_cure(seat, color, likely) for seat in able}
        closest = sorted(able, key=likely_efforts.__getitem__)[:_RIVALS]
        promised = self.request.promised.get(color)
        return [
            seat
            for seat in able
            if (seat in closest and efforts[seat] <= efforts[closest[0]] + _SLACK)
            or (promised and promised.role is self.role(seat))
        ]

    def takes_part(self, seat: int) -> bool:
        if self.is_exact or self.wanted_by[seat]:
            return True
        player = self.state.players[seat]
        gives = any(card in wanted for wanted in self.wanted_by for card in player.hand)
        return gives or bool(self.heaps) or bool(POWERS[player.role] & _FOR_OTHERS)

    def _wanted_by(self, seat: int, in_hands: list[City]) -> list[City]:
        colors = [color for color in self.colors if seat in self.curers[color]]
        if any_can(self.roles[seat], Power.GIVE_ANY_CARD):
            colors = self.colors
        mixed = any(map(mixes, self.roles[seat]))
        wanted = {card for color in colors for card in self.payable(color, mixed)}
        return sorted(wanted.union(in_hands) if self.is_exact else wanted)


def _last_turn(state: State) -> int:
    """Draws change nothing, so Time Runs Out stays in force."""
    if Emergency.TIME_RUNS_OUT not in state.emergencies:
        return turns_to_come(state).stop - 1
    return deck_size(state) // (CARDS_A_TURN + 1) + (state.turn.step is not Step.ACTIONS)
