"""What the cards can do if nobody acts: every way that they can fall, or a sample of them.

One walk serves both. Each choice of chance is read off an odometer, or drawn at random.
"""

from typing import Annotated

import numpy as np

from search.kernel.bits import NONE, count, first, fraction, members, mix, pick
from search.kernel.game.cards import strike
from search.kernel.game.infection_deck import bottom_layer, layer_at, refill
from search.kernel.game.moves import MoveKind, make_move
from search.kernel.game.pieces import EPIDEMIC, EVERYWHERE, FIRST_EMERGENCY, FIRST_MUTATION_EVENT
from search.kernel.game.player_deck import (
    cards_to_draw,
    emergency_chance,
    hidden_cards,
    move_with_top,
    turn_up,
)
from search.kernel.game.position import Position, ResultCode, StepCode, turn_of
from search.kernel.game.reshuffled import deal_reshuffled
from search.kernel.game.simulator import happen
from search.kernel.game.turn import Wait, settle, start_next_turn, waiting_for
from search.kernel.game.virulent import strain_candidates
from search.kernel.jit import Array, Flag, Int, Real, compiled, copy_to, entry_point

_MAX_CHOICES = 256
_PLAIN_CARD = 0  # any card that only joins a hand


class RiskTotals:
    epidemic: Real
    outbreak: Real
    outbreaks: Real
    loss: Real
    drawn: Annotated[Array, np.float64, 48]
    burst: Annotated[Array, np.float64, 48]


class Walk:
    position: Position
    scratch: Position
    sampling: Flag
    seed: Int
    chance: Real
    depth: Int
    taken: Annotated[Array, np.int64, _MAX_CHOICES]
    options: Annotated[Array, np.int64, _MAX_CHOICES]


@entry_point
def add_up_risk(
    walk: Walk, start: Position, turns: int, samples: int, counted: RiskTotals, sampled: RiskTotals
) -> bool:
    """Fill `counted` if the ways are few enough, or else `sampled`. Returns whether it counted."""
    # The estimate only saves time: it misses a rare branch with very many ways beneath it.
    is_small = _estimate_ways(walk, start, turns, min(samples // 16, 256), counted) <= samples
    if is_small and not start.reshuffled and _count(walk, start, turns, 2 * samples, counted):
        return True
    _sample(walk, start, turns, samples, sampled)
    return False


@compiled
def _estimate_ways(
    walk: Walk, start: Position, turns: int, walks: int, totals: RiskTotals
) -> float:
    """Roughly how many ways there are, from the branching met on a few walks."""
    walk.sampling, most = True, 0.0
    for index in range(walks):
        walk.seed, ways = index, 1.0
        _walk(walk, start, turns, totals, 0.0)
        for choice in range(walk.depth):
            ways *= walk.options[choice] if walk.options[choice] > 2 else 1
        most = max(most, ways)
    return most


@compiled
def _sample(walk: Walk, start: Position, turns: int, samples: int, totals: RiskTotals) -> None:
    walk.sampling = True
    for index in range(samples):
        walk.seed = mix(1, index)
        _walk(walk, start, turns, totals, 1 / samples)


@compiled
def _count(walk: Walk, start: Position, turns: int, most: int, totals: RiskTotals) -> bool:
    """Add up every way. Returns False, with useless totals, if there are more than `most`."""
    walk.sampling = False
    for choice in range(_MAX_CHOICES):
        walk.taken[choice] = 0
    for _ in range(most):
        _walk(walk, start, turns, totals, 1.0)
        choice = walk.depth - 1
        while choice >= 0 and walk.taken[choice] + 1 >= walk.options[choice]:
            walk.taken[choice], choice = 0, choice - 1
        if choice < 0:
            return True
        walk.taken[choice] += 1
    return False


@compiled
def _walk(walk: Walk, start: Position, turns: int, totals: RiskTotals, weight: float) -> None:
    position = walk.position
    copy_to(position, start)
    walk.depth, walk.chance = 0, weight
    if position.reshuffled:
        deal_reshuffled(position, mix(walk.seed, -1))
    drawn, burst = 0, _stand_by(position)
    while turns and position.result == ResultCode.OPEN:
        turn, wait = turn_of(position), waiting_for(position)
        move, card = _next_move(walk, wait)
        burst |= happen(position, move)
        drawn |= (wait == Wait.INFECT) << card
        burst |= _stand_by(position)
        turns -= turn_of(position) != turn
    chance = walk.chance
    struck = position.epidemics + position.epidemics_due > start.epidemics
    totals.epidemic += chance * struck
    totals.outbreak += chance * (burst != 0)
    totals.outbreaks += chance * (position.outbreaks - start.outbreaks)
    totals.loss += chance * (position.result > ResultCode.WON)
    for city in members(drawn & EVERYWHERE):
        totals.drawn[city] += chance
    for city in members(burst):
        totals.burst[city] += chance


@compiled
def _stand_by(position: Position) -> int:
    """Skip whatever would be somebody's to do or to tell, the terrorist's turn included.

    Returns the cities that had an outbreak.
    """
    for seat in range(position.seats):
        position.hand[seat] = position.events[seat] = position.unannounced[seat] = 0
    position.forecast = position.reveal_due = False
    burst = settle(position)
    if position.step == StepCode.TERRORIST and position.result == ResultCode.OPEN:
        start_next_turn(position)
    position.actions = position.looks_due = 0
    return burst


@compiled
def _next_move(walk: Walk, wait: int) -> tuple[int, int]:
    position = walk.position
    if wait == Wait.DRAW:
        return _draw(walk), 0
    if wait == Wait.MUTATION:
        return make_move(MoveKind.MUTATE, first(position.mutations_due)), 0
    if wait == Wait.INTENSIFY:
        return make_move(MoveKind.INTENSIFY), 0
    refill(position)
    # Any of a layer's candidates is as likely as the next, however many are held in secret.
    layer = layer_at(position, 0) if wait == Wait.INFECT else bottom_layer(position)
    card = _one_of(walk, position.layer[layer])
    if wait == Wait.EMERGENCY:
        return make_move(MoveKind.EMERGENCY, card), card
    if wait != Wait.EPIDEMIC:
        return make_move(MoveKind.INFECT if wait == Wait.INFECT else MoveKind.BOTTOM, card), card
    effect, strain = NONE, position.strain + 0
    if position.virulent and position.effect_pool & ~position.strain_effects:
        effect = _one_of(walk, position.effect_pool & ~position.strain_effects)
    if position.virulent and strain == NONE:
        copy_to(walk.scratch, position)
        strike(walk.scratch, card)
        strain = _one_of(walk, strain_candidates(walk.scratch))
    return make_move(MoveKind.EPIDEMIC, card, effect, strain), card


@compiled
def _draw(walk: Walk) -> int:
    position, cards = walk.position, cards_to_draw(walk.position)
    if position.deck < cards:
        return make_move(MoveKind.DRAW)
    while position.top_known < cards:
        turn_up(position, _first_hidden(walk))
    return move_with_top(position, MoveKind.DRAW, cards)


@compiled
def _first_hidden(walk: Walk) -> int:
    position = walk.position
    left, hidden = position.epidemics_left, hidden_cards(position)
    due = left > 0 and hidden <= position.pile_top[left]
    if due and _whether(walk, 1 / (hidden - position.pile_top[left - 1])):
        return EPIDEMIC
    chance = emergency_chance(position)
    if chance and _whether(walk, chance):
        return FIRST_EMERGENCY + _one_of(walk, position.emergency_pool)
    mutations, plain = position.mutations_unseen, hidden - left - position.emergencies_left
    if mutations and _whether(walk, count(mutations) / plain):
        return FIRST_MUTATION_EVENT + _one_of(walk, mutations)
    return _PLAIN_CARD


@compiled
def _one_of(walk: Walk, cards: int) -> int:
    options = count(cards)
    taken = _note_choice(walk, options, int(options * _random(walk)))
    if not walk.sampling:
        walk.chance /= options
    return first(pick(cards, 1 << taken))


@compiled
def _whether(walk: Walk, chance: float) -> bool:
    if chance >= 1:
        return True
    happened = _note_choice(walk, 2, 1 if _random(walk) < chance else 0) == 1
    if not walk.sampling:
        walk.chance *= chance if happened else 1 - chance
    return happened


@compiled
def _random(walk: Walk) -> float:
    return fraction(mix(walk.seed, walk.depth))


@compiled
def _note_choice(walk: Walk, options: int, at_random: int) -> int:
    choice = min(walk.depth, _MAX_CHOICES - 1)
    walk.depth, walk.options[choice] = choice + 1, options
    return at_random if walk.sampling else int(walk.taken[choice])
