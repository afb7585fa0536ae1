"""Intervals, the sequential test and calibration."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from search.analysis.regression import logistic_regression

_Z95: Final = 1.96
_DECISIVE: Final = math.log(19)  # 5% error either way
_FEWEST_PAIRS: Final = 100


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def win_rate(wins: int, games: int) -> Estimate:
    """With Wilson's 95% interval."""
    rate, pull = wins / games, _Z95**2 / games
    centre = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Estimate(rate, max(centre - reach, 0), min(centre + reach, 1))


def mean(values: Sequence[float] | np.ndarray) -> Estimate:
    centre, reach = float(np.mean(values)), _Z95 * math.sqrt(_variance(values) / len(values))
    return Estimate(centre, centre - reach, centre + reach)


def _variance(values: Sequence[float] | np.ndarray) -> float:
    """As if one more game had been a great surprise, so that a few cannot look certain."""
    return float((len(values) * np.var(values) + 1) / (len(values) + 1))


def sequential_verdict(gains: Sequence[float] | np.ndarray, gain: float) -> bool | None:
    """Wald's test of "better by `gain`" against "no better". None while it is undecided."""
    if len(gains) < _FEWEST_PAIRS:
        return None
    evidence = gain * float(np.sum(gains) - len(gains) * gain / 2) / _variance(gains)
    return None if abs(evidence) < _DECISIVE else evidence > 0


@dataclass(frozen=True)
class Band:
    """The turns whose shown chance fell in one tenth of the range."""

    turns: int
    shown: float
    error: Estimate  # won minus shown


@dataclass(frozen=True)
class Calibration:
    overall: Band
    tenths: tuple[Band | None, ...]
    brier: float
    slope: float  # the line from the shown log-odds to the true ones
    shift: float


def calibration(games: Sequence[tuple[Sequence[float], bool]]) -> Calibration:
    """From each game's forecasts and result. Intervals resample whole games."""
    game = np.repeat(np.arange(len(games)), [len(forecasts) for forecasts, _ in games])
    shown = np.concatenate([forecasts for forecasts, _ in games])
    won = np.array([float(result) for _, result in games])[game]
    copies = np.random.default_rng(0).multinomial(len(games), [1 / len(games)] * len(games), 400)

    def band(chosen: np.ndarray) -> Band:
        errors = np.bincount(game[chosen], (won - shown)[chosen], len(games))
        turns = np.bincount(game[chosen], minlength=len(games))
        low, high = np.quantile(copies @ errors / np.maximum(copies @ turns, 1), [0.025, 0.975])
        error = Estimate(float(errors.sum() / turns.sum()), float(low), float(high))
        return Band(int(turns.sum()), float(shown[chosen].mean()), error)

    tenth = np.minimum((shown * 10).astype(int), 9)
    tenths = tuple(band(tenth == at) if (tenth == at).any() else None for at in range(10))
    brier = float(np.mean((won - shown) ** 2))
    return Calibration(band(tenth >= 0), tenths, brier, *_logistic_line(shown, won))


def _logistic_line(shown: np.ndarray, won: np.ndarray) -> tuple[float, float]:
    undecided = (shown > 0) & (shown < 1)
    shown, won = shown[undecided], won[undecided]
    inputs = np.stack([np.log(shown / (1 - shown)), np.ones(len(shown))], axis=1)
    slope, shift = logistic_regression(inputs, won)
    return float(slope), float(shift)
