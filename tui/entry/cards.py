"""The cards that the table turns, and those that it must discard or put in order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Discard, Draw, Epidemic, Infect, Mutate, Order, See, Tell
from advisor.rules.infection_deck import forecast_cards
from advisor.rules.infections import cards_to_see
from advisor.rules.pieces import (
    EPIDEMIC,
    MUTATION,
    STANDARD_COLORS,
    UNANNOUNCED,
    Card,
    Challenge,
    Color,
    Disease,
    MutationEvent,
    StrainEffect,
)
from advisor.rules.player_deck import deck_size, epidemics_possible, unseen_cards, unseen_events
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Player, State
from advisor.rules.status import infection_rate, over_limit
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, Option
from tui.entry.picks import (
    by_name,
    card_choices,
    infection_choices,
    pick_card,
    pick_color,
    pick_player,
)
from tui.entry.questions import Choice, Dialogue, Question, ask

_BOTTOM_CARDS: Final = {MutationEvent.THREATENS: 1, MutationEvent.SPREADS: 3}


def _leading_to(
    choices: Sequence[Choice[Card]], option: Callable[[Card], Option]
) -> list[Choice[Option]]:
    return [Choice(option(c.value), c.label, c.terms, c.note, c.possible, c.minor) for c in choices]


def _player_cards(state: State, style: PieceStyle, first: Card | None = None) -> list[Choice[Card]]:
    pool, count = unseen_events(state)
    unseen = [*by_name(unseen_cards(state), style), *(pool if count else ())]
    due = max(epidemics_possible(state, 2), default=0) > (first == EPIDEMIC)
    epidemics = [EPIDEMIC] if due else []
    possible = [*epidemics, *(card for card in unseen if card != first), UNANNOUNCED]
    others = [EPIDEMIC, *by_name(CITIES, style), *state.options.event_pool]
    return card_choices(style, possible, others, "not expected")


def draw_question(state: State, style: PieceStyle) -> Question[Option]:
    if deck_size(state) < 2:
        return Question("The player deck has run out", default=Choice((Draw(()),), "end the game"))

    def second(first: Card) -> Dialogue[Entries]:
        prompt = f"{style.who(state.active)} draws {style.name(first)} and"
        card = yield from ask(Question(prompt, _player_cards(state, style, first), quiet=True))
        return (Draw((first, card)),)

    choices = _leading_to(_player_cards(state, style), lambda card: partial(second, card))
    return Question(f"{style.who(state.active)} draws", choices, quiet=True)


def infect_question(state: State, style: PieceStyle) -> Question[Option]:
    turn = state.turn
    total = turn.revealed + turn.infections_left if turn.revealed else infection_rate(state)
    prompt = f"Infection card {turn.revealed + 1} of {total}"
    if turn.bottom_due:
        prompt = "Mutation!: the bottom infection card"
    choices = infection_choices(state, style, bottom=turn.bottom_due)
    return Question(prompt, _leading_to(choices, lambda card: (Infect((card,)),)))


def epidemic_question(state: State, style: PieceStyle) -> Question[Option]:
    choices = infection_choices(state, style, bottom=True)
    options = _leading_to(choices, lambda card: partial(_epidemic, card, state, style))
    return Question("Epidemic: the bottom infection card", options, quiet=True)


def _epidemic(card: Card, state: State, style: PieceStyle) -> Dialogue[Entries]:
    entry = Epidemic(card)
    if Challenge.VIRULENT not in state.options.challenges or card == MUTATION:
        return (entry,)
    fresh = [effect for effect in StrainEffect if effect not in state.strain_effects]
    effects = [Choice(effect, style.name(effect), (effect,)) for effect in fresh]
    entry = replace(entry, effect=(yield from ask(Question("Which Epidemic is it?", effects))))
    if state.strain is None and not _fits(state, entry):
        tied = [color for color in STANDARD_COLORS if _fits(state, replace(entry, strain=color))]
        if tied:
            strain = yield from pick_color("A tie: which colour is the strain?", style, tied)
            entry = replace(entry, strain=strain)
    return (entry,)


def _fits(state: State, entry: Epidemic) -> bool:
    try:
        apply(state, entry)
    except Refusal:
        return False
    return True


def mutation_question(state: State, style: PieceStyle) -> Question[Option]:
    choices: list[Choice[Option]] = [
        Choice(partial(_mutation, event, state, style), style.name(event), (event,))
        for event in state.turn.mutations_due
    ]
    return Question("Resolve", choices, choices[0])


def _mutation(event: MutationEvent, state: State, style: PieceStyle) -> Dialogue[Entries]:
    due = 0 if state.diseases[Color.PURPLE] is Disease.ERADICATED else _BOTTOM_CARDS.get(event, 0)
    cards: list[Card] = []
    while (found := len(cards) - cards.count(MUTATION)) < due:
        choices = infection_choices(state, style, cards, bottom=True)
        prompt = f"Bottom infection card {found + 1} of {due}"
        cards.append((yield from ask(Question(prompt, choices, several=True, quiet=True))))
    return (Mutate(event, tuple(cards)),)


def discard_question(state: State, style: PieceStyle) -> Question[Option]:
    player = state.players[over_limit(state) or 0]
    choices = _leading_to(card_choices(style, player.hand), lambda card: (Discard(card),))
    if UNANNOUNCED in player.hand:
        choices = [choice for choice in choices if choice.terms != (UNANNOUNCED,)]
        choices += [
            replace(choice, note="unannounced", possible=False)
            for choice in _leading_to(_unannounced(state, style), lambda card: (Discard(card),))
        ]
    return Question(f"{style.who(player)} is over the limit, and discards", choices)


def _unannounced(state: State, style: PieceStyle) -> list[Choice[Card]]:
    cities = [card for card in unseen_cards(state) if card in CITIES]
    return card_choices(style, [*by_name(cities, style), *unseen_events(state)[0]])


def tell(state: State, holders: Sequence[Player], style: PieceStyle) -> Dialogue[Entries]:
    role = yield from pick_player("Who names a card?", style, holders)
    return (Tell(role, ((yield from ask(Question("Which?", _unannounced(state, style)))),)),)


def see_question(state: State, style: PieceStyle) -> Question[Option]:
    choices = infection_choices(state, style)
    options = _leading_to(choices, lambda card: partial(see, state, style, (card,)))
    return Question(f"Card 1 of {cards_to_see(state)} from the top", options)


def see(state: State, style: PieceStyle, cards: tuple[Card, ...] = ()) -> Dialogue[Entries]:
    count = cards_to_see(state)
    while len(cards) < count:
        prompt = f"Card {len(cards) + 1} of {count} from the top"
        choices = infection_choices(state, style, cards)
        cards += ((yield from ask(Question(prompt, choices, several=True))),)
    return (See(cards),)


def order_question(state: State, style: PieceStyle) -> Question[Option]:
    seen = forecast_cards(state) or ()

    def order(top: Card) -> Dialogue[Entries]:
        cards, rest = [top], list(seen)
        rest.remove(top)
        while len(set(rest)) > 1:
            cards.append((yield from pick_card(f"Card {len(cards) + 1} from the top", style, rest)))
            rest.remove(cards[-1])
        return (Order((*cards, *rest)),)

    choices = _leading_to(card_choices(style, seen), lambda card: partial(order, card))
    choices.append(Choice((Order(seen),), "keep the order", ("keep",)))
    return Question("Forecast: the card that goes on top", choices)
