"""Draws the entry line: its question, what it offers, and the keys that apply."""

from collections.abc import Sequence
from typing import Final, NamedTuple, TypeVar

from rich.style import Style
from rich.text import Text

from tui.display.lines import spread, wrap
from tui.display.piece_style import PieceStyle, picks
from tui.entry.line import EntryLine
from tui.entry.questions import Choice

T = TypeVar("T")

OFFER: Final = "offer:"  # a click on an offered choice picks this, and its place
KEY: Final = "key:"


class Key(NamedTuple):
    shown: str
    does: str
    key: str = ""  # what a click on it presses


def guide(line: EntryLine[T], width: int) -> list[Text]:
    return [part for text in line.question.guide for part in wrap(text, width, indent=3)]


def prompt(line: EntryLine[T], style: PieceStyle, width: int, hint: str = "") -> Text:
    question = line.question
    asked = Text.assemble((question.prompt, style.accent), (" › ", style.faint))
    asked.truncate(width * 2 // 3, overflow="ellipsis")
    room = width - asked.cell_len
    skipped = max(line.cursor + 1 - room, 0)
    typed = Text(f"{line.text} "[skipped:], style.strong)
    typed.stylize(Style(reverse=True), line.cursor - skipped, line.cursor - skipped + 1)
    if not line.text and line.place is None:
        default = question.default
        hint = hint or (f"Enter: {default.plain}" if default else "")
        typed = Text.assemble(typed, (f" {hint}", style.faint))
    return spread(Text.assemble(asked, typed), Text(), width)


def offers(line: EntryLine[T], style: PieceStyle, width: int, height: int) -> list[Text]:
    """The choices that fit, with the highlighted one always among them."""
    height = max(height, 1)
    if line.problem:
        said = wrap(Text(line.problem, style.warning), width)[: max(height - 1, 2)]
        if not line.offered:
            return said
        how = "Tab picks it" if line.place is None else "Enter takes it"
        return [
            *said,
            _rows(line, style, width - len(how) - 1, 1)[0].append(f" {how}", style.faint),
        ]
    if line.question.listed:
        start = max(min((line.place or 0) - height // 2, len(line.offered) - height), 0)
        places = range(start, min(start + height, len(line.offered)))
        more = len(line.offered) > height
        column = max((len(line.offered[place].plain) for place in places), default=0)
        rows = [_offer(line, place, style, width - 9 * more, column) for place in places]
        if more:
            count = Text(f"{(line.place or 0) + 1}/{len(line.offered)}", style.faint)
            rows[-1] = spread(rows[-1], count, width)
        return rows
    return _rows(line, style, width, height)


def _rows(line: EntryLine[T], style: PieceStyle, width: int, height: int) -> list[Text]:
    rows = [Text()]
    for place in range(len(line.offered)):
        offer = _offer(line, place, style, width - 2)
        if rows[-1].cell_len + offer.cell_len > width - 2:
            if len(rows) == height and place > (line.place or 0):
                rows[-1].append(" …", style.faint)
                break
            rows = [*rows[len(rows) == height :], Text()]
        rows[-1].append(offer)
    return rows


def _offer(line: EntryLine[T], place: int, style: PieceStyle, width: int, column: int = 0) -> Text:
    choice: Choice[object] = line.offered[place]
    if place == line.place:
        text = Text.assemble((f"▶{choice.plain} ", style.chosen))
    elif choice.possible:
        text = Text.assemble(" ", choice.label, " ")
    else:
        unlikely = choice.plain if line.question.listed else f"({choice.plain})"
        text = Text.assemble((f" {unlikely} ", style.faint))
    if choice.note and (place == line.place or line.question.listed):
        ink = style.faint if choice.possible else style.warning
        text.append(f"{' ' * (column - len(choice.plain))} {choice.note} ", ink)
    text.truncate(width, overflow="ellipsis")
    text.stylize(picks(f"{OFFER}{place}"))
    return text


def footer(keys: Sequence[Key], style: PieceStyle, width: int) -> Text:
    """As many of the keys as fit. The last one, which leads to the rest, always does."""
    parts = [
        Text.assemble((key.shown, style.strong), (f" {key.does}  ", style.faint)) for key in keys
    ]
    for part, key in zip(parts, keys, strict=True):
        part.stylize(picks(f"{KEY}{key.key}"))
    while len(parts) > 1 and sum(part.cell_len for part in parts) - 2 > width:
        del parts[-2]
    return Text.assemble(*parts)
