"""The story of the game, and what the last entry asks of the table."""

from typing import Final

from rich.text import Text
from textual.geometry import Size

from tui.display.lines import heading, wrap
from tui.display.piece_style import PieceStyle
from tui.display.story import story
from tui.live.recent import CAUGHT_UP
from tui.live.view import GameView

_SCROLLBACK: Final = 3  # screens of it; the history has the rest


def log(view: GameView, style: PieceStyle, size: Size) -> list[Text]:
    lines: list[Text] = []
    steps = view.steps
    for index in range(len(steps) - 1, -1, -1):
        if len(lines) >= size.height * _SCROLLBACK:
            break
        if CAUGHT_UP not in steps[index].marks:
            told = story(steps[index], style)
            lines[:0] = [part for line in told for part in wrap(line, size.width, indent=2)]
        elif index + 1 == len(steps) or CAUGHT_UP not in steps[index + 1].marks:
            lines.insert(0, Text("Caught up with the table.", style.warning))
    return [heading("Log", style, size.width), *lines]
