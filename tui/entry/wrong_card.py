"""Putting one card of a past entry right, by choosing it and then the true one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from advisor.rules import entries as e
from advisor.rules.board import CITIES
from advisor.rules.deck_only.entries import CardLine, Verb
from advisor.rules.pieces import EPIDEMIC, MUTATION, UNANNOUNCED, Card, Event
from advisor.rules.player_deck import unseen_cards, unseen_emergencies, unseen_events
from advisor.rules.state import AnyState
from tui.display.deck_only import city_label
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, Option
from tui.entry.picks import by_name, card_choice, card_choices, infection_choices, turnable
from tui.entry.questions import Choice, Dialogue, Question, ask


def wrong_cards(entry: e.Entry, before: AnyState, style: PieceStyle) -> Question[Option] | None:
    """The first question, if the entry is one of cards that were dealt or turned."""
    cards = _cards(entry)

    def instead(place: int) -> Question[Any]:
        choices = [
            Choice((_with(entry, place, c.value),), c.label, c.terms, c.note, c.possible)
            for c in _candidates(entry, cards[:place], before, style)
            if c.value not in cards or c.value in (EPIDEMIC, MUTATION, UNANNOUNCED)
        ]
        prompt = f"Not {_choice(cards[place], before, style).plain}, but"
        return Question(prompt, choices, rows=2)

    def asking(place: int) -> Dialogue[Entries]:
        return ask(instead(place))

    if len(cards) < 2:
        return instead(0) if cards else None
    shown = (_choice(card, before, style) for card in cards)
    choices: list[Choice[Option]] = [
        Choice(partial(asking, place), each.label, each.terms) for place, each in enumerate(shown)
    ]
    return Question("Which card was wrong?", choices)


def _cards(entry: e.Entry) -> tuple[Card, ...]:
    match entry:
        case e.Seat(hand=cards) | e.Infected(cities=cards):
            return cards
        case e.Draw() | e.Tell() | e.Infect() | e.See() | e.Mutate():
            return entry.cards
        case CardLine(Verb.INFECT | Verb.EPIDEMIC | Verb.BOTTOM | Verb.SEE):
            return entry.cards
        case e.Epidemic(card) | e.EmergencyCard(card):
            return (card,)
    return ()


def _with(entry: e.Entry, place: int, card: Card) -> e.Entry:
    cards = (*_cards(entry)[:place], card, *_cards(entry)[place + 1 :])
    match entry:
        case e.Seat():
            return replace(entry, hand=cards)
        case e.Infected():
            return replace(entry, cities=cards)
        case e.Epidemic() | e.EmergencyCard():
            return replace(entry, card=card)
    assert isinstance(entry, e.Draw | e.Tell | e.Infect | e.See | e.Mutate | CardLine)
    return replace(entry, cards=cards)


def _candidates(
    entry: e.Entry, earlier: Sequence[Card], state: AnyState, style: PieceStyle
) -> list[Choice[Card]]:
    """The cards that could have come, and after them all the others."""
    if (deck := state.deck_only) and isinstance(entry, CardLine):
        likely = set(turnable(state, earlier, entry.verb in (Verb.EPIDEMIC, Verb.BOTTOM)))
        choices = (_choice(card, state, style) for card in by_name({*deck.contents}, style))
        return [replace(choice, possible=choice.value in likely) for choice in choices]
    state = state.board
    drawn = isinstance(entry, e.Draw) or state.looking is Event.RESOURCE_PLANNING
    if drawn or isinstance(entry, e.Seat | e.Tell):
        cities = [card for card in unseen_cards(state) if drawn or card in CITIES]
        possible = [*[EPIDEMIC] * drawn, *by_name(cities, style), *unseen_events(state)[0]]
        possible += (*state.player_top, *unseen_emergencies(state)[0]) * drawn
        others = [*by_name(CITIES, style), *state.options.event_pool]
        return card_choices(style, possible, others, "not expected")
    bottom = isinstance(entry, e.Epidemic | e.Mutate | e.EmergencyCard) or state.turn.bottom_due
    if earlier and earlier[-1] == MUTATION and isinstance(entry, e.Infect):
        bottom, earlier = True, ()
    return infection_choices(state, style, earlier, bottom)


def _choice(card: Card, state: AnyState, style: PieceStyle) -> Choice[Card]:
    if state.deck_only:
        return Choice(card, city_label(state.deck_only, card, style), (card,))
    return card_choice(card, style)
