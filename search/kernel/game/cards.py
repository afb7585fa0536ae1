"""What turned cards do: the draw, Epidemics and infections. The move says which card it was."""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, has
from search.kernel.game.cubes import add_cubes
from search.kernel.game.emergencies import infect_patient_zero, queue_emergency
from search.kernel.game.hands import take_into_hand
from search.kernel.game.infection_deck import refill, show, shuffle_discards_on_top, turn_over
from search.kernel.game.moves import argument, subject_of
from search.kernel.game.mutation import call_bottom_cards
from search.kernel.game.pieces import (
    CITY_COUNT,
    COLOR_OF,
    EPIDEMIC,
    FIRST_EMERGENCY,
    FIRST_MUTATION_EVENT,
    FULL,
    PURPLE,
    EffectCode,
)
from search.kernel.game.player_deck import cards_to_draw, known_card, turn_up
from search.kernel.game.position import (
    Position,
    ResultCode,
    StepCode,
    cards_to_infect,
    purple_cities,
    seats_with,
    suffers,
)
from search.kernel.game.virulent import apply_strain_effect
from search.kernel.jit import compiled


@compiled
def _name_cards(position: Position, move: int, cards: int) -> None:
    for place in range(position.top_known, cards):
        turn_up(position, argument(move, place - 1) if place else subject_of(move))


@compiled
def draw_cards(position: Position, move: int) -> None:
    cards = cards_to_draw(position)
    if position.deck < cards:
        position.result = ResultCode.LOST_CARDS
        return
    _name_cards(position, move, cards)
    for place in range(cards):
        card = known_card(position, place)
        if card < FIRST_MUTATION_EVENT:
            take_into_hand(position, position.seat, card)
        elif card == EPIDEMIC:
            position.epidemics_due += 1
        elif card < FIRST_EMERGENCY:
            position.mutations_due |= 1 << card - FIRST_MUTATION_EVENT
        else:
            queue_emergency(position, card - FIRST_EMERGENCY)
    position.deck -= cards
    position.top_known -= cards
    position.player_top >>= 9 * cards
    position.step = StepCode.DRAWN
    position.draw_due = position.between_cards = False


@compiled
def peek(position: Position, move: int) -> None:
    _name_cards(position, move, position.looks_due)
    position.looked, position.looks_due = position.looks_due, 0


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
    if position.has_responses or seats_with(position, Power.RESPOND):
        position.struck = card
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
    burst = 0 if position.revealed else infect_patient_zero(position)
    position.infections_left = cards_to_infect(position) - 1
    position.revealed += 1
    refill(position)
    turn_over(position, card)
    color = COLOR_OF[card] if card < CITY_COUNT else PURPLE
    hastens = suffers(position, EffectCode.RATE_EFFECT, color) and not position.rate_effect_used
    if hastens and not has(position.eradicated, color):
        position.rate_effect_used = True
        position.infections_left += 1
    if card >= CITY_COUNT:
        call_bottom_cards(position, 1, 1 + position.panic)
        return burst
    chronic = suffers(position, EffectCode.CHRONIC_EFFECT, color)
    doubled = chronic and not has(position.cubes[color, 0], card)
    burst |= add_cubes(position, card, color, 1 + doubled)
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
