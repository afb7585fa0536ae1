"""A puzzle: one that ships with the program, or a mistake from a reviewed game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Final

import orjson

from advisor.notation import NotationError, canonical, parse
from advisor.record import GameStep, positions
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.words import Fact, kept
from search.analysis.apply_entries import after
from search.review.episodes import entries_of, position
from search.review.findings import Fault, Moment, Priced, Review
from search.review.scale import lost_by

SHIPPED: Final = Path(__file__).with_name("puzzles.jsonl")


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Solution:
    best: Priced
    worse: Priced  # what the group played, or the best plan that lacks the idea
    idea: Fault
    reasons: tuple[Fact, ...]  # what the worse plan leads to


@dataclass(frozen=True)
class Puzzle:
    name: str  # under which progress is kept
    state: State
    solution: Solution
    difficulty: Difficulty | None = None  # None: it is the group's own mistake
    origin: str = ""  # of such a mistake: the turn and the game


def name_of(state: State) -> str:
    return sha256(orjson.dumps(positions.encode(state))).hexdigest()[:16]


def as_line(puzzle: Puzzle) -> bytes:
    row = {field.name: getattr(puzzle, field.name) for field in fields(puzzle)}
    row["state"] = positions.encode(puzzle.state)
    return orjson.dumps(row, kept.as_data, option=orjson.OPT_APPEND_NEWLINE)


@cache
def shipped_puzzles() -> tuple[Puzzle, ...]:
    return read_puzzles(SHIPPED)


def read_puzzles(path: Path) -> tuple[Puzzle, ...]:
    rows = map(orjson.loads, path.read_bytes().splitlines())
    return tuple(positions.decode_as(Puzzle, row) for row in rows)


def mistakes(steps: Sequence[GameStep], review: Review, game: str) -> Iterator[Puzzle]:
    """The worst first. `game` names the game, which may have been edited since its review."""
    flagged = [(m, m.judgement) for m in review.moments if m.judgement and not m.episode.advised]
    for moment, judgement in sorted(flagged, key=lambda pair: -lost_by(pair[1])):
        if judgement.fault and _still_stands(steps, moment):
            state = position(steps, moment.episode.start)
            solution = Solution(
                judgement.best, judgement.played, judgement.fault, judgement.reasons
            )
            yield Puzzle(
                name_of(state), state, solution, None, f"turn {moment.episode.turn} of {game}"
            )


def _still_stands(steps: Sequence[GameStep], moment: Moment) -> bool:
    episode, judgement = moment.episode, moment.judgement
    if judgement is None or not 0 < episode.start <= episode.end <= len(steps):
        return False
    try:
        after(position(steps, episode.start), map(parse, judgement.best.lines))
    except (Refusal, NotationError):
        return False
    return tuple(map(canonical, entries_of(steps, episode))) == judgement.played.lines
