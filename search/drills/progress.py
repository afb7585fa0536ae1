"""Which puzzles have been tried, and when each should come back. FSRS does the spacing."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Final

import orjson
from fsrs import Card, Rating, Scheduler

from advisor.record import library
from advisor.record.small_files import DAMAGE, PartlyDamaged, Store
from search.drills.puzzles import Puzzle

# With no steps of minutes, a puzzle never comes back in the sitting that has shown its answer.
_SCHEDULER: Final = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def progress_path() -> Path:
    return library.home() / "drills.json"


class DrillProgress(Store[dict[str, Card]]):
    after_damage = "Some puzzles start afresh."

    def __init__(self) -> None:
        super().__init__(progress_path())
        self._cards = self.read()

    def in_order(self, puzzles: Sequence[Puzzle], now: datetime) -> list[Puzzle]:
        """Those that are due, the longest waiting first, and then the new ones as they come."""
        tried = [puzzle for puzzle in puzzles if puzzle.name in self._cards]
        due = sorted((p for p in tried if self.due(p) <= now), key=self.due)
        return due + [puzzle for puzzle in puzzles if puzzle.name not in self._cards]

    def due(self, puzzle: Puzzle) -> datetime:
        """Of one that has been tried."""
        return self._cards[puzzle.name].due

    def is_new(self, puzzle: Puzzle) -> bool:
        return puzzle.name not in self._cards

    def record(self, puzzle: Puzzle, solved: bool, now: datetime, hinted: bool = False) -> None:
        """Of several people who try a puzzle in one sitting, the first counts."""
        rating = (Rating.Hard if hinted else Rating.Good) if solved else Rating.Again

        def review(cards: dict[str, Card]) -> dict[str, Card]:
            card = cards.get(puzzle.name) or Card(card_id=0, due=now)
            if card.due > now:
                return cards
            return cards | {puzzle.name: _SCHEDULER.review_card(card, rating, now)[0]}

        self._cards = self.change(review)

    def empty(self) -> dict[str, Card]:
        return {}

    def parse(self, text: str) -> dict[str, Card]:
        rows = orjson.loads(text)
        cards = {name: card for name, row in rows.items() if (card := _card(row))}
        if len(cards) < len(rows):
            raise PartlyDamaged(cards)
        return cards

    def dump(self, value: dict[str, Card]) -> bytes:
        return orjson.dumps({name: card.to_dict() for name, card in value.items()})


def _card(row: Any) -> Card | None:
    """None unless the scheduler can go on from it."""
    try:
        card = Card.from_dict(row)
        _SCHEDULER.review_card(card, Rating.Good, card.due)
    except (*DAMAGE, AssertionError):
        return None
    return card
