"""Styled text, fitted to a width."""

from collections.abc import Iterable

from rich.console import Console
from rich.style import Style
from rich.text import Text

from advisor.words import Fact
from tui.display.piece_style import PieceStyle

CONSOLE = Console(width=1000)


def wrap(line: Text | str, width: int, indent: int = 0) -> list[Text]:
    """Lines of at most `width` cells. Those after the first are indented."""
    text = Text(line) if isinstance(line, str) else line
    width = max(width, 1)
    if text.cell_len <= width:
        return [text]
    first = text.wrap(CONSOLE, width)[0]
    rest = text[len(first) :]
    rest = rest[len(rest) - len(rest.plain.lstrip()) :]
    lines = [
        first,
        *(Text(" " * indent) + part for part in rest.wrap(CONSOLE, max(width - indent, 1))),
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
    """One line with `left` and `right` at its ends. If they do not fit, `left` is cut first."""
    right = _cut(right, width)
    left = _cut(left, width - right.cell_len - bool(right))
    return Text.assemble(left, " " * (width - left.cell_len - right.cell_len), right)


def _cut(text: Text, width: int) -> Text:
    if width <= 0:  # Rich would keep all but the last letter
        return Text()
    cut = Text.assemble(text)
    cut.truncate(width, overflow="ellipsis")
    return cut


def heading(title: str, style: PieceStyle, width: int, aside: Text | None = None) -> Text:
    left = Text.assemble((title, style.strong), " ")
    right = Text.assemble(" ", aside) if aside else Text()
    rule = "─" * max(width - left.cell_len - right.cell_len, 0)
    return (
        Text.assemble(left, (rule, style.line), right)
        if rule
        else spread(left[:-1], right[1:], width)
    )


def lead_in(fact: Fact, style: PieceStyle, ink: Style, base: Style | str = "") -> Text:
    """The fact in words, with its lead-in set off."""
    text = Text(style.say(fact), base)
    text.stylize(ink, 0, len(style.lead_in(fact)))
    return text
