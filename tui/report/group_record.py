"""The group's record over its saved games."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

from rich.text import Text

from advisor.record.library import SavedGame
from advisor.rules.names import counted
from advisor.rules.state import Result
from search.review import store, summary
from tui.display.piece_style import PieceStyle
from tui.live.practice import SEED
from tui.live.setup import BRANCH

_SHOWN: Final = 12  # games in the lines of results and of accuracy
_RECENT: Final = 5


def accuracy_of(game: SavedGame) -> float | None:
    """By its last review, unless the game has gone on since."""
    review = store.last_review(game.path)
    if review is None or not review.moments:
        return None
    is_over = review.end in (0, 1)
    current = is_over if game.result else review.moments[-1].episode.turn >= game.turn - 1
    return summary.accuracy(review.moments) if current else None


def accuracy_note(game: SavedGame) -> str:
    accuracy = accuracy_of(game)
    return "" if accuracy is None else f"accuracy {accuracy:.0%}"


def group_record(saved: Sequence[SavedGame], style: PieceStyle) -> Text:
    """Of the finished games that were played at the table: no practice, and no branches."""
    games = [g for g in saved if g.result and SEED not in g.meta and BRANCH not in g.meta]
    games.sort(key=lambda game: game.path.name)  # which begins with the time of the first entry
    if not games:
        return Text("No game has been finished yet.")
    levels = sorted({game.options.epidemics for game in games if game.options})
    by_level = ", ".join(
        f"{_score([g for g in games if g.options and g.options.epidemics == level])} with {level}"
        for level in levels
    )
    text = Text(f"Won {_score(games)} finished games")
    text.append(f": {by_level} Epidemics." if len(levels) > 1 else ".")
    text.append("  Latest last:", style.faint)
    for game in games[-_SHOWN:]:
        text.append(*((" W", style.good) if game.result is Result.WON else (" L", style.danger)))
    return text.append("\n").append_text(_trend(games, style))


def _score(games: Sequence[SavedGame]) -> str:
    return f"{sum(game.result is Result.WON for game in games)} of {len(games)}"


def _trend(games: Sequence[SavedGame], style: PieceStyle) -> Text:
    figures = [accuracy for accuracy in map(accuracy_of, games) if accuracy is not None]
    if not figures:
        return Text("Review a game to see the team's accuracy here.", style.faint)
    text = Text(f"Accuracy {fmean(figures):.0%} over {counted(len(figures), 'reviewed game')}")
    if len(figures) > _RECENT:
        text.append(f", and {fmean(figures[-_RECENT:]):.0%} over the last {_RECENT}")
    latest = " ".join(f"{figure:.0%}" for figure in figures[-_SHOWN:])
    return Text.assemble(text, ".", ("  Latest last: ", style.faint), latest)
