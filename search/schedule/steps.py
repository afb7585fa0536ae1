"""What the solver hands back."""

from dataclasses import dataclass

from advisor.rules.entries import Entry
from advisor.rules.pieces import Card, City


@dataclass(frozen=True)
class ScheduledStep:
    """One thing that the schedule does. Its entry names players by the roles held at the start."""

    offset: int
    entry: Entry
    pawn: int | None  # the seat whose pawn it moves
    cards: tuple[Card, ...]  # that leave a hand
    spare_stations: frozenset[City]  # no later step needs one there


@dataclass(frozen=True)
class Solution:
    steps: list[ScheduledStep]
    timed_out: bool
