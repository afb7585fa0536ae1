"""Rough odds that each infection card comes up soon: cheap enough to be the network's input."""

import math
from enum import auto
from typing import Annotated

import numpy as np

from search.kernel.bits import NONE, count, members, mix
from search.kernel.game.infection_deck import layer_size
from search.kernel.game.pieces import EPIDEMIC, EVERYWHERE
from search.kernel.game.player_deck import cards_a_turn, hidden_cards, known_card, known_epidemics
from search.kernel.game.position import Position, StepCode, marked_rate
from search.kernel.jit import Array, Code, Int, Mask, compiled

STEPS = 4  # infect steps looked at
NOW, SOON, LATER = range(3)
_LAST_STEP = (0, 1, STEPS - 1)


class CardPlace(Code):
    NOWHERE = 0  # the card is out of the game, or adds no cube of this colour
    DISCARDS = auto()
    TOP = auto()
    MIDDLE = auto()
    BOTTOM = auto()  # and up from here, as an Epidemic grows likelier


class InfectionOdds:
    key: Int
    recycled: Mask  # the cards that are not in the bottom layer
    epidemic: Annotated[Array, np.float32, STEPS]  # that the next one comes before each step
    cards_before: Annotated[Array, np.int64, STEPS + 1]
    drawn: Annotated[Array, np.float32, 48, 3]
    grade: Annotated[Array, np.int8, 48, 3]
    place: Annotated[Array, np.int8, 48]


@compiled
def grade(chance: float) -> int:
    """A chance as 0 to 11, finer toward zero."""
    return 0 if chance <= 0 else 1 + int(10 * math.sqrt(min(chance, 1.0)))


@compiled
def update_odds(odds: InfectionOdds, position: Position) -> None:
    """Bring the odds up to date. Most positions of one turn share them."""
    key = position.deck | position.step << 8 | position.revealed << 12 | position.epidemics << 16
    key |= position.quiet_night << 24 | position.ban_seat + 1 << 25 | position.seat << 28
    key |= position.epidemics_due << 32 | position.infections_left << 36 | position.seats << 40
    key |= position.pile_top[position.epidemics_left] << 44
    key |= position.pile_top[max(position.epidemics_left - 1, 0)] << 52
    key = mix(mix(key, position.infection_discard), position.epidemics_left)
    later = position.rate_advanced | position.rumor << 1 | position.second_step << 2
    later |= position.patient_zero + 1 << 3 | position.emergencies << 9
    key += mix(later, position.player_top)
    for layer in range(position.layer_count):
        key = mix(key + position.secret[layer], position.layer[layer])
    if key != odds.key:
        odds.key = key
        _time_steps(odds, position)
        _weigh_cards(odds, position)


@compiled
def _time_steps(odds: InfectionOdds, position: Position) -> None:
    left = position.epidemics_left
    top = min(hidden_cards(position), position.pile_top[left])
    floor = position.pile_top[max(left - 1, 0)]
    drawn_already = position.step in (StepCode.DRAWN, StepCode.INTENSIFY, StepCode.INFECT)
    banned = 0
    if position.ban_seat != NONE:
        banned = (position.ban_seat - position.seat - 1) % position.seats + 1
    deck, quiet = position.deck + 0, position.quiet_night
    draws, is_known = cards_a_turn(position), position.epidemics_due + known_epidemics(position)
    for step in range(STEPS):
        cards = rate = 1 if step < banned else marked_rate(position)
        chance = 0.0
        if step == 0 and drawn_already:
            chance = 1.0 if position.epidemics_due else 0.0
        elif deck < draws:
            cards = 0
        else:
            if left and not is_known:
                chance = max(min(deck, top) - max(deck - draws, floor), 0) / max(top - floor, 1)
            drawn = position.deck - deck
            for place in range(drawn, min(drawn + draws, position.top_known)):
                chance = 1.0 if known_card(position, place) == EPIDEMIC else chance
            deck -= draws
        if step == 0 and position.revealed:
            cards = position.infections_left
        elif quiet:
            cards, quiet = 0, False
        elif step == 0:
            cards -= position.rumor
        cards += rate * (step == 0 and position.second_step)
        odds.epidemic[step] = chance
        odds.cards_before[step + 1] = odds.cards_before[step] + cards


@compiled
def _weigh_cards(odds: InfectionOdds, position: Position) -> None:
    discards, above = position.infection_discard, 0
    odds.recycled = discards
    rest = EVERYWHERE & ~discards
    for layer in range(position.layer_count - 1, -1, -1):
        cards, size = position.layer[layer], layer_size(position, layer)
        place = CardPlace.TOP if above == 0 else CardPlace.MIDDLE
        if layer == 0:
            struck = odds.epidemic[0] + odds.epidemic[1]
            place = CardPlace.BOTTOM + (struck > 0) + (struck > 0.5)
        else:
            odds.recycled |= cards
        for horizon in range(3):
            chance = _from_deck(odds, _LAST_STEP[horizon], above, size) / count(cards)
            _note(odds, cards, horizon, chance, place)
        above += size
        rest &= ~cards
    for horizon in range(3):
        chance = _from_discards(odds, _LAST_STEP[horizon], count(discards))
        _note(odds, discards, horizon, chance, CardPlace.DISCARDS)
        _note(odds, rest, horizon, 0.0, CardPlace.NOWHERE)
        _note(odds, 1 << position.patient_zero + 1 >> 1, horizon, 1.0, CardPlace.TOP)


@compiled
def _from_deck(odds: InfectionOdds, last: int, above: int, size: int) -> float:
    """How many of a layer's cards are drawn before an Epidemic buries them."""
    calm, cards = 1.0, 0.0
    for step in range(last + 1):
        calm -= odds.epidemic[step]
        cards += odds.epidemic[step] * min(max(odds.cards_before[step] - above, 0), size)
    reached: int = min(max(odds.cards_before[last + 1] - above, 0), size)
    return cards + max(calm, 0.0) * reached


@compiled
def _from_discards(odds: InfectionOdds, last: int, discards: int) -> float:
    chance = 0.0
    for step in range(last + 1):
        before = odds.cards_before[step]
        after = odds.cards_before[last + 1] - before
        chance += odds.epidemic[step] * min(after / (discards + before + 1), 1.0)
    return chance


@compiled
def _note(odds: InfectionOdds, cards: int, horizon: int, chance: float, place: int) -> None:
    graded = grade(chance)
    for city in members(cards & EVERYWHERE):
        odds.drawn[city, horizon] = chance
        odds.grade[city, horizon] = graded
        odds.place[city] = place
