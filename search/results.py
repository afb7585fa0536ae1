"""What the search is asked and what it answers. Cheap to import, and safe to pickle."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from advisor.rules.entries import Entry
from advisor.rules.pieces import City

MAX_SECONDS: Final = 86_400
MAX_ITERATIONS: Final = 10**9
MAX_SEED: Final = 2**63 - 1
MAX_THREADS: Final = 256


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
    """What can go wrong if nobody acts or plays an event."""

    epidemic: float
    outbreak: float
    expected_outbreaks: float
    loss: float
    cities: Mapping[City, CityRisk]  # a city left out has no risk
    exact: bool  # otherwise sampled, to within half a point


@dataclass(frozen=True)
class Plan:
    entries: tuple[Entry, ...]
    win: float
    margin: float  # 95% half-width of the sampling error of `win`
    gap_margin: float = 0.0  # the same for its distance from the first plan, on shared futures
    risk: Risk | None = None  # to the end of this turn, after the plan
    reasons: tuple[str, ...] = ()
    then: tuple[Entry, ...] = ()  # the rest of the turn, if the terrorist is not spotted first


@dataclass(frozen=True)
class Advice:
    plans: tuple[Plan, ...] = ()  # best first; empty once the game is over
    iterations: int = 0
    seconds: float = 0.0
    depth: int = 0  # the most turns that any line looked ahead
