"""What a dialogue at the table ends in."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from advisor.rules.entries import Entry
from advisor.rules.pieces import Card
from advisor.rules.state import State
from tui.display.phrases import phrase, terms_of
from tui.display.piece_style import PieceStyle
from tui.entry.questions import Choice, Dialogue, Question, ask

Entries: TypeAlias = tuple[Entry, ...]
Option: TypeAlias = Entries | Callable[[], Dialogue[Entries]]
"""Entries, or the questions that it still takes to get them."""
QuestionAt: TypeAlias = Callable[[State, PieceStyle], Question[Option]]


def settle(option: Option) -> Dialogue[Entries]:
    return (yield from option()) if callable(option) else option


def entries_for(question: Question[Option]) -> Dialogue[Entries]:
    return (yield from settle((yield from ask(question))))


def leading_to(
    choices: Sequence[Choice[Card]], option: Callable[[Card], Option]
) -> list[Choice[Option]]:
    return [Choice(option(c.value), c.label, c.terms, c.note, c.possible, c.minor) for c in choices]


def entry_choice(
    entry: Entry, style: PieceStyle, note: str = "", minor: bool = False
) -> Choice[Option]:
    return Choice(
        (entry,), phrase(entry, style), terms_of(entry), note, minor=minor, route=(entry,)
    )
