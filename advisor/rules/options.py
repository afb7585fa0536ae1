"""Which game is on the table: the choices of the `game` line."""

from dataclasses import dataclass
from enum import StrEnum

from advisor.rules.pieces import (
    ALL_EVENTS,
    BASE_EVENTS,
    BASE_ROLES,
    BRINK_ROLES,
    ROLES_NEW_IN_2013,
    STANDARD_COLORS,
    Challenge,
    Color,
    Event,
    Role,
)


class EventSet(StrEnum):
    NONE = "none"
    BASE = "base"
    BRINK = "brink"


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
    def event_pool(self) -> tuple[Event, ...]:
        """The events that may be in this game."""
        chosen = self.events or (EventSet.BRINK if self.brink else EventSet.BASE)
        if chosen is EventSet.NONE:
            return ()
        return BASE_EVENTS if chosen is EventSet.BASE else ALL_EVENTS

    def events_in_game(self, team_size: int) -> int:
        """How many of the pool are shuffled in."""
        if self.event_count is not None:
            return self.event_count
        if len(self.event_pool) <= len(BASE_EVENTS):
            return len(self.event_pool)
        return 2 * (team_size + (Challenge.BIOTERRORIST in self.challenges))

    @property
    def roles(self) -> tuple[Role, ...]:
        missing = ROLES_NEW_IN_2013 if self.edition == 2008 else ()
        base = tuple(role for role in BASE_ROLES if role not in missing)
        return base + BRINK_ROLES if self.brink else base

    @property
    def colors(self) -> tuple[Color, ...]:
        purple = self.challenges & {Challenge.MUTATION, Challenge.BIOTERRORIST}
        return tuple(Color) if purple else STANDARD_COLORS

    @property
    def has_ops_flight(self) -> bool:
        """Either printing of On the Brink brings the revised Operations Expert."""
        return self.edition == 2013 or self.brink is not None
