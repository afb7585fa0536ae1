"""A titled block of styled lines: every panel of the app is one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.app.piece_style import Look

_CONSOLE = Console(width=1000)


def wrap(line: Text | str, width: int, indent: int = 0) -> list[Text]:
    """Lines of at most `width` cells. Those after the first are indented."""
    text = Text(line) if isinstance(line, str) else line
    if text.cell_len <= width:
        return [text]
    first = text.wrap(_CONSOLE, width)[0]
    rest = text[len(first) :]
    rest = rest[len(rest) - len(rest.plain.lstrip()) :]
    lines = [
        first,
        *(Text(" " * indent) + part for part in rest.wrap(_CONSOLE, max(width - indent, 1))),
    ]
    for part in lines:
        part.rstrip()
    return lines


def flow(
    parts: Iterable[Text], width: int, indent: int = 0, hang: int = 0, gap: int = 1
) -> list[Text]:
    """The parts side by side, with none split between lines unless it must be."""
    lines: list[Text] = []
    used = width
    for part in parts:
        used += gap + part.cell_len
        if used <= width:
            lines[-1].append(" " * gap).append_text(part)
        else:
            margin = " " * (indent + hang * bool(lines))
            lines += wrap(Text(margin).append_text(part), width, indent + hang)
            used = lines[-1].cell_len
    return lines


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with `left` and `right` at its ends. If they do not fit, `left` is cut."""
    left = Text.assemble(left)
    left.truncate(max(width - right.cell_len - bool(right), 0), overflow="ellipsis")
    return Text.assemble(left, " " * (width - left.cell_len - right.cell_len), right)


def heading(title: str, look: Look, width: int, aside: Text | None = None) -> Text:
    left = Text.assemble((title, look.strong), " ")
    right = Text.assemble(" ", aside) if aside else Text()
    rule = "─" * max(width - left.cell_len - right.cell_len, 0)
    return (
        Text.assemble(left, (rule, look.line), right)
        if rule
        else spread(left[:-1], right[1:], width)
    )


def place(widget: Widget, region: Region | None) -> None:
    widget.display = bool(region)
    if region:
        styles = widget.styles
        styles.position = "absolute"
        styles.offset, styles.width, styles.height = region.offset, region.width, region.height


class Sheet(Widget):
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
        strip = Strip(line.render(_CONSOLE))
        if line.style:
            strip = strip.apply_style(_CONSOLE.get_style(line.style))
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_click(self, click: events.Click) -> None:
        if word := click.style.meta.get("pick"):
            self.post_message(self.Picked(word))

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(1)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-1)
