"""Putting the record right: undo, the history, the position, and any line of the notation."""

from functools import partial

from tui.entry import position
from tui.entry.catch_up import catch_up
from tui.entry.history import HistoryEditor
from tui.entry.intents import Option
from tui.entry.questions import Dialogue, Question, ask
from tui.entry.reading import read_line
from tui.taps.context import TapContext, at_once, entering
from tui.taps.menus import Effect
from tui.taps.turn import entries_of, question_at


def undo(context: TapContext) -> Dialogue[Effect]:
    return at_once(partial(context.live.undo, context.phone.viewer))


def redo(context: TapContext) -> Dialogue[Effect]:
    return at_once(partial(context.live.redo, context.phone.viewer))


def typed(context: TapContext) -> Dialogue[Effect]:
    read = partial(read_line, context.view.state, context.style)
    guide = ["Any line that the app takes, such as: drive miami, treat"]
    option = yield from ask(Question[Option]("Type a line", read=read, guide=guide))
    return (yield from entering(context, (yield from entries_of(option))))


def edit_position(context: TapContext) -> Dialogue[Effect]:
    entries = yield from position.edit(context.view.state, context.style)
    return (yield from entering(context, entries or ()))


def caught_up(context: TapContext) -> Dialogue[Effect]:
    entries, marks = yield from catch_up(context.view.state, context.style)
    return (yield from entering(context, entries, marks))


def history(context: TapContext) -> Dialogue[Effect]:
    live, style, viewer = context.live, context.style, context.phone.viewer
    editor = HistoryEditor(
        live, style, viewer, question_at, context.check, not context.closed_to_me
    )
    return editor.browse()
