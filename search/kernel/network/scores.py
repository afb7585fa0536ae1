"""The scale of scores: about 0 for a loss and 1 for a win, with a little for the manner of each."""

from search.kernel.bits import count
from search.kernel.game.pieces import STANDARD_COLORS
from search.kernel.game.position import Position, StepCode
from search.kernel.jit import compiled

STYLE = 0.02
"""The most that the manner of a result is worth: enough to win early and to lose late."""
_LONGEST_DECK = 72  # a longer one, with every box, counts as this


@compiled
def win_score(deck: int) -> float:
    return 1 - STYLE * (1 - min(deck, _LONGEST_DECK) / _LONGEST_DECK)


@compiled
def loss_score(position: Position) -> float:
    return (
        STYLE * (1 - min(position.deck, _LONGEST_DECK) / _LONGEST_DECK + share_cured(position)) / 2
    )


@compiled
def share_cured(position: Position) -> float:
    return count(position.cured & STANDARD_COLORS) / 4


@compiled
def score_range(position: Position) -> tuple[float, float]:
    """From a loss now to the soonest win. Beyond it, a hope would outbid the win itself."""
    must_draw = position.step == StepCode.ACTIONS and position.actions == 0
    return loss_score(position), win_score(position.deck - 2 * must_draw)
