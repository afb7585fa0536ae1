"""Fits the chance that is shown to the results of games that new weights play with the search."""

import random
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path
from typing import Final

import numpy as np

from advisor.rules.pieces import Challenge
from advisor.rules.state import Result
from search.analysis.calibration import Correction, shipped_correction
from search.analysis.regression import logistic_regression
from search.arena.games import Contestant, PlayedGame
from search.arena.match import play_deals
from search.mcts.tuning import Tuning
from search.results import Budget
from search.training.games import random_deal

ITERATIONS: Final = 40


def calibrate(weights: Path, seed: int, games: int, specialist: bool, processes: int) -> Correction:
    chance = random.Random(f"calibration {seed}")
    dealt = (random_deal(chance, specialist) for _ in count())
    own = (
        deal
        for deal in dealt
        if specialist or Challenge.BIOTERRORIST not in deal.options.challenges
    )
    contestant = Contestant(Budget(iterations=ITERATIONS), Tuning(weights=weights))
    played = play_deals(islice(own, games), [contestant], min(processes, games))
    return fitted([game for _, (game,) in played], shipped_correction(specialist))


def fitted(games: Sequence[PlayedGame], old: Correction) -> Correction:
    """The forecasts were made with the `old` correction, which is taken out again."""
    turns = [
        (
            (np.log(shown / (1 - shown)) - old.shift_at(deck)) / old.slope,
            1,
            deck,
            game.result is Result.WON,
        )
        for game in games
        for shown, deck in zip(game.forecasts, game.decks, strict=True)
        if 0 < shown < 1
    ]
    table = np.array(turns, float).reshape(-1, 4)
    line = logistic_regression(table[:, :3], table[:, 3], table[:, 0]) + np.array([1, 0, 0])
    return Correction(*line.round(4).tolist())
