"""A question as buttons, and a dialogue as the path of the buttons that were tapped.

A tap brings its whole path, and the dialogue is run again from its start. So a tap means what its
button said, whatever has been lost or sent twice on the way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, TypeAlias

from rich.text import Text

from advisor.rules.entries import Entry
from advisor.rules.pieces import City
from advisor.rules.state import State
from tui.entry.answers import city_of, keyed
from tui.entry.questions import Question

TapPath: TypeAlias = tuple[str, ...]

_FEW: Final = 4  # buttons that may come or go at once while a question lasts


@dataclass(frozen=True)
class Button:
    key: str
    label: Text | str
    note: str = ""
    city: City | None = None  # if it is just that city, or its card
    ticked: bool = False
    spent: bool = False  # it is no longer on offer, and only holds its place

    @property
    def slot(self) -> str:
        return self.city or self.key.removeprefix("-" * self.ticked)


@dataclass(frozen=True, eq=False)
class Menu:
    path: TapPath
    prompt: str
    guide: Sequence[Text | str]
    buttons: Sequence[Button]
    asides: Sequence[Button]
    others: Sequence[Button]  # unlikely, or impossible as far as the mirror knows
    default: Button | None  # it is not among the others
    text: str | None  # what a field for typing starts with; None if there is none
    listed: bool
    route: tuple[Entry, ...]
    state: State | None  # the map shows this position, and not the recorded one

    @property
    def has_cards(self) -> bool:
        return any(button.city for button in self.buttons)

    def in_place_of(self, old: "Menu") -> "Menu":
        """While much the same cards are asked for, each stays where it was, even once taken."""
        offered = {button.slot: button for button in self.buttons}
        slots = [button.slot for button in old.buttons]
        changed = offered.keys() ^ {button.slot for button in old.buttons if not button.spent}
        added = [button for button in self.buttons if button.slot not in slots]
        lasts = self.has_cards and len(changed) <= _FEW and not any(b.city for b in added)
        if not lasts or len(offered) < len(self.buttons):
            return self
        kept = [offered.get(b.slot) or replace(b, spent=True, ticked=False) for b in old.buttons]
        return replace(self, buttons=[*kept, *added])


def menu_of(question: Question[Any], path: TapPath) -> Menu:
    buttons: list[Button] = []
    asides: list[Button] = []
    others: list[Button] = []
    default = None
    for key, choice in keyed(question):
        button = Button(key, choice.label, choice.note, city_of(choice), choice.ticked)
        if choice is question.default and not question.listed:
            default = button
        elif choice.minor or not choice.possible:
            others.append(button)
        else:
            (asides if choice.aside else buttons).append(button)
    if not buttons and all(button.city for button in others):
        buttons, others = others, []
    text = question.text if question.read else None
    return Menu(
        *(path, question.prompt, question.guide, buttons, asides, others, default, text),
        *(question.listed, question.route, question.state),
    )
