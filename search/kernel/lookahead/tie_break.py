"""What decides between plans when the game is all but won or lost, and the network cannot."""

from search.kernel.bits import count
from search.kernel.game.position import Position, held_events, known_cards
from search.kernel.jit import entry_point
from search.kernel.network.describe import describe
from search.kernel.network.evaluator import Evaluator
from search.kernel.network.infection_odds import LATER, NOW

_CARD = 0.0006  # of a score; the rest is counted in cards


@entry_point
def tie_break_weight(score: float) -> float:
    """How much tidiness counts: nothing in an open game, and fully in a decided one."""
    return max(abs(2 * score - 1) - 0.8, 0) / 0.2


@entry_point
def tidiness(evaluator: Evaluator, position: Position) -> float:
    """Cards kept, cures found, cubes treated and outbreaks headed off."""
    describe(evaluator.inputs, position)
    total = 8.0 * count(position.cured) + count(held_events(position))
    for seat in range(position.seats):
        total += known_cards(position, seat) + min(evaluator.inputs.room[seat], 0)
    for color in range(position.colors):
        threat = evaluator.inputs.stack_cache[color].threat
        total -= 6 * threat[NOW] + 2 * threat[LATER]
        for level in range(3):
            total -= (1 + level) * count(position.cubes[color, level]) / 4
    return _CARD * total
