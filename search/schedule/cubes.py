"""The cubes that a schedule depends on: samples, the last purple, and Government Interference."""

from collections import Counter
from itertools import combinations_with_replacement

from advisor.rules import treating
from advisor.rules.board import CITIES
from advisor.rules.entries import Play, Sample, Treat
from advisor.rules.pieces import City, Color, Event
from advisor.rules.powers import Power, any_can
from advisor.rules.state import Ability
from search.analysis.counting import SAMPLES_FOR_CURE
from search.schedule import events
from search.schedule.formula import FALSE, Formula, Lit
from search.schedule.scope import Scope
from search.schedule.slot import (
    HOSPITAL,
    SANITATION,
    ActionSlot,
    Fact,
    cured,
    holds,
    keeps_purple,
    removed,
    sampled,
    treated,
    unused,
)

REMOTE_CUBES = 2


class Cubes:
    def __init__(self, formula: Formula, scope: Scope) -> None:
        self._formula = formula
        self._scope = scope
        self._taken: dict[tuple[City, Color], list[Lit]] = {}
        # A heap is either sampled or treated, so that no cube is counted twice.
        self._for_samples = {heap: formula.new() for heap in scope.heaps}

    def cleared(self, facts: dict[Fact, Lit], city: City, color: Color) -> Lit:
        return facts.get(removed(city, color, self._scope.heaps[city, color]), FALSE)

    def offer(self, slot: ActionSlot) -> None:
        self._offer_samples(slot)
        self._offer_treatments(slot)
        self._run_hospital(slot)

    def watch_move(self, slot: ActionSlot, pawn: int, moved: Lit) -> None:
        """What leaving a city needs, and what entering one does."""
        formula = self._formula
        for (city, color), cubes in self._scope.heaps.items():
            if color is self._scope.blocking and city not in self._scope.state.quarantines:
                free = (slot[treated(city)], self.cleared(slot.facts, city, color))
                formula.clause(~moved, ~slot.at(pawn, city), *free)
            there = slot.places_after[pawn].get(city, FALSE)
            medic = slot.can(Power.CLEAR_CURED, pawn)
            self._remove(
                slot, city, color, cubes, formula.needing(medic, there, slot[cured(color)])
            )
            specialist = slot.can(Power.CONTAIN, pawn)
            contained = formula.needing(specialist, moved, there)
            self._remove(slot, city, color, 1, contained, leaving=1)

    def _remove(
        self, slot: ActionSlot, city: City, color: Color, count: int, by: Lit, leaving: int = 0
    ) -> None:
        for total in range(1, self._scope.heaps.get((city, color), 0) + 1 - leaving):
            so_far = () if total <= count else (slot[removed(city, color, total - count)],)
            slot.gain(removed(city, color, total), self._formula.all_of(by, *so_far))

    def _offer_treatments(self, slot: ActionSlot) -> None:
        for (city, color), cubes in self._scope.heaps.items():
            in_reach = self._in_reach(slot, city)
            treat = slot.offer(Treat(color, city), in_reach, ~self._for_samples[city, color])
            if treat == FALSE:
                continue
            if (dearer := treating.cost(self._scope.state, color) - 1) > 0:
                resists = self._formula.all_of(treat, ~slot[cured(color)])
                slot.extra_actions.append((resists, -dearer))
            thorough = self._formula.any_of(slot.can(Power.TREAT_ALL), slot[cured(color)])
            self._remove(slot, city, color, 1, treat)
            self._remove(slot, city, color, 2, self._formula.all_of(treat, slot[SANITATION]))
            self._remove(slot, city, color, cubes, self._formula.all_of(treat, thorough))
            if color is self._scope.blocking:
                slot.gain(treated(city), treat)
            if color is Color.PURPLE:
                slot.lose(keeps_purple(city), treat)

    def _in_reach(self, slot: ActionSlot, city: City) -> Lit:
        """The active player can treat there."""
        formula, ways = self._formula, [slot.at(slot.seat, city)]
        if (director := slot.can(Power.TREAT_NEXT_DOOR)) != FALSE:
            near = formula.any_of(*(slot.at(slot.seat, link) for link in CITIES[city].links))
            ways.append(formula.all_of(director, near))
        ways.append(formula.all_of(slot.can(Power.TREAT_BY_CARD), slot[holds(slot.seat, city)]))
        return formula.any_of(*ways)

    def _run_hospital(self, slot: ActionSlot) -> None:
        for city, color in self._scope.heaps:
            if color is Color.PURPLE or (city, Color.PURPLE) not in self._scope.heaps:
                there = slot.places_after[slot.seat].get(city, FALSE)
                needs = (slot[HOSPITAL], slot.own_drive, there, ~self._for_samples[city, color])
                removal = self._formula.needing(*needs)
                self._remove(slot, city, color, 1, removal)
                if color is self._scope.blocking:
                    slot.gain(treated(city), removal)

    def offer_remote_treatments(self, slot: ActionSlot) -> None:
        if Event.REMOTE_TREATMENT not in slot.events:
            return
        for heaps in combinations_with_replacement(self._scope.heaps, REMOTE_CUBES):
            play = Play(Event.REMOTE_TREATMENT, cubes=heaps)
            played = events.offer(slot, self._scope, play, *(~self._for_samples[h] for h in heaps))
            for (city, color), count in Counter(heaps).items():
                self._remove(slot, city, color, count, played)

    def _offer_samples(self, slot: ActionSlot) -> None:
        operative, once = slot.can(Power.SAMPLE), unused(Ability.SAMPLE)
        if operative == FALSE:
            return
        contained = any(any_can(roles, Power.CONTAIN) for roles in self._scope.roles)
        for (city, color), cubes in self._scope.state.cubes.items():
            if color not in self._scope.colors:
                continue
            needs = [operative, slot[once], slot.at(slot.seat, city)]
            if (city, color) in self._for_samples:
                needs.append(self._for_samples[city, color])
            sample = slot.offer(Sample(color), *needs)
            if sample == FALSE:
                continue
            slot.lose(once, sample)
            self._remove(slot, city, color, 1, sample)
            taken = self._taken.setdefault((city, color), [])
            taken.append(sample)
            # The Containment Specialist may pass through, but always leaves one cube.
            self._formula.at_most(1 if contained else cubes, ((lit, 1) for lit in taken))
            for count in range(1, SAMPLES_FOR_CURE + 1):
                so_far = (slot[sampled(slot.seat, color, count - 1)],) if count > 1 else ()
                slot.gain(sampled(slot.seat, color, count), self._formula.all_of(sample, *so_far))
