"""What a plan makes possible: the deeds that follow it in most futures, within one round."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Final, TypeAlias

import networkx as nx
import numpy as np

from advisor.rules.board import CITIES, graph
from advisor.rules.pieces import City, Disease
from search import widths
from search.analysis.counting import of_color, seat_at, uncured
from search.coach.story import Story
from search.kernel.game.position import ResultCode
from search.kernel.jit import Array
from search.kernel.packing import COLORS
from search.mcts.playouts import PlayingOn, among
from search.results import Aim, Goal, Purpose

Treater: TypeAlias = Callable[[City], Purpose | None]

MOSTLY: Final = 0.65  # of the futures
_ALL_BUT_ALWAYS: Final = 0.95


class NextRound:
    def __init__(self, story: Story, futures: int, seed: int) -> None:
        self._story, self._state, self._after = story, story.before, story.after
        turns = len(story.before.players) + 1
        self._played = PlayingOn(story.before, story.decisions, seed).played(
            range(futures), turns, turns, widths.PURPOSE
        )
        self._offsets = range(1, turns)

    def purpose_of(self, goal: Goal) -> Purpose | None:
        """`goal` is one of the plan's deeds, or a wider form of one."""
        return self._likely(self._served(goal))

    def treater(self, city: City) -> Purpose | None:
        """The coming turn in which this city is treated, as a rule."""
        return self._likely(
            Purpose(Aim.TREAT, at, seat_at(self._state, at), city) for at in self._offsets
        )

    def _likely(self, purposes: Iterator[Purpose]) -> Purpose | None:
        for purpose in purposes:
            if (share := self.share(purpose)) >= MOSTLY:
                return replace(purpose, is_sure=share >= _ALL_BUT_ALWAYS)
        return None

    def serves(self, purpose: Purpose) -> bool:
        """Whether this plan often brings the same about as soon, wherever it happens."""
        sooner = (replace(purpose, offset=at, city=None) for at in range(1, purpose.offset + 1))
        return sum(map(self.share, sooner)) >= 1 - MOSTLY

    def share(self, purpose: Purpose) -> float:
        turns = self._played["turns"][:, purpose.offset]
        done = turns["city"] >= 0
        match purpose.aim:
            case Aim.GET:
                done &= among(turns["received"][:, purpose.seat], purpose.card or "") > 0
            case Aim.TREAT:
                done &= among(turns["treated"], purpose.card or "") > 0
            case Aim.GO:
                done &= among(turns["shuttled"], purpose.card or "") > 0
            case _:
                done &= turns["cured"] >> COLORS.index(purpose.color) & 1 > 0
        if purpose.aim is Aim.WIN:
            is_last = self._played["last_turn"] == purpose.offset
            done &= is_last & (self._played["result"] == ResultCode.WON)
        if purpose.city:
            done &= among(turns["met" if purpose.aim is Aim.GET else "cured_in"], purpose.city) > 0
        return float(done.mean())

    def _served(self, goal: Goal) -> Iterator[Purpose]:
        """What the goal could be for, the most telling first."""
        if goal.aim in (Aim.GET, Aim.KEEP):
            yield from (p for p in self._cures() if (p.seat, p.color) == (goal.seat, goal.color))
        elif goal.aim is Aim.BUILD:
            for city in sorted(self._after.stations - self._state.stations):
                if city in goal.cards or not goal.cards:
                    yield from self._cures(city)
                    yield from self._shuttles(city)
        elif goal.aim is Aim.GO and goal.seat is not None:
            here = self._after.players[goal.seat].city
            yield from self._hand_overs(goal.seat, here)
            if self._helps_a_cure(goal.seat):
                yield from (each for each in self._cures() if each.seat == goal.seat)
            for city in CITIES[here].links:
                yield from self._hand_overs(goal.seat, city)
            yield from self._treatments(goal.seat, here)

    def _helps_a_cure(self, seat: int) -> bool:
        """The pawn's last move is toward a station, or to a city in which it can build."""
        player = self._after.players[seat]
        way = (step.before.players[seat].city for step in reversed(self._story.steps))
        came_from = next((city for city in way if city != player.city), None)
        drives = nx.multi_source_dijkstra_path_length(graph(), self._after.stations)
        is_nearer = came_from is None or drives[player.city] < drives[came_from]
        return bool(is_nearer or (drives[player.city] and player.city in player.hand))

    def _shuttles(self, city: City) -> Iterator[Purpose]:
        """A flight is a purpose only with what that turn then does."""
        cubes, players = self._after.cubes, self._after.players
        fullest = dict.fromkeys(at for at, _ in sorted(cubes, key=lambda h: (-cubes[h], h)))
        for offset in self._offsets:
            seat = seat_at(self._state, offset)
            if self.share(flight := Purpose(Aim.GO, offset, seat, city)) >= MOSTLY:
                cures = (each for each in self._cures() if each.offset == offset)
                cards = (
                    Purpose(Aim.GET, offset, taker, card)
                    for taker in range(len(players))
                    for card in (card for p in players for card in p.hand if card in CITIES)
                )
                treatments = (Purpose(Aim.TREAT, offset, seat, at) for at in fullest)
                if then := self._likely(chain(cures, cards, treatments)):
                    yield replace(flight, then=then)

    def _cures(self, city: City | None = None) -> Iterator[Purpose]:
        colors = [color for color, kind in self._after.diseases.items() if kind is Disease.ACTIVE]
        for offset in self._offsets:
            seat = seat_at(self._state, offset)
            for aim in (Aim.WIN, Aim.CURE):
                yield from (Purpose(aim, offset, seat, color=c, city=city) for c in colors)

    def _hand_overs(self, seat: int, city: City) -> Iterator[Purpose]:
        """To or from this player, of cards that are in a hand already and count toward a cure."""
        players, colors = self._after.players, uncured(self._after)
        for offset in self._offsets:
            received: Array = self._played["turns"][:, offset]["received"]
            for taker in np.flatnonzero(received.any(axis=0)).tolist():
                givers = [each for each in range(len(players)) if each != taker]
                for giver in givers if taker == seat else [seat]:
                    for card in (c for k in colors for c in of_color(players[giver].hand, k)):
                        yield Purpose(Aim.GET, offset, taker, card, city=city, giver=giver)

    def _treatments(self, seat: int, here: City) -> Iterator[Purpose]:
        offset = next(each for each in self._offsets if seat_at(self._state, each) == seat)
        near, cubes = (here, *CITIES[here].links), self._after.cubes
        for city, _ in sorted(cubes, key=lambda heap: (-cubes[heap], heap)):
            if city in near:
                yield Purpose(Aim.TREAT, offset, seat, city)
