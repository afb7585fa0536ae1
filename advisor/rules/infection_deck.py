"""The infection deck as the table knows it: layers of cards in unknown order."""

from enum import StrEnum
from typing import Final

from advisor.rules import reshuffled
from advisor.rules.board import CITIES
from advisor.rules.deck_only.state import card_in
from advisor.rules.pieces import MUTATION, Card, Event
from advisor.rules.player_deck import deck_size
from advisor.rules.refusal import Refusal
from advisor.rules.state import InfectionDeck, Layer, State
from advisor.rules.status import infection_rate
from advisor.rules.table import Bench, minus, plus
from advisor.words import Fact
from advisor.words.refusals_and_notes.boxes import OnEmergency
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.challenges import OnMutation
from advisor.words.refusals_and_notes.infection import OnInfection
from advisor.words.refusals_and_notes.terrorist import OnTerrorist

FORECAST_CARDS: Final = 6
PLANNED_CARDS: Final = 4  # Resource Planning
_FEW: Final = 12  # a refusal lists the cards of a layer up to this size


class End(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"


def cards_in_deck(state: InfectionDeck) -> int:
    return sum(layer.size for layer in state.layers)


def secret_cards(state: InfectionDeck) -> int:
    """The size of the Bio-Terrorist's hand."""
    return sum(layer.secret for layer in state.layers)


def layer_at(state: InfectionDeck, end: End) -> int | None:
    """The index of the layer that the next card comes from, or None if the deck is empty."""
    indexes = range(len(state.layers))
    for index in indexes if end is End.TOP else reversed(indexes):
        if state.layers[index].size:
            return index
    return None


def look_size(state: State) -> int:
    """How many cards a Forecast shows, or the event that is looking in its place."""
    if state.looking is Event.RESOURCE_PLANNING:
        return min(PLANNED_CARDS, deck_size(state))
    return min(infection_rate(state) if state.looking else FORECAST_CARDS, cards_in_deck(state))


def forecast_cards(state: State) -> tuple[Card, ...] | None:
    """The cards that such a look arranges, top first, if every one of them is known."""
    if state.looking is Event.RESOURCE_PLANNING:
        return state.player_top if len(state.player_top) == look_size(state) else None
    top = [layer for layer in state.layers if layer.size][: look_size(state)]
    if any(len(layer.cards) > 1 for layer in top):
        return None
    return tuple(layer.cards[0] for layer in top)


def an_infection_card(state: InfectionDeck, card: Card) -> Card:
    if card == MUTATION and not (state.options.has_mutation or card in state.own_cities):
        raise Refusal(OnMutation.NO_CARDS())
    if card != MUTATION and card not in CITIES and card not in state.own_cities:
        raise Refusal(OnInfection.NOT_A_CARD(card=card))
    return card


def place_of(state: InfectionDeck, card: Card) -> Fact:
    for layer in state.layers:
        if card in layer.cards:
            return OnInfection.IN_DECK() if layer.size else OnTerrorist.IN_HAND()
    if card in state.infection_discard:
        return OnInfection.DISCARDED()
    return OnEmergency.SET_ASIDE() if card == state.board.patient_zero else OnCards.REMOVED()


def replace_layer(
    table: Bench[InfectionDeck], index: int, cards: tuple[Card, ...], secret: int
) -> None:
    layers = table.state.layers
    rest = (Layer(cards, min(secret, len(cards))),) if cards else ()
    table.change(layers=layers[:index] + rest + layers[index + 1 :])


def _remove(table: Bench[InfectionDeck], index: int, card: Card, end: End | None) -> None:
    state = table.state
    if state.reshuffled and index == len(state.layers) - 1:
        from_top = None if end is None else end is End.TOP
        table.change(reshuffled=reshuffled.without(state, card, from_top))
    replace_layer(table, index, minus(state.layers[index].cards, card), state.layers[index].secret)


def lift(table: Bench[InfectionDeck], card: Card) -> None:
    """Take one copy of the card from wherever it is, the deck first."""
    state = table.state
    for index, layer in enumerate(state.layers):
        if card in layer.cards:
            _remove(table, index, card, None)
            return
    if card in state.infection_discard:
        table.change(infection_discard=minus(state.infection_discard, card))
    elif card in state.infection_removed:
        table.change(infection_removed=minus(state.infection_removed, card))
    elif card == state.board.patient_zero:
        table.change(patient_zero=None)
    else:
        raise Refusal(OnInfection.NAMED_TOO_OFTEN(card=card_in(table.state, card)))


def next_layer(table: Bench[InfectionDeck], end: End) -> int:
    """Where the card that must be drawn now comes from. An empty deck is made anew (A21)."""
    index = layer_at(table.state, end)
    if index is not None:
        return index
    if not table.state.infection_discard:
        raise Refusal(OnInfection.NO_CARD_LEFT())
    table.say(OnInfection.NEW_DECK())
    stack_discards(table)
    return 0


def take(table: Bench[InfectionDeck], card: Card, end: End) -> None:
    """The card comes off this end of the deck. The caller puts it somewhere."""
    an_infection_card(table.state, card)
    index = next_layer(table, end)
    layer = table.state.layers[index]
    if card in layer.cards:
        _remove(table, index, card, end)
        return
    state, few = table.state, dict.fromkeys(layer.cards if len(layer.cards) <= _FEW else ())
    name, where = card_in(state, card), place_of(state, card)
    few_names = [card_in(state, other) for other in few]
    table.misplaced(OnInfection.NOT_NEXT(card=name, top=end is End.TOP, where=where, few=few_names))
    lift(table, card)


def to_discard(table: Bench[InfectionDeck], card: Card) -> None:
    table.change(infection_discard=plus(table.state.infection_discard, card))


def turn_over(table: Bench[InfectionDeck], card: Card, end: End) -> None:
    take(table, card, end)
    to_discard(table, card)


def put_on_top(table: Bench[InfectionDeck], cards: tuple[Card, ...]) -> None:
    """In a known order, top first."""
    table.change(layers=tuple(Layer((card,)) for card in cards) + table.state.layers)


def stack_discards(table: Bench[InfectionDeck]) -> None:
    state = table.state
    if state.infection_discard:
        table.change(layers=(Layer(state.infection_discard), *state.layers), infection_discard=())


def intensify(table: Bench[InfectionDeck]) -> None:
    """B5.3"""
    table.say(OnInfection.INTENSIFY(n=len(table.state.infection_discard)))
    stack_discards(table)
