"""The help screen."""

from collections.abc import Mapping, Sequence
from typing import Final, TypeAlias

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from advisor.notation.deck_only import USAGE
from advisor.rules.pieces import Color, Emergency, Role
from advisor.rules.state import State
from tui.app.prompt_bar import Key, footer
from tui.app.text_panel import TextPanel, drawing_size
from tui.display.facts import at_hand, powers
from tui.display.lines import heading, wrap
from tui.display.piece_style import QUARANTINE, STATION, PieceStyle, style_of
from tui.entry.calling import FrontEnd, Games
from tui.entry.commands import listed

Sections: TypeAlias = Mapping[str, Sequence[tuple[Text | str, str]]]

_TURN: Final = (
    ("Enter", "Accept the selected plan. Once you have typed, take the highlighted choice."),
    ("Space", "Put the plan's next action on the line. Enter records it."),
    ("↑ ↓  1 2 3", "Select a plan. It then stays as it is; a better one is marked beside it."),
    ("letters", "A city, card or action: its first letters are enough. Or click it."),
    ("Tab", "The next choice. On an empty line, the next page of panels."),
    ("?", "A drawn card that is not announced."),
    ("Esc  Backspace", "Go back a question."),
    ("^P", "The command palette."),
)
LINES: Final = (
    ("go cairo", "Walk there. It asks before it spends a card. `via` picks the way."),
    ("route cairo", "The ways there, and what each costs. Add `pawn=medic` for another pawn."),
    ("draw paris lima", "Any line of the notation works, whatever the prompt asks for."),
    ("skip infect", "Record a forgotten step: also `skip intensify` and `skip discard`."),
    ("set outbreaks 3", "Make the mirror agree with the table."),
)
_CARDS: Final = (
    ("letters", "A city's first letters, then Enter. Or click it."),
    ("epidemic", "Asks for the bottom card, and puts the discard pile on top."),
    ("flag", "Marks a city that holds three cubes with !!!, for the chance of an outbreak."),
    ("edit", "Adds or removes cards, and names the deck to keep it for other games."),
)
_ODDS: Final = (
    ("no", "The chance that at least one copy is drawn, if no Epidemic comes."),
    ("yes", "The same if the next draw has an Epidemic, and no other does."),
)
_SCROLL: Final = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "space": 10}


def _legend(style: PieceStyle) -> list[tuple[Text | str, str]]:
    cubes = Text(" ").join(style.cubes(color) for color in Color)
    return [
        (cubes, "Cubes: blue, yellow, black, red and purple."),
        (Text.assemble(STATION, style.pawn(Role.MEDIC)), "A research station, and a pawn."),
        (Text(f"{QUARANTINE}2", style.good), "A quarantine marker, with its number."),
        (Text("shaded name", style.heat(1)), "Likely to be drawn this turn."),
        (Text("!  !!", style.danger), "An outbreak this turn: at least 5%, at least 25%."),
        (Text("›2", style.accent), "The second stop of the plan. Dots are a flight."),
        (Text("◆", "underline"), "Cubes that have just come."),
        (Text("?30%", style.disease(Color.PURPLE)), "Where the Bio-Terrorist may be."),
        ("« »  ‹ ›", "The links across the Pacific."),
        ("~12%", "A sampled figure: good to half a point this turn, and to about 8 for the round."),
    ]


def help_sections(style: PieceStyle, games: Games) -> Sections:
    commands = [
        (f"{c.word:<9} {c.shortcut}", c.title) for c in listed(FrontEnd.APP, games).values()
    ]
    if games is Games.DECK_ONLY:
        lines = [("", f"{line}: {meaning}") for line, meaning in USAGE.items()]
        return {"Entering cards": _CARDS, "The odds": _ODDS, "Commands": commands, "Lines": lines}
    return {
        "Entering a turn": _TURN,
        "Commands": commands,
        "Lines": LINES,
        "The map": _legend(style),
    }


def power_sections(state: State, style: PieceStyle) -> Sections:
    options, first = state.options, at_hand(state)
    cards = (*options.event_pool, *(Emergency if options.emergency_count else ()))
    return {
        "At this table": powers(style, first),
        "Other events": powers(style, [card for card in cards if card not in first]),
        "Other roles": powers(style, [role for role in options.roles if role not in first]),
    }


def _lines(name_of_page: str, sections: Sections, style: PieceStyle, width: int) -> list[Text]:
    lines = [heading(name_of_page, style, width)]
    indent = max(18, *(len(key) + 2 for rows in sections.values() for key, _ in rows))
    for title, rows in sections.items():
        lines += [Text(), Text(title, style.accent)]
        for key, meaning in rows:
            name = Text.assemble((key, style.strong) if isinstance(key, str) else key)
            name.truncate(indent, pad=True)
            lines += wrap(Text.assemble(name, meaning), width, indent=indent)
    return lines


class HelpScreen(Screen[None]):
    AUTO_FOCUS = ""

    def __init__(self, title: str, sections: Sections) -> None:
        super().__init__()
        self._title, self._sections = title, sections

    def compose(self) -> ComposeResult:
        self._page, self._footer = TextPanel(id="help"), TextPanel(classes="bar")
        yield from (self._page, self._footer)

    def on_resize(self) -> None:
        style, size = style_of(self.app), drawing_size(self.app)
        inner = min(size.width - 2, 100)
        page = Region((size.width - inner) // 2, 0, inner, size.height - 1)
        self._page.put(_lines(self._title, self._sections, style, inner), page)
        keys = [Key("↑↓", "scroll"), Key("Esc", "back")]
        self._footer.put_at_foot([footer(keys, style, size.width)], size)

    def on_key(self, event: events.Key) -> None:
        if event.key in _SCROLL:
            self._page.scroll_lines(_SCROLL[event.key])
        elif event.key in ("escape", "enter", "f1", "f4", "q", "question_mark") and self.is_active:
            self.dismiss()

    def on_text_panel_picked(self) -> None:
        if self.is_active:
            self.dismiss()
