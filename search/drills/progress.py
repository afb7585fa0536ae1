"""Which puzzles have been tried, and when each should come back. FSRS does the spacing."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Final

import orjson
from fsrs import Card, Rating, Scheduler

from advisor.record import library
from advisor.record.atomic import write_atomically
from advisor.record.errors import cause
from search.drills.puzzles import Puzzle

_MOST_BYTES: Final = 8 << 20
# With no steps of minutes, a puzzle never comes back in the sitting that has shown its answer.
_SCHEDULER: Final = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_DAMAGE: Final = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    AssertionError,
)


def progress_path() -> Path:
    return library.home() / "drills.json"


class DrillProgress:
    """Nothing that is wrong with its file stops a drill. `trouble` then says what was."""

    def __init__(self) -> None:
        self.trouble = ""
        self._path = progress_path()
        self._cards = self._read()

    def in_order(self, puzzles: Sequence[Puzzle], now: datetime) -> list[Puzzle]:
        """Those that are due, the longest waiting first, and then the new ones as they come."""
        tried = [puzzle for puzzle in puzzles if puzzle.name in self._cards]
        due = sorted((p for p in tried if self.due(p) <= now), key=self.due)
        return due + [puzzle for puzzle in puzzles if puzzle.name not in self._cards]

    def due(self, puzzle: Puzzle) -> datetime:
        """Of one that has been tried."""
        return self._cards[puzzle.name].due

    def record(self, puzzle: Puzzle, solved: bool, now: datetime) -> None:
        self._cards |= self._read()  # another window may have been drilling too
        self.trouble = ""
        card = self._cards.get(puzzle.name) or Card(card_id=0, due=now)
        rating = Rating.Good if solved else Rating.Again
        self._cards[puzzle.name] = _SCHEDULER.review_card(card, rating, now)[0]
        rows = {name: card.to_dict() for name, card in self._cards.items()}
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, orjson.dumps(rows))
        except OSError as error:
            self.trouble = f"Your progress could not be saved: {cause(error)}."

    def _read(self) -> dict[str, Card]:
        try:
            with self._path.open("rb") as file:
                data = file.read(_MOST_BYTES)
        except FileNotFoundError:
            return {}
        except OSError as error:
            self.trouble = f"Your progress could not be read: {cause(error)}."
            return {}
        try:
            rows = dict(orjson.loads(data).items())
        except _DAMAGE:
            rows = {"": None}
        cards = {name: card for name, row in rows.items() if (card := _card(row))}
        if len(cards) < len(rows):
            self._set_aside(data)
        return cards

    def _set_aside(self, data: bytes) -> None:
        copy = self._path.with_suffix(".damaged")
        self.trouble = "Some of your progress was damaged, so those puzzles start afresh."
        with suppress(OSError):
            write_atomically(copy, data)


def _card(row: Any) -> Card | None:
    """None unless the scheduler can go on from it."""
    try:
        card = Card.from_dict(row)
        _SCHEDULER.review_card(card, Rating.Good, card.due)
    except _DAMAGE:
        return None
    return card
