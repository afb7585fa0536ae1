"""The network's inputs. Each is a table of learnt rows, indexed by up to three small counts.

A position picks one row of each table, and the rows are summed. The comment beside a table
names its axes. A count beyond its axis takes the last row, which suits a distance but not a role:
roles, events and cities size their own axes. Weights from before In the Lab and State of Emergency
lack some rows and tables, which `Grown` marks, and weights of any other size are refused.
"""

import math
from collections.abc import Mapping
from typing import Self

from search.kernel.game.pieces import CITY_COUNT, EVENT_COUNT, ROLE_COUNT, EmergencyCode
from search.kernel.jit import Code

SINGLE, NARROW, WIDE = 1, 32, 64
ITEM_ROWS = 8
COLOR_ROWS = 10
POLICY_ROWS = 12288  # room for those of `move_tables.py`

_used = {SINGLE: 0, NARROW: 0, WIDE: 0}


class Grown(int):
    """The length of an axis that is shorter in older weights. At 0, they lack the whole table."""

    older: int
    like: Mapping[int, int]  # new places that start as a copy of an older one

    def __new__(cls, length: int, older: int = 0, like: Mapping[int, int] | None = None) -> Self:
        axis = super().__new__(cls, length)
        axis.older, axis.like = older, like or {}
        return axis


ROLES, EVENTS = Grown(ROLE_COUNT, 13), Grown(EVENT_COUNT, 13)
AXES: dict[int, tuple[int, int, int]] = {}  # by table


def new_table(width: int, first: int, second: int = 1, third: int = 1) -> int:
    start = _used[width]
    _used[width] += first * second * third
    table = width << 40 | start << 24 | first << 16 | second << 8 | third
    AXES[table] = first, second, third
    return table


def shape_of(table: int) -> tuple[int, int, int]:
    return table >> 16 & 255, table >> 8 & 255, table & 255


def span_of(table: int) -> tuple[int, slice]:
    """The width of a table's rows, and where they lie among the rows of that width."""
    start = table >> 24 & 0xFFFF
    return table >> 40, slice(start, start + math.prod(shape_of(table)))


class StackInput(Code):
    """The cubes of one colour in one city."""

    ODDS = new_table(NARROW, 3, 12, 12)  # cubes, drawn in the next step, in the next four
    PLACE = new_table(NARROW, 3, 12, 7)  # cubes, drawn in the next two steps, where the card is
    NEIGHBOURS = new_table(NARROW, 3, 4, 3)  # cubes, neighbours with three, with two
    CITY = new_table(NARROW, 3, CITY_COUNT)  # cubes, city
    DISEASE = new_table(NARROW, 3, 4, 6)  # cubes, cured and shielded, kind of disease
    FIRST_HELP = new_table(NARROW, 9, 7, 4)  # turns until it can be treated, steps, who and cubes
    SECOND_HELP = new_table(NARROW, 9, 7, 4)  # the same for the next player who can
    FLOWN_HELP = new_table(NARROW, 3, 7, 7)  # cubes, turns by spending cards, turns without


class HoldingInput(Code):
    """One player's cards toward one cure. The first axis is the cards missing."""

    ROLE = new_table(NARROW, 7, ROLES, 5)  # role, the most cards held toward another cure
    STATION = new_table(NARROW, 7, 10, 6)  # slot, steps to a station
    DRAWS = new_table(NARROW, 7, 8, 9)  # the player's turns left, cards of the colour in the deck
    ROOM = new_table(NARROW, 7, 6, 4)  # room in the hand, cards that no cure needs
    RANK = new_table(NARROW, 7, 3, 8)  # rank among the collectors, cards that the others hold
    DEADLINE = new_table(NARROW, 7, 9, 6)  # turns to spare at a station, turns to reach it
    SAMPLES = new_table(NARROW, 7, 5, 3)  # samples, whether purple and payable
    FLIGHT = new_table(NARROW, 7, 10, 4)  # slot, actions to be at a station by spending cards


class HandoverInput(Code):
    """One card and the player who could best use it."""

    MISSING = new_table(NARROW, 7, 7, 6)  # the taker's, the giver's, who leads and the room
    GIVER = new_table(NARROW, 10, 8, 2)  # slot, steps to the city, whether it can go anywhere
    TAKER = new_table(NARROW, 10, 8, 2)
    STEPS = new_table(NARROW, 7, 7, 4)  # the giver's, the taker's, who moves first
    FLIGHTS = new_table(NARROW, 5, 5, 4)  # the same by spending cards, from there to a station
    APART = new_table(NARROW, 4, 7, 10)  # the helping role, steps apart, the taker's slot
    HELP = new_table(NARROW, 4, 7, 10)  # the helping role, the taker's missing, the giver's slot
    WHEN = new_table(NARROW, 12, 5, 5)  # turns until it can be done, missing cards, turns to spare


class SeatInput(Code):
    """One player. The first axis is the role."""

    SLOT = new_table(NARROW, ROLES, 10, 4)  # slot, team size
    CITY = new_table(NARROW, ROLES, CITY_COUNT)
    STATION = new_table(NARROW, ROLES, 6, 12)  # steps to one, how soon and cards missing
    ROOM = new_table(NARROW, ROLES, 6, 3)  # room in the hand, events in it
    COMPANY = new_table(NARROW, ROLES, 6, 3)  # steps to the nearest pawn, how soon
    TICKETS = new_table(NARROW, ROLES, 5, 4)  # spare cards, charter or ability at hand
    HEAT = new_table(NARROW, ROLES, 10, 3)  # danger nearby, how soon
    TURNS = new_table(NARROW, ROLES, 7, 4)  # turns left, cures found


class DiseaseInput(Code):
    """One colour. `state` is active, cured or eradicated."""

    SUPPLY = new_table(WIDE, 3, 18, 2)  # state, cubes left, purple
    SPREAD = new_table(WIDE, 3, 11, 6)  # state, cubes on the board, cities with any
    CARDS = new_table(WIDE, 8, 10, 6)  # missing, cards in the deck, cards that the others hold
    TIME = new_table(WIDE, 8, 16)  # missing, turns left
    SPARE = new_table(WIDE, 8, 9)  # missing, cards to spare
    THREAT = new_table(WIDE, 3, 8, 8)  # state, outbreaks, outbreaks expected
    STRAIN = new_table(WIDE, 3, 19)  # state, the lasting effects
    RETURNING = new_table(WIDE, 3, 9, 5)  # state, its cards that Intensify recycles, Epidemics left
    RIVALS = new_table(WIDE, 8, 7, 4)  # missing, the next best player's, team size
    REGION = new_table(WIDE, 5, 3, 3)  # colour, state, stations


class GameInput(Code):
    """The game as a whole."""

    DECK = new_table(WIDE, 64)
    PACE = new_table(WIDE, 30, 5)  # turns left, cures
    TEAM = new_table(WIDE, 4, 5, 8)  # team size, cures, turns left
    OUTBREAKS = new_table(WIDE, 8, 8)  # outbreaks, Epidemics left
    MARGIN = new_table(WIDE, 8, 15)  # outbreaks, turns left
    MOMENT = new_table(WIDE, 12, 4)  # actions left or the step, team size
    EPIDEMIC = new_table(WIDE, 12, 12)  # its chance in the next draw, in the next four
    RATE = new_table(WIDE, 8, 12)  # Epidemics so far, infection discards
    THREAT_NOW = new_table(WIDE, 8, 12)  # outbreaks, outbreaks expected in the next step
    THREAT_LATER = new_table(WIDE, 8, 12)  # the same in the next four
    SHORTFALL = new_table(WIDE, 14, 15)  # cards missing for all cures, turns left
    STATIONS = new_table(WIDE, 7, 8)  # how many, turns left
    COVERAGE = new_table(WIDE, 12)  # cities within two steps of one
    EVENTS_TO_COME = new_table(WIDE, 7, 2, 4)  # in the deck, from the larger pool, Mutation events
    EVENT_HELD = new_table(WIDE, EVENTS, 4)  # event, turns left
    EVENT_DISCARDED = new_table(WIDE, EVENTS)  # while the Contingency Planner plays
    ROLE = new_table(WIDE, ROLES)
    IN_FORCE = new_table(WIDE, 8, 8)  # an event or ability, how much of it is left
    TERRORIST = new_table(WIDE, 5, 8, 5)  # cover, cards in hand, steps from the active pawn
    SUSPECTS = new_table(WIDE, 6, 6, 6)  # how many cities, the active pawn's steps to one, actions
    SPOTTING = new_table(WIDE, 8, 3, 4)  # with a pawn in one of them: how many, cards, actions
    TARGETS = new_table(WIDE, 3, 4, 4)  # stations near the terrorist, the most purple there, cards
    PURPLE_LEFT = new_table(WIDE, 13, 3, 6)  # purple cubes left, cards, steps from the nearest pawn
    RUNNING = new_table(WIDE, Grown(4), 7, 4)  # event, turns until it ends, actions left
    LOOK = new_table(WIDE, Grown(2), 2, 5)  # a rumor or Resource Planning, whether seen, actions
    KNOWN_CARD = new_table(WIDE, Grown(4), 3, 8)  # its place in the deck, who draws it, its worth
    RESPONSE = new_table(WIDE, Grown(4), 4)  # who can respond, cubes in the struck city
    MARKERS = new_table(WIDE, Grown(7), 7, 8)  # how many, how many show 2, turns left
    MARKER = new_table(WIDE, Grown(4), 2, 6)  # cubes under it, whether it shows 2, odds of the card
    EMERGENCY = new_table(
        WIDE, Grown(len(EmergencyCode)), 3
    )  # one in force, when the next may come
    EMERGENCIES_TO_COME = new_table(WIDE, Grown(8), 12)  # how many, the chance at the next card
    PATIENT_ZERO = new_table(WIDE, Grown(4), 2, 3)  # cubes, whether protected, state
    MIXES = new_table(WIDE, Grown(2), 4, 7)  # whether in pairs, cards missing, steps to a station
    LATER_STRAIN = new_table(WIDE, Grown(2), 3, 8)  # Highly Contagious or Resistant, state, cubes
    RULE = new_table(
        WIDE, Grown(4), 13, 4
    )  # a house rule or Worldwide Panic, its value, turns left


TABLES = {
    "stack": StackInput,
    "holding": HoldingInput,
    "handover": HandoverInput,
    "seat": SeatInput,
    "disease": DiseaseInput,
    "table": GameInput,
}
NARROW_ROWS, WIDE_ROWS = _used[NARROW], _used[WIDE]
