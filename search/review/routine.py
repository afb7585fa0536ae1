"""The obvious plan: the best that spends no card by choice and needs no other player."""

from advisor.rules.entries import Cure, Discard, Entry, Move, Pass, Treat, Way
from advisor.rules.legal import legal_actions, legal_entries
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search import widths
from search.analysis.evaluation import win_chance
from search.review.episodes import is_open


def is_routine(entry: Entry) -> bool:
    if isinstance(entry, Move):
        return entry.way in (Way.DRIVE, Way.SHUTTLE, Way.PILOT, Way.RUSH) and not (
            entry.pawn or entry.passenger
        )
    return not entry.card if isinstance(entry, Treat) else isinstance(entry, Cure | Pass | Discard)


def obvious_plan(start: State) -> tuple[Entry, ...] | None:
    """By the network alone. None if the decision cannot be taken by routine."""
    beam: list[tuple[tuple[Entry, ...], State]] = [((), start)]
    finished: dict[tuple[Entry, ...], float] = {}
    while beam:
        finished |= {plan: win_chance(state) for plan, state in beam if not is_open(start, state)}
        longer = [
            ((*plan, entry), apply(state, entry).state)
            for plan, state in beam
            if is_open(start, state)
            for entry in _choices(state)
        ]
        beam = sorted(longer, key=lambda pair: -win_chance(pair[1]))[: widths.QUICK]
    return max(finished, key=finished.__getitem__, default=None)


def _choices(state: State) -> list[Entry]:
    legal = legal_actions if awaiting(state) is Awaiting.ACTION else legal_entries
    return list(filter(is_routine, legal(state)))
