"""What a plan does, step by step."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar

from advisor.rules.board import CITIES
from advisor.rules.drawing import cards_to_draw
from advisor.rules.entries import Cure, Entry, Order
from advisor.rules.infection_deck import forecast_cards
from advisor.rules.infections import rumor_orders
from advisor.rules.pieces import Card, City, Color, Event, Role
from advisor.rules.state import Player, Result, State
from advisor.rules.status import cards_to_infect
from search.results import Decisions
from search.schedule.replay import Played, play_all

_E = TypeVar("_E", bound=Entry)


@dataclass(frozen=True)
class Story:
    before: State
    steps: tuple[Played, ...]

    @classmethod
    def of(cls, state: State, plan: Decisions) -> Self:
        return cls(state, tuple(play_all(state, plan)))

    @property
    def decisions(self) -> Decisions:
        return tuple(step.entry for step in self.steps)

    @property
    def after(self) -> State:
        return self.steps[-1].after if self.steps else self.before

    @property
    def wins(self) -> bool:
        return self.after.result is Result.WON

    def player(self, role: Role) -> Player:
        """Whoever has this role at some point of the plan."""
        states = (self.before, *(step.after for step in self.steps))
        return next(p for state in states for p in state.players if p.role is role)

    @cached_property
    def removed(self) -> dict[tuple[City, Color], int]:
        """The cubes that leave the board, fullest city first."""
        heaps = sorted(self.before.cubes.items(), key=lambda item: (-item[1], item[0]))
        gone = {heap: cubes - self.after.cubes.get(heap, 0) for heap, cubes in heaps}
        return {heap: cubes for heap, cubes in gone.items() if cubes > 0}

    @property
    def spent(self) -> list[City]:
        """The city cards that go on anything but a cure."""
        cures = [card for cure, _ in self.each(Cure) for card in cure.cards or ()]
        gone = (card for card in self.after.player_discard if card in CITIES)
        return [card for card in gone if card not in (*self.before.player_discard, *cures)]

    @property
    def moved(self) -> list[int]:
        """The seats whose pawns end somewhere else."""
        pawns = zip(self.before.players, self.after.players, strict=True)
        return [seat for seat, (old, new) in enumerate(pawns) if old.city != new.city]

    @property
    def quarantined(self) -> list[City]:
        """The cities whose marker is new, or turned back up."""
        old = self.before.quarantines
        return sorted(c for c, side in self.after.quarantines.items() if side > old.get(c, 0))

    def each(self, *kinds: type[_E]) -> Iterator[tuple[_E, Played]]:
        return ((step.entry, step) for step in self.steps if isinstance(step.entry, kinds))


def rumored(order: Order, before: State) -> Card | None:
    """The card that this order discards, if it ends an Infection Rumor."""
    if before.looking is not Event.INFECTION_RUMOR:
        return None
    return rumor_orders(forecast_cards(before) or ()).get(order)


def drawn_first(order: Order, before: State, after: State) -> tuple[Card, ...]:
    """The cards that this order puts in the next draw, or the next infect step."""
    is_planning = before.looking is Event.RESOURCE_PLANNING
    return order.cards[: cards_to_draw(after) if is_planning else cards_to_infect(after)]
