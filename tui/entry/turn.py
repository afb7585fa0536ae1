"""The question that the table faces now, with everything that may be said instead."""

from dataclasses import replace
from functools import partial

from rich.text import Text

from advisor.rules.entries import Concede, Forgotten, ReturnSample, Skip
from advisor.rules.legal import legal_actions
from advisor.rules.names import counted
from advisor.rules.pieces import UNANNOUNCED
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from advisor.words import Fact
from tui.display.piece_style import PieceStyle
from tui.entry import cards
from tui.entry.actions import action_choices
from tui.entry.events import event_choices
from tui.entry.intents import Entries, Option, entry_choice
from tui.entry.questions import Choice, Dialogue, Question, confirm
from tui.entry.reading import read_line
from tui.entry.terrorist import spotting_choices, terrorist_question
from tui.live.practice import Practice

_CARD_QUESTIONS = {
    Awaiting.DRAW: cards.draw_question,
    Awaiting.MUTATION: cards.mutation_question,
    Awaiting.EPIDEMIC: cards.epidemic_question,
    Awaiting.EMERGENCY: cards.emergency_question,
    Awaiting.DISCARD: cards.discard_question,
    Awaiting.INFECT: cards.infect_question,
    Awaiting.SEE: cards.see_question,
    Awaiting.ORDER: cards.order_question,
}


def turn_question(
    state: State, style: PieceStyle, practice: Practice | None = None
) -> Question[Option]:
    """In a practice game, nobody types cards."""
    question = step_question(state, style)
    if practice and practice.deals_now(state):
        question = Question(question.prompt)
    choices = [*question.choices, *asides(state, style, practice)]
    read = partial(read_line, state, style)
    return replace(question, choices=choices, read=read, names=names_in(state))


def names_in(state: State) -> tuple[str, ...]:
    return tuple(player.name for player in state.players if player.name)


def step_question(state: State, style: PieceStyle) -> Question[Option]:
    awaited = awaiting(state)
    if awaited in _CARD_QUESTIONS:
        return _CARD_QUESTIONS[awaited](state, style)
    if awaited is Awaiting.TERRORIST and state.terrorist:
        return terrorist_question(state, state.terrorist, style)
    if awaited is Awaiting.ACTION:
        prompt = f"{style.who(state.active)}, {counted(state.turn.actions_left, 'action')} left"
        return Question(prompt, action_choices(state, style))
    if awaited is Awaiting.SETUP:
        return Question("The set-up is not finished: its next line")
    return Question("The game is over")


def asides(state: State, style: PieceStyle, practice: Practice | None) -> list[Choice[Option]]:
    """What can happen out of turn, and what the table may have forgotten."""
    awaited = awaiting(state)
    if awaited in (Awaiting.OVER, Awaiting.SETUP):
        return []
    choices = event_choices(state, style)
    if awaited is not Awaiting.TERRORIST and not practice:
        choices += spotting_choices(state, style)
    if state.turn.may_look:
        peek = (practice.peek(),) if practice else partial(cards.see, state, style)
        choices.insert(0, Choice(peek, "look at the infection deck", ("look", "see")))
    if holders := [player for player in state.players if UNANNOUNCED in player.hand]:
        choices.append(Choice(partial(cards.tell, state, holders, style), "tell a card", ("tell",)))
    if awaited is Awaiting.DRAW:
        choices += [entry_choice(entry, style) for entry in legal_actions(state)]
    samples = {color: ReturnSample(color) for player in state.players for color in player.samples}
    choices += [entry_choice(entry, style, minor=True) for entry in samples.values()]
    forgotten = {
        Forgotten.INFECT: awaited is Awaiting.INFECT,
        Forgotten.DISCARD: awaited is Awaiting.DISCARD,
        Forgotten.INTENSIFY: state.before_intensify is not None,
    }
    for step in filter(forgotten.get, forgotten):
        choices.append(entry_choice(Skip(step), style, "we forgot it", minor=True))
    return [*choices, Choice(_concede, "concede", minor=True)]


def _concede() -> Dialogue[Entries]:
    return (Concede(),) if (yield from confirm("Give up?", "Concede", "Play on")) else ()


def reconsidered(entries: Entries, warning: Fact, style: PieceStyle) -> Dialogue[Entries]:
    """The entries, unless the warning puts the players off."""
    guide = [Text(style.say(warning), style.warning)]
    return () if (yield from confirm("Enter it?", "No", "Yes, all the same", guide)) else entries
