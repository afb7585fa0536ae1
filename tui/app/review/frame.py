"""What the review and the drills both draw: a title, the map, some lines and the prompt bar."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Final

from rich.text import Text
from textual.geometry import Region, Size
from textual.widget import Widget

from advisor.rules.state import Player, State
from advisor.rules.status import is_cured
from tui.app import prompt_bar
from tui.app.map.view import MapView
from tui.app.prompt_bar import Key
from tui.app.text_panel import TextPanel
from tui.display.lines import flow, wrap
from tui.display.piece_style import PieceStyle, by_color
from tui.display.scene import Scene
from tui.entry.line import EntryLine

BOARD: Final = 12  # lines of the compact board


class BoardFrame:
    def __init__(self) -> None:
        self.remark = ""
        self._map = MapView()
        self._title = TextPanel(id="title", classes="bar")
        self._prompt_bar = TextPanel(id="prompt", classes="bar")
        self._graph, self._words = TextPanel(id="graph"), TextPanel(id="words")

    @property
    def widgets(self) -> Iterable[Widget]:
        return self._title, self._map, self._graph, self._words, self._prompt_bar

    def scroll(self, lines: int) -> None:
        self._words.scroll_lines(lines)

    def _bar(
        self, line: EntryLine[Any] | None, keys: Sequence[Key], style: PieceStyle, width: int
    ) -> list[Text]:
        bar = wrap(Text(self.remark, style.warning), width) if self.remark else []
        if line:
            rows = min(len(line.question.choices), 4) if line.question.listed else 1
            bar += [*prompt_bar.guide(line, width), prompt_bar.prompt(line, style, width)]
            bar += prompt_bar.offers(line, style, width, rows)
        return [*bar, prompt_bar.footer(keys, style, width)]

    def _frame(self, title: Text, bar: Sequence[Text], size: Size) -> None:
        self._title.put([Text.assemble(" ", title)], Region(0, 0, size.width, 1))
        self._prompt_bar.put_at_foot(bar, size)


def with_typed_route(scene: Scene, line: EntryLine[Any] | None) -> Scene:
    if line is None:
        return scene
    route = line.question.route + (line.highlighted.route if line.highlighted else ())
    return replace(scene, route=route)


def tracks(state: State, style: PieceStyle) -> Text:
    cures = [style.cubes(color) for color in state.diseases if is_cured(state, color)]
    counts = f"Epidemics {state.epidemics}  outbreaks {state.outbreaks}  cured "
    return Text.assemble(counts, *(cures or [Text("none")]))


def hands(state: State, style: PieceStyle, width: int) -> list[Text]:
    """Side by side where they fit, and never one after another that had to be wrapped."""
    parts = [_hand(player, style) for player in state.players]
    if max(part.cell_len for part in parts) <= width:
        return flow(parts, width, gap=3)
    return [line for part in parts for line in wrap(part, width, 2)]


def _hand(player: Player, style: PieceStyle) -> Text:
    cards = [style.card(card) for card in (*by_color(player.hand), player.stored) if card]
    who = Text.assemble((style.who(player), style.strong))
    return Text(" ").join([style.pawn(player.role), who, *cards])
