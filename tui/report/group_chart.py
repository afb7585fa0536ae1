"""The group's level and its kinds of mistake, game by game, in characters."""

from collections.abc import Sequence
from typing import Final

from rich.text import Text

from search.levels.model import Level
from search.review.commentary import LESSONS
from search.review.findings import Lesson
from tui.display.piece_style import PieceStyle
from tui.live.past_games import GameSummary

_BARS: Final = "▁▂▃▄▅▆▇█"
_ORDER: Final = list(Level)
_GAP: Final = 4


def group_chart(games: Sequence[GameSummary], style: PieceStyle, width: int) -> list[Text]:
    """Two charts, side by side if they fit. Each has a column for a game, the latest last."""
    for space in (" ", ""):
        levels, lessons = _levels(games, style, space), _lessons(games, style, space)
        left = max(line.cell_len for line in levels) + _GAP
        if left + max(line.cell_len for line in lessons) <= width:
            pairs = zip(levels, lessons, strict=True)
            return [Text.assemble(one, " " * (left - one.cell_len), other) for one, other in pairs]
    return [*levels, *lessons]


def _levels(games: Sequence[GameSummary], style: PieceStyle, space: str) -> list[Text]:
    lines = [Text("Level in each game", style.strong)]
    for place, level in reversed(list(enumerate(_ORDER))):
        line = Text.assemble((f"{level:>8} │", style.faint))
        for game in games:
            shown = game.level
            if shown and shown.name is level:
                line.append(f"{space}●", style.good if game.won else style.danger)
            else:
                spans = shown and _ORDER.index(shown.low) <= place <= _ORDER.index(shown.high)
                line.append(space + ("┊" if spans else " "), style.faint)
        lines.append(line)
    return lines


def _lessons(games: Sequence[GameSummary], style: PieceStyle, space: str) -> list[Text]:
    most = max((cost for game in games for cost in game.costs.values()), default=0)
    room = max(len(style.say(text.title)) for text in LESSONS.values())
    lines = [Text("Points lost in each game, and in all", style.strong)]
    for lesson in Lesson:
        line = Text.assemble((f"{style.say(LESSONS[lesson].title):>{room}} │", style.faint))
        costs = [game.costs.get(lesson, 0) for game in games]
        for cost in costs:
            if cost > 0:
                line.append(space + _BARS[round(cost / most * (len(_BARS) - 1))], style.warning)
            else:
                line.append(f"{space}·", style.faint)
        lines.append(line.append(f" {sum(costs):>4}"))
    return lines
