"""The games that the network practises on."""

import multiprocessing
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from typing import Any, TypeVar

import numpy as np

from advisor.dealer import Dealer
from advisor.rules.board import CITIES
from advisor.rules.options import EventSet, Expansion, Options
from advisor.rules.pieces import Challenge
from advisor.rules.state import State
from search.analysis.apply_entries import opening
from search.arena.games import Deal
from search.kernel.jit import Array, dtype_of, zeros
from search.kernel.network.backward import Example
from search.kernel.packing import number_of, pack

T = TypeVar("T")

FIRST_SEED = 1 << 40
"""Training deals from here up, so it never meets a deal that the arena reports on."""

_BLOCK = 500
_LAB_SHARE = 0.4  # of the games with On the Brink
_EMERGENCY_SHARES = (0.15, 0.4)  # without it, and with it
_HOUSE_RULE_SHARE = 0.025  # for each rule
_BASE_BOXES: dict[tuple[int, int | None], int] = {(2013, None): 56, (2008, None): 3}
_BRINK_BOXES: dict[tuple[int, int | None], int] = {
    (2013, 2013): 36,
    (2013, 2009): 2,
    (2008, 2009): 3,
}
_TERRORIST: dict[tuple[Challenge, ...], int] = {
    (Challenge.BIOTERRORIST,): 5,
    (Challenge.VIRULENT, Challenge.BIOTERRORIST): 3,
}
_CHALLENGES = _TERRORIST | {
    (): 62,
    (Challenge.VIRULENT,): 10,
    (Challenge.MUTATION,): 11,
    (Challenge.VIRULENT, Challenge.MUTATION): 9,
}


def random_deal(chance: random.Random, specialist: bool = False) -> Deal:
    """Any legal game, the common and the hard ones more often. A specialist's has a terrorist."""

    def one_of(shares: dict[T, int]) -> T:
        return chance.choices(list(shares), list(shares.values()))[0]

    edition, brink = one_of(_BRINK_BOXES if specialist else _BASE_BOXES | _BRINK_BOXES)
    challenges = one_of(_TERRORIST if specialist else _CHALLENGES) if brink else ()
    team = one_of({2: 20, 3: 15, 4: 60, 5: 12 if brink else 0})
    if Challenge.BIOTERRORIST in challenges:
        team = one_of({2: 3, 3: 6, 4: 1})
    epidemics = (
        {4: 20, 5: 50, 6: 25, 7: 5} if challenges else {4: 15, 5: 40, 6: 35, 7: 50 if brink else 0}
    )
    options = Options(
        edition=edition,
        epidemics=one_of(epidemics),
        brink=brink,
        challenges=frozenset(challenges),
        events=None if brink else one_of({None: 50, EventSet.NONE: 50}),
    )
    options = _with_house_rules(_with_later_boxes(options, chance), chance)
    return Deal(options, options.seats or team, FIRST_SEED + chance.getrandbits(40))


def _with_later_boxes(options: Options, chance: random.Random) -> Options:
    """In the Lab needs On the Brink, and the Bio-Terrorist goes with neither Panic nor markers."""
    boxes, challenges = set(), set(options.challenges)
    has_terrorist = Challenge.BIOTERRORIST in challenges
    if options.brink and chance.random() < _LAB_SHARE:
        boxes.add(Expansion.LAB)
        if Challenge.MUTATION in challenges and chance.random() < 0.6:
            challenges ^= {Challenge.MUTATION, Challenge.PANIC}
    if chance.random() < _EMERGENCY_SHARES[bool(options.brink)]:
        boxes.add(Expansion.EMERGENCY)
        if chance.random() < 0.55 and not has_terrorist:
            challenges.add(Challenge.QUARANTINES)
        if chance.random() < 0.4:
            challenges.add(Challenge.EMERGENCIES)
    events = None if boxes else options.events
    return replace(
        options, expansions=frozenset(boxes), challenges=frozenset(challenges), events=events
    )


def _with_house_rules(options: Options, chance: random.Random) -> Options:
    """Each in a few games, the values near the book's most often."""
    has_room = Challenge.BIOTERRORIST not in options.challenges and len(options.roles) >= 6
    seats = (1, 6) if has_room else (1,)
    rules: dict[str, Sequence[Any]] = {
        "seats": seats,
        "actions": (1, 2, 3, 3, 3, 5, 5, 5, 5, 6),
        "hand_limit": (3, 4, 5, 6, 6, 6, 8, 8, 8, 9, 9, 10, 11, 12),
        "epidemics": (3,),
        "start": tuple(CITIES),
        "event_count": range(len(options.event_pool) + 1),
    }
    chosen = [rule for rule in rules if chance.random() < _HOUSE_RULE_SHARE]
    return replace(options, **{rule: chance.choice(rules[rule]) for rule in chosen})


def start_of(deal: Deal) -> State:
    return opening(Dealer(deal.seed).setup(deal.options, deal.team))


def openings(seed: str, count: int, specialist: bool, processes: int) -> Array:
    """So many set-ups, as examples to play on from. The referee is slow, so they are made once."""
    blocks = [
        (seed, first, min(_BLOCK, count - first), specialist) for first in range(0, count, _BLOCK)
    ]
    if processes == 1 or len(blocks) == 1:
        packed = list(starmap(_pack_openings, blocks))
    else:
        with multiprocessing.get_context("spawn").Pool(processes) as pool:
            packed = pool.starmap(_pack_openings, blocks)
    return np.frombuffer(bytearray().join(packed), dtype_of(Example))


def _pack_openings(seed: str, first: int, count: int, specialist: bool) -> bytes:
    chance, found = random.Random(f"openings {seed} {first}"), zeros(dtype_of(Example), count)
    for place in range(count):
        state = start_of(random_deal(chance, specialist))
        found["position"][place] = pack(state)
        hideouts = sorted(state.terrorist.whereabouts) if state.terrorist else list(CITIES)
        found["hideout"][place] = number_of(chance.choice(hideouts))
    return bytes(found.tobytes())
