"""Checks a clause that says what a task is good for, against the referee's replay of the plan.

A purpose lies in sampled futures, so here only its players, cards and turn are checked.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

import networkx as nx

from advisor.rules import entries as e
from advisor.rules.board import CITIES, graph
from advisor.rules.pieces import STANDARD_COLORS, Color, Disease, Event
from advisor.rules.player_deck import epidemics_left, unseen_cards
from advisor.rules.powers import Power, can
from advisor.rules.referee import apply
from advisor.rules.state import Cover, Player, State
from advisor.rules.status import (
    cards_for_cure,
    hand_limit,
    held_events,
    is_cured,
    over_limit,
    shield,
    supply,
)
from advisor.words import Fact, Who, Words
from search.analysis.counting import cards_aimed_at, cards_toward, count_color
from search.analysis.risk import risk_after
from search.words.coach import Because, SoThat

Checks = dict[Words, Callable[..., object]]


class Why:
    def __init__(self, start: State, plan: Sequence[e.Entry], task: Fact, seen: set[Words]) -> None:
        self.start, self.plan, self.seen = start, plan, seen
        self.states = [*accumulate(plan, lambda s, entry: apply(s, entry).state, initial=start)]
        self.end = self.states[-1]
        named: Any = task.values.get("tasks", [task])[-1]  # type: ignore[index]
        self.task = {**named.values, **getattr(named.values.get("where"), "values", {})}

    def holds(self, fact: Fact | None) -> bool:
        if fact is None:
            return True
        self.seen.add(fact.words)
        return bool(self.checks[fact.words](**fact.values))

    @cached_property
    def checks(self) -> Checks:
        return self._cards() | self._cubes() | self._places() | self._events() | self._purposes()

    @property
    def city(self) -> Any:
        """The one that the task names last."""
        cities = self.task.get("cities")
        return self.task.get("city") or (cities[-1] if cities else None)

    def player(self, who: Who | None = None) -> Player:
        """After the plan. By default it is the one whom the task names, or who acts."""
        if (who := who or self.task.get("who")) is None:
            return self.end.players[self.start.turn.seat]
        seats = (at for s in self.states for at, p in enumerate(s.players) if p.role is who.role)
        return self.end.players[next(seats)]

    def has(self, state: State, city: str, cubes: int) -> bool:
        return cubes in [count for (at, _), count in state.cubes.items() if at == city]

    def made(self, kind: type[e.Entry], **fields: object) -> list[State]:
        """The positions in which the plan makes such an entry."""
        return [
            state
            for state, entry in zip(self.states, self.plan, strict=False)
            if isinstance(entry, kind) and all(getattr(entry, k) == v for k, v in fields.items())
        ]

    def _cards(self) -> Checks:
        end, color = self.end, self.task.get("color")
        left = tuple(each for each in STANDARD_COLORS if not is_cured(end, each))

        has_purple = any(c is Color.PURPLE and not is_cured(end, c) for _, c in end.cubes)

        def held(player: Player, color: Color) -> list[str]:
            return [card for card in player.hand if card in CITIES and CITIES[card].color is color]

        def lacks(player: Player, color: Color) -> int:
            return cards_aimed_at(end, player, color) - cards_toward(end, player, color)

        def can_be_had(obtainable: int, color: Color) -> bool:
            cards = [*unseen_cards(end), *(card for p in end.players for card in p.hand)]
            free = sum(card in CITIES and CITIES[card].color is color for card in cards)
            return obtainable == free + count_color(end, color).recoverable

        def holds(lacks: bool, held: int, needed: int, color: Color, samples: Fact) -> bool:
            has, needs = (f(end, self.player(), color) for f in (cards_toward, cards_aimed_at))
            return (held, needed, lacks) == (has, needs, has < needs) and self.holds(samples)

        return {
            Because.CURED: lambda color: is_cured(end, color),
            Because.LONE: lambda who, color: not held(self.player(who), color),
            Because.ENOUGH: lambda who, color: lacks(self.player(who), color) <= 0,
            Because.NEARER: lambda who, color: (
                lacks(self.player(who), color) == min(lacks(p, color) for p in end.players)
            ),
            Because.PLENTY: can_be_had,
            Because.SCARCE: lambda obtainable: can_be_had(obtainable, color),
            Because.LAST_CURE: lambda colors: all(self.made(e.Cure, color=c) for c in colors),
            Because.LEAVES: lambda colors: colors == (*left, *[Color.PURPLE] * has_purple),
            Because.HOLDS: holds,
            Because.FREES: lambda who: any(
                p.role is who.role and len(p.hand) + 2 > hand_limit(self.start, p)
                for p in self.start.players
                if {*p.hand} & {*self.task["cards"]}
            ),
            Because.TOWARD: lambda needed, samples: (
                needed == cards_aimed_at(end, self.player(), color) and self.holds(samples)
            ),
            Because.SAMPLES: lambda counted: not counted or color in self.player().samples,
            Because.CAPTURED: lambda: end.terrorist and end.terrorist.cover is Cover.CAPTURED,
            Because.AT_STATION: lambda color: (
                (who := self.player()).city in end.stations
                and len(held(who, color)) >= cards_for_cure(end, who, color)
            ),
        }

    def _cubes(self) -> Checks:
        start, color = self.start, self.task.get("color")

        def cubes(city: str | None, cubes: int, color: Color | None, draw: Fact | None) -> bool:
            self.task["city"] = city or self.city
            there = [
                n for (at, c), n in start.cubes.items() if at == self.city and color in (None, c)
            ]
            return there == [cubes] and self.holds(draw)

        def is_done_by(danger: Fact, event: Event | None, who: Who | None) -> object:
            is_true = self.holds(danger)
            if not who:
                return is_true and self.made(e.Play, event=event)
            return is_true and any(
                p.role is who.role and p.city in self.task["cities"]
                for s in self.states
                for p in s.players
            )

        return {
            Because.CUBES: cubes,
            Because.SHIELDED: lambda: all(
                shield(self.end, c, CITIES[c].color) for c in self.task["cards"]
            ),
            Because.CALM: lambda: all(
                self.end.cubes.get((c, CITIES[c].color), 0) < 3
                or shield(self.end, c, CITIES[c].color)
                for c in self.task["cards"]
            ),
            Because.DONE_BY: is_done_by,
            Because.SAMPLED: lambda danger: self.holds(danger) and self.made(e.Sample),
            Because.MAY_BE_DRAWN: lambda sure: (
                (drawn := risk_after(start, self.plan).cities[self.city].drawn) > 0
                and sure == (drawn == 1)
            ),
            Because.COMES_BACK: lambda: (
                self.city in start.infection_discard and epidemics_left(start)
            ),
            Because.NEXT_TO_FULL: lambda city: (
                city in CITIES[self.city].links and self.has(start, city, 3)
            ),
            Because.SUPPLY: lambda left, color: left == supply(start, color),
            Because.LAST_PURPLE: lambda: all(is_cured(start, each) for each in STANDARD_COLORS),
            Because.ERADICATED: lambda: self.end.diseases[color] is Disease.ERADICATED,
        }

    def _places(self) -> Checks:
        start, end = self.start, self.end
        built = end.stations - start.stations

        def within(cities: set[str] | frozenset[str], drives: int) -> set[str]:
            return set(nx.multi_source_dijkstra_path_length(graph(), cities, drives))

        def reaches(count: int) -> bool:
            others = end.stations - {self.city} if self.city else set()
            return count == len(within(end.stations, 2)) - len(within(start.stations | others, 2))

        def flies(shuttle: bool, leaves: bool, city: str) -> object:
            way = e.Way.SHUTTLE if shuttle else e.Way.OPS_FLIGHT
            pawns = {
                p.city for state in self.made(e.Move, way=way, city=city) for p in state.players
            }
            return pawns and built & (pawns if leaves else {city})

        def near(drives: int) -> Callable[..., object]:
            return lambda cubes, city, inside=False: (
                self.has(end, city, cubes)
                and city in within({self.city or self.player().city}, 0 if inside else drives)
            )

        return {
            Because.REACHES: reaches,
            Because.FIRST_STATION: lambda color: (
                [city for city in end.stations if CITIES[city].color is color] == [self.city]
            ),
            Because.SHUTTLES: lambda: built,
            Because.SHUTTLE_NOW: flies,
            Because.CURE_NOW: lambda color: (
                built & {state.active.city for state in self.made(e.Cure, color=color)}
            ),
            Because.BESIDE: near(1),
            Because.BY_SHUTTLE: near(1),
            Because.TOWARD_CUBES: near(2),
            Because.BEACON: lambda who: self.made(
                e.Move, way=e.Way.DISPATCH, city=self.player().city
            ),
            Because.SHUTTLE: lambda: self.player().city in end.stations,
            Because.SHIELDS: lambda cities: all(
                shield(end, city, color) for city, color in end.cubes if city in cities
            ),
            Because.IN_TOUCH: lambda together, who: (
                self.player(who).city in within({self.player().city}, not together)
            ),
            Because.CAN_PASS: lambda giver, card, receiver: (
                card in self.player(giver).hand
                and self.player().city in (card, self.player(giver).city)
            ),
        }

    def _events(self) -> Checks:
        def plays(event: Event, **fields: object) -> list[State]:
            return self.made(e.Play, event=event, **fields)

        bare = [each for each in self.plan if getattr(each, "event", "") != self.task.get("event")]

        def airlifts(who: Who, city: str, work: Fact | None) -> object:
            self.task["city"] = city
            return plays(Event.AIRLIFT, city=city) and self.holds(work)

        def is_there(*kinds: type[e.Entry]) -> bool:
            return any(s.active.city == self.city for kind in kinds for s in self.made(kind))

        def is_treated(city: str) -> bool:
            heaps = (heap for heap in self.start.cubes if heap[0] == city)
            return any(self.end.cubes.get(heap, 0) < self.start.cubes[heap] for heap in heaps)

        return {
            Because.NOW: lambda does, now: self.holds(does) and self.holds(now),
            Because.THREAT: lambda city: risk_after(self.start, bare).outbreak_in(city) > 0,
            Because.FRESH_CARDS: lambda: len(self.end.layers) == 1 and epidemics_left(self.end),
            Because.TAKEN_BACK: lambda who: (
                can(who.role, Power.STORE_EVENT) and self.task["event"] in self.end.player_discard
            ),
            Because.HAND_FULL: lambda who: (
                len(self.player(who).hand) + 1 + 2 > hand_limit(self.end, self.player(who))
            ),
            Because.AIRLIFT: airlifts,
            Because.TO_TREAT: lambda: is_treated(self.city),
            Because.TO_SHARE: lambda: is_there(e.Give, e.Take),
            Because.TO_CURE: lambda: is_there(e.Cure),
            Because.GRANT: lambda city, use: (
                plays(Event.GOVERNMENT_GRANT, city=city) and self.holds(use)
            ),
            Because.AGAIN: lambda: self.task["event"] in held_events(self.end),
            Because.MAKES_ROOM: lambda: any(
                over_limit(state) is not None for state in plays(self.task["event"])
            ),
            Because.QUIET_NIGHT: lambda: plays(Event.ONE_QUIET_NIGHT),
            Because.FORECAST: lambda: plays(Event.FORECAST),
            Because.RESILIENT: lambda city: plays(Event.RESILIENT_POPULATION, city=city),
            Because.BORROWED_TIME: lambda: plays(Event.BORROWED_TIME),
            Because.RETURNS: lambda city, who: plays(Event.REEXAMINED_RESEARCH, city=city),
            Because.ORDERS: lambda who: plays(Event.SPECIAL_ORDERS, pawn=who.role),
            Because.TRAVEL_BAN: lambda: plays(Event.COMMERCIAL_TRAVEL_BAN),
            Because.REMOVES: lambda cities: all(map(is_treated, cities)),
            Because.HOSPITAL: lambda: plays(Event.MOBILE_HOSPITAL),
            Because.NEW_ROLE: lambda who, role, knack: (
                plays(Event.NEW_ASSIGNMENT, role=role)
                and (not knack or can(role, Power[knack.words.name]))
            ),
        }

    def _purposes(self) -> Checks:
        end = self.end

        def acts(who: Who, when: Any) -> bool:
            seat = (self.start.turn.seat + when.values["offset"]) % len(end.players)
            return end.players[seat] == self.player(who)

        def cures(lead: Any, color: Color, there: bool, when: Fact) -> bool:
            return self.holds(lead) and acts(lead.values["who"], when) and not is_cured(end, color)

        def passes(takes: bool) -> Callable[..., object]:
            return lambda place, card, who, when, color: (
                any(
                    card in (None, each) and each in CITIES and CITIES[each].color is color
                    for each in self.player(who if takes else None).hand
                )
                and not is_cured(end, color)
                and self.holds(place)
            )

        return {
            SoThat.CURES: cures,
            SoThat.WINS: cures,
            SoThat.WHO_CAN: lambda same, short, who, sure: (
                (not same or self.player(who) == self.player())
                and any(
                    short == max(cards_aimed_at(end, p, c) - cards_toward(end, p, c), 0)
                    for p in [self.player(who)]
                    for c in end.diseases
                )
            ),
            SoThat.NEAR_STATION: lambda card, rest: (
                self.holds(rest) and (not card or self.player().city in self.player().hand)
            ),
            SoThat.PLACE: lambda such, near: (
                such in (None, here := self.player().city) and near in (None, *CITIES[here].links)
            ),
            SoThat.TAKES: passes(takes=True),
            SoThat.GIVES: passes(takes=False),
            SoThat.TREATS: lambda city, here, cubes: (
                self.has(end, city, cubes) and here == (city == self.player().city)
            ),
            SoThat.SHUTTLES: lambda who, sure, deed, when: acts(who, when),
        }
