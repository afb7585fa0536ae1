"""A turn that is tried and not recorded: the players' idea, a retry in the review, or a drill."""

from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from advisor.rules.entries import DECISIONS
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.analysis.apply_entries import turn_has_passed
from search.review.episodes import ends_decision, is_open
from tui.display.phrases import phrases
from tui.display.piece_style import PieceStyle
from tui.entry.events import event_choices
from tui.entry.intents import Entries, Option, QuestionAt, entries_for
from tui.entry.questions import Choice, Dialogue, Question, Reading
from tui.entry.reading import read_line
from tui.entry.turn import names_in, step_question


class Trial(NamedTuple):
    title: str
    enough: str  # the choice that ends it early
    note: str = ""  # above the app's first question
    last_events: bool = False  # events are still asked for when nothing else is left to choose


IDEA: Final = Trial(
    "Our idea", "Compare it with the advice", "Nothing is recorded until you accept the idea."
)
TRY: Final = Trial("Your try", "That is all", last_events=True)


def tried_turn(
    trial: Trial, start: State, style: PieceStyle, question_at: QuestionAt = step_question
) -> Dialogue[Entries]:
    """One whole decision. Where an event is the only choice, holding it is an answer too."""
    state, entries, typing = start, Entries(), style.controls != "buttons"
    while not (turn_has_passed(start, state) or ends_decision(start, state)):
        deciding, events = is_open(start, state), event_choices(state, style)
        may_play = events and awaiting(state) not in (Awaiting.SEE, Awaiting.OVER)
        if deciding:
            step = question_at(state, style)
        elif may_play and (trial.last_events or not entries):
            step = Question("an event?", default=Choice((), "No event"))
        else:
            break
        question = Question(
            f"{trial.title}: {step.prompt}",
            [*step.choices, *(replace(event, aside=deciding) for event in events)],
            Choice((), trial.enough) if entries and deciding else step.default,
            partial(_read_decisions, state, style) if typing else None,
            guide=[phrases(entries, style) or trial.note * typing],
            names=names_in(state),
            route=entries,
        )
        if not (more := (yield from entries_for(question))):
            break
        for entry in more:
            state, entry, _ = apply(state, entry)
            entries += (entry,)
    return entries


def _read_decisions(state: State, style: PieceStyle, text: str) -> Reading[Option]:
    """Whole lines, as at the table, but no cards or repairs."""
    reading = read_line(state, style, text)
    decisions = [
        choice
        for choice in reading.choices
        if not isinstance(choice.value, tuple)
        or all(isinstance(entry, DECISIONS) for entry in choice.value)
    ]
    return replace(reading, choices=decisions)
