"""Discover a Cure (B3.10), with the purple disease (P4) and the Field Operative's samples."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Final

from advisor.rules import cubes, hands, moves, running
from advisor.rules.board import CITIES
from advisor.rules.entries import Cure
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import (
    STANDARD_COLORS,
    Challenge,
    City,
    Color,
    Disease,
    Event,
    StrainEffect,
)
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.rules.status import afflicts, cards_for_cure, is_cured
from advisor.rules.table import Table, a_city, each_once, minus, only
from advisor.rules.timing import spend_action
from advisor.words.refusals_and_notes.actions import OnActions
from advisor.words.refusals_and_notes.boxes import OnPowers, OnRunning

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
    if can(player.role, Power.PAIRED_CURE) or can(player.role, Power.MIXED_CURE):
        held, cost = hands.city_cards(player), _cost(state, color, 0)
        for size in range(cost, 2 * cost + 1):
            mixes = combinations(held, size)
            yield from (Cure(color, mix) for mix in mixes if _is_fair_mix(state, color, mix))


def _is_fair_mix(state: State, color: Color, cards: tuple[City, ...]) -> bool:
    """Whether the active player's role pays for the cure with these cards of several colours."""
    player, cost = state.active, _cost(state, color, 0)
    others = Counter(CITIES[card].color for card in cards)
    own = others.pop(color, 0)
    if color is Color.PURPLE or not others:
        return False
    if can(player.role, Power.PAIRED_CURE):
        return (
            all(count % 2 == 0 for count in others.values()) and own + others.total() // 2 == cost
        )
    if not can(player.role, Power.MIXED_CURE) or CITIES[player.city].color is not color:
        return False
    # Sequencing Breakthrough spares any one of the cards.
    most = cost + (Event.SEQUENCING_BREAKTHROUGH in state.running) - (len(STANDARD_COLORS) - 1)
    return len(cards) == cost and own <= most and set(others.values()) == {1}


def _suits(card: City, color: Color) -> bool:
    return color in (Color.PURPLE, CITIES[card].color)


def _cost(state: State, color: Color, samples: int) -> int:
    return cards_for_cure(state, state.active, color) - (_CARDS_SAVED if samples else 0)


def _names_purple(state: State, color: Color, cards: tuple[City, ...]) -> bool:
    if color is not Color.PURPLE:
        return True
    return sum((card, color) in state.cubes for card in cards) >= purple_cities_needed(state)


def purple_cities_needed(state: State) -> int:
    """How many cards of the purple cure must name a city that holds purple (P4)."""
    if Challenge.PANIC not in state.options.challenges:
        return 1
    return 2 + afflicts(state, StrainEffect.COMPLEX_MOLECULAR_STRUCTURE, Color.PURPLE)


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
    if running.end(table, Event.SEQUENCING_BREAKTHROUGH):
        table.say(OnRunning.ENDS(card=Event.SEQUENCING_BREAKTHROUGH))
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
        if _is_fair_mix(state, color, entry.cards)
        or (
            all(_suits(card, color) for card in entry.cards)
            and _names_purple(state, color, entry.cards)
        )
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
        raise Refusal(
            OnActions.WHICH_CARDS_PAY(
                cards=sorted({card for way in ways for card in way.cards or ()})
            )
        )
    if len(held) > cost and not entry.samples:
        raise Refusal(OnActions.NO_PURPLE_CITY(n=purple_cities_needed(table.state)))
    return held, entry.samples


def _pay(table: Table, color: Color, cards: tuple[City, ...], samples: int) -> None:
    player, cost = table.active, _cost(table.state, color, samples)
    if player.samples.count(color) < samples:
        raise Refusal(OnActions.TOO_FEW_SAMPLES(who=player, samples=samples, color=color))
    if samples or not _is_fair_mix(table.state, color, cards):
        _check_cards(table, color, cards, cost)
    for card in cards:
        hands.pay(table, table.seat, card)
    for _ in range(samples):
        table.change_player(table.seat, samples=minus(table.active.samples, color))


def _check_cards(table: Table, color: Color, cards: tuple[City, ...], cost: int) -> None:
    player = table.active
    for card in (card for card in cards if not _suits(card, color)):
        if can(player.role, Power.PAIRED_CURE):
            table.breach(OnPowers.PAIRS(who=player, cost=cost, color=color))
        elif can(player.role, Power.MIXED_CURE):
            table.breach(OnPowers.MIX(who=player, cost=cost, color=color))
        else:
            table.breach(OnActions.WRONG_COLOR(card=card, own=CITIES[card].color, color=color))
    if len(cards) != cost:
        suit = None if color is Color.PURPLE else color
        table.breach(OnActions.WRONG_COUNT(who=player, cost=cost, suit=suit, n=len(cards)))
    if not _names_purple(table.state, color, cards):
        table.breach(OnActions.NO_PURPLE_CITY(n=purple_cities_needed(table.state)))
