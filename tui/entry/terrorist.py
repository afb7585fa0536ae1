"""What the team sees of the Bio-Terrorist."""

from collections.abc import Iterable
from functools import partial
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Sign, TerroristSign
from advisor.rules.pieces import City
from advisor.rules.state import Cover, State, Terrorist
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, Option
from tui.entry.picks import by_name, pick_city, pick_many
from tui.entry.questions import Choice, Dialogue, Question

_WORDING: Final = {
    Sign.DRAW: "draws a card",
    Sign.INFECT: "infects, no card paid",
    Sign.REMOTE: "remote infection, with a card",
    Sign.FLIGHT: "flight sighted",
    Sign.SABOTAGE: "sabotage",
    Sign.SPOTTED: "spotted",
    Sign.HIDDEN: "hidden again",
    Sign.ESCAPE: "escapes",
    Sign.DISCARD: "discards the eighth card",
}
_EXPECTED: Final = {
    Cover.HIDDEN: set(_WORDING) - {Sign.HIDDEN, Sign.ESCAPE},
    Cover.SPOTTED: {Sign.DRAW, Sign.FLIGHT, Sign.HIDDEN, Sign.SPOTTED, Sign.DISCARD},
    Cover.CAPTURED: {Sign.DRAW, Sign.ESCAPE, Sign.DISCARD},
    Cover.OUT: set(),
}


def terrorist_question(state: State, terrorist: Terrorist, style: PieceStyle) -> Question[Option]:
    if terrorist.reveal_due:
        name = Choice(partial(_reveal, state, style), "name the cards")
        return Question("The Bio-Terrorist's hand is discarded", default=name)
    expected = _EXPECTED[terrorist.cover]
    choices = [_choice(sign, state, style, sign in expected) for sign in _WORDING]
    done = Choice((TerroristSign(Sign.DONE),), "end of turn" if terrorist.acted else "a quiet turn")
    return Question("The Bio-Terrorist", choices, done)


def spotting_choices(state: State, style: PieceStyle) -> list[Choice[Option]]:
    """In a team turn, a pawn can walk in on the terrorist."""
    hidden = state.terrorist and state.terrorist.cover is Cover.HIDDEN
    return [_choice(Sign.SPOTTED, state, style, True, "terrorist spotted")] if hidden else []


def _choice(
    sign: Sign, state: State, style: PieceStyle, possible: bool, label: str = ""
) -> Choice[Option]:
    terms = (sign, "terrorist")
    return Choice(partial(_sign, sign, state, style), label or _WORDING[sign], terms, "", possible)


def _sign(sign: Sign, state: State, style: PieceStyle) -> Dialogue[Entries]:
    if sign in (Sign.DRAW, Sign.HIDDEN):
        return (TerroristSign(sign),)
    default = state.active.city if sign is Sign.SPOTTED else None
    prompt = "Which card?" if sign is Sign.DISCARD else "In which city?"
    city = yield from pick_city(prompt, style, _likely(sign, state, style), default)
    if sign is not Sign.SABOTAGE:
        return (TerroristSign(sign, city),)
    cards = [card for card in _secret(state, style) if CITIES[card].color is CITIES[city].color]
    return (
        TerroristSign(sign, city, ((yield from pick_city("Paying which card?", style, cards)),)),
    )


def _likely(sign: Sign, state: State, style: PieceStyle) -> Iterable[City]:
    if sign is Sign.SPOTTED:
        return [player.city for player in state.players]
    if sign is Sign.SABOTAGE:
        return sorted(state.stations)
    if sign is Sign.INFECT and state.terrorist:
        chances = state.terrorist.whereabouts
        return sorted(CITIES, key=lambda city: -chances.get(city, 0))
    return _secret(state, style)


def _secret(state: State, style: PieceStyle) -> list[City]:
    """The cards that can be in the terrorist's hand."""
    return by_name((card for layer in state.layers if layer.secret for card in layer.cards), style)


def _reveal(state: State, style: PieceStyle) -> Dialogue[Entries]:
    count = sum(layer.secret for layer in state.layers)
    cards = yield from pick_many(f"The {count} cards of the hand", style, CITIES)
    return (TerroristSign(Sign.REVEALS, cards=cards),)
