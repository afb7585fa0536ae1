"""The events that lie face up while they last.

`State.running` gives each a seat, and the event ends when that seat's turn begins. Sequencing
Breakthrough alone waits for a cure instead.
"""

from typing import Final

from advisor.rules import hands
from advisor.rules.entries import Play
from advisor.rules.pieces import Event
from advisor.rules.player_deck import face_up
from advisor.rules.table import Table
from advisor.words.refusals_and_notes.boxes import OnRunning

LASTING: Final = {
    Event.INFECTION_ZONE_BAN: OnRunning.ZONE_BAN,
    Event.IMPROVED_SANITATION: OnRunning.SANITATION,
    Event.SEQUENCING_BREAKTHROUGH: OnRunning.SEQUENCING,
    Event.ADVANCE_TEAM: OnRunning.ADVANCE_TEAM,
}


def play(table: Table, event: Event, holder: int) -> Play:
    seat = table.seat if event is Event.ADVANCE_TEAM else holder
    start(table, event, seat)
    table.say(LASTING[event](who=table.state.players[seat]))
    return Play(event)


def start(table: Table, event: Event, seat: int) -> None:
    if event not in table.state.player_removed:
        hands.lift(table, event)
    table.change(running={**table.state.running, event: seat})


def end(table: Table, event: Event) -> bool:
    """Returns whether it was running."""
    state = table.state
    if event not in state.running:
        return False
    table.change(running={other: seat for other, seat in state.running.items() if other != event})
    if event in face_up(state):
        hands.to_discard(table, event)
    return True


def expire(table: Table, seat: int) -> None:
    for event, until in sorted(table.state.running.items()):
        if until == seat and event is not Event.SEQUENCING_BREAKTHROUGH:
            end(table, event)
            table.say(OnRunning.ENDS(card=event))
