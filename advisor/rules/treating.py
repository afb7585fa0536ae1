"""Treat Disease (B3.8), and the other actions that a `treat` line stands for."""

from collections.abc import Iterator

from advisor.rules import cubes, hands
from advisor.rules.actions import cube_in
from advisor.rules.board import CITIES
from advisor.rules.brink import virulent
from advisor.rules.entries import Treat
from advisor.rules.pieces import City, Color, Event, Role, StrainEffect
from advisor.rules.powers import Power, can
from advisor.rules.state import State
from advisor.rules.status import afflicts, colors_in, is_cured
from advisor.rules.table import Table, a_city, only
from advisor.rules.timing import need_power, spend_action
from advisor.words.refusals_and_notes.actions import OnActions, OnRoles
from advisor.words.refusals_and_notes.boxes import OnPowers
from advisor.words.refusals_and_notes.challenges import OnStrain

_FROM_AFAR = (Power.TREAT_NEXT_DOOR, Power.TREAT_BY_CARD, Power.REMOVE_CURED, Power.REMOVE_FOR_CARD)


def reaches_afar(role: Role) -> bool:
    return any(can(role, power) for power in _FROM_AFAR)


def cost(state: State, color: Color) -> int:
    """The actions that one treatment takes."""
    resists = afflicts(state, StrainEffect.RESISTANT_TO_TREATMENT, color)
    return 2 if resists and not is_cured(state, color) else 1


def treatments(state: State) -> Iterator[Treat]:
    """Every `treat` line of the active player, who has an action left."""
    player, left = state.active, state.turn.actions_left
    role, here = player.role, player.city
    yield from (Treat(color) for color in colors_in(state, here) if cost(state, color) <= left)
    for city, color in sorted(state.cubes) if reaches_afar(role) else ():
        near = can(role, Power.TREAT_NEXT_DOOR) and city in CITIES[here].links
        shown = can(role, Power.TREAT_BY_CARD) and city in player.hand
        treats = (near or shown) and cost(state, color) <= left
        if city != here and (treats or _takes_cured(state, city, color)):
            yield Treat(color, city)
        if can(role, Power.REMOVE_FOR_CARD):
            yield from (Treat(color, city, card) for card in hands.of_color(player, color))


def _takes_cured(state: State, city: City, color: Color) -> bool:
    """One cube only. Whoever can show the city's card treats instead, and takes them all."""
    player = state.active
    shown = can(player.role, Power.TREAT_BY_CARD) and city in player.hand
    return can(player.role, Power.REMOVE_CURED) and is_cured(state, color) and not shown


def treat(table: Table, entry: Treat) -> Treat:
    spend_action(table)
    player = table.active
    city = a_city(entry.city or player.city)
    away = city != player.city
    if entry.card or (away and can(player.role, Power.REMOVE_FOR_CARD)):
        return _remove_for_card(table, city, entry)
    if away and not reaches_afar(player.role):
        table.breach(OnPowers.ELSEWHERE(who=player, here=player.city, there=city))
    color = cube_in(table, city, entry.color)
    if away and _takes_cured(table.state, city, color):
        cubes.remove(table, city, color, 1, OnPowers.TAKES_CUBE(who=player))
        return Treat(color, city)
    if away and can(player.role, Power.TREAT_BY_CARD):
        hands.show(table, table.seat, city)
        table.say(OnRoles.KEEPS_CARD(role=player.role, city=city))
    elif away and city not in CITIES[player.city].links:
        table.breach(OnPowers.OUT_OF_REACH(who=player, here=player.city, there=city))
    if cost(table.state, color) > 1:
        if not table.state.turn.actions_left:
            table.breach(OnStrain.RESISTS(strain=color))
        spend_action(table)
    take_effect(table, table.seat, city, color)
    return Treat(color, city if away else None)


def take_effect(table: Table, seat: int, city: City, color: Color) -> None:
    state, player = table.state, table.state.players[seat]
    count = state.cubes[city, color]
    if not (can(player.role, Power.TREAT_ALL) or is_cured(state, color)):
        count = min(count, 1 + (Event.IMPROVED_SANITATION in state.running))
    virulent.record_treatment(table, city, color)
    cubes.remove(table, city, color, count, OnActions.TREATS(who=player))


def _remove_for_card(table: Table, city: City, entry: Treat) -> Treat:
    need_power(table, Power.REMOVE_FOR_CARD, OnPowers.TO_REMOVE())
    player, own = table.active, CITIES[a_city(entry.card)].color if entry.card else None
    color = cube_in(table, city, entry.color or own)
    none = OnPowers.NO_CARD_OF(who=player, color=color)
    card = entry.card or only(hands.of_color(player, color), OnRoles.WHICH_FARE(), none)
    if own not in (None, color):
        table.breach(OnActions.WRONG_COLOR(card=card, own=own, color=color))
    hands.pay(table, table.seat, card)
    cubes.remove(table, city, color, 1, OnPowers.FOR_CARD(who=player, card=card))
    return Treat(color, city, card)
