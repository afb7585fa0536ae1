"""What turned cards do: the draw, Epidemics and infections. The move says which card it was."""

from search.kernel.bits import NONE, has
from search.kernel.game.cubes import add_cubes
from search.kernel.game.hands import take_into_hand
from search.kernel.game.infection_deck import refill, show, shuffle_discards_on_top, turn_over
from search.kernel.game.moves import argument, subject_of
from search.kernel.game.mutation import call_bottom_cards
from search.kernel.game.pieces import (
    CITY_COUNT,
    COLOR_OF,
    EPIDEMIC,
    FIRST_MUTATION_EVENT,
    FULL,
    PURPLE,
    EffectCode,
)
from search.kernel.game.position import (
    Position,
    ResultCode,
    StepCode,
    infection_rate,
    purple_cities,
    suffers,
)
from search.kernel.game.virulent import apply_strain_effect
from search.kernel.jit import compiled


@compiled
def draw_cards(position: Position, move: int) -> None:
    if position.deck < 2:
        position.result = ResultCode.LOST_CARDS
        return
    position.deck -= 2
    position.step = StepCode.DRAWN
    for card in (subject_of(move), argument(move, 0)):
        if card == EPIDEMIC:
            position.epidemics_left -= 1
            position.epidemics_due += 1
        elif card >= FIRST_MUTATION_EVENT:
            position.mutations_unseen &= ~(1 << card - FIRST_MUTATION_EVENT)
            position.mutations_due |= 1 << card - FIRST_MUTATION_EVENT
        else:
            take_into_hand(position, position.seat, card)


@compiled
def strike(position: Position, card: int) -> int:
    """An Epidemic's Increase and Infect. Returns the cities that had an outbreak."""
    refill(position)
    turn_over(position, card)
    position.between_cards = False
    if card >= CITY_COUNT:
        return 0
    position.epidemics += 1
    position.epidemics_due -= 1
    position.step = StepCode.INTENSIFY
    return add_cubes(position, card, COLOR_OF[card], FULL)


@compiled
def name_strain(position: Position, effect: int, strain: int) -> None:
    position.effect_due = effect
    if position.strain == NONE:
        position.strain = strain


@compiled
def intensify(position: Position) -> None:
    apply_strain_effect(position)
    shuffle_discards_on_top(position)
    position.step, position.between_cards = StepCode.DRAWN, True


@compiled
def infect(position: Position, card: int) -> int:
    """Returns the cities that had an outbreak."""
    if position.revealed == 0:
        position.infections_left = infection_rate(position)
    position.revealed += 1
    position.infections_left -= 1
    refill(position)
    turn_over(position, card)
    if card >= CITY_COUNT:
        call_bottom_cards(position, 1, 1)
        return 0
    color = COLOR_OF[card]
    hastens = suffers(position, EffectCode.RATE_EFFECT, color) and not position.rate_effect_used
    if hastens and not has(position.eradicated, color):
        position.rate_effect_used = True
        position.infections_left += 1
    chronic = suffers(position, EffectCode.CHRONIC_EFFECT, color)
    doubled = chronic and not has(position.cubes[color, 0], card)
    burst = add_cubes(position, card, color, 1 + doubled)
    if has(purple_cities(position), card):
        burst |= add_cubes(position, card, PURPLE, 1)
    return burst


@compiled
def see(position: Position, card: int) -> None:
    show(position, card)
    position.looks_due -= 1
    position.looked += 1
    if not (position.looks_due or position.forecast):
        position.looked = 0
