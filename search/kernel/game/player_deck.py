"""The player deck: a few known cards on top of piles in unknown order."""

from search.kernel.bits import has
from search.kernel.game.moves import move_with_set
from search.kernel.game.pieces import (
    EPIDEMIC,
    FIRST_EMERGENCY,
    FIRST_EVENT,
    FIRST_MUTATION_EVENT,
    EmergencyCode,
)
from search.kernel.game.position import Position
from search.kernel.jit import compiled

PLANNED_CARDS = 4  # Resource Planning


@compiled
def cards_a_turn(position: Position) -> int:
    return 2 + has(position.emergencies, EmergencyCode.TIME_RUNS_OUT)


@compiled
def cards_to_draw(position: Position) -> int:
    return 1 if position.draw_due else cards_a_turn(position)


@compiled
def hidden_cards(position: Position) -> int:
    return position.deck - position.top_known


@compiled
def known_card(position: Position, place: int) -> int:
    return (position.player_top >> 9 * place & 511) - 1


@compiled
def known_epidemics(position: Position) -> int:
    epidemics = 0
    for place in range(position.top_known):
        epidemics += known_card(position, place) == EPIDEMIC
    return epidemics


@compiled
def move_with_top(position: Position, kind: int, cards: int) -> int:
    """The move of chance that names so many known cards."""
    rest = position.player_top & (1 << 9 * cards) - 1
    return move_with_set(kind, known_card(position, 0), rest >> 9)


@compiled
def mark_seen(position: Position, card: int) -> None:
    if card < FIRST_EVENT:
        position.unseen &= ~(1 << card)
    elif card == EPIDEMIC:
        position.epidemics_left -= 1
    elif card < FIRST_MUTATION_EVENT:
        position.events_unseen -= 1
        position.event_pool &= ~(1 << card - FIRST_EVENT) if position.events_unseen else 0
    elif card < FIRST_EMERGENCY:
        position.mutations_unseen &= ~(1 << card - FIRST_MUTATION_EVENT)
    else:
        position.emergencies_left -= 1
        position.emergency_pool &= ~(1 << card - FIRST_EMERGENCY)


@compiled
def turn_up(position: Position, card: int) -> None:
    """The first hidden card turns out to be this one."""
    mark_seen(position, card)
    position.player_top |= card + 1 << 9 * position.top_known
    position.top_known += 1


@compiled
def emergency_chance(position: Position) -> float:
    """That the first hidden card is an Emergency Event, given that it is no Epidemic."""
    left, hidden = position.emergencies_left, hidden_cards(position)
    if left == 0:
        return 0.0
    if position.emergencies_anywhere:
        return left / max(hidden - position.epidemics_left, 1)
    if hidden > position.pile_top[left]:
        return 0.0
    places: int = hidden - position.pile_top[left - 1] - (position.epidemics_left >= left)
    return 1 / max(places, 1)
