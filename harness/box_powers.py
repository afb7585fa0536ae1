"""Which powers and events of In the Lab and State of Emergency a game has used."""

from collections.abc import Iterable, Iterator
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.boxes import IN_THE_LAB, STATE_OF_EMERGENCY
from advisor.rules.entries import Cure, Entry, Give, Move, Play, Quarantine, Respond, Treat, Way
from advisor.rules.pieces import Color
from advisor.rules.powers import Power, can
from advisor.rules.referee import apply
from advisor.rules.state import Ability, State

_RIDE, _MARKER = "RIDE", "MARKER"  # a jump with a passenger, and a marker in the pawn's own city
_MOVES: Final = {Way.PILOT: Power.JUMP, Way.ESCORT: Power.ESCORT, Way.RUSH: Power.RUSH}
_EVENTS: Final = (*IN_THE_LAB.events, *STATE_OF_EMERGENCY.events)
_OF_ROLES: Final = [*Power][[*Power].index(Power.TREAT_NEXT_DOOR) :]
POWERS: Final = (
    *(power.name for power in _OF_ROLES if power is not Power.CANNOT_BUILD),
    *(_RIDE, _MARKER, *_EVENTS),
)


def powers_used(entries: Iterable[Entry]) -> Iterator[str]:
    """One of `POWERS` for each use."""
    before: State | None = None
    for line in entries:
        state, entry, _ = apply(before, line)
        if before and (used := _used(before, entry, state)):
            yield used.name if isinstance(used, Power) else used
        if isinstance(entry, Move) and entry.passenger:
            yield _RIDE
        if before and any(before.quarantines.get(c, n) < n for c, n in state.quarantines.items()):
            yield Power.KEEP_QUARANTINES.name
        before = state


def _used(before: State, entry: Entry, after: State) -> Power | str | None:
    match entry:
        case Play(event) if event in _EVENTS:
            return event
        case Move(way):
            return _MOVES.get(way)
        case Respond():
            return Power.RESPOND
        case Quarantine(city):
            return Power.QUARANTINE_AFAR if city else _MARKER
        case Give() if Ability.LIAISE in after.turn.used - before.turn.used:
            return Power.LIAISE
        case Treat(_, city, card) if city:
            if card or can(before.active.role, Power.TREAT_NEXT_DOOR):
                return Power.REMOVE_FOR_CARD if card else Power.TREAT_NEXT_DOOR
            return Power.TREAT_BY_CARD if city in before.active.hand else Power.REMOVE_CURED
        case Cure(color, cards) if color is not Color.PURPLE:
            if any(CITIES[card].color is not color for card in cards or ()):
                pairs = can(before.active.role, Power.PAIRED_CURE)
                return Power.PAIRED_CURE if pairs else Power.MIXED_CURE
    return None
