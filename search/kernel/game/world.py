"""One way that the hidden cards could lie. Only the dealer reads it; no decision does."""

from typing import Annotated

import numpy as np

from search.kernel.bits import NONE, fraction, mix, shuffled_first
from search.kernel.game.hands import take_into_hand, top_card
from search.kernel.game.pieces import CITY_COUNT, FIRST_EVENT
from search.kernel.game.player_deck import hidden_cards, mark_seen
from search.kernel.game.position import MAX_EPIDEMICS, CoverCode, Position
from search.kernel.game.reshuffled import deal_reshuffled
from search.kernel.jit import Array, Flag, Int, Mask, Real, Small, compiled

# What each of a world's hashes decides
PLAYER_DECK, EVENT_PICK, HANDS, PILES, STRAIN, SECRET_HAND, NOISE, INFECTION_DECK = range(8)
RESHUFFLED, EMERGENCIES = 8, 9


class Survey:
    """Working memory of the sparring partner."""

    watched: Mask  # the cities with a pawn
    wreckable: Mask  # the stations for which a card is held
    remote_target: Small
    draw_gain: Real
    left_alone: Annotated[Array, np.float32, CITY_COUNT]  # the chance that nobody treats there
    hunted: Annotated[Array, np.float32, CITY_COUNT]
    infect_gain: Annotated[Array, np.float32, CITY_COUNT]
    end_worth: Annotated[Array, np.float32, CITY_COUNT]


class World:
    seed: Int
    events: Mask  # those of the pool that are in the game
    epidemic_at: Annotated[Array, np.int8, MAX_EPIDEMICS + 1]  # the deck's size when it is on top

    # The Bio-Terrorist's secrets, and the turn in progress
    hideout: Small
    secret_hand: Mask
    deeds_done: Small
    deeds_used: Int
    drove: Flag
    spars: Flag  # the sparring partner plays, and not the script
    survey: Survey


@compiled
def sample_world(world: World, position: Position, seed: int, timing: float) -> None:
    """Sample a world that agrees with the position, and deal the unannounced cards from it.

    `timing`, from 0 to 1, places the next Epidemic in its pile: it is the largest source of
    luck, so callers spread it evenly over their samples. The terrorist's lair is left as it is.
    """
    world.seed, world.secret_hand, world.events = seed, 0, 0
    for _ in range(position.events_unseen):
        pool = position.event_pool & ~world.events
        if pool:
            world.events |= 1 << top_card(0, pool, 0, mix(seed, EVENT_PICK)) - FIRST_EVENT
    for seat in range(position.seats):
        for _ in range(position.unannounced[seat]):
            events = world.events & position.event_pool
            if position.unseen or events:
                card = top_card(position.unseen, events, 0, mix(seed, HANDS))
                mark_seen(position, card)
                take_into_hand(position, seat, card)
        position.unannounced[seat] = 0
    for left in range(position.epidemics_left, 0, -1):
        top = min(hidden_cards(position), position.pile_top[left])
        world.epidemic_at[left] = top - int(timing * (top - position.pile_top[left - 1]))
        timing = fraction(mix(mix(seed, PILES), left))
    if position.reshuffled:
        deal_reshuffled(position, mix(seed, RESHUFFLED))
    if position.cover != CoverCode.ABSENT:
        _sample_terrorist(world, position)


@compiled
def _sample_terrorist(world: World, position: Position) -> None:
    world.deeds_used = 0
    # Of a turn that has begun, the team's lines will tell the rest.
    world.deeds_done, world.drove = 2 * position.terrorist_acted, False
    if position.spotted_in != NONE:
        world.hideout = position.spotted_in
    for layer in range(position.layer_count):
        for _ in range(position.secret[layer]):
            cards = position.layer[layer] & ~world.secret_hand
            world.secret_hand |= 1 << shuffled_first(cards, mix(world.seed, SECRET_HAND))


@compiled
def hide_terrorist(world: World, whereabouts: Array, chance: float) -> None:
    """Put the scripted terrorist in a city, given the chance of each and a number from 0 to 1."""
    world.spars = False
    for city in range(CITY_COUNT):
        if whereabouts[city] > 0:
            world.hideout = city
            chance -= whereabouts[city]
            if chance < 0:
                return


@compiled
def order_of(world: World, position: Position, layer: int) -> int:
    """The seed that orders an infection layer."""
    return mix(mix(world.seed, INFECTION_DECK), position.shuffle[layer])
