"""From the search's scores to the chance of winning that is shown.

The network learnt from quick play, and the search gains a little on that in every turn that is
left. Training fits how much, and writes it in the manifest beside the weights.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Final

from advisor.rules.player_deck import deck_size
from advisor.rules.state import State
from search.kernel.network.manifest import shipped_manifest
from search.kernel.network.scores import STYLE

_EDGE: Final = 0.001  # only a finished game is certain


@dataclass(frozen=True)
class Correction:
    """A line from the search's log-odds to the true ones, which bends at even odds."""

    slope: float
    shift: float
    shift_a_card: float  # for each card left in the player deck
    bend: float = 0.0  # added to the slope in a game that is more likely lost

    def shift_at(self, deck: int) -> float:
        return self.shift + self.shift_a_card * deck

    def shown_odds(self, score: float, deck: int) -> float:
        odds = log_odds(score)
        return self.slope * odds + self.bend * min(odds, 0) + self.shift_at(deck)

    def search_odds(self, chance: float, deck: int) -> float:
        """Those for which this chance is shown."""
        odds = math.log(chance / (1 - chance)) - self.shift_at(deck)
        return odds / (self.slope + self.bend * (odds < 0))


@cache
def shipped_correction(specialist: bool = False) -> Correction:
    return Correction(**shipped_manifest(specialist)["calibration"])


def log_odds(score: float) -> float:
    """Of a score, less what it owes to the manner of the result."""
    chance = (score - 0.6 * STYLE) / (1 - 1.4 * STYLE)
    chance = min(max(chance, _EDGE), 1 - _EDGE)
    return math.log(chance / (1 - chance))


def score_for(chance: float, state: State) -> float:
    """The inverse of `win_chance_of`."""
    line = shipped_correction(specialist=state.terrorist is not None)
    odds = line.search_odds(min(max(chance, _EDGE), 1 - _EDGE), deck_size(state))
    return (1 - 1.4 * STYLE) / (1 + math.exp(-odds)) + 0.6 * STYLE


def win_chance_of(score: float, state: State) -> float:
    line = shipped_correction(specialist=state.terrorist is not None)
    return 1 / (1 + math.exp(-line.shown_odds(score, deck_size(state))))
