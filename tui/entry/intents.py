"""What a dialogue at the table ends in."""

from collections.abc import Callable
from typing import TypeAlias

from advisor.rules.entries import Entry
from tui.display.phrases import phrase, terms_of
from tui.display.piece_style import PieceStyle
from tui.entry.commands import Command
from tui.entry.questions import Choice, Dialogue

Entries: TypeAlias = tuple[Entry, ...]
Intent: TypeAlias = Entries | Command
Option: TypeAlias = Intent | Callable[[], Dialogue[Intent]]
"""An intent, or the questions that it still takes to get one."""


def settle(option: Option) -> Dialogue[Intent]:
    return (yield from option()) if callable(option) else option


def entry_choice(
    entry: Entry, style: PieceStyle, note: str = "", minor: bool = False
) -> Choice[Option]:
    return Choice(
        (entry,), phrase(entry, style), terms_of(entry), note, minor=minor, route=(entry,)
    )
