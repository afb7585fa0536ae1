"""The plans on show. One that is selected or begun stays where it is, and as it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from advisor.record import ADVISED
from advisor.rules.entries import Entry
from search.results import Gap, Plan

SHOWN: Final = 3


@dataclass
class Shortlist:
    plans: list[Plan] = field(default_factory=list)
    place: int = 0
    held: bool = False  # the selected plan must not change
    begun: bool = False
    idea: tuple[Entry, ...] | None = None  # the entries of the players' own plan
    better: int | None = None  # the place of a plan that clearly beats the held one

    @property
    def selected(self) -> Plan | None:
        return self.plans[self.place] if self.plans else None

    @property
    def own(self) -> bool:
        """Whether the selected plan is the players' idea."""
        return self.is_idea(self.selected)

    def is_idea(self, plan: Plan | None) -> bool:
        return plan is not None and plan.entries == self.idea

    @property
    def pinned(self) -> tuple[Entry, ...]:
        return self.plans[self.place].entries if self.held else ()

    def offer(self, plans: Sequence[Plan]) -> None:
        """Newer advice for the same position, best first."""
        self.better = None
        if not self.held:
            self.plans, self.place = list(plans[:SHOWN]), 0
            return
        held = self.plans[self.place]
        unpriced = replace(held, gap=None)
        held = next((plan for plan in plans if plan.entries == held.entries), unpriced)
        others = [plan for plan in plans if plan is not held][: SHOWN - 1]
        self.place = min(self.place, len(others))
        self.plans = [*others[: self.place], held, *others[self.place :]]
        if others and held.gap is Gap.CLEAR:
            self.better = self.plans.index(others[0])

    def select(self, place: int) -> None:
        if self.plans and (place % len(self.plans) != self.place or not self.held):
            self.place, self.held = place % len(self.plans), True
            self.better, self.begun = None, False

    def weigh(self, idea: Plan, advised: Plan) -> None:
        self.plans, self.place, self.held, self.idea = [idea], 0, True, idea.entries
        self.offer([advised, idea] if advised.entries != idea.entries else [idea])

    def is_advised(self, entries: tuple[Entry, ...]) -> bool:
        plan = self._beginning_with(entries)
        return plan is not None and not self.is_idea(plan)

    def marks(self, taken: tuple[Entry, ...]) -> tuple[str, ...]:
        """For entries taken from a plan. What the players type is their own, whatever it equals."""
        return () if self.is_idea(self._beginning_with(taken)) else (ADVISED,)

    def _beginning_with(self, entries: tuple[Entry, ...]) -> Plan | None:
        plans = [*self.plans[self.place : self.place + 1], *self.plans]
        return next((plan for plan in plans if plan.entries[: len(entries)] == entries), None)

    def after(self, entries: tuple[Entry, ...]) -> "Shortlist":
        """What is left once these have been entered: the rest of the plan that they began."""
        plan = self._beginning_with(entries)
        if plan is None or len(plan.entries) == len(entries) or not (entries or self.held):
            return Shortlist()
        rest = replace(plan, entries=plan.entries[len(entries) :])
        idea = rest.entries if self.is_idea(plan) else None
        return Shortlist([rest], held=True, begun=self.begun or bool(entries), idea=idea)
