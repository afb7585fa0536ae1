"""Which game is on the table: the choices of the `game` line."""

from dataclasses import dataclass
from enum import StrEnum

from advisor.rules.boxes import BASE, BASE_2008, ON_THE_BRINK, Box
from advisor.rules.pieces import (
    STANDARD_COLORS,
    Challenge,
    Color,
    Event,
    MutationEvent,
    Role,
    StrainEffect,
)


class EventSet(StrEnum):
    NONE = "none"
    BASE = "base"
    BRINK = "brink"


_EVENT_BOXES = {EventSet.NONE: (), EventSet.BASE: (BASE,), EventSet.BRINK: (BASE, ON_THE_BRINK)}


@dataclass(frozen=True, slots=True)
class Options:
    edition: int = 2013
    epidemics: int = 5
    brink: int | None = None  # the printing of On the Brink
    challenges: frozenset[Challenge] = frozenset()
    events: EventSet | None = None  # None: the box's own
    event_count: int | None = None  # None: the rulebook's number
    piles: tuple[int, ...] | None = None  # top first, each with its Epidemic; None: by the book

    @property
    def boxes(self) -> tuple[Box, ...]:
        base = BASE_2008 if self.edition == 2008 else BASE
        return (base, ON_THE_BRINK) if self.brink else (base,)

    @property
    def event_pool(self) -> tuple[Event, ...]:
        """The events that may be in this game."""
        boxes = _EVENT_BOXES[self.events] if self.events else self.boxes
        return tuple(event for box in boxes for event in box.events)

    def events_in_game(self, team_size: int) -> int:
        """How many of the pool are shuffled in."""
        if self.event_count is not None:
            return self.event_count
        if len(self.event_pool) <= len(BASE.events):
            return len(self.event_pool)
        return 2 * (team_size + (Challenge.BIOTERRORIST in self.challenges))

    @property
    def roles(self) -> tuple[Role, ...]:
        return tuple(role for box in self.boxes for role in box.roles)

    @property
    def strain_effects(self) -> tuple[StrainEffect, ...]:
        """Those that a game with the Virulent Strain draws from."""
        return tuple(effect for box in self.boxes for effect in box.strain_effects)

    @property
    def mutation_events(self) -> tuple[MutationEvent, ...]:
        cards = tuple(card for box in self.boxes for card in box.mutation_events)
        return cards if Challenge.MUTATION in self.challenges else ()

    @property
    def most_seats(self) -> int:
        """The largest team."""
        seats = max(box.most_seats for box in self.boxes)
        return seats - (Challenge.BIOTERRORIST in self.challenges)

    @property
    def most_epidemics(self) -> int:
        return max(box.most_epidemics for box in self.boxes)

    @property
    def colors(self) -> tuple[Color, ...]:
        purple = self.challenges & {Challenge.MUTATION, Challenge.BIOTERRORIST}
        return tuple(Color) if purple else STANDARD_COLORS

    @property
    def has_ops_flight(self) -> bool:
        """Either printing of On the Brink brings the revised Operations Expert."""
        return self.edition == 2013 or self.brink is not None
