"""The games that the network practises on."""

import random
from typing import TypeVar

from advisor.dealer import Dealer
from advisor.rules.options import EventSet, Options
from advisor.rules.pieces import Challenge
from advisor.rules.state import State
from search.analysis.apply_entries import opening

T = TypeVar("T")

FIRST_SEED = 1 << 40
"""Training deals from here up, so it never meets a deal that the arena reports on."""

_BOXES = {(2013, None): 60, (2008, None): 3, (2013, 2013): 32, (2013, 2009): 2, (2008, 2009): 3}
_CHALLENGES: dict[tuple[Challenge, ...], int] = {
    (): 60,
    (Challenge.VIRULENT,): 10,
    (Challenge.MUTATION,): 10,
    (Challenge.BIOTERRORIST,): 10,
    (Challenge.VIRULENT, Challenge.MUTATION): 6,
    (Challenge.VIRULENT, Challenge.BIOTERRORIST): 4,
}


def random_start(chance: random.Random) -> State:
    """Any legal game, with the common and the hard ones more often."""

    def one_of(shares: dict[T, int]) -> T:
        return chance.choices(list(shares), list(shares.values()))[0]

    edition, brink = one_of(_BOXES)
    challenges = one_of(_CHALLENGES) if brink else ()
    team = one_of({2: 20, 3: 15, 4: 60, 5: 12 if brink else 0})
    if Challenge.BIOTERRORIST in challenges:
        team = one_of({2: 4, 3: 5, 4: 1})
    options = Options(
        edition=edition,
        epidemics=one_of({4: 15, 5: 40, 6: 40, 7: 20 if brink else 0}),
        brink=brink,
        challenges=frozenset(challenges),
        events=None if brink else one_of({None: 50, EventSet.NONE: 50}),
    )
    return opening(Dealer(FIRST_SEED + chance.getrandbits(40)).setup(options, team))
