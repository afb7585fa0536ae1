"""A titled block of styled lines: every panel of the app is one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from rich.text import Text
from textual import events
from textual.app import App
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.display.lines import CONSOLE, spread

_SMALLEST: Final = Size(20, 8)


def drawing_size(app: App[Any]) -> Size:
    """What a screen is laid out for. A window that is too small for any layout shows a corner."""
    return Size(*map(max, app.size, _SMALLEST))


def place(widget: Widget, region: Region | None) -> None:
    widget.display = bool(region)
    if region:
        styles = widget.styles
        styles.position = "absolute"
        styles.offset, styles.width, styles.height = region.offset, region.width, region.height


class TextPanel(Widget):
    """Shows lines that were made to fit its width. The wheel scrolls all but the first."""

    ALLOW_SELECT = False

    @dataclass
    class Picked(Message):
        word: str

    _lines: Sequence[Text] = ()
    _skipped = 0
    _from_end = False

    @property
    def text(self) -> str:
        return "\n".join(line.plain for line in self._lines)

    def show(self, lines: Sequence[Text], from_end: bool = False) -> None:
        old, self._lines, self._from_end = self._lines, lines, from_end
        if len(old) != len(lines) or self._overflow:
            if old != lines:
                self._skipped = 0
                self.refresh()
            return
        for y, (before, now) in enumerate(zip(old, lines, strict=True)):
            if before != now or before.style != now.style:
                self.refresh(Region(0, y, self.size.width, 1))

    def put(self, lines: Sequence[Text], region: Region) -> None:
        place(self, region)
        self.show(lines)

    def put_at_foot(self, lines: Sequence[Text], size: Size) -> None:
        """Across the bottom of the screen, with a margin on the left."""
        region = Region(0, size.height - len(lines), size.width, len(lines))
        self.put([Text.assemble(" ", line) for line in lines], region)

    def scroll_lines(self, down: int) -> None:
        moved = self._skipped + (-down if self._from_end else down)
        self._skipped = min(max(moved, 0), self._overflow)
        self.refresh()

    @property
    def _overflow(self) -> int:
        return max(len(self._lines) - self.size.height, 0)

    def render_line(self, y: int) -> Strip:
        above = self._overflow - self._skipped if self._from_end else self._skipped
        index = y + above if y else 0
        line = self._lines[index] if index < len(self._lines) else Text()
        if y == self.size.height - 1 and index < len(self._lines) - 1:
            line = spread(line, Text("▾"), self.size.width)
        strip = Strip(line.render(CONSOLE))
        if line.style:
            strip = strip.apply_style(CONSOLE.get_style(line.style))
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_click(self, click: events.Click) -> None:
        if word := click.style.meta.get("pick"):
            self.post_message(self.Picked(word))

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(1)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-1)
