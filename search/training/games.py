"""The games that the network practises on."""

import multiprocessing
import random
from itertools import starmap
from typing import TypeVar

import numpy as np

from advisor.dealer import Dealer
from advisor.rules.board import CITIES
from advisor.rules.options import EventSet, Options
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
    return Deal(options, team, FIRST_SEED + chance.getrandbits(40))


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
