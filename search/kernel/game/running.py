"""The events that lie face up while they last."""

from search.kernel.bits import members
from search.kernel.game.pieces import EventCode
from search.kernel.game.position import Position
from search.kernel.jit import compiled

FIRST_LASTING, LAST_LASTING = EventCode.INFECTION_ZONE_BAN, EventCode.ADVANCE_TEAM


@compiled
def start_running(position: Position, event: int, holder: int) -> None:
    position.running |= 1 << event
    position.face_up |= position.event_discard & 1 << event
    position.event_discard &= ~(1 << event)
    until = position.seat if event == EventCode.ADVANCE_TEAM else holder
    position.runs_until[event - FIRST_LASTING] = until


@compiled
def stop_running(position: Position, event: int) -> None:
    position.running &= ~(1 << event)
    position.event_discard |= position.face_up & 1 << event
    position.face_up &= ~(1 << event)
    position.runs_until[event - FIRST_LASTING] = 0


@compiled
def expire(position: Position) -> None:
    """As a turn begins. Sequencing Breakthrough waits for a cure instead."""
    for event in members(position.running & ~(1 << EventCode.SEQUENCING_BREAKTHROUGH)):
        if position.runs_until[event - FIRST_LASTING] == position.seat:
            stop_running(position, event)
