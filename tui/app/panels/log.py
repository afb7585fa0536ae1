"""The story of the game, and what the last entry asks of the table."""

from collections.abc import Iterator, Sequence
from typing import Final

from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from advisor.record import ADVISED, Step
from advisor.rules.entries import Force, Skip
from advisor.rules.notes import Note, NoteKind
from tui.app.phrases import is_private, reason, told
from tui.app.piece_style import Look
from tui.app.text_panel import heading, wrap
from tui.live.game import Sitting
from tui.live.story import CAUGHT_UP

_SCROLLBACK: Final = 3  # screens of it; the history has the rest


def log(sitting: Sitting, size: Size) -> list[Text]:
    lines: list[Text] = []
    steps = sitting.game.steps
    for index in range(len(steps) - 1, -1, -1):
        if len(lines) >= size.height * _SCROLLBACK:
            break
        if CAUGHT_UP not in steps[index].marks:
            story = _story(steps[index], sitting.look, sitting.hands_hidden)
            lines[:0] = [part for line in story for part in wrap(line, size.width, indent=2)]
        elif index + 1 == len(steps) or CAUGHT_UP not in steps[index + 1].marks:
            lines.insert(0, Text("Caught up with the table.", sitting.look.warning))
    return [heading("Log", sitting.look, size.width), *lines]


def headline(step: Step, look: Look, hands_hidden: bool) -> Text:
    """The entry, marked if it departs from the rules, was advised, or no longer fits."""
    line = told(step.entry, look, hands_hidden).copy()
    if step.conflict:
        line.stylize(Style(strike=True))
        return Text.assemble(
            ("✗ ", look.danger), line, (f" {look.say(reason(step.conflict))}", look.danger)
        )
    if isinstance(step.entry, Force | Skip):
        return Text.assemble(("! ", look.warning), line)
    return line.append(" ✓", look.faint) if ADVISED in step.marks else line


def _story(step: Step, look: Look, hands_hidden: bool) -> Iterator[Text]:
    notes = public_notes(step, hands_hidden)
    plain = step.conflict or isinstance(step.entry, Force | Skip)
    if plain or not notes or len(notes) < len(step.notes):
        yield headline(step, look, hands_hidden)
    for note in notes:
        yield narrated(note, look)


def public_notes(step: Step, hands_hidden: bool) -> Sequence[Note]:
    if hands_hidden and is_private(step.entry):
        return [note for note in step.notes if note.kind in (NoteKind.TURN, NoteKind.RESULT)]
    return step.notes


def narrated(note: Note, look: Look) -> Text:
    styles = {
        NoteKind.OUTBREAK: look.danger,
        NoteKind.EPIDEMIC: look.danger,
        NoteKind.WARNING: look.warning,
        NoteKind.CURE: look.good,
        NoteKind.RESULT: look.strong,
        NoteKind.TURN: look.accent,
        NoteKind.NO_EFFECT: look.faint,
    }
    sign = look.cubes(note.color) + " " if note.color and note.cubes else ""
    return Text.assemble(sign, (look.say(note.text), styles.get(note.kind, "")))
