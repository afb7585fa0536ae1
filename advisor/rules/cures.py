"""Discover a Cure (B3.10), with the purple disease (P4) and the Field Operative's samples."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final

from advisor.rules import cubes, hands, moves
from advisor.rules.board import CITIES
from advisor.rules.entries import Cure
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import City, Color, Disease
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.rules.status import cards_for_cure, is_cured
from advisor.rules.table import Table, a_city, each_once, minus, only
from advisor.rules.timing import spend_action
from advisor.words.actions import OnActions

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
        raise Refusal(OnActions.SAMPLES_OR_NONE(n=SAMPLES))
    each_once(map(a_city, entry.cards or ()))
    color = table.in_play(entry.color or _color_meant(table.state, entry))
    if is_cured(table.state, color):
        raise Refusal(OnActions.ALREADY_CURED(color=color))
    cards, samples = _payment_meant(table, entry, color)
    _pay(table, color, cards, samples)

    cubes.set_disease(table, color, Disease.CURED)
    table.change_turn(just_cured=color)
    table.say(OnActions.CURED(color=color, cards=cards, samples=samples), NoteKind.CURE)
    for seat in range(len(table.state.players)):
        moves.clear_cured(table, seat)
    cubes.check_eradication(table, color)
    cubes.check_win(table)
    return Cure(color, cards, samples)


def _color_meant(state: State, entry: Cure) -> Color:
    open_colors = [color for color in state.diseases if not is_cured(state, color)]
    if not entry.cards:
        payable = [color for color in open_colors if any(payments(state, color))]
        return only(payable, OnActions.WHICH_CURE(), OnActions.NO_CURE(who=state.active))
    fitting = [
        color
        for color in open_colors
        if all(_suits(card, color) for card in entry.cards)
        and _names_purple(state, color, entry.cards)
    ]
    return only(fitting or [CITIES[entry.cards[0]].color], OnActions.WHICH_CURE())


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
        raise Refusal(OnActions.WHICH_CARDS_PAY(cards=held))
    if len(held) > cost and not entry.samples:
        raise Refusal(OnActions.NO_PURPLE_CITY())
    return held, entry.samples


def _pay(table: Table, color: Color, cards: tuple[City, ...], samples: int) -> None:
    player, cost = table.active, _cost(table.state, color, samples)
    if player.samples.count(color) < samples:
        raise Refusal(OnActions.TOO_FEW_SAMPLES(who=player, samples=samples, color=color))
    for card in cards:
        if not _suits(card, color):
            table.breach(OnActions.WRONG_COLOR(card=card, own=CITIES[card].color, color=color))
    if len(cards) != cost:
        suit = None if color is Color.PURPLE else color
        table.breach(OnActions.WRONG_COUNT(who=player, cost=cost, suit=suit, n=len(cards)))
    if not _names_purple(table.state, color, cards):
        table.breach(OnActions.NO_PURPLE_CITY())
    for card in cards:
        hands.pay(table, table.seat, card)
    for _ in range(samples):
        table.change_player(table.seat, samples=minus(table.active.samples, color))
