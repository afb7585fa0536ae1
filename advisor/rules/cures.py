"""Discover a Cure (B3.10), with the purple disease (P4) and the Field Operative's samples."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final

from advisor.rules import cubes, hands, moves
from advisor.rules.board import CITIES
from advisor.rules.entries import Cure
from advisor.rules.names import card_name, card_names, counted, player_name
from advisor.rules.notes import Note, NoteKind
from advisor.rules.pieces import City, Color, Disease, Role
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.rules.status import cards_for_cure, is_cured, seat_of
from advisor.rules.table import Table, a_city, each_once, minus, only
from advisor.rules.timing import spend_action

SAMPLES: Final = 3
_CARDS_SAVED: Final = 2


def payments(state: State, color: Color) -> Iterator[Cure]:
    """Every way in which the active player's known cards pay for this cure."""
    player = state.active
    cards = [card for card in hands.city_cards(player) if _suits(card, color)]
    for samples in (0, SAMPLES) if player.samples.count(color) >= SAMPLES else (0,):
        for chosen in combinations(cards, _cost(state, color, samples)):
            if _names_purple(state, color, chosen):
                yield Cure(color, chosen, samples)


def _suits(card: City, color: Color) -> bool:
    return color in (Color.PURPLE, CITIES[card].color)


def _cost(state: State, color: Color, samples: int) -> int:
    return cards_for_cure(state, state.active, color) - (_CARDS_SAVED if samples else 0)


def _names_purple(state: State, color: Color, cards: tuple[City, ...]) -> bool:
    return color is not Color.PURPLE or any((card, color) in state.cubes for card in cards)


def cure(table: Table, entry: Cure) -> Cure:
    spend_action(table)
    moves.need_station(table, table.active.city)
    if entry.samples not in (0, SAMPLES):
        raise Refusal(f"A cure takes {SAMPLES} samples or none.")
    each_once(map(a_city, entry.cards or ()))
    color = table.in_play(entry.color or _color_meant(table.state, entry))
    if is_cured(table.state, color):
        raise Refusal(f"{color.title()} is already cured.")
    cards, samples = _payment_meant(table, entry, color)
    _pay(table, color, cards, samples)

    cubes.set_disease(table, color, Disease.CURED)
    table.change_turn(just_cured=color)
    paid = card_names(cards) + (f", and {samples} samples" if samples else "")
    text = f"The cure for {color} is discovered, with {paid}."
    table.notes.append(Note(text, NoteKind.CURE, color=color))
    if (medic := seat_of(table.state, Role.MEDIC)) is not None:
        moves.clear_cured(table, table.state.players[medic].city)
    cubes.check_eradication(table, color)
    cubes.check_win(table)
    return Cure(color, cards, samples)


def _color_meant(state: State, entry: Cure) -> Color:
    open_colors = [color for color in state.diseases if not is_cured(state, color)]
    if not entry.cards:
        payable = [color for color in open_colors if any(payments(state, color))]
        none = f"{player_name(state.active)} does not hold the cards for any cure."
        return only(payable, "Which cure", none)
    fitting = [
        color
        for color in open_colors
        if all(_suits(card, color) for card in entry.cards)
        and _names_purple(state, color, entry.cards)
    ]
    return only(fitting or [CITIES[entry.cards[0]].color], "Which cure", "")


def _payment_meant(table: Table, entry: Cure, color: Color) -> tuple[tuple[City, ...], int]:
    state, player = table.state, table.active
    if entry.cards is not None:
        short = len(entry.cards) == _cost(state, color, SAMPLES)
        implied = short and player.samples.count(color) >= SAMPLES
        return tuple(sorted(entry.cards)), SAMPLES if implied else entry.samples
    ways = [way for way in payments(state, color) if way.samples >= entry.samples]
    if len(ways) == 1:
        return ways[0].cards or (), ways[0].samples
    held = tuple(card for card in hands.city_cards(player) if _suits(card, color))
    cost = _cost(state, color, entry.samples)
    if ways:
        raise Refusal(f"Say with `cards=` which cards pay, out of {card_names(held)}.")
    if len(held) > cost and not entry.samples:
        raise Refusal("One of the cards must name a city that has a purple cube.")
    return held, entry.samples


def _pay(table: Table, color: Color, cards: tuple[City, ...], samples: int) -> None:
    player, cost = table.active, _cost(table.state, color, samples)
    if player.samples.count(color) < samples:
        raise Refusal(f"{player_name(player)} does not have {samples} {color} samples.")
    for card in cards:
        if not _suits(card, color):
            table.breach(f"{card_name(card)} is a {CITIES[card].color} card, not a {color} one.")
    if len(cards) != cost:
        kind = "city card" if color is Color.PURPLE else f"{color} card"
        table.breach(f"{player_name(player)} needs {counted(cost, kind)}, not {len(cards)}.")
    if not _names_purple(table.state, color, cards):
        table.breach("One of the cards must name a city that has a purple cube.")
    for card in cards:
        hands.pay(table, table.seat, card)
    for _ in range(samples):
        table.change_player(table.seat, samples=minus(table.active.samples, color))
