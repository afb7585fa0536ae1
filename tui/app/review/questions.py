"""What the review screen asks: another try, and how to play on from a branch."""

from dataclasses import replace
from functools import partial

from advisor.rules.entries import DECISIONS
from advisor.rules.names import counted
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.analysis.apply_entries import after
from search.review.episodes import ends_decision
from tui.display.phrases import phrases
from tui.display.piece_style import PieceStyle
from tui.entry import cards
from tui.entry.actions import action_choices
from tui.entry.events import event_choices
from tui.entry.intents import Entries, Option
from tui.entry.questions import Choice, Dialogue, Question, Reading, menu
from tui.entry.reading import read_line
from tui.entry.turn import turn


def another_try(start: State, style: PieceStyle) -> Dialogue[Entries]:
    """The whole decision again. Where an event is a choice, holding it is an answer too."""
    entries: Entries = ()
    while question := _next_question(start, entries, style):
        guide = [phrases(entries, style)] if entries else []
        prompt = f"Your try: {question.prompt}"
        read = question.read or partial(_read_decisions, after(start, entries), style)
        asked = replace(question, prompt=prompt, guide=guide, route=entries, read=read)
        more = yield from turn(asked)
        if not isinstance(more, tuple) or not more:
            break
        entries += more
    return entries


def _read_decisions(state: State, style: PieceStyle, text: str) -> Reading[Option]:
    """Whole lines, as at the table, but no cards or repairs."""
    reading = read_line(state, style, text)
    decisions = [
        choice
        for choice in (*reading.choices, *filter(None, [reading.offer]))
        if not isinstance(choice.value, tuple)
        or all(isinstance(e, DECISIONS) for e in choice.value)
    ]
    offer = decisions.pop() if decisions and decisions[-1] is reading.offer else None
    return replace(reading, choices=decisions, offer=offer)


def _next_question(start: State, entries: Entries, style: PieceStyle) -> Question[Option] | None:
    state = after(start, entries)
    if ends_decision(start, state):
        return None
    events = event_choices(state, style)
    match awaiting(state):
        case Awaiting.ACTION:
            left = f"{counted(state.turn.actions_left, 'action')} left"
            done = Choice[Option]((), "give them up") if entries else None
            return Question(left, [*action_choices(state, style), *events], done)
        case Awaiting.DISCARD:
            discard = cards.discard_question(state, style)
            return replace(discard, choices=[*discard.choices, *events])
        case Awaiting.ORDER:
            return cards.order_question(state, style)
        case Awaiting.SEE | Awaiting.OVER:
            return None
    return Question("an event?", events, Choice((), "no event")) if events else None


def who_deals(practice: bool) -> Dialogue[bool]:
    """True if the app is to. A practice game has no real cards to go on with."""
    guide = ["The branch is saved as a new game, and this one stays as it is."]
    choices = [Choice(True, "The app deals the cards"), Choice(False, "We turn real cards")]
    return menu("Play on from here?", choices[:1] if practice else choices, guide=guide)
