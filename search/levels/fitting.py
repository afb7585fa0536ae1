"""Fits the levels to the games of weakened players. It is a part of training.

A logistic regression gives a table's chance from the advisor's, the mean regret and the cards left.
A linear one gives the advisor's log-odds before the deal, from Epidemics, events, challenges and
roles.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Final, TypeAlias

import numpy as np
import orjson

from advisor.record.atomic import write_atomically
from advisor.rules.options import Options
from search.analysis.calibration import Horizon, shipped_correction
from search.analysis.regression import logistic_regression
from search.kernel.jit import Array
from search.levels.estimate import DecisionRegret, Evidence
from search.levels.model import FILE_NAME, MOST_REGRET, Level, LevelFit, chance_terms, opening_terms
from search.levels.players import FITTED, TracedGame, Weakness, play_games, random_opening

ShownOdds: TypeAlias = Callable[[float, Horizon], float]
"""From a score and what is left of the game to the log-odds that the advisor shows."""
Tables: TypeAlias = Sequence[Sequence[TracedGame]]

SHARES: Final = (0.08, 0.2, 0.4, 0.65, 1.0)
GAMES: Final = 150  # for each kind of player and each share
FIRST_SEED: Final = 1 << 42  # far from the deals of the arena and of self-play
_REFERENCE_WINS: Final = {
    Level.BEGINNER: 0.05,
    Level.CASUAL: 0.25,
    Level.REGULAR: 0.5,
    Level.EXPERT: 0.8,
}
_RIDGE: Final = 0.1


def shipped_odds(score: float, horizon: Horizon) -> float:
    return shipped_correction().shown_odds(score, horizon)


def fit_levels(
    weights: Path | None,
    folder: Path,
    threads: int,
    seed: int = 0,
    shown_odds: ShownOdds = shipped_odds,
    games: int = GAMES,
) -> Path:
    """Writes the fit in `folder`, and returns its file. The threads do not change it."""
    tables = play_tables(FITTED, SHARES, games, Random(seed), FIRST_SEED, threads, weights)
    settings = {"seed": seed, "players": list(FITTED), "games": sum(map(len, tables))}
    document = {**settings, "fit": asdict(fitted(tables, shown_odds))}
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    write_atomically(folder / FILE_NAME, orjson.dumps(document, option=options))
    return folder / FILE_NAME


def play_tables(
    kinds: Mapping[str, Weakness],
    shares: Sequence[float],
    games: int,
    chance: Random,
    first_seed: int,
    threads: int,
    weights: Path | None = None,
) -> Tables:
    """The games of one table for each kind and each share of turns with its fault."""

    def play(weakness: Weakness, share: float, seed: int) -> list[TracedGame]:
        deals = Random(seed)
        starts = [random_opening(deals, first_seed) for _ in range(games)]
        return play_games(weakness, share, starts, seed, weights)

    tables = [(each, share, chance.getrandbits(48)) for each in kinds.values() for share in shares]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(lambda table: play(*table), tables))


def evidence_of(game: TracedGame) -> Evidence:
    """A turn is known by the cards that its draw leaves."""
    return Evidence.of(
        DecisionRegret(deck - 2 * acting, acting, regret)
        for acting, deck, regret in game.decisions[["acting", "deck", "regret"]].tolist()
    )


def fitted(tables: Tables, shown_odds: ShownOdds) -> LevelFit:
    evidence = [[evidence_of(game) for game in table] for table in tables]
    totals = [(sum(e.regret for e in table), sum(e.turns for e in table)) for table in evidence]
    regrets = [max(regret, 0) / turns for regret, turns in totals]
    dispersion = sum(
        (game.regret - mean * game.turns) ** 2
        for table, mean in zip(evidence, regrets, strict=True)
        for game in table
    ) / sum(regret for regret, _ in totals)
    games = [game for table in tables for game in table]
    opening_weights, spread = _fit_openings(games, shown_odds)
    deck = round(fmean(game.decisions["deck"][0] for game in games))
    chance_weights = _fit_chances(tables, regrets, shown_odds)
    fit = LevelFit({}, {}, chance_weights, round(dispersion, 4), opening_weights, spread, deck)
    levels = {level.value: _regret_for(fit, wins) for level, wins in _REFERENCE_WINS.items()}
    levels[Level.ADVISOR.value] = 0.0
    wins = {level: round(_reference_chance(fit, regret), 2) for level, regret in levels.items()}
    return replace(fit, regrets=levels, reference_wins=wins)


def _fit_chances(tables: Tables, regrets: Sequence[float], shown_odds: ShownOdds) -> list[float]:
    """On the position before and after the actions of every turn."""
    rows = []
    for table, regret in zip(tables, regrets, strict=True):
        for game in table:
            turns = game.decisions[game.decisions["acting"]][["deck", "best", "played"]].tolist()
            horizon = Horizon.of(game.start)
            for deck, best, played in turns:
                for score, acting in ((best, True), (played, False)):
                    odds = shown_odds(score, horizon._replace(deck=deck))
                    rows.append((game.won, odds, *chance_terms(odds, deck, acting, regret)))
    samples = np.array(rows)
    return _rounded(logistic_regression(samples[:, 2:], samples[:, 0], samples[:, 1], _RIDGE))


def _fit_openings(
    games: Sequence[TracedGame], shown_odds: ShownOdds
) -> tuple[dict[str, float], float]:
    rows = [opening_terms(g.start.options, [p.role for p in g.start.players]) for g in games]
    names = sorted({name for row in rows for name in row})
    terms = np.array([[row.get(name, 0.0) for name in names] for row in rows])
    odds = np.array([shown_odds(g.decisions["best"][0], Horizon.of(g.start)) for g in games])
    weights = np.linalg.solve(terms.T @ terms + _RIDGE * np.eye(len(names)), terms.T @ odds)
    spread = round(float(np.std(odds - terms @ weights)), 4)
    return dict(zip(names, _rounded(weights), strict=True)), spread


def _reference_chance(fit: LevelFit, regret: float) -> float:
    return fit.opening_chance(Options(), 4, regret)


def _regret_for(fit: LevelFit, wins: float) -> float:
    regrets = np.linspace(0, np.sqrt(MOST_REGRET), 200) ** 2
    return round(float(min(regrets, key=lambda each: abs(_reference_chance(fit, each) - wins))), 4)


def _rounded(weights: Array) -> list[float]:
    return [round(float(weight), 4) for weight in weights]
