"""How the game's pieces appear: their colours, their shapes and their names."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Final, TypeAlias

from rich.style import Style
from rich.text import Span, Text

from advisor.notation.names import local_name
from advisor.rules.board import CITIES
from advisor.rules.pieces import EVENTS, UNANNOUNCED, Card, Color, Role
from advisor.rules.state import AnyState, Player, State
from advisor.words import Fact, Voice
from tui.display.palettes import DARK, Palette

Said: TypeAlias = Fact | Exception | str

SHAPES: Final = dict(zip(Color, "■▲◆●✚", strict=True))
"""Each disease has its own shape, so that colour is never the only signal."""
STATION: Final = "⌂"
EVENT: Final = "★"
QUARANTINE: Final = "⊘"

_PAWNS: Final = {
    Role.CONTINGENCY_PLANNER: ("C", "#5fd7d7"),
    Role.DISPATCHER: ("D", "#ee8fd0"),
    Role.MEDIC: ("M", "#ffa040"),
    Role.OPERATIONS_EXPERT: ("O", "#9fdf6a"),
    Role.QUARANTINE_SPECIALIST: ("Q", "#45b575"),
    Role.RESEARCHER: ("R", "#c9a074"),
    Role.SCIENTIST: ("S", "#dedede"),
    Role.ARCHIVIST: ("A", "#8fb4ff"),
    Role.CONTAINMENT_SPECIALIST: ("K", "#e6d8b0"),
    Role.EPIDEMIOLOGIST: ("E", "#ffb3c1"),
    Role.FIELD_OPERATIVE: ("F", "#e8e060"),
    Role.GENERALIST: ("G", "#b0b6bf"),
    Role.TROUBLESHOOTER: ("T", "#ff8570"),
    Role.FIELD_DIRECTOR: ("I", "#d4b45a"),
    Role.LOCAL_LIAISON: ("L", "#7fe0b8"),
    Role.PILOT: ("P", "#74c4f2"),
    Role.VIROLOGIST: ("V", "#c4dc48"),
    Role.COLONEL: ("N", "#a3b578"),
    Role.FIRST_RESPONDER: ("U", "#ff7a96"),
    Role.GENE_SPLICER: ("X", "#b4a8f5"),
    Role.PHARMACIST: ("H", "#ffcfa0"),
}


_name: Final = lru_cache(maxsize=1024)(local_name)
_REVERSE: Final = Style(reverse=True, bold=True)
_PLACES: Final = {city: place for place, city in enumerate(CITIES)}


@lru_cache(maxsize=256)
def _colored(color: str, bold: bool = False, background: str = "") -> Style:
    return Style(color=color or None, bold=bold or None, bgcolor=background or None)


@dataclass(frozen=True)
class PieceStyle(Voice):
    palette: Palette = DARK
    language: str = "en"
    players: tuple[tuple[Role, str], ...] = ()  # the names to use in place of these roles

    def at(self, state: AnyState | None) -> "PieceStyle":
        toronto = Voice.of(state).toronto
        style = self if toronto == self.toronto else replace(self, toronto=toronto)
        if not self.players:
            return style
        return style.naming(state.board) if state else replace(style, players=())

    def naming(self, state: State) -> "PieceStyle":
        """For advice and the phones, which call a named player by name."""
        return replace(self, players=tuple((p.role, p.name) for p in state.players if p.name))

    def name(self, word: str) -> str:
        """A city, role, event or other word of the notation, as the players know it."""
        return next((name for role, name in self.players if role == word), None) or self.term(word)

    def term(self, word: str) -> str:
        if self.toronto and word == "montreal":
            return super().term(word)
        return _name(word, self.language)

    def say(self, fact: Said) -> str:
        """A front end's own text, and an error that holds no fact, come back as they are."""
        if isinstance(fact, Exception):
            fact = next((each for each in fact.args if isinstance(each, Fact)), str(fact))
        return super().say(fact) if isinstance(fact, Fact) else fact

    def who(self, player: Player) -> str:
        return player.name or self.term(player.role)

    @property
    def strong(self) -> Style:
        return _colored(self.palette.text, True)

    @cached_property
    def faint(self) -> Style:
        return _colored(self.palette.faint) if self.palette.faint else Style(dim=True)

    @property
    def line(self) -> Style:
        return _colored(self.palette.line) if self.palette.line else self.faint

    @property
    def accent(self) -> Style:
        return _colored(self.palette.accent, True)

    @property
    def good(self) -> Style:
        return _colored(self.palette.good, True)

    @property
    def warning(self) -> Style:
        return _colored(self.palette.warning, True)

    @property
    def danger(self) -> Style:
        return _colored(self.palette.danger, True)

    @property
    def chosen(self) -> Style:
        return self._chip(self.palette.accent, self.palette.sea)

    def alarm(self, chance: float) -> Style:
        """For the chance of something bad."""
        if chance < 0.005:
            return self.faint
        return self.danger if chance >= 0.5 else self.warning if chance >= 0.2 else self.strong

    def heat(self, level: int) -> Style:
        return _colored("", level > 1, self.palette.heat[level - 1])

    def disease(self, color: Color) -> Style:
        return _colored(self.palette.diseases[color])

    def cubes(self, color: Color, count: int = 1) -> Text:
        return styled(SHAPES[color] * count, self.disease(color))

    def counted(self, color: Color, count: int) -> Text:
        return Text.assemble((f"{SHAPES[color]}{count}", self.disease(color)))

    def card(self, card: Card, clickable: bool = True, room: int = 99) -> Text:
        """The card's name after its sign."""
        place = CITIES.get(card)
        sign = SHAPES[place.color] if place else EVENT if card in EVENTS else ""
        style = self.disease(place.color) if place else self.strong
        name = card if card == UNANNOUNCED else shorten(self.name(card), room)
        return styled(sign + name, style + picks(card) if clickable else style)

    def pawn(self, role: Role) -> Text:
        letter, color = _PAWNS[role]
        return Text.assemble((letter, self._chip(color, "#10151c")))

    @property
    def terrorist_pawn(self) -> Text:
        return Text.assemble(("B", self._chip("#c58cff", "#10151c")))

    def _chip(self, background: str, ink: str) -> Style:
        return _colored(ink, True, background) if self.palette.text else _REVERSE


def styled(text: str, style: Style) -> Text:
    """Unlike in `Text(text, style)`, the style does not spread to what is appended."""
    return Text(text, spans=[Span(0, len(text), style)] if text else [])


@lru_cache(maxsize=256)
def picks(word: str) -> Style:
    """Marks text so that a click on it picks `word`."""
    return Style(meta={"pick": word})


def by_color(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Cities in the board's order, which is by colour, and then the other cards."""
    return tuple(sorted(cards, key=lambda card: _PLACES.get(card, len(_PLACES))))


def style_of(app: object) -> PieceStyle:
    """The style that the app's settings ask for, or the default in an app that has none."""
    style = getattr(app, "style", None)
    return style if isinstance(style, PieceStyle) else PieceStyle()


def shorten(name: str, room: int) -> str:
    """`San Francisco` in nine cells is `San Fran.`, and `Ho Chi Minh City` drops its last word."""
    if len(name) <= room:
        return name
    words = name[: room + 1].replace("-", " ").rpartition(" ")[0]
    return words if len(words) > room * 0.6 else f"{name[: room - 1].rstrip(' -.')}."
