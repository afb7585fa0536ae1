"""Changes to what the deck holds."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from advisor.rules import infection_deck
from advisor.rules.board import CITIES
from advisor.rules.deck_only.entries import (
    AddCards,
    CardLine,
    DeckEntry,
    NameDeck,
    RemoveCards,
    SetTrack,
    Spot,
    Verb,
)
from advisor.rules.deck_only.state import (
    MOST_CARDS,
    MOST_UNCOUNTED,
    STANDARD_DECK,
    DeckState,
    Track,
    card_in,
)
from advisor.rules.names import card_name
from advisor.rules.pieces import Card
from advisor.rules.refusal import Refusal
from advisor.rules.state import Layer, OwnCity
from advisor.rules.table import Bench, minus, plus
from advisor.words import Fact
from advisor.words.refusals_and_notes.deck_only import OnDeck

_SPOTS = {
    Spot.TOP: OnDeck.TOP(),
    Spot.BOTTOM: OnDeck.BOTTOM(),
    Spot.DISCARD: OnDeck.DISCARD(),
}


def add(table: Bench[DeckState], entry: AddCards) -> None:
    if entry.city:
        _found_city(table, entry.card, entry.city)
    state, cards = table.state, (entry.card,) * entry.count
    infection_deck.an_infection_card(state, entry.card)
    if state.contents.total() + entry.count > MOST_CARDS:
        raise Refusal(OnDeck.TOO_MANY(n=MOST_CARDS))
    if entry.counts is not None:
        others = state.uncounted - {entry.card}
        table.change(uncounted=others if entry.counts else others | {entry.card})
        table.say(OnDeck.COUNTS(card=card_in(state, entry.card), counts=entry.counts))
    if (
        sum((state.contents + Counter(cards))[card] for card in table.state.uncounted)
        > MOST_UNCOUNTED
    ):
        raise Refusal(OnDeck.TOO_MANY_UNCOUNTED(n=MOST_UNCOUNTED))
    if not cards:
        return
    if entry.spot is Spot.DISCARD:
        table.change(infection_discard=plus(state.infection_discard, *cards))
        if not state.begun or entry.card in table.state.uncounted:
            table.change(starters=plus(state.starters, *cards))
    elif not state.layers:
        table.change(layers=(Layer(cards),))
    else:
        index = 0 if entry.spot is Spot.TOP else len(state.layers) - 1
        infection_deck.replace_layer(table, index, plus(state.layers[index].cards, *cards), 0)
    table.say(OnDeck.ADDED(n=entry.count, card=card_in(state, entry.card), spot=_SPOTS[entry.spot]))


def _found_city(table: Bench[DeckState], card: Card, city: OwnCity) -> None:
    state = table.state
    if card in CITIES:
        cities = {**state.own_cities, card: OwnCity(card_name(card), city.color)}
        if city.color is CITIES[card].color:
            del cities[card]
        if cities != state.own_cities:
            table.change(own_cities=cities)
            table.say(OnDeck.RECOLORED(card=card, color=city.color))
    elif card in state.contents:
        if (color := state.color_of(card)) is not city.color:
            raise Refusal(OnDeck.OTHER_COLOR(card=card_in(state, card), color=color))
    else:
        table.change(own_cities={**state.own_cities, card: city})
        table.say(OnDeck.NEW_CITY(name=city.name, color=city.color))


def remove(table: Bench[DeckState], entry: RemoveCards) -> None:
    card = infection_deck.an_infection_card(table.state, entry.card)
    places, begun = Counter[Fact](), table.state.begun
    name, spot = card_in(table.state, card), entry.spot and _SPOTS[entry.spot]
    for taken in range(entry.count):
        if not (place := _remove_one(table, card, entry.spot)):
            raise Refusal(OnDeck.TOO_FEW(spot=spot, n=taken, card=name))
        places[place] += 1
    left = table.state.contents if begun else Counter(table.state.infection_discard)
    table.change(starters=plus((Counter(table.state.starters) & left).elements()))
    for place, count in places.items():
        table.say(OnDeck.TAKEN_OUT(n=count, card=name, spot=place))


def _remove_one(table: Bench[DeckState], card: Card, spot: Spot | None) -> Fact | None:
    """Returns where the card was, if it was found."""
    state = table.state
    upwards = list(reversed(range(len(state.layers))))
    searched = {None: upwards, Spot.BOTTOM: upwards[:1], Spot.TOP: upwards[-1:], Spot.DISCARD: []}
    for index in searched[spot]:
        if card in (cards := state.layers[index].cards):
            infection_deck.replace_layer(table, index, minus(cards, card), 0)
            return _SPOTS[Spot.BOTTOM] if index == upwards[0] else OnDeck.LAYER(n=index + 1)
    if spot in (None, Spot.DISCARD) and card in state.infection_discard:
        table.change(infection_discard=minus(state.infection_discard, card))
        return _SPOTS[Spot.DISCARD]
    if spot is None and card in state.infection_removed:
        table.change(infection_removed=minus(state.infection_removed, card))
        return OnDeck.REMOVED()
    return None


def start_over(table: Bench[DeckState], verb: Verb) -> None:
    if table.state.begun:
        raise Refusal(OnDeck.BEGUN())
    table.change(own_cities={}, flagged=frozenset(), deck_name="", deck_track=None)
    table.change(infection_discard=(), starters=(), uncounted=frozenset())
    if verb is Verb.CLEAR:
        table.change(layers=())
        table.say(OnDeck.EMPTIED())
    else:
        table.change(layers=(Layer(plus(CITIES)),))
        table.say(OnDeck.STANDARD())


class Deck(NamedTuple):
    """What goes on from one game to the next."""

    deck_name: str
    contents: Counter[Card]
    own_cities: Mapping[Card, OwnCity]
    starters: Counter[Card]
    uncounted: frozenset[Card]
    track: Track

    @classmethod
    def of(cls, state: DeckState) -> "Deck":
        cards = state.contents, state.own_cities, Counter(state.starters), state.uncounted
        return cls(state.deck_name, *cards, state.track)


def lines_to_build(deck: Deck) -> list[DeckEntry]:
    """The lines that give a new game this deck."""

    def adding(card: Card, count: int, spot: Spot = Spot.BOTTOM) -> AddCards:
        counts = False if card in deck.uncounted else None
        return AddCards(card, count, spot, deck.own_cities.get(card), counts)

    shuffled = deck.contents - deck.starters
    missing, extra = STANDARD_DECK - shuffled, shuffled - STANDARD_DECK
    lines: list[DeckEntry] = [CardLine(Verb.RESET), *map(RemoveCards, sorted(missing))]
    if len(missing) > len(CITIES) // 2:
        lines, extra = [CardLine(Verb.CLEAR)], shuffled
    changed = CITIES.keys() & {*deck.own_cities, *deck.uncounted}
    lines += [adding(card, extra[card]) for card in sorted({*extra, *changed})]
    lines += [adding(card, n, Spot.DISCARD) for card, n in sorted(deck.starters.items())]
    return [*lines, *[SetTrack(deck.track)] * (deck.track != Track()), NameDeck(deck.deck_name)]
