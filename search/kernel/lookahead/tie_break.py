"""What decides between plans when the game is all but won or lost, and the network cannot."""

from search.kernel.bits import count, has
from search.kernel.game.pieces import CITIES_OF
from search.kernel.game.position import Position, held_events
from search.kernel.jit import compiled, entry_point
from search.kernel.network.describe import describe
from search.kernel.network.evaluator import Evaluator
from search.kernel.network.infection_odds import LATER, NOW

CARD = 0.0006  # of a score; the rest is counted in cards
_FOR_A_CURE, _FOR_A_FLIGHT, _EVENT = 1.25, 0.5, 3.5


@entry_point
def tie_break_weight(score: float) -> float:
    """How much tidiness counts: nothing in an open game, and fully in a decided one."""
    return max(abs(2 * score - 1) - 0.8, 0) / 0.2


@compiled
def tidiness(evaluator: Evaluator, position: Position) -> float:
    """Cards kept, cures found, cubes treated and outbreaks headed off, as a table values them."""
    describe(evaluator.inputs, position)
    total = 12.0 * count(position.cured) + _EVENT * count(held_events(position))
    for seat in range(position.seats):
        total += min(evaluator.inputs.room[seat], 0) * _FOR_A_CURE
        for color in range(4):
            worth = _FOR_A_FLIGHT if has(position.cured, color) else _FOR_A_CURE
            total += worth * count(position.hand[seat] & CITIES_OF[color])
    for color in range(position.colors):
        threat = evaluator.inputs.stack_cache[color].threat
        total -= 8 * threat[NOW] + 2 * threat[LATER]
        for level in range(3):
            total -= (1 + level) * count(position.cubes[color, level]) / 4
    return CARD * total
