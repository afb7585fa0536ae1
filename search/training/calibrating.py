"""Fits the chance that is shown to the results of games that new weights play with the search."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Final

import numpy as np

from advisor.rules.pieces import Challenge
from advisor.rules.state import Result
from search.analysis.calibration import Correction, shipped_correction
from search.analysis.regression import logistic_regression
from search.arena.games import Contestant, PlayedGame, Takeover
from search.arena.match import play_deals
from search.levels.players import FITTED
from search.mcts.tuning import Tuning
from search.results import Budget
from search.training.games import random_deal

ITERATIONS: Final = 40
_TAKEOVER_SHARE: Final = 0.4  # people ask for advice in games that they have begun by themselves
_TAKEOVER_TURNS: Final = range(5, 19)
_LEAST_SLOPE: Final = 0.25


def calibrate(weights: Path, seed: int, games: int, specialist: bool, processes: int) -> Correction:
    chance = random.Random(f"calibration {seed}")
    dealt = (random_deal(chance, specialist) for _ in count())
    own = (
        replace(deal, takeover=_takeover(chance))
        for deal in dealt
        if specialist or Challenge.BIOTERRORIST not in deal.options.challenges
    )
    contestant = Contestant(Budget(iterations=ITERATIONS), Tuning(weights=weights))
    played = play_deals(islice(own, games), [contestant], min(processes, games))
    return fitted([game for _, (game,) in played], shipped_correction(specialist))


def _takeover(chance: random.Random) -> Takeover | None:
    if chance.random() >= _TAKEOVER_SHARE:
        return None
    return Takeover(chance.choice(_TAKEOVER_TURNS), chance.choice([*FITTED.values()]))


def fitted(games: Sequence[PlayedGame], old: Correction) -> Correction:
    """The forecasts were made with the `old` correction, which is taken out again.

    So is the luck that followed each, which more than halves the variance.
    """
    turns = [
        (
            game.result is Result.WON,
            turn.luck,
            old.search_odds(turn.forecast, turn.horizon),
            *turn.horizon.terms,
        )
        for game in games
        for turn in game.turns
        if 0 < turn.forecast < 1
    ]
    table = np.array(turns, float).reshape(-1, 3 + len(old.shifts))
    won, luck, terms = table[:, 0], table[:, 1], table[:, 2:]
    # Only as far as it explains the results. Where all were lost, it would ask for less than 0%.
    share = np.linalg.lstsq(np.stack([luck, np.ones_like(luck)], 1), won, rcond=None)[0][0]
    merit = won - np.clip(share, 0, 1) * luck
    steeper, *shifts = logistic_regression(terms, merit, terms[:, 0]).round(4).tolist()
    # A few games can give any slope, but a better score must show a better chance.
    return Correction(max(round(1 + steeper, 4), _LEAST_SLOPE), shifts)
