"""What the search is asked and what it answers. Cheap to import, and safe to pickle."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, TypeAlias

from advisor.rules.entries import Entry
from advisor.rules.pieces import Card, City, Color, Role
from advisor.rules.state import Result
from advisor.words import Fact

Decisions: TypeAlias = tuple[Entry, ...]

MAX_SECONDS: Final = 86_400
MAX_ITERATIONS: Final = 10**9
MAX_SEED: Final = 2**63 - 1
MAX_THREADS: Final = 256
LEAST_LOSS: Final = 0.02
"""A smaller gap in win chance is within the network's own error (`benchmarks/review_grades.py`)."""
NEARLY_WON: Final = 0.97
FEWEST_FOR_A_CLAIM: Final = 16  # futures


@dataclass(frozen=True)
class Budget:
    """How long to think. With iterations alone and one thread, an answer repeats exactly."""

    seconds: float | None = None
    iterations: int | None = None  # 0 is the network alone; with neither limit, two seconds
    seed: int = 0
    threads: int | None = None  # None: every core

    def checked(self) -> "Budget":
        """Itself, or a `ValueError` that names what is out of range."""
        if self.seconds is not None and not 0 < self.seconds <= MAX_SECONDS:  # nan fails too
            raise ValueError(f"seconds is above 0 and at most {MAX_SECONDS}, not {self.seconds}.")
        for name, value, low, high in (
            ("iterations", self.iterations, 0, MAX_ITERATIONS),
            ("seed", self.seed, 0, MAX_SEED),
            ("threads", self.threads, 1, MAX_THREADS),
        ):
            if value is not None and not (value == int(value) and low <= value <= high):
                raise ValueError(f"{name} is a whole number from {low} to {high}, not {value}.")
        return self


@dataclass(frozen=True)
class CityRisk:
    drawn: float  # in an infect step
    outbreak: float


@dataclass(frozen=True)
class Risk:
    """What can go wrong if nobody acts or plays an event, unless it has `futures`."""

    epidemic: float
    outbreak: float
    expected_outbreaks: float
    loss: float
    cities: Mapping[City, CityRisk]  # a city left out has no risk
    exact: bool  # otherwise sampled, to within half a point if nobody acts
    futures: int = 0  # in which the team plays on sensibly
    is_ceiling: bool = False  # it takes a Forecast's cards in a random order


@dataclass(frozen=True)
class LikelyTurn:
    """Where a later turn ends most often, and what is done in most of those futures."""

    offset: int  # 0 is the turn in progress
    role: Role
    city: City
    share: float  # of the futures that reach the turn
    treated: tuple[City, ...] = ()
    received: tuple[Card, ...] = ()
    built: tuple[City, ...] = ()
    cured: tuple[Color, ...] = ()


@dataclass(frozen=True)
class Outlook:
    """Means over futures in which the network plays on after a plan. Turns are numbered from 1."""

    futures: int
    turn: int  # the one in progress
    horizon: int  # the turns that `outbreaks` covers, this one included
    outbreaks: float
    cubes: float | None  # on the board at the horizon, over the futures that get that far
    next_cure_turn: float | None  # over the futures that have another cure
    cure_turns: Mapping[Color, float]  # likewise; a colour that is never cured is left out
    losses: Mapping[Result, float]  # each cause's share of the futures that are lost
    turns_to_spare: float | None  # over the futures that are won
    outbreaks_to_spare: float | None
    next_turns: tuple[LikelyTurn, ...] = ()


class Measure(StrEnum):
    """What two plans are compared by. Less is better, except for `WIN`."""

    WIN = "win"
    # This turn, from `Risk`
    LOSS_NOW = "loss-now"
    OUTBREAK_NOW = "outbreak-now"
    OUTBREAKS_NOW = "outbreaks-now"
    # Up to the outlook's horizon
    OUTBREAKS = "outbreaks"
    CITY_OUTBREAK = "city-outbreak"
    CUBES = "cubes"
    # To the end of the game, over the futures in which both plans get there
    CURE_TURN = "cure-turn"
    WIN_TURN = "win-turn"
    LOSSES = "losses"


@dataclass(frozen=True)
class Claim:
    """A difference between a plan and a rival that is beyond the sampling error."""

    measure: Measure
    own: float
    other: float
    rival: tuple[Entry, ...]  # its decisions
    subject: str | None = None  # the city, the colour or the cause of a loss

    @property
    def is_gain(self) -> bool:
        return (self.own > self.other) == (self.measure is Measure.WIN)


@dataclass(frozen=True)
class Plan:
    entries: tuple[Entry, ...]
    win: float
    margin: float  # 95% half-width of the sampling error of `win`
    gap_margin: float = 0.0  # the same for its distance from the first plan, on shared futures
    risk: Risk | None = None  # to the end of this turn, after the plan
    reasons: tuple[Fact, ...] = ()
    then: tuple[Entry, ...] = ()  # the rest of the turn, if the terrorist is not spotted first
    title: Fact | None = None  # its idea in a few words, unlike that of any plan beside it
    outlook: Outlook | None = None
    claims: tuple[Claim, ...] = ()  # the comparisons that its reasons make
    differences: tuple[Claim, ...] = ()  # all that sets it apart from each plan beside it
    is_safest: bool | None = None  # no plan that was searched is clearly safer this turn
    team_win: float | None = None  # if the table plays on by itself, at its level

    @property
    def decisions(self) -> tuple[Entry, ...]:
        return (*self.entries, *self.then)

    @property
    def to_spare(self) -> tuple[int, int] | None:
        """The turns and the outbreaks that a win leaves over, once the game is nearly won."""
        ahead = self.outlook if NEARLY_WON <= self.win < 1 else None
        if ahead is None or ahead.turns_to_spare is None or ahead.outbreaks_to_spare is None:
            return None
        return round(ahead.turns_to_spare), round(ahead.outbreaks_to_spare)


@dataclass(frozen=True)
class Advice:
    plans: tuple[Plan, ...] = ()  # best first; empty once the game is over
    iterations: int = 0
    seconds: float = 0.0
    depth: int = 0  # the most turns that any line looked ahead
