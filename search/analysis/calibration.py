"""From the search's scores to the chance of winning that is shown.

The network learnt from quick play, and the search gains a little on that in every turn that is
left. The numbers are a logistic regression on the arena's games; `arena --calibrate` checks them.
"""

import math
from typing import Final

from advisor.rules.player_deck import deck_size
from advisor.rules.state import State
from search.kernel.network.scores import STYLE

SLOPE: Final = 0.95
SHIFT: Final = 0.15
SHIFT_A_CARD: Final = 0.019  # for each card left in the player deck
_EDGE: Final = 0.001  # only a finished game is certain


def log_odds(score: float) -> float:
    """Of a score, less what it owes to the manner of the result."""
    chance = (score - 0.6 * STYLE) / (1 - 1.4 * STYLE)
    chance = min(max(chance, _EDGE), 1 - _EDGE)
    return math.log(chance / (1 - chance))


def win_chance_of(score: float, state: State) -> float:
    shift = SHIFT + SHIFT_A_CARD * deck_size(state)
    return 1 / (1 + math.exp(-SLOPE * log_odds(score) - shift))
