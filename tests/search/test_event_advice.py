"""Each event has a position where the advice plays it, and one where it holds it."""

import pytest

from advisor.rules.boxes import BASE, ON_THE_BRINK
from advisor.rules.entries import Play
from advisor.rules.pieces import Event
from search.mcts.advice import advise
from search.results import Budget
from tests.search.tables import after, cured, table

BUDGET = Budget(iterations=300, threads=1)
REDS = "tokyo osaka seoul taipei"
LAST_CURE = cured("blue", "yellow", "black")
DRAW = "draw madrid essen"
FIRST_EVENTS = BASE.events + ON_THE_BRINK.events
LAST_ACTION = [*LAST_CURE, "set turn scientist actions=1"]


def doomed(top):
    """Santiago's outbreak would be the eighth."""
    return ["set outbreaks 7", "set cubes santiago yellow 3", f"set infection-top: {top}"]


def position(event, first, second="researcher sydney", then=(), lines=()):
    hand = ": " if ":" not in second else " "
    game = "brink=2013" if event in FIRST_EVENTS else "brink=2013 boxes=lab,emergency"
    game += " challenges=quarantines" * (event is Event.LOCAL_INITIATIVE)
    state = table(first, f"{second}{hand}{event}", then=then, game=game)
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
    Event.INFECTION_ZONE_BAN: {
        "first": "medic cairo",
        "then": [*doomed("santiago paris"), "set outbreaks 6", "set cubes lima yellow 3"],
        "lines": [DRAW],
    },
    Event.IMPROVED_SANITATION: {
        "first": "scientist santiago",
        "then": [
            *doomed("lima / santiago"),
            "set outbreaks 6",
            "set cubes lima yellow 3",
            "set turn scientist actions=1",
        ],
    },
    Event.SEQUENCING_BREAKTHROUGH: {"first": f"medic atlanta: {REDS}", "then": LAST_CURE},
    Event.ADVANCE_TEAM: {"first": "medic cairo", "then": doomed("santiago"), "lines": [DRAW]},
    Event.EMERGENCY_CONFERENCE: {
        "first": f"scientist karachi: {REDS}",
        "second": "researcher atlanta",
        "then": LAST_ACTION,
    },
    Event.EMERGENCY_RESPONSE: {
        "first": "medic cairo",
        "then": ["set outbreaks 7"],
        "lines": ["draw epidemic essen", "epidemic santiago"],
    },
    Event.INFECTION_RUMOR: {
        "first": "medic cairo",
        "then": doomed("santiago paris"),
        "lines": [DRAW],
    },
    Event.LOCAL_INITIATIVE: {"first": "medic cairo", "then": doomed("santiago"), "lines": [DRAW]},
    Event.RESOURCE_PLANNING: {
        "first": "medic cairo",
        "then": ["set outbreaks 7", "set player-top: epidemic paris madrid essen"],
    },
    Event.SAMPLE_DELIVERY: {
        "first": "scientist atlanta: tokyo osaka seoul",
        "second": "medic sydney: taipei",
        "then": LAST_ACTION,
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
for event in (
    Event.INFECTION_ZONE_BAN,
    Event.ADVANCE_TEAM,
    Event.INFECTION_RUMOR,
    Event.LOCAL_INITIATIVE,
):
    IDLE[event] = IDLE[Event.FORECAST]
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
