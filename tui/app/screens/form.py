"""A screen that is one dialogue, in a card under the map."""

from collections.abc import Callable
from typing import ClassVar, Final

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region, Size

from advisor.rules.options import Options
from advisor.rules.state import State
from tui.app import prompt_bar
from tui.app.map.chart import chart_height, largest_size
from tui.app.map.view import MapView
from tui.app.prompt_bar import Key
from tui.app.screens.dialogue import DialogueScreen
from tui.app.text_panel import TextPanel, drawing_size, place
from tui.display.lines import heading, wrap
from tui.display.scene import Scene
from tui.display.waiting import health_text
from tui.worker.jobs import Health

_CARD_HEIGHT: Final = 16
_EMPTY_BOARD: Final = State(Options())


class FormScreen(DialogueScreen):
    TITLE_TEXT: ClassVar[str] = ""
    CARD_WIDTH: ClassVar[int] = 76
    WITH_MAP: ClassVar[bool] = True

    def __init__(self) -> None:
        super().__init__()
        self.remark = ""
        self._map, self._card = MapView(), TextPanel(id="card")
        self._footer = TextPanel(classes="bar")

    def compose(self) -> ComposeResult:
        yield from (self._map, self._card, self._footer)

    def begin(self) -> None:
        """Starts the screen's dialogue."""
        raise NotImplementedError

    def carry_out(self, handler: Callable[[], object]) -> None:
        """For a dialogue that ends in something to do. Then it begins again."""
        handler()
        if self.is_active:
            self.begin()

    def on_compose(self) -> None:
        self.begin()

    def on_screen_resume(self) -> None:
        self.act(self.begin if self.line.done else lambda: None)

    def head(self, width: int) -> list[Text]:
        return [heading(self.TITLE_TEXT, self.advisor.style, width), Text()]

    def footer_keys(self) -> list[Key]:
        return [
            Key("Enter", "takes it", "enter"),
            Key("↑↓", "choose", "down"),
            Key("Esc", "back", "escape"),
            Key("^Q", "quit", "ctrl+q"),
            Key("F1", "help", "f1"),
        ]

    def press(self, key: str, char: str | None) -> None:
        self.remark = ""
        super().press(key, char)

    def show_error(self, error: Exception) -> None:
        self.remark = str(error)
        if self.line.done:
            self.begin()

    def draw(self) -> None:
        if self.line.done:
            return
        style, (width, height) = self.advisor.style, drawing_size(self.app)
        world = largest_size(width, height - _CARD_HEIGHT - 3) if self.WITH_MAP else None
        top = chart_height(world[1]) + 2 if world else 1
        place(self._map, Region(0, 1, width, top - 2) if world else None)
        self._map.show(Scene(self.line.question.state or _EMPTY_BOARD))

        inner = max(min(self.CARD_WIDTH, width - 2), 1)
        room = max(height - top - 1, 1)
        lines = self.head(inner)
        if guide := prompt_bar.guide(self.line, inner):
            lines += [*guide, Text()]
        lines += wrap(Text(self.remark, style.warning), inner) if self.remark else []
        lines.append(prompt_bar.prompt(self.line, style, inner))
        lines = lines[:1] + lines[1:][-max(room - 4, 1) :]
        lines += prompt_bar.offers(self.line, style, inner, max(room - len(lines), 1))
        self._card.put(lines, Region((width - inner) // 2, top, inner, room))

        footer = prompt_bar.footer(self.footer_keys(), style, width - 2)
        if (client := self.advisor.client).health is Health.COMPILING:
            footer = Text(health_text(client.health, client.compiled) or "", style.warning)
        self._footer.put_at_foot([footer], Size(width, height))
