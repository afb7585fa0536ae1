"""The fitted model: from the advisor's chance and a table's regret to the table's own chance.

A turn's regret is the log-odds of winning that it gives up, in the network's opinion. Players
with different faults and the same mean regret win about equally often, so that one number is a
table's strength.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Final

import orjson

from advisor.rules.options import Options
from advisor.rules.pieces import Challenge, Role
from advisor.rules.player_deck import deck_size
from advisor.rules.state import State, Step

FILE_NAME: Final = "levels.json"
SHIPPED: Final = Path(__file__).parent.parent / "kernel" / "network" / FILE_NAME
SIMULATED: Final = "The levels come from simulated players, not from real groups."
MOST_REGRET: Final = 0.7  # a table's mean; the fit has seen none that is weaker
_TURN_REGRET: Final = (-1.0, 3.0)  # one thrown game must not outweigh several good ones
_FULL_DECK: Final = 50


class Level(StrEnum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    REGULAR = "regular"
    EXPERT = "expert"
    ADVISOR = "advisor"


@dataclass(frozen=True)
class Standing:
    """The advisor's chance, and how much of the game the table has yet to play."""

    win: float = 0.0
    deck: int = 0
    acting: bool = False  # some actions are to come before the next draw

    @classmethod
    def of(cls, win: float, state: State) -> "Standing":
        must_draw = state.turn.step is Step.ACTIONS and not state.turn.actions_left
        return cls(win, deck_size(state), not must_draw)


@dataclass(frozen=True)
class LevelFit:
    regrets: Mapping[str, float]  # of each level
    reference_wins: Mapping[str, float]  # what each wins with four players and five Epidemics
    chance_weights: Sequence[float]  # of `chance_terms`
    dispersion: float  # the variance of a game's total regret, over its mean
    opening_weights: Mapping[str, float]  # of `opening_terms`
    opening_spread: float  # the standard deviation of the log-odds over deals
    opening_deck: int

    def chance(self, standing: Standing, regret: float) -> float:
        if not 0 < standing.win < 1 or regret <= 0:
            return standing.win
        odds = math.log(standing.win / (1 - standing.win))
        terms = chance_terms(odds, standing.deck, standing.acting, min(regret, MOST_REGRET))
        handicap = sum(w * term for w, term in zip(self.chance_weights, terms, strict=True))
        return min(_chance_of(odds + handicap), standing.win)

    def opening_chance(self, options: Options, team: int | Sequence[Role], regret: float) -> float:
        """The mean over poor, ordinary and good deals. A number stands for teams of any roles."""
        if isinstance(team, int):
            teams = [(options.roles * 2)[at : at + team] for at in range(len(options.roles))]
            return fmean(self.opening_chance(options, roles, regret) for roles in teams)
        terms = opening_terms(options, team)
        odds = sum(self.opening_weights.get(name, 0.0) * term for name, term in terms.items())
        step = math.sqrt(3) * self.opening_spread  # Gauss-Hermite, with three points
        return sum(
            share * self.chance(Standing(_chance_of(odds + off), self.opening_deck, True), regret)
            for share, off in ((1 / 6, -step), (2 / 3, 0), (1 / 6, step))
        )

    def level_of(self, regret: float) -> Level:
        """The nearest, on the scale where an estimate's error is the same at every level."""
        root = math.sqrt(max(regret, 0))
        return min(Level, key=lambda level: abs(math.sqrt(self.regrets[level]) - root))


@cache
def shipped_fit() -> LevelFit:
    return LevelFit(**orjson.loads(SHIPPED.read_bytes())["fit"])


def turn_regret(decisions: Iterable[float]) -> float:
    least, most = _TURN_REGRET
    return min(max(sum(decisions), least), most)


def chance_terms(odds: float, deck: int, acting: bool, regret: float) -> list[float]:
    """Each is zero for the advisor. The root stands for what the search adds to the network."""
    stage = (1.0, odds, deck / _FULL_DECK, float(acting))
    return [scale * term for scale in (math.sqrt(regret), regret) for term in stage]


def opening_terms(options: Options, roles: Sequence[Role]) -> dict[str, float]:
    events = options.events_in_game(len(roles))
    return {
        "any": 1.0,
        "epidemics": options.epidemics - 5,
        "epidemics squared": (options.epidemics - 5) ** 2,
        f"{len(roles)} players": 1.0,
        "events": events,
        "events of On the Brink": events * (len(options.event_pool) > 5),
        **{challenge.value: 1.0 for challenge in Challenge if challenge in options.challenges},
        **{role.value: 1 / len(roles) for role in roles},
    }


def _chance_of(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
