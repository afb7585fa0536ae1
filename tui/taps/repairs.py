"""Putting the record right: undo, the history, the position, and any line of the notation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from rich.text import Text

from advisor.notation import canonical
from advisor.record import GameStep
from advisor.rules.options import Options
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import State, Step
from tui.display.phrases import phrases
from tui.display.story import headline
from tui.entry import position
from tui.entry.catch_up import catch_up
from tui.entry.events import event_choices
from tui.entry.intents import Entries, Option
from tui.entry.questions import Choice, Dialogue, Question, ask, menu
from tui.entry.reading import read_entry, read_line
from tui.live.game import Steps
from tui.live.visibility import MASKED
from tui.taps.context import TapContext, at_once, entering, forcing
from tui.taps.menus import Effect
from tui.taps.turn import entries_of, question_at

_PAGE: Final = 40  # entries of the history that are listed at a time
_RECAPPED: Final = 6


def undo(context: TapContext) -> Dialogue[Effect]:
    yield from ()
    return lambda: _recap("Undone", context.live.undo(context.phone.viewer), context)


def redo(context: TapContext) -> Dialogue[Effect]:
    yield from ()
    return lambda: _recap("Redone", context.live.redo(context.phone.viewer), context)


def _recap(verb: str, steps: Steps, context: TapContext) -> str:
    entries = phrases((step.entry for step in steps), context.style).plain
    return f"{verb}: {entries if 0 < len(steps) <= _RECAPPED else 'an edit'}"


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
    index = yield from _pick_step(context)
    live, viewer, step = context.live, context.phone.viewer, context.view.steps[index]
    if MASKED in step.marks and context.closed_to_me:
        raise Refusal("That entry names cards that you cannot see, so it is not yours to change.")
    if step.before:
        context.check([step.entry], step.before)
    choices: list[Choice[Callable[[], Dialogue[Effect]]]] = [
        Choice(partial(_edit, context, index, step, live.change), "Change it"),
        Choice(partial(_edit, context, index, step, live.insert), "Insert an entry before it"),
        Choice(partial(at_once, partial(live.delete, index)), "Delete it"),
    ]
    if step.conflict:
        forced = partial(at_once, partial(live.override, index, viewer))
        choices.insert(0, Choice(forced, "The table says otherwise: record it"))
    guide = [headline(step, context.style)]
    then = yield from menu(f"Entry {index + 1}", choices, guide=guide)
    return (yield from then())


def _pick_step(context: TapContext) -> Dialogue[int]:
    """The newest first, and above them those that no longer fit."""
    view, end = context.view, len(context.view.steps)
    while True:
        shown = dict.fromkeys([*view.conflicts, *reversed(range(max(end - _PAGE, 0), end))])
        choices: list[Choice[int | None]] = [
            Choice(
                index,
                Text.assemble(
                    (f"{index + 1}  ", context.style.faint), headline(step, context.style)
                ),
                note=f"turn {step.turn}" if step.turn else "set-up",
            )
            for index in shown
            for step in [view.steps[index]]
        ]
        if end > _PAGE:
            choices.append(Choice(None, "Earlier entries…"))
        if (index := (yield from menu("History", choices))) is not None:
            return index
        end -= _PAGE


def _edit(
    context: TapContext, index: int, step: GameStep, edit: Callable[..., None]
) -> Dialogue[Effect]:
    changing = edit == context.live.change and MASKED not in step.marks
    entries = yield from _entries_after(step.before, step.line if changing else "", context)
    context.check(entries, step.before or State(Options()))
    try:
        if len(entries) == 1:
            apply(step.before, entries[0])
    except Refusal as refusal:
        entries = yield from forcing(context, refusal, entries)
        context.check(entries, step.before or State(Options()))
    line = entries[0] if len(entries) == 1 else "; ".join(map(canonical, entries))
    return (yield from at_once(partial(edit, index, line, context.phone.viewer)))


def _entries_after(state: State | None, line: str, context: TapContext) -> Dialogue[Entries]:
    """What could be tapped at that moment, or a typed line."""
    style = context.style
    if state is None or state.turn.step is Step.SETUP:
        read = partial(read_entry, state, style)
        return ((yield from ask(Question("The line", read=read, text=line))),)
    question = question_at(state, style)
    choices = [*question.choices, *event_choices(state, style)]
    read_steps = partial(read_line, state, style)
    question = replace(question, choices=choices, read=read_steps, text=line, state=state)
    if not (entries := (yield from entries_of((yield from ask(question))))):
        raise Refusal("Nothing was chosen, so nothing is changed.")
    return entries
