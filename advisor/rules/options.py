"""Which game is on the table: the choices of the `game` line."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Final

from advisor.rules.board import START
from advisor.rules.boxes import (
    BASE,
    BASE_2008,
    IN_THE_LAB,
    ON_THE_BRINK,
    QUARANTINES_ONLY,
    STATE_OF_EMERGENCY,
    Box,
)
from advisor.rules.pieces import (
    CUBES,
    STANDARD_COLORS,
    Card,
    Challenge,
    City,
    Color,
    Emergency,
    Event,
    MutationEvent,
    Role,
    StrainEffect,
)

if TYPE_CHECKING:
    from advisor.rules.deck_only.state import DeckOptions


class EventSet(StrEnum):
    NONE = "none"
    BASE = "base"
    BRINK = "brink"


class Expansion(StrEnum):
    """The boxes that have only one printing."""

    LAB = "lab"
    EMERGENCY = "emergency"


EXPANSIONS: Final = {Expansion.LAB: IN_THE_LAB, Expansion.EMERGENCY: STATE_OF_EMERGENCY}
_EVENT_BOXES = {EventSet.NONE: (), EventSet.BASE: (BASE,), EventSet.BRINK: (BASE, ON_THE_BRINK)}


@dataclass(frozen=True)
class Options:
    edition: int = 2013
    epidemics: int = 5
    brink: int | None = None  # the printing of On the Brink
    challenges: frozenset[Challenge] = frozenset()
    events: EventSet | None = None  # None: the box's own
    event_count: int | None = None  # None: the rulebook's number
    piles: tuple[int, ...] | None = None  # top first, each with its Epidemic; None: by the book
    expansions: frozenset[Expansion] = frozenset()
    # House rules
    seats: int | None = None  # exactly so many players; None: as many as the boxes allow
    actions: int = 4
    hand_limit: int = 7
    start: City = START

    @property
    def deck_only(self) -> "DeckOptions | None":
        """The choices that a game without a board has in place of these."""
        return None

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        base = BASE_2008 if self.edition == 2008 else BASE
        older = (base, ON_THE_BRINK) if self.brink else (base,)
        if not self.expansions:
            return older
        return (*older, *(box for name, box in EXPANSIONS.items() if name in self.expansions))

    @property
    def _set_aside(self) -> frozenset[str]:
        return frozenset() if Challenge.QUARANTINES in self.challenges else QUARANTINES_ONLY

    @cached_property
    def event_pool(self) -> tuple[Event, ...]:
        """The events that may be in this game."""
        boxes = _EVENT_BOXES[self.events] if self.events else self.boxes
        aside = self._set_aside
        return tuple([event for box in boxes for event in box.events if event not in aside])

    def events_in_game(self, team_size: int) -> int:
        """How many of the pool are shuffled in."""
        if self.event_count is not None:
            return self.event_count
        pool = len(self.event_pool)
        if pool <= len(BASE.events):
            return pool
        return min(pool, 2 * (team_size + (Challenge.BIOTERRORIST in self.challenges)))

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        return tuple(
            role for box in self.boxes for role in box.roles if role not in self._set_aside
        )

    @cached_property
    def strain_effects(self) -> tuple[StrainEffect, ...]:
        """Those that a game with the Virulent Strain draws from."""
        return tuple(effect for box in self.boxes for effect in box.strain_effects)

    @cached_property
    def mutation_events(self) -> tuple[MutationEvent, ...]:
        cards = tuple(card for box in self.boxes for card in box.mutation_events)
        return cards if self.has_mutation else ()

    @cached_property
    def has_mutation(self) -> bool:
        return Challenge.MUTATION in self.challenges or Challenge.PANIC in self.challenges

    @cached_property
    def emergency_count(self) -> int:
        """How many Emergency Events are shuffled in: one for each pile."""
        return self.epidemics if Challenge.EMERGENCIES in self.challenges else 0

    @cached_property
    def instant_cards(self) -> tuple[Card, ...]:
        """The player cards, Epidemics aside, that take effect when drawn."""
        return (*self.mutation_events, *(Emergency if self.emergency_count else ()))

    @property
    def team_sizes(self) -> range:
        """Those that can be recorded, if need be with `force`."""
        return range(self.seats or 2, (self.seats or ON_THE_BRINK.most_seats) + 1)

    @property
    def most_seats(self) -> int:
        """The largest team."""
        seats = max(box.most_seats for box in self.boxes)
        return self.seats or seats - (Challenge.BIOTERRORIST in self.challenges)

    @property
    def most_epidemics(self) -> int:
        return max(box.most_epidemics for box in self.boxes)

    @cached_property
    def colors(self) -> tuple[Color, ...]:
        purple = self.has_mutation or Challenge.BIOTERRORIST in self.challenges
        return tuple(Color) if purple else STANDARD_COLORS

    @property
    def strain_colors(self) -> tuple[Color, ...]:
        """Those that can become the Virulent Strain."""
        return tuple(Color) if Challenge.PANIC in self.challenges else STANDARD_COLORS

    def cubes(self, color: Color) -> int:
        """How many there are. Worldwide Panic has as many purple ones as of any colour."""
        return CUBES[Color.BLUE if Challenge.PANIC in self.challenges else color]

    @property
    def has_ops_flight(self) -> bool:
        """Either printing of On the Brink brings the revised Operations Expert."""
        return self.edition == 2013 or self.brink is not None
