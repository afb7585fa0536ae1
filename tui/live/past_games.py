"""What the group's saved games and their reviews say about it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from advisor.record import RecordError, library, load
from advisor.record.library import SavedGame
from advisor.rules.state import Result
from search.drills.puzzles import Puzzle, mistakes
from search.levels.estimate import TableLevel, level_shown
from search.levels.model import Level
from search.review import store, summary
from search.review.findings import Lesson, Review
from search.review.own_scale import Group, evidence_in
from tui.live.practice import SEED
from tui.live.settings import Settings
from tui.live.setup import BRANCH

RECENT: Final = 12  # games: older ones would weigh next to nothing


class GameSummary(NamedTuple):
    won: bool
    level: TableLevel | None
    costs: Mapping[Lesson, int]  # in points


def table_games(saved: Sequence[SavedGame]) -> list[SavedGame]:
    """The finished games, the latest last, without practice games and branches."""
    games = [g for g in saved if g.result and SEED not in g.meta and BRANCH not in g.meta]
    return sorted(games, key=lambda game: game.path.name)  # it begins with the time of the start


def review_of(game: SavedGame) -> Review | None:
    """Its last review, unless the game has gone on since."""
    review = store.last_review(game.path)
    if review is None or not review.moments:
        return None
    is_over = review.end in (0, 1)
    current = is_over if game.result else review.moments[-1].episode.turn >= game.turn - 1
    return review if current else None


def reviewed(games: Sequence[SavedGame]) -> list[tuple[SavedGame, Review]]:
    """Those of the recent games that have a review."""
    return [(game, review) for game in games[-RECENT:] if (review := review_of(game))]


def group_before(path: Path | None, settings: Settings) -> Group:
    """The group as it was before the game in this file, or as it is now."""
    games = table_games(library.saved_games())
    if path is not None and library.is_in_library(path):
        games = [game for game in games if game.path.name < path.name]
    evidence = tuple(evidence_in(review.moments) for _, review in reviewed(games))
    return Group(evidence, Level(settings.level) if settings.level else None)


def summaries(games: Sequence[SavedGame]) -> list[GameSummary]:
    """Of those that were reviewed."""
    return [
        GameSummary(
            game.result is Result.WON,
            level_shown([evidence_in(review.moments)]),
            {each.lesson: each.points for each in summary.lessons(review)},
        )
        for game, review in reviewed(games)
    ]


def own_mistakes(but: Path | None = None) -> Iterator[Puzzle]:
    """From the recent finished games, the latest first. Practice games count here."""
    finished = [game for game in library.saved_games() if game.result and game.path != but][:RECENT]
    for saved, review in reviewed(finished):
        if any(moment.flagged for moment in review.moments):
            with suppress(RecordError):
                game = load(saved.path)
                yield from mistakes(game.steps, review, f"your game of {saved.modified:%Y-%m-%d}")
