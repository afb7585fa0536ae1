"""Hidden, spotted, captured or out: what the team's own play does to the Bio-Terrorist."""

from collections.abc import Iterable, Mapping
from typing import Final, TypeVar

from advisor.rules import infection_deck
from advisor.rules.board import CITIES
from advisor.rules.entries import Capture
from advisor.rules.names import card_name, player_name
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import City
from advisor.rules.refusal import Refusal
from advisor.rules.state import Cover, State, Terrorist
from advisor.rules.status import pawn_cities
from advisor.rules.table import Table
from advisor.rules.timing import spend_action

K = TypeVar("K")

STARTING_CARDS: Final = 2
SLIP: Final = "No city fits what has been entered, so the search for the Bio-Terrorist is widened."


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
    table.say("The Bio-Terrorist takes two infection cards and chooses a city, all in secret.")


def need_pawn(state: State, city: City) -> None:
    if city not in pawn_cities(state):
        raise Refusal(f"No team pawn is in {card_name(city)} to spot the Bio-Terrorist.")


def put_on_board(table: Table, cover: Cover, city: City) -> None:
    table.change_terrorist(cover=cover, city=city, whereabouts={city: 1.0})


def after_team_move(table: Table, city: City) -> None:
    terrorist = table.terrorist
    if terrorist.cover is Cover.SPOTTED and terrorist.city not in pawn_cities(table.state):
        table.change_terrorist(cover=Cover.HIDDEN, city=None)
        table.say("No pawn is with the Bio-Terrorist, who is hidden again.")
    elif terrorist.cover is Cover.HIDDEN and city in terrorist.whereabouts:
        table.say(f"If the Bio-Terrorist is in {card_name(city)}: `terrorist spotted {city}`.")


def rule_out_pawn_cities(table: Table) -> None:
    """Play went on and nobody was spotted, so the Bio-Terrorist is with no pawn."""
    terrorist, pawns = table.terrorist, pawn_cities(table.state)
    if terrorist.cover is not Cover.HIDDEN or pawns.isdisjoint(terrorist.whereabouts):
        return
    left = {city: chance for city, chance in terrorist.whereabouts.items() if city not in pawns}
    if not left:
        table.warn(SLIP)
    table.change_terrorist(whereabouts=chances(left) or evenly(unwatched(table.state)))


def can_capture(state: State) -> bool:
    terrorist = state.terrorist
    if terrorist is None or terrorist.cover is not Cover.SPOTTED:
        return False
    return terrorist.city == state.active.city


def capture(table: Table, entry: Capture) -> Capture:
    """BT8"""
    if table.terrorist.cover in (Cover.CAPTURED, Cover.OUT):
        raise Refusal(f"The Bio-Terrorist is already {table.terrorist.cover}.")
    spend_action(table)
    player = table.active
    if not can_capture(table.state):
        table.breach(f"The Bio-Terrorist has not been spotted in {card_name(player.city)}.")
    put_on_board(table, Cover.CAPTURED, player.city)
    table.say(f"{player_name(player)} captures the Bio-Terrorist.", city=player.city)
    _call_for_hand(table)
    return entry


def eliminate(table: Table) -> None:
    table.change(terrorist=Terrorist(Cover.OUT))
    table.say("The Bio-Terrorist has lost and leaves the game.", NoteKind.CURE)
    _call_for_hand(table)


def _call_for_hand(table: Table) -> None:
    if infection_deck.secret_cards(table.state):
        table.change_terrorist(reveal_due=True)
        table.say("The secret hand is discarded: name it with `terrorist reveals CITY ...`.")
