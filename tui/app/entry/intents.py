"""What a dialogue at the table ends in."""

from collections.abc import Callable
from typing import TypeAlias

from advisor.rules.entries import Entry
from tui.app.commands import Command
from tui.app.entry.questions import Choice, Dialogue
from tui.app.phrases import phrase, terms_of
from tui.app.piece_style import Look

Entries: TypeAlias = tuple[Entry, ...]
Wish: TypeAlias = Entries | Command
Option: TypeAlias = Wish | Callable[[], Dialogue[Wish]]
"""A wish, or the questions that it still takes to get one."""


def settle(option: Option) -> Dialogue[Wish]:
    return (yield from option()) if callable(option) else option


def entry_choice(entry: Entry, look: Look, note: str = "", minor: bool = False) -> Choice[Option]:
    return Choice((entry,), phrase(entry, look), terms_of(entry), note, minor=minor, route=(entry,))
