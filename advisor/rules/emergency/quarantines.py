"""Placing quarantine markers. What they absorb is in `cubes`."""

from collections.abc import Iterator

from advisor.rules import cubes, hands
from advisor.rules.board import CITIES
from advisor.rules.entries import Quarantine
from advisor.rules.moves import FRESH_MARKER
from advisor.rules.pieces import Challenge, City
from advisor.rules.powers import Power, any_can, can
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.rules.table import Table, a_city, only
from advisor.rules.timing import need_power, spend_action
from advisor.words.refusals_and_notes.actions import OnRoles
from advisor.words.refusals_and_notes.boxes import OnQuarantine

MARKERS, MOST_MARKERS = 4, 6


def need_challenge(state: State) -> None:
    if Challenge.QUARANTINES not in state.options.challenges:
        raise Refusal(OnQuarantine.NONE())


def all_out(state: State) -> bool:
    more = any_can((player.role for player in state.players), Power.KEEP_QUARANTINES)
    return len(state.quarantines) >= (MOST_MARKERS if more else MARKERS)


def placings(state: State) -> list[tuple[City, City | None]]:
    """Each city that can get a marker, with the city that it comes from if none is left."""
    if Challenge.QUARANTINES not in state.options.challenges:
        return []
    sources: list[City | None] = [*sorted(state.quarantines)] if all_out(state) else [None]
    return [(city, old) for city in CITIES if city not in state.quarantines for old in sources]


def choices(state: State) -> Iterator[Quarantine]:
    player = state.active
    for city, source in placings(state):
        if city == player.city:
            yield Quarantine(source=source)
        elif can(player.role, Power.QUARANTINE_AFAR):
            yield from (Quarantine(city, card, source) for card in hands.city_cards(player))


def quarantine(table: Table, entry: Quarantine) -> Quarantine:
    need_challenge(table.state)
    spend_action(table)
    player, card = table.active, None
    city = a_city(entry.city or player.city)
    if city != player.city:
        need_power(table, Power.QUARANTINE_AFAR, OnQuarantine.TO_REACH())
        held = hands.city_cards(player)
        card = a_city(entry.card or only(held, OnRoles.WHICH_FARE(), OnQuarantine.NO_CARD()))
        hands.pay(table, table.seat, card)
    elif entry.card:
        raise Refusal(OnQuarantine.FREE_HERE())
    put_marker(table, city, entry.source, card)
    return Quarantine(city if card else None, card, entry.source)


def put_marker(table: Table, city: City, source: City | None, card: City | None = None) -> None:
    state = table.state
    need_challenge(state)
    if city in state.quarantines:
        raise Refusal(OnQuarantine.HAS_MARKER(city=city))
    if source is None and all_out(state):
        raise Refusal(OnQuarantine.ALL_OUT(cities=sorted(state.quarantines)))
    if source is not None:
        if source not in state.quarantines:
            raise Refusal(OnQuarantine.NO_MARKER(source=source))
        if not all_out(state):
            table.breach(OnQuarantine.MARKERS_LEFT())
        cubes.set_quarantine(table, source, 0)
    cubes.set_quarantine(table, city, FRESH_MARKER)
    table.say(OnQuarantine.PLACED(city=city, source=source, card=card))
