"""The group's record over its saved games."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

from rich.text import Text

from advisor.record.library import SavedGame
from advisor.rules.names import counted
from advisor.rules.state import Result
from search.levels.model import SIMULATED
from search.review import summary
from search.review.commentary import with_interval
from tui.display.lines import wrap
from tui.display.piece_style import PieceStyle
from tui.live.past_games import group_before, review_of, summaries, table_games
from tui.live.settings import Settings
from tui.report.group_chart import group_chart

_SHOWN: Final = 12  # games in the lines of results and of accuracy
_RECENT: Final = 5


def accuracy_of(game: SavedGame) -> float | None:
    review = review_of(game)
    return summary.accuracy(review.moments) if review else None


def accuracy_note(game: SavedGame) -> str:
    accuracy = accuracy_of(game)
    return "" if accuracy is None else f"accuracy {accuracy:.0%}"


def group_record(saved: Sequence[SavedGame], style: PieceStyle) -> Text:
    """Of the finished games that were played at the table: no practice, and no branches."""
    games = table_games(saved)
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


class GroupLevel:
    """Read once, and drawn at any width."""

    def __init__(self, saved: Sequence[SavedGame], settings: Settings) -> None:
        group = group_before(None, settings)
        self._level, self._games = group.level(), summaries(table_games(saved))

    def lines(self, style: PieceStyle, width: int, with_chart: bool) -> list[Text]:
        level = self._level
        if not level.turns:
            return []
        said = f"Your level, by {counted(level.turns, 'turn')} of your own: {with_interval(level)}."
        chart = [Text(), *group_chart(self._games, style, width)] if with_chart else []
        return [*wrap(Text.assemble(said, " ", (SIMULATED, style.faint)), width), *chart]
