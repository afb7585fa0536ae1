"""The story of the game, and what the last entry asks of the table."""

from collections.abc import Iterator
from typing import Final

from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from advisor.record import ADVISED, GameStep
from advisor.rules.entries import Force, Skip
from advisor.rules.notes import Note, NoteKind
from tui.display.lines import heading, wrap
from tui.display.phrases import conflict, phrase
from tui.display.piece_style import PieceStyle
from tui.live.recent import CAUGHT_UP
from tui.live.secrecy import MASKED
from tui.live.view import GameView

_SCROLLBACK: Final = 3  # screens of it; the history has the rest


def log(view: GameView, style: PieceStyle, size: Size) -> list[Text]:
    lines: list[Text] = []
    steps = view.steps
    for index in range(len(steps) - 1, -1, -1):
        if len(lines) >= size.height * _SCROLLBACK:
            break
        if CAUGHT_UP not in steps[index].marks:
            story = _story(steps[index], style)
            lines[:0] = [part for line in story for part in wrap(line, size.width, indent=2)]
        elif index + 1 == len(steps) or CAUGHT_UP not in steps[index + 1].marks:
            lines.insert(0, Text("Caught up with the table.", style.warning))
    return [heading("Log", style, size.width), *lines]


def headline(step: GameStep, style: PieceStyle) -> Text:
    """The entry, marked if it departs from the rules, was advised, or no longer fits."""
    line = phrase(step.entry, style).copy()
    if step.conflict:
        line.stylize(Style(strike=True))
        return Text.assemble(
            ("✗ ", style.danger), line, (f" {style.say(conflict(step.conflict))}", style.danger)
        )
    if isinstance(step.entry, Force | Skip):
        return Text.assemble(("! ", style.warning), line)
    return line.append(" ✓", style.faint) if ADVISED in step.marks else line


def _story(step: GameStep, style: PieceStyle) -> Iterator[Text]:
    plain = step.conflict or isinstance(step.entry, Force | Skip)
    if plain or not step.notes or MASKED in step.marks:
        yield headline(step, style)
    for note in step.notes:
        yield narrated(note, style)


def narrated(note: Note, style: PieceStyle) -> Text:
    styles = {
        NoteKind.OUTBREAK: style.danger,
        NoteKind.EPIDEMIC: style.danger,
        NoteKind.WARNING: style.warning,
        NoteKind.CURE: style.good,
        NoteKind.RESULT: style.strong,
        NoteKind.TURN: style.accent,
        NoteKind.NO_EFFECT: style.faint,
    }
    sign = style.cubes(note.color) + " " if note.color and note.cubes else ""
    return Text.assemble(sign, (style.say(note.text), styles.get(note.kind, "")))
