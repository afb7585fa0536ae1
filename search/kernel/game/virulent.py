"""The Virulent Strain Epidemics that act once. The lasting ones are asked about where they bite."""

from search.kernel.bits import NONE, has, members
from search.kernel.game.cubes import add_cubes, check_progress
from search.kernel.game.pieces import CITIES_OF, PURPLE, EffectCode
from search.kernel.game.position import Position, ResultCode, cubes_of
from search.kernel.jit import compiled


@compiled
def strain_candidates(position: Position) -> int:
    """The colours with the most cubes on the board. Purple counts only in Worldwide Panic."""
    most, colors = -1, 0
    for color in range(4 + position.panic):
        cubes = cubes_of(position, color)
        if cubes > most:
            most, colors = cubes, 0
        colors |= (cubes == most) << color
    return colors


@compiled
def apply_strain_effect(position: Position) -> None:
    """Call before Intensify. The 2009 cards that act after it have the same result here."""
    effect, strain = position.effect_due, position.strain
    if effect == NONE:
        return
    position.effect_due = NONE
    position.strain_effects |= 1 << effect
    if effect == EffectCode.UNACCEPTABLE_LOSS:
        position.supply[strain] = max(position.supply[strain] - 4, 0)
    elif effect == EffectCode.UNCOUNTED_POPULATIONS:
        for city in members(position.cubes[strain, 0] & ~position.cubes[strain, 1]):
            add_cubes(position, city, strain, 1)
    elif effect == EffectCode.HIDDEN_POCKET and has(position.eradicated & ~(1 << PURPLE), strain):
        position.eradicated &= ~(1 << strain)
        for city in members(position.infection_discard & CITIES_OF[strain]):
            add_cubes(position, city, strain, 1)
        if position.result == ResultCode.OPEN:
            check_progress(position, strain)
