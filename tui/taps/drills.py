"""A puzzle, by tapping."""

from functools import partial

from tui.entry.calling import Effect, at_once
from tui.entry.questions import Choice, Dialogue, Question, ask
from tui.entry.tried_turn import TRY, tried_turn
from tui.taps.context import TapContext
from tui.taps.turn import question_at


def drill(context: TapContext) -> Dialogue[Effect]:
    drill = context.drill
    if drill.puzzle is None or drill.weighing:
        return (yield from ask(Question[Effect]("")))
    if drill.revealed:
        return (yield from ask(Question[Effect]("", default=Choice(drill.next, "Next puzzle"))))
    if drill.attempt:
        return (yield from ask(Question[Effect]("", default=Choice(drill.try_again, "Try again"))))
    state = drill.puzzle.state
    entries = yield from tried_turn(TRY, state, context.style.at(state), question_at)
    return partial(drill.answer, entries)


def show_answer(context: TapContext) -> Dialogue[Effect]:
    return at_once(context.drill.reveal)


def hint(context: TapContext) -> Dialogue[Effect]:
    return at_once(context.drill.hint)


def skip(context: TapContext) -> Dialogue[Effect]:
    return at_once(context.drill.next)
