"""What the team did by itself, again and again: counts from the record, and not verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from advisor.record import ADVISED, GameStep
from advisor.rules.board import CITIES
from advisor.rules.entries import DECISIONS, Discard, Force, Move, Pass, Play, Skip, Way, unforced
from advisor.rules.pieces import EVENTS, Card, City
from advisor.rules.state import Result, State
from advisor.rules.status import is_cured
from advisor.words import Fact
from search.review.episodes import episodes, position
from search.review.findings import Kind
from search.words.lessons import Habits

_FLIGHTS: Final = (Way.DIRECT, Way.CHARTER, Way.OPS_FLIGHT)


@dataclass(frozen=True)
class Habit:
    name: str
    count: int
    text: Fact


def habits(steps: Sequence[GameStep]) -> list[Habit]:
    played = [(step.before.board, step) for step in steps if step.before and not step.conflict]
    own = [(before, step) for before, step in played if ADVISED not in step.marks]
    found = [
        _burnt("flights", Habits.FLIGHTS, list(_fares(own))),
        _burnt("discards", Habits.DISCARDS, list(_discards(own))),
        _idle_events(steps, own),
        _unused_actions(steps, own),
        _slips(played),
    ]
    return [habit for habit in found if habit.count]


def _fares(played: Sequence[tuple[State, GameStep]]) -> Iterator[tuple[City, State]]:
    for before, step in played:
        entry = unforced(step.entry)
        if isinstance(entry, Move) and entry.way in _FLIGHTS:
            paid = set(step.board.player_discard) - set(before.player_discard)
            yield from ((card, before) for card in paid if card in CITIES)


def _discards(played: Sequence[tuple[State, GameStep]]) -> Iterator[tuple[Card, State]]:
    for before, step in played:
        if isinstance(step.entry, Discard) and step.entry.card in CITIES:
            yield step.entry.card, before


def _burnt(name: str, words: Habits, cards: Sequence[tuple[City, State]]) -> Habit:
    wanted = sum(not is_cured(state, CITIES[card].color) for card, state in cards)
    return Habit(name, len(cards), words(count=len(cards), wanted=Habits.WANTED(count=wanted)))


def _idle_events(steps: Sequence[GameStep], own: Sequence[tuple[State, GameStep]]) -> Habit:
    """An event that is left over from a won game was not needed. The last draw came too late."""
    cards = [step.entry.card for _, step in own if isinstance(step.entry, Discard)]
    end = steps[-1].board
    if end.result not in (None, Result.WON) and any(isinstance(s.entry, DECISIONS) for _, s in own):
        begun = next(step for step in steps if step.turn == steps[-1].turn).board_before or end
        cards += [card for p in begun.players for card in (*p.hand, p.stored) if card]
    entries = (unforced(step.entry) for step in steps if not step.conflict)
    used = {entry.event for entry in entries if isinstance(entry, Play)}
    idle = [card for card in dict.fromkeys(cards) if card in EVENTS and card not in used]
    return Habit("idle-events", len(idle), Habits.IDLE_EVENTS(events=idle))


def _unused_actions(steps: Sequence[GameStep], own: Sequence[tuple[State, GameStep]]) -> Habit:
    passes = [before for before, step in own if isinstance(step.entry, Pass)]
    passes += [
        position(steps, episode.end)
        for episode in episodes(steps)
        if episode.passed and episode.kind is Kind.ACTIONS
    ]
    unused = sum(state.turn.actions_left for state in passes)
    return Habit("unused-actions", unused, Habits.UNUSED_ACTIONS(count=unused))


def _slips(played: Sequence[tuple[State, GameStep]]) -> Habit:
    slips = sum(isinstance(step.entry, Force | Skip) for _, step in played if step.turn)
    return Habit("slips", slips, Habits.SLIPS(count=slips))
