"""A table's level, from the regret of the turns that it played by itself.

Each game counts a fifth less than the next, because groups improve. A level that the table picks
weighs as much as 15 turns at first, and the default as 6. After 45 turns neither counts.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from advisor.rules.options import Options
from advisor.rules.pieces import Role
from advisor.rules.state import State
from search.levels.model import Level, Standing, shipped_fit, turn_regret

DEFAULT_LEVEL: Final = Level.CASUAL
FEWEST_TURNS: Final = 5
_DEFAULT_TURNS: Final = 6  # the default weighs as much as so many turns
_PICKED_TURNS: Final = 15
_TAKEN_OVER: Final = 45  # turns, after which neither counts at all
_FADING: Final = 0.8  # of a game's weight, with each game that follows: groups improve
_Z90: Final = 1.645


class DecisionRegret(NamedTuple):
    turn: int
    is_actions: bool
    regret: float


@dataclass(frozen=True)
class Evidence:
    """The turns of one game that were not taken from the advice, and their total regret."""

    turns: int = 0
    regret: float = 0.0

    @classmethod
    def of(cls, own_decisions: Iterable[DecisionRegret]) -> "Evidence":
        by_turn: defaultdict[int, list[DecisionRegret]] = defaultdict(list)
        for decision in own_decisions:
            by_turn[decision.turn].append(decision)
        own = [turn for turn in by_turn.values() if any(each.is_actions for each in turn)]
        return cls(len(own), sum(turn_regret(each.regret for each in turn) for turn in own))


@dataclass(frozen=True)
class TableLevel:
    regret: float  # in a turn, on average
    name: Level
    low: Level  # the interval holds the true level nine times in ten
    high: Level
    turns: int = 0  # that it rests on; none if it was picked or assumed

    @classmethod
    def named(cls, level: str) -> "TableLevel":
        """Raises `ValueError` unless there is such a level."""
        if (name := str(level).strip().lower()) not in tuple(Level):
            raise ValueError(f"level is one of {', '.join(Level)}, not {level!r}.")
        return cls(shipped_fit().regrets[name], Level(name), Level(name), Level(name))

    def chance(self, standing: Standing) -> float:
        return shipped_fit().chance(standing, self.regret)

    def chance_at(self, win: float, state: State) -> float:
        """The table's own chance in a position where the advisor's is `win`."""
        return self.chance(Standing.of(win, state))

    def opening_chance(self, options: Options, team: int | Sequence[Role]) -> float:
        """Before the deal, for these roles or for so many random ones."""
        return shipped_fit().opening_chance(options, team, self.regret)


def level_shown(games: Sequence[Evidence]) -> TableLevel | None:
    """By these games alone, all weighing alike. None if they hold too few turns."""
    turns = sum(game.turns for game in games)
    if turns < FEWEST_TURNS:
        return None
    return _level(sum(game.regret for game in games), turns, turns)


def level_expected(games: Sequence[Evidence], picked: Level | None = None) -> TableLevel:
    """For the turns to come, after these games, the latest last. They take over from a pick."""
    assumed = TableLevel.named(picked or DEFAULT_LEVEL)
    games = [game for game in games if game.turns]
    if not games:
        return assumed
    turns = sum(game.turns for game in games)
    weight = (_PICKED_TURNS if picked else _DEFAULT_TURNS) * max(1 - turns / _TAKEN_OVER, 0)
    regret = weight * assumed.regret
    for age, game in enumerate(reversed(games)):
        weight += _FADING**age * game.turns
        regret += _FADING**age * game.regret
    return _level(regret, weight, turns)


def _level(regret: float, weight: float, turns: int) -> TableLevel:
    """Regret varies like a count, so the error of its root does not depend on its size."""
    fit, mean = shipped_fit(), max(regret / weight, 0.0)
    root, error = math.sqrt(mean), _Z90 * math.sqrt(fit.dispersion / weight) / 2
    low, high = (fit.level_of(max(end, 0) ** 2) for end in (root + error, root - error))
    return TableLevel(mean, fit.level_of(mean), low, high, turns)
