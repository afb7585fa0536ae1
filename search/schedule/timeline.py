"""A team plan as it is shown. Cheap to import, and safe to pickle."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from advisor.rules.entries import Entry
from advisor.rules.pieces import City, Color, Role
from advisor.words import Fact
from search.words.team import Team


class SolverUnavailable(Exception):
    """OR-Tools cannot be loaded. `str()` says so to the players."""


@dataclass(frozen=True)
class PlannedTurn:
    offset: int  # 0 is the turn in progress
    role: Role
    entries: tuple[Entry, ...]  # only what the schedule needs; the other actions are free
    text: Fact | None  # None when nothing is needed
    city: City | None = None  # where the pawn must end, if a later turn relies on that


@dataclass(frozen=True)
class PlannedCure:
    color: Color
    role: Role
    offset: int
    city: City
    received: tuple[City, ...]  # the cards paid that still have to change hands


@dataclass(frozen=True)
class TeamPlan:
    after: tuple[Entry, ...] = ()  # the decisions that were fixed; the turns go on from there
    turns: tuple[PlannedTurn, ...] = ()  # every turn up to the last cure
    cures: tuple[PlannedCure, ...] = ()  # soonest first, those in `after` included
    collecting: tuple[Fact, ...] = ()  # a sentence for each disease that is out of reach
    collectors: Mapping[Color, Role] = field(default_factory=dict)
    wins_in: int | None = None  # action steps, the one in progress included, if no card is needed
    timed_out: bool = False  # the best found in the time; a sooner one may exist
    turn: int = 0  # the number of the turn in progress
    winning_turn: int | None = None
    setback: Fact | None = None  # why a win that the last team plan promised is later, or gone

    @property
    def lines(self) -> tuple[Fact, ...]:
        """Everything to show, in order."""
        texts = self.setback, *(turn.text for turn in self.turns), *self.collecting
        return (*filter(None, texts), *[Team.TIMED_OUT()] * self.timed_out)
