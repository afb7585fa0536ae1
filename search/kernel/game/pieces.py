"""The board and the pieces as small integers and masks, in the referee's order.

Cities, events, roles, seats, colours and the strain's effects each count from 0, and a set of any
of them is a mask of its own. An infection card is a city, or else a Mutation! card. The player
cards are too many for one mask, so a hand or a pile is a mask of cities and a mask of events.
A move names a player card by one number: the cities come first, and `FIRST_EVENT` follows.
"""

import numpy as np

from advisor.rules import pieces
from advisor.rules.board import CITIES
from search.kernel.jit import codes_for

CITY_COUNT = 48
EVERYWHERE = (1 << CITY_COUNT) - 1
MAX_SEATS = 6
PURPLE = 4
STANDARD_COLORS = 0b1111
FULL = 3  # cubes of one colour in a city
FATAL_OUTBREAKS = pieces.FATAL_OUTBREAKS
STATIONS = pieces.STATIONS
MOST_ACTIONS = pieces.MOST_ACTIONS
INFECTION_RATES = pieces.INFECTION_RATES

EventCode = codes_for(pieces.Event)
MutationCode = codes_for(pieces.MutationEvent)
EffectCode = codes_for(pieces.StrainEffect)
EmergencyCode = codes_for(pieces.Emergency)

ROLE_COUNT = len(pieces.Role)
EVENT_COUNT = len(EventCode)

FIRST_EVENT = CITY_COUNT
FIRST_MUTATION_EVENT = FIRST_EVENT + EVENT_COUNT  # from here on, no card joins a hand
FIRST_EMERGENCY = FIRST_MUTATION_EVENT + len(MutationCode)
EPIDEMIC = FIRST_EMERGENCY + len(EmergencyCode)

COLOR_OF = np.repeat(np.arange(4), 12)
CITIES_OF = np.array([*(0xFFF << 12 * color for color in range(4)), EVERYWHERE])
"""The cards that cure each colour."""

_NUMBERS = {city: number for number, city in enumerate(CITIES)}
_LINKS = [[_NUMBERS[link] for link in place.links] for place in CITIES.values()]
LINKS = np.array([sum(1 << link for link in links) for links in _LINKS])
LINK_ORDER = np.array([links + [-1] * (6 - len(links)) for links in _LINKS], np.int8)
FAR = 15


def _drives() -> np.ndarray:
    # Rows are padded to 64, so that each is one vector.
    steps = np.full((CITY_COUNT, 64), FAR, np.int8)
    for city, links in enumerate(_LINKS):
        steps[city, city], steps[city, links] = 0, 1
    for via in range(CITY_COUNT):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return steps


DRIVES = _drives()
WITHIN_TWO_DRIVES = (DRIVES[:, :CITY_COUNT] <= 2) @ (1 << np.arange(CITY_COUNT))
WITHIN_THREE_DRIVES = (DRIVES[:, :CITY_COUNT] <= 3) @ (1 << np.arange(CITY_COUNT))
