"""From the search's scores to the chance of winning that is shown.

The network learnt from quick play, and the search gains a little on that in every turn that is
left, and more with events to play. Training fits how much, and writes it in the manifest.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple

from advisor.rules.player_deck import deck_size
from advisor.rules.state import State
from search.kernel.network.manifest import shipped_manifest
from search.kernel.network.scores import STYLE

_EDGE: Final = 0.001  # only a finished game is certain


class Horizon(NamedTuple):
    """What that gain depends on. No decision changes it, so plans can be compared."""

    deck: int  # the cards left in the player deck
    events: int  # in the game
    is_solo: bool

    @classmethod
    def of(cls, state: State) -> "Horizon":
        team = len(state.players)
        return cls(deck_size(state), state.options.events_in_game(team), team == 1)

    @property
    def terms(self) -> tuple[float, float, float, float]:
        length = math.sqrt(max(self.deck, 0))
        return 1.0, length, length * self.events, length * self.is_solo


@dataclass(frozen=True)
class Correction:
    """A line from the search's log-odds to the true ones."""

    slope: float
    shifts: Sequence[float]  # for each of a horizon's terms

    def shown_odds(self, score: float, horizon: Horizon) -> float:
        return self.slope * log_odds(score) + self._shift(horizon)

    def search_odds(self, chance: float, horizon: Horizon) -> float:
        """Those for which this chance is shown."""
        return (math.log(chance / (1 - chance)) - self._shift(horizon)) / self.slope

    def _shift(self, horizon: Horizon) -> float:
        return sum(shift * term for shift, term in zip(self.shifts, horizon.terms, strict=True))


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
    odds = line.search_odds(min(max(chance, _EDGE), 1 - _EDGE), Horizon.of(state))
    return (1 - 1.4 * STYLE) / (1 + math.exp(-odds)) + 0.6 * STYLE


def win_chance_of(score: float, state: State) -> float:
    line = shipped_correction(specialist=state.terrorist is not None)
    return 1 / (1 + math.exp(-line.shown_odds(score, Horizon.of(state))))
