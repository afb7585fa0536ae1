"""The Bio-Terrorist's secret log in words, and as a path on the map."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.entries import Deed, SecretAction
from tui.display.piece_style import PieceStyle
from tui.display.scene import Leg
from tui.live.terrorist import SecretTurn

_WORDS: Final = {
    Deed.DRIVE: "drive to",
    Deed.DIRECT: "fly to",
    Deed.CHARTER: "charter a flight to",
    Deed.DRAW: "draw",
    Deed.PASS: "end the turn",
    Deed.INFECT: "infect here",
    Deed.REMOTE: "remotely infect",
    Deed.SABOTAGE: "sabotage, paying",
    Deed.ESCAPE: "escape to",
}
_MOVES: Final = (Deed.DRIVE, Deed.DIRECT, Deed.CHARTER, Deed.ESCAPE)


def action_phrase(action: SecretAction, style: PieceStyle) -> Text:
    if action.city is None:
        return Text("draw a card" if action.deed is Deed.DRAW else _WORDS[action.deed])
    ink = style.disease(CITIES[action.city].color)
    return Text.assemble(f"{_WORDS[action.deed]} ", (style.name(action.city), ink))


def action_phrases(actions: Sequence[SecretAction], style: PieceStyle) -> Text:
    return Text(" › ").join(action_phrase(action, style) for action in actions)


def log_lines(turns: Sequence[SecretTurn], style: PieceStyle) -> Iterator[Text]:
    """A line for each turn since the log was begun."""
    begun = False
    for number, turn in enumerate(turns, 1):
        for part in turn.parts:
            if part.start:
                cards = Text(" ").join(style.card(card, False) for card in part.start.hand)
                where = "Stated anew: in " if begun else "Starts in ", style.name(part.start.city)
                yield Text.assemble(*where, " with ", cards or "no card")
                begun = True
            if part.actions or (begun and number < len(turns) and len(turn.parts) == 1):
                done = action_phrases(part.actions, style) or "nothing"
                yield Text.assemble((f"Turn {number}: ", style.faint), done)


def trail(turns: Sequence[SecretTurn]) -> Iterator[Leg]:
    city = None
    for part in chain.from_iterable(turn.parts for turn in turns):
        city = part.start.city if part.start else city
        for action in part.actions:
            if city and action.city and action.deed in _MOVES and action.city != city:
                yield Leg(city, action.city, action.deed is Deed.DRIVE)
                city = action.city
