"""Each event has a position where the advice plays it, and one where it holds it."""

import pytest

from advisor.rules.entries import Play
from advisor.rules.pieces import Event
from search.mcts.advice import advise
from search.results import Budget
from tests.search.tables import after, cured, table

BUDGET = Budget(iterations=300, threads=1)
REDS = "tokyo osaka seoul taipei"
LAST_CURE = cured("blue", "yellow", "black")
DRAW = "draw madrid essen"


def doomed(top):
    """Santiago's outbreak would be the eighth."""
    return ["set outbreaks 7", "set cubes santiago yellow 3", f"set infection-top: {top}"]


def position(event, first, second="researcher sydney", then=(), lines=()):
    hand = ": " if ":" not in second else " "
    state = table(first, f"{second}{hand}{event}", then=then, game="brink=2013")
    return after(state, *lines)


NEEDED = {
    Event.AIRLIFT: {
        "first": f"scientist karachi: {REDS}",
        "then": [*LAST_CURE, "set turn scientist actions=1"],
    },
    Event.GOVERNMENT_GRANT: {
        "first": f"scientist karachi: {REDS}",
        "then": [*LAST_CURE, "set turn scientist actions=1"],
    },
    Event.BORROWED_TIME: {
        "first": f"scientist bogota: {REDS}",
        "then": [*LAST_CURE, "set turn scientist actions=1"],
    },
    Event.NEW_ASSIGNMENT: {
        "first": f"medic atlanta: {REDS}",
        "then": [*LAST_CURE, "set turn medic actions=1"],
    },
    Event.REEXAMINED_RESEARCH: {
        "first": f"medic atlanta: {REDS}",
        "then": [*LAST_CURE, "set player-discard: manila"],
    },
    Event.SPECIAL_ORDERS: {
        "first": "scientist atlanta: tokyo osaka seoul",
        "second": "researcher bogota: taipei",
        "then": LAST_CURE,
    },
    Event.MOBILE_HOSPITAL: {
        "first": "scientist miami",
        "then": [*doomed("santiago bogota"), "set cubes bogota yellow 3"],
    },
    Event.RAPID_VACCINE_DEPLOYMENT: {
        "first": "scientist atlanta: lagos miami bogota khartoum",
        "then": doomed("santiago"),
        "lines": [
            "cure yellow",
        ],
    },
    Event.ONE_QUIET_NIGHT: {"first": "medic cairo", "then": doomed("santiago"), "lines": [DRAW]},
    Event.REMOTE_TREATMENT: {"first": "medic cairo", "then": doomed("santiago"), "lines": [DRAW]},
    Event.FORECAST: {
        "first": "medic cairo",
        "second": "researcher lima",
        "then": doomed("santiago paris tokyo"),
        "lines": [DRAW],
    },
    Event.COMMERCIAL_TRAVEL_BAN: {
        "first": "medic cairo",
        "second": "researcher lima",
        "then": doomed("paris / santiago"),
        "lines": [DRAW],
    },
    Event.RESILIENT_POPULATION: {
        "first": "medic cairo",
        "then": ["set outbreaks 7"],
        "lines": ["draw epidemic essen", "epidemic santiago"],
    },
}

# Nothing is at stake yet, and the event will be worth more later.
QUIET = {"first": "medic atlanta: paris", "second": "scientist atlanta"}
IDLE = {event: QUIET | {"then": ["set cubes washington blue 1"]} for event in Event} | {
    event: QUIET | {"then": ["set cubes washington blue 1"], "lines": [DRAW]}
    for event in (
        Event.ONE_QUIET_NIGHT,
        Event.REMOTE_TREATMENT,
        Event.FORECAST,
        Event.COMMERCIAL_TRAVEL_BAN,
    )
}
IDLE[Event.MOBILE_HOSPITAL] = QUIET | {"then": ["set cubes karachi black 2"]}
IDLE[Event.SPECIAL_ORDERS] = QUIET | {"first": "dispatcher atlanta: paris"}
IDLE[Event.GOVERNMENT_GRANT] = QUIET | {"then": ["set stations: atlanta istanbul hong-kong bogota"]}
IDLE[Event.RESILIENT_POPULATION] = QUIET | {"then": ["set infection-discard: lima tokyo"]}
IDLE[Event.RAPID_VACCINE_DEPLOYMENT] = {
    "first": "scientist atlanta: lagos miami bogota khartoum",
    "then": ["set cubes atlanta yellow 1", "set cubes cairo black 3", "set cubes delhi black 3"],
    "lines": ["cure yellow"],
}


def plays(event, state):
    plan = advise(state, BUDGET).plans[0]
    return any(isinstance(entry, Play) and entry.event is event for entry in plan.entries)


@pytest.mark.parametrize("event", Event)
def test_the_event_is_played_when_the_game_hangs_on_it(event):
    assert plays(event, position(event, **NEEDED[event]))


@pytest.mark.parametrize("event", Event)
def test_the_event_is_held_when_it_would_do_little(event):
    assert not plays(event, position(event, **IDLE[event]))
