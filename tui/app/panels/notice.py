"""The lines above the prompt: whatever must not be missed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text

from advisor.notation.tokens import printable
from advisor.rules.entries import Force, Move
from advisor.rules.names import counted
from advisor.rules.state import Cover
from advisor.words.refusals_and_notes.actions import OnRoles
from tui.display.lines import flow, spread, wrap
from tui.display.piece_style import PieceStyle, Said
from tui.display.story import last_remark, table_tasks
from tui.live.view import GameView


@dataclass
class Notices:
    """What this screen has said since the game last changed."""

    messages: Sequence[Said] = ()
    alarm: bool = True
    refused: Force | None = None  # what one key would record all the same
    tasks_dismissed: bool = False

    def say(self, *messages: Said, alarm: bool = False, refused: Force | None = None) -> None:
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
        yield Text(f"{style.say(advice.coach)} ^Z takes your moves back.", warning)


def _table_tasks(view: GameView, style: PieceStyle, width: int) -> list[Text]:
    if parts := table_tasks(view, style):
        return flow(parts, width, gap=2)
    remark = last_remark(view)
    return [spread(Text(style.say(remark), style.faint), Text(), width)] if remark else []


def _reminders(view: GameView, style: PieceStyle) -> Iterator[Text]:
    """What can be entered now that the prompt does not ask for."""
    state = view.state
    if state.turn.may_look:
        yield Text(style.say(OnRoles.TO_REPORT_LOOK(role=state.active.role)), style.faint)
    if state.terrorist is None or view.practice:
        return
    if state.result:
        yield Text("To check the Bio-Terrorist's log, enter its `log` lines.", style.faint)
        return
    maybe_met = any(state.terrorist.whereabouts.get(player.city) for player in state.players)
    moved = isinstance(view.steps[-1].entry, Move)
    if maybe_met and moved and state.terrorist.cover is Cover.HIDDEN:
        yield Text("If the Bio-Terrorist is there, type spotted.", style.faint)
