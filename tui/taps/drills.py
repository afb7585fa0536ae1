"""A puzzle, by tapping."""

from functools import partial

from tui.entry.questions import Choice, Dialogue, Question, ask
from tui.taps.context import TapContext, at_once
from tui.taps.menus import Effect
from tui.taps.turn import unrecorded_turn


def drill(context: TapContext) -> Dialogue[Effect]:
    drill = context.drill
    if drill.puzzle is None or drill.weighing:
        return (yield from ask(Question[Effect]("")))
    if drill.revealed:
        return (yield from ask(Question[Effect]("", default=Choice(drill.next, "Next puzzle"))))
    if drill.attempt:
        return (yield from ask(Question[Effect]("", default=Choice(drill.try_again, "Try again"))))
    state = drill.puzzle.state
    entries = yield from unrecorded_turn(state, context.style.at(state), "Your try", "That is all")
    return partial(drill.answer, entries)


def show_answer(context: TapContext) -> Dialogue[Effect]:
    return at_once(context.drill.reveal)


def skip(context: TapContext) -> Dialogue[Effect]:
    return at_once(context.drill.next)
