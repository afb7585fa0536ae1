"""Hidden, spotted, captured or out: what the team's own play does to the Bio-Terrorist."""

from collections.abc import Iterable, Mapping
from typing import Final, TypeVar

from advisor.rules import infection_deck
from advisor.rules.board import CITIES
from advisor.rules.entries import Capture
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import City
from advisor.rules.refusal import Refusal
from advisor.rules.state import Cover, State, Terrorist
from advisor.rules.status import pawn_cities
from advisor.rules.table import Table
from advisor.rules.timing import spend_action
from advisor.words.refusals_and_notes.terrorist import OnTerrorist

K = TypeVar("K")

STARTING_CARDS: Final = 2


def chances(weights: Mapping[K, float]) -> dict[K, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def evenly(cities: Iterable[City]) -> dict[City, float]:
    return chances(dict.fromkeys(cities, 1.0))


def unwatched(state: State) -> list[City]:
    pawns = pawn_cities(state)
    return [city for city in CITIES if city not in pawns]


def enter_game(table: Table) -> None:
    """BT2"""
    deck = table.state.layers[0]
    infection_deck.replace_layer(table, 0, deck.cards, STARTING_CARDS)
    table.change(terrorist=Terrorist(whereabouts=evenly(CITIES)))
    table.say(OnTerrorist.ENTERS())


def need_pawn(state: State, city: City) -> None:
    if city not in pawn_cities(state):
        raise Refusal(OnTerrorist.NO_PAWN(city=city))


def put_on_board(table: Table, cover: Cover, city: City) -> None:
    table.change_terrorist(cover=cover, city=city, whereabouts={city: 1.0})


def after_team_move(table: Table, city: City) -> None:
    terrorist = table.terrorist
    if terrorist.cover is Cover.SPOTTED and terrorist.city not in pawn_cities(table.state):
        table.change_terrorist(cover=Cover.HIDDEN, city=None)
        table.say(OnTerrorist.HIDDEN_AGAIN())
    elif terrorist.cover is Cover.HIDDEN and city in terrorist.whereabouts:
        table.say(OnTerrorist.MAY_BE_HERE(city=city))


def rule_out_pawn_cities(table: Table) -> None:
    """Play went on and nobody was spotted, so the Bio-Terrorist is with no pawn."""
    terrorist, pawns = table.terrorist, pawn_cities(table.state)
    if terrorist.cover is not Cover.HIDDEN or pawns.isdisjoint(terrorist.whereabouts):
        return
    left = {city: chance for city, chance in terrorist.whereabouts.items() if city not in pawns}
    if not left:
        table.warn(OnTerrorist.SLIP())
    table.change_terrorist(whereabouts=chances(left) or evenly(unwatched(table.state)))


def can_capture(state: State) -> bool:
    terrorist = state.terrorist
    if terrorist is None or terrorist.cover is not Cover.SPOTTED:
        return False
    return terrorist.city == state.active.city


def capture(table: Table, entry: Capture) -> Capture:
    """BT8"""
    if table.terrorist.cover in (Cover.CAPTURED, Cover.OUT):
        raise Refusal(OnTerrorist.ALREADY(cover=table.terrorist.cover))
    spend_action(table)
    player = table.active
    if not can_capture(table.state):
        table.breach(OnTerrorist.NOT_SPOTTED(city=player.city))
    put_on_board(table, Cover.CAPTURED, player.city)
    table.say(OnTerrorist.CAPTURED(who=player))
    _call_for_hand(table)
    return entry


def eliminate(table: Table) -> None:
    table.change(terrorist=Terrorist(Cover.OUT))
    table.say(OnTerrorist.ELIMINATED(), NoteKind.CURE)
    _call_for_hand(table)


def _call_for_hand(table: Table) -> None:
    if infection_deck.secret_cards(table.state):
        table.change_terrorist(reveal_due=True)
        table.say(OnTerrorist.HAND_DUE())
