"""The lines above the prompt: whatever must not be missed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from rich.style import Style
from rich.text import Text

from advisor.notation.words import printable
from advisor.record import GameStep
from advisor.rules.board import CITIES
from advisor.rules.entries import Epidemic, Force, Move, Mutate, unforced
from advisor.rules.names import counted, listing
from advisor.rules.notes import NoteKind
from advisor.rules.state import Cover
from tui.app.panels.log import narrated
from tui.display.lines import flow, spread, wrap
from tui.display.piece_style import SHAPES, PieceStyle
from tui.live.recent import CAUGHT_UP, last_cards, placed
from tui.live.view import GameView

_URGENT: Final = (NoteKind.EPIDEMIC, NoteKind.CURE, NoteKind.WARNING, NoteKind.RESULT)


@dataclass
class Notices:
    """What this screen has said since the game last changed."""

    messages: Sequence[str] = ()
    alarm: bool = True
    refused: Force | None = None  # what one key would record all the same
    tasks_dismissed: bool = False

    def say(self, *messages: str, alarm: bool = False, refused: Force | None = None) -> None:
        self.messages, self.alarm, self.refused = messages, alarm, refused


def notice(view: GameView, style: PieceStyle, notices: Notices, width: int) -> list[Text]:
    """Whatever must not be missed, most urgent first."""
    ink = style.danger if notices.alarm else ""
    said = [Text(printable(style.say(message)), ink) for message in notices.messages]
    if notices.refused:
        said.append(Text.assemble((" ^F ", style.chosen), " The table says otherwise: record it."))
    said += _alerts(view, style)
    lines = [line for text in said for line in wrap(text, width)]
    if not notices.messages:
        lines += [] if notices.tasks_dismissed else _table_tasks(view, style, width)
        lines += [line for text in _reminders(view, style) for line in wrap(text, width)]
        for tip in view.advice.tips:  # for moments that will have passed before the next entry
            ahead = (" Ahead ", style.chosen), " ", (style.say(tip.text), style.warning)
            lines += wrap(Text.assemble(*ahead), width, indent=2)
    return lines or [Text()]


def _alerts(view: GameView, style: PieceStyle) -> Iterator[Text]:
    advice, warning = view.advice, style.warning
    if view.save_error:
        yield Text(f"{view.save_error} Type save-as.", style.danger)
    if conflicts := view.conflicts:
        yield Text(f"{counted(len(conflicts), 'conflict')} in the history: ^R shows it.", warning)
    if advice.worker_notice:
        yield Text(advice.worker_notice, warning)
    if advice.coach:
        yield Text(f"{advice.coach} ^Z takes it back.", warning)


def _table_tasks(view: GameView, style: PieceStyle, width: int) -> list[Text]:
    """Which cubes to place. Those of this turn's earlier cards stay in view, but faint."""
    steps = view.steps
    newest = [
        step for step in steps[-(view.added or 1) :] if step.turn and CAUGHT_UP not in step.marks
    ]
    recent = max(last_cards(steps), newest, key=len)
    notes = [note for step in recent for note in step.notes]
    burst = [style.name(n.city) for n in notes if n.kind is NoteKind.OUTBREAK and n.city]
    alarm = f"Outbreak{'s' * (len(burst) > 1)} in {listing(burst)}!"
    parts = [Text(alarm, style.danger)] if burst else []
    earlier = recent[: len(recent) - len(newest)]
    cubes = [*_placements(earlier, style, fresh=False), *_placements(newest, style, fresh=True)]
    if cubes:
        parts = [Text(" Cubes ", style.chosen), *parts, *cubes]
    parts += [narrated(note, style) for note in notes if note.kind is NoteKind.NO_EFFECT]
    for step in newest:
        # What an Epidemic's notes say besides, such as to shuffle, is for the table to do.
        for_the_table = isinstance(unforced(step.entry), Epidemic | Mutate)
        wanted = (*_URGENT, NoteKind.INFO) if for_the_table else _URGENT
        parts += [narrated(note, style) for note in step.notes if note.kind in wanted]
    if parts:
        return flow(parts, width, gap=2)
    story = [note for step in newest for note in step.notes if note.kind is NoteKind.INFO]
    return [spread(Text(style.say(note.text), style.faint), Text(), width) for note in story[-1:]]


def _placements(steps: Sequence[GameStep], style: PieceStyle, fresh: bool) -> Iterator[Text]:
    for (city, color), change in placed(steps).items():
        ink = style.disease(color) + Style(bold=True) if fresh else style.faint
        foreign = "" if CITIES[city].color is color else f" {color}"
        what = f"{change:+d}{SHAPES[color]}{foreign}".replace("-", "−")
        total = f" ({'now' if fresh else 'to'} {steps[-1].state.cubes.get((city, color), 0)})"
        yield Text.assemble((f"{style.name(city)} {what}", ink), (total, style.faint))


def _reminders(view: GameView, style: PieceStyle) -> Iterator[Text]:
    """What can be entered now that the prompt does not ask for."""
    state = view.state
    if state.turn.may_look:
        yield Text(style.say("To report the Troubleshooter's look, type look."), style.faint)
    if state.terrorist is None or view.practice:
        return
    if state.result:
        yield Text("To check the Bio-Terrorist's log, enter its `log` lines.", style.faint)
        return
    maybe_met = any(state.terrorist.whereabouts.get(player.city) for player in state.players)
    moved = isinstance(view.steps[-1].entry, Move)
    if maybe_met and moved and state.terrorist.cover is Cover.HIDDEN:
        yield Text("If the Bio-Terrorist is there, type spotted.", style.faint)
