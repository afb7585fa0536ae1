"""What the search is asked and what it answers. Cheap to import, and safe to pickle."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Final, TypeAlias

from advisor.rules.entries import Entry
from advisor.rules.pieces import Card, City, Color, Event, Role
from advisor.rules.state import Result, State
from advisor.words import Fact

Decisions: TypeAlias = tuple[Entry, ...]

MAX_SECONDS: Final = 86_400
MAX_ITERATIONS: Final = 10**9
MAX_SEED: Final = 2**63 - 1
MAX_THREADS: Final = 256
LEAST_LOSS: Final = 0.02
"""A smaller gap in win chance is within the network's own error (`benchmarks/review_grades.py`)."""
FEWEST_FOR_A_CLAIM: Final = 16  # futures
_EDGE: Final = 0.001
# In log-odds, because 99.0% against 98.8% is no tie to a table that plays on by itself
_LEVEL: Final = 0.06
_WIDE: Final = 0.25


@dataclass(frozen=True)
class Budget:
    """How long to think. With iterations alone and one thread, an answer repeats exactly."""

    seconds: float | None = None
    iterations: int | None = None  # 0 is the network alone; with neither limit, two seconds
    seed: int = 0
    threads: int | None = None  # None: every core

    def share(self, part: float) -> "Budget":
        seconds, iterations = self.seconds, self.iterations
        return replace(
            self,
            seconds=seconds and seconds * part,
            iterations=iterations and int(iterations * part),
        )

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
class OwnTurn:
    """The actions of an earlier turn, which the table did not take from the advice."""

    state: State = field(hash=False)
    entries: Decisions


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

    def outbreak_in(self, city: City) -> float:
        return self.cities[city].outbreak if city in self.cities else 0.0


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
    CITY_OUTBREAK_NOW = "city-outbreak-now"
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


class Aim(StrEnum):
    WIN = "win"
    CURE = "cure"
    ERADICATE = "eradicate"
    CAPTURE = "capture"
    GET = "get"  # cards into a hand
    KEEP = "keep"  # a hand's cards of a colour
    TREAT = "treat"
    GUARD = "guard"  # by a pawn or a marker, or else by treating
    DELAY = "delay"  # an infection card
    BUILD = "build"
    PLAY = "play"
    HOLD = "hold"  # an event
    RETRIEVE = "retrieve"  # an event
    GO = "go"


@dataclass(frozen=True)
class Goal:
    """A test on the position after a decision."""

    aim: Aim
    cards: tuple[Card, ...] = ()  # or cities. With none, any of the colour, or any station, will do
    color: Color | None = None
    seat: int | None = None
    count: int = 1  # cubes or cards; for `GO`, the drives from the city


@dataclass(frozen=True)
class Purpose:
    """A deed of a coming turn: a win, a cure, a hand-over to `seat`, a treatment or a shuttle."""

    aim: Aim
    offset: int  # 0 is the turn in progress
    seat: int
    card: Card | None = None
    color: Color | None = None
    city: City | None = None  # where it happens, if that is the point
    giver: int | None = None
    then: "Purpose | None" = None  # what a shuttle flight leads to in that turn
    is_sure: bool = field(default=False, compare=False)  # in nearly every future


@dataclass(frozen=True)
class Need:
    goals: tuple[Goal, ...]  # any one will do, and the best plan meets the first
    cost: float  # the log-odds that the best plan without it gives up
    win: float  # the best plan's, on the futures that priced this
    win_without: float
    without: Decisions
    is_firm: bool  # every good plan meets it
    task: Fact  # "treat Baghdad or Cairo"
    deed: Fact  # "treats Cairo"
    consequence: Claim | None = None
    purpose: Purpose | None = None
    why: Fact | None = None  # a clause to follow the task
    team_cost: float | None = None  # in the table's own chance


class Stake(StrEnum):
    FREE = "free"
    MATTERS = "matters"
    CRITICAL = "critical"


@dataclass(frozen=True)
class Stakes:
    kind: Stake
    points: float = 0.0  # of its own chance, that the table is expected to lose on its own


class Gap(StrEnum):
    """How far a plan is behind the best. Every word and mark about that follows from this."""

    NONE = "none"
    SLIGHT = "slight"
    UNSURE = "unsure"  # wide, but within the sampling error
    CLEAR = "clear"


@dataclass(frozen=True)
class Instead:
    """What a table would be tempted to do, and the best plan does not."""

    goal: Goal
    decisions: Decisions  # the best plan found that meets it
    gap: Gap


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
    needs: tuple[Need, ...] = ()  # the turn's firm ones that it meets
    gap: Gap | None = None  # None for the best plan
    defences: tuple[Event, ...] = ()  # events that can still lower its risk
    details: tuple[Fact, ...] = ()  # what its reasons leave out, for the first plan
    instead: tuple[Instead, ...] = ()  # likewise
    wins_in: int | None = None  # more turns, if `win` is that of a line that needs no card

    @property
    def decisions(self) -> tuple[Entry, ...]:
        return (*self.entries, *self.then)


def odds_between(better: float, worse: float) -> float:
    """The gap between two chances, in log-odds."""
    high, low = (min(max(chance, _EDGE), 1 - _EDGE) for chance in (better, worse))
    return math.log(high / (1 - high) * (1 - low) / low)


def gap_between(best: Plan, other: Plan, doubt: float = 0.0) -> Gap:
    points, odds = best.win - other.win, odds_between(best.win, other.win)
    if odds <= _LEVEL and points <= LEAST_LOSS / 2:
        return Gap.NONE
    if points < LEAST_LOSS and odds < _WIDE:
        return Gap.SLIGHT
    return Gap.CLEAR if points > max(other.gap_margin, doubt) else Gap.UNSURE


@dataclass(frozen=True)
class Advice:
    plans: tuple[Plan, ...] = ()  # best first; empty once the game is over
    iterations: int = 0
    seconds: float = 0.0
    depth: int = 0  # the most turns that any line looked ahead
