"""The events in hand that can still change what the infection cards do."""

from typing import Final

from advisor.rules.pieces import City, Event
from advisor.rules.powers import Power, can
from advisor.rules.state import State
from advisor.rules.status import held_events
from search.analysis.counting import is_last_draw

GUARDING: Final = (Power.QUARANTINE, Power.CLEAR_CURED, Power.CONTAIN)
TIMED: Final = (
    Event.RESILIENT_POPULATION,
    Event.ONE_QUIET_NIGHT,
    Event.FORECAST,
    Event.COMMERCIAL_TRAVEL_BAN,
    Event.REMOTE_TREATMENT,
    Event.AIRLIFT,
    Event.INFECTION_ZONE_BAN,
    Event.ADVANCE_TEAM,
    Event.EMERGENCY_RESPONSE,
    Event.INFECTION_RUMOR,
    Event.LOCAL_INITIATIVE,
)


def defences(state: State) -> tuple[Event, ...]:
    """An Airlift is one only if it can move a pawn that stops cubes."""
    if is_last_draw(state):
        return ()
    has_guard = any(can(player.role, power) for player in state.players for power in GUARDING)
    timed = (event for event in held_events(state) if event in TIMED)
    return tuple(event for event in timed if has_guard or event is not Event.AIRLIFT)


def defences_of(state: State, city: City) -> tuple[Event, ...]:
    """Resilient Population reaches only a card in the discard pile."""
    is_out = city in state.infection_discard
    return tuple(e for e in defences(state) if is_out or e is not Event.RESILIENT_POPULATION)
