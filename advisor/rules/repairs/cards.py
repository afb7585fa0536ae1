"""Repairs to the hands, the discard piles and the two decks."""

from collections import Counter
from dataclasses import replace

from advisor.rules import hands, infection_deck, repairs, reshuffled
from advisor.rules.board import CITIES
from advisor.rules.drawing import check_epidemic_count
from advisor.rules.infection_deck import End, an_infection_card
from advisor.rules.pieces import MUTATION, UNANNOUNCED, Card
from advisor.rules.powers import Power
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import Stack
from advisor.rules.state import Layer
from advisor.rules.table import Table, each_once, plus
from advisor.words import Fact
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.repairs import OnRepairs


def repair(table: Table, entry: repairs.Repair) -> Fact | None:
    """Returns what is now so, or None if the repair is not one of this module's."""
    match entry:
        case repairs.SetHand(role, cards):
            seat = table.seat_of(role)
            each_once(cards, but=[UNANNOUNCED])
            for card in cards:
                if card != UNANNOUNCED:
                    fetch(table, card)
            table.change_player(seat, hand=plus(cards), excused=False)
            return OnRepairs.HAND(who=table.state.players[seat], cards=cards)
        case repairs.SetStored(event):
            seat = table.seat_with(Power.STORE_EVENT)
            if event:
                fetch(table, event)
            table.change_player(seat, stored=event)
            return OnRepairs.STORED(role=table.state.players[seat].role, event=event)
        case repairs.SetStack(stack, cards):
            if stack in (Stack.PLAYER_DISCARD, Stack.PLAYER_REMOVED):
                _set_player_stack(table, stack, cards)
            else:
                _set_infection_stack(table, stack, cards)
            return OnRepairs.PILE(pile=stack.replace("-", " "), n=len(cards))
        case repairs.SetInfectionTop(layers):
            _set_top(table, layers)
            return OnRepairs.LAYERS(n=len(table.state.layers))
        case repairs.SetReshuffled(cards):
            _set_top(table, ())
            known = [an_infection_card(table.state, card) for card in cards]
            table.change(reshuffled=reshuffled.estimate(table.state, known))
            return OnRepairs.ESTIMATED()
        case repairs.SetEpidemics(count):
            check_epidemic_count(count)
            check_epidemic_count(count + table.state.turn.epidemics_due)
            table.change(epidemics=count)
            return OnRepairs.EPIDEMICS(n=count)
        case repairs.SetSecretCards(counts):
            _set_secret_cards(table, counts)
            return OnRepairs.SECRET_CARDS(n=sum(counts))
    return None


def _field(stack: Stack) -> str:
    return stack.replace("-", "_")


def fetch(table: Table, card: Card) -> None:
    check_in_game(table, card)
    hands.lift(table, card)


def check_in_game(table: Table, card: Card) -> None:
    if hands.a_hand_card(card) not in CITIES and card not in table.state.options.event_pool:
        table.misplaced(OnCards.IS(card=card, where=OnCards.NOT_IN_GAME()))


def _set_player_stack(table: Table, stack: Stack, cards: tuple[Card, ...]) -> None:
    each_once(cards, but=[UNANNOUNCED])
    for card in cards:
        if card in table.state.options.instant_cards:
            hands.lift(table, card)
        elif card != UNANNOUNCED or stack is Stack.PLAYER_DISCARD:
            fetch(table, card)
    table.change(**{_field(stack): plus(cards)})


def _set_infection_stack(table: Table, stack: Stack, cards: tuple[Card, ...]) -> None:
    each_once((an_infection_card(table.state, card) for card in cards), but=[MUTATION])
    old: Counter[Card] = Counter(getattr(table.state, _field(stack)))
    table.change(**{_field(stack): ()})
    for card in (Counter(cards) - old).elements():
        infection_deck.lift(table, card)
    table.change(**{_field(stack): plus(cards)})

    displaced = plus((old - Counter(cards)).elements())
    bottom = infection_deck.layer_at(table.state, End.BOTTOM)
    if bottom is not None:
        layer = table.state.layers[bottom]
        infection_deck.replace_layer(table, bottom, plus(layer.cards, *displaced), layer.secret)
    elif displaced:
        table.change(layers=(*table.state.layers, Layer(displaced)))


def _set_top(table: Table, known: tuple[tuple[Card, ...], ...]) -> None:
    """The Bio-Terrorist's cards count as drawn from the lowest layers."""
    secret = infection_deck.secret_cards(table.state)
    named = [an_infection_card(table.state, card) for cards in known for card in cards]
    each_once(named, but=[MUTATION])
    for card in named:
        infection_deck.lift(table, card)
    rest = [card for layer in table.state.layers for card in layer.cards]
    layers: list[Layer] = []
    for cards in reversed([plus(cards) for cards in (*known, rest) if cards]):
        layers.insert(0, Layer(cards, min(secret, len(cards))))
        secret -= layers[0].secret
    table.change(layers=tuple(layers), reshuffled=None)


def _set_secret_cards(table: Table, counts: tuple[int, ...]) -> None:
    layers = table.state.layers
    table.change_terrorist(reveal_due=table.terrorist.reveal_due and any(counts))
    if len(counts) > len(layers):
        raise Refusal(OnRepairs.TOO_FEW_LAYERS(n=len(layers)))
    padded = list(zip(layers, counts + (0,) * (len(layers) - len(counts)), strict=True))
    for number, (layer, count) in enumerate(padded, 1):
        if not 0 <= count <= len(layer.cards):
            raise Refusal(OnRepairs.LAYER_SIZE(number=number, n=len(layer.cards)))
    table.change(layers=tuple(replace(layer, secret=count) for layer, count in padded))
