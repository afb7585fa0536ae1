"""The board and the pieces as small integers and masks, in the referee's order."""

from enum import auto

import numpy as np

from advisor.rules import pieces
from advisor.rules.board import CITIES
from search.kernel.jit import Code

CITY_COUNT = 48
EVERYWHERE = (1 << CITY_COUNT) - 1
MAX_SEATS = 5
PURPLE = 4
STANDARD_COLORS = 0b1111
FULL = 3  # cubes of one colour in a city
FATAL_OUTBREAKS = pieces.FATAL_OUTBREAKS
STATIONS = pieces.STATIONS
INFECTION_RATES = pieces.INFECTION_RATES


class RoleCode(Code):
    CONTINGENCY_PLANNER = 0
    DISPATCHER = auto()
    MEDIC = auto()
    OPERATIONS_EXPERT = auto()
    QUARANTINE_SPECIALIST = auto()
    RESEARCHER = auto()
    SCIENTIST = auto()
    ARCHIVIST = auto()
    CONTAINMENT_SPECIALIST = auto()
    EPIDEMIOLOGIST = auto()
    FIELD_OPERATIVE = auto()
    GENERALIST = auto()
    TROUBLESHOOTER = auto()


class EventCode(Code):
    """Player cards, numbered after the cities."""

    AIRLIFT = CITY_COUNT
    FORECAST = auto()
    GOVERNMENT_GRANT = auto()
    ONE_QUIET_NIGHT = auto()
    RESILIENT_POPULATION = auto()
    BORROWED_TIME = auto()
    COMMERCIAL_TRAVEL_BAN = auto()
    MOBILE_HOSPITAL = auto()
    NEW_ASSIGNMENT = auto()
    RAPID_VACCINE_DEPLOYMENT = auto()
    REEXAMINED_RESEARCH = auto()
    REMOTE_TREATMENT = auto()
    SPECIAL_ORDERS = auto()


class MutationCode(Code):
    THREATENS = 0
    SPREADS = auto()
    INTENSIFIES = auto()


class EffectCode(Code):
    CHRONIC_EFFECT = 0
    COMPLEX_MOLECULAR_STRUCTURE = auto()
    GOVERNMENT_INTERFERENCE = auto()
    HIDDEN_POCKET = auto()
    RATE_EFFECT = auto()
    SLIPPERY_SLOPE = auto()
    UNACCEPTABLE_LOSS = auto()
    UNCOUNTED_POPULATIONS = auto()


ROLE_COUNT = len(RoleCode)
EVENT_COUNT = len(EventCode)
EVENTS = sum(1 << event for event in EventCode)
STRAIN_EFFECTS = (1 << len(EffectCode)) - 1
FIRST_MUTATION_EVENT = CITY_COUNT + EVENT_COUNT  # as drawn cards, which no hand holds
EPIDEMIC = FIRST_MUTATION_EVENT + len(MutationCode)
MUTATION_CARDS = 0b11 << CITY_COUNT  # in the infection deck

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
