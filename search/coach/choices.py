"""Decisions that are about giving a card up, or about an order."""

from collections.abc import Iterator, Sequence
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Discard, Order
from advisor.rules.pieces import Card, Color, Event
from advisor.rules.state import Player, State
from advisor.rules.status import is_cured, over_limit, shield
from advisor.words import Fact
from search.analysis.counting import cards_lacking, count_color, of_color
from search.coach.story import Story, drawn_first
from search.words.coach import Because, Says

_FULL: Final = 3


def choices(story: Story) -> Iterator[Fact]:
    state, given_up = story.after, dict[tuple[int, Color | None], list[Card]]()
    for discard, step in story.each(Discard):
        color = CITIES[discard.card].color if discard.card in CITIES else None
        given_up.setdefault((over_limit(step.before) or 0, color), []).append(discard.card)
    for at, ((seat, color), cards) in enumerate(given_up.items()):
        hand = state.players[seat].hand if color and not (at or is_cured(state, color)) else ()
        tickets = [card for card in hand if card in CITIES and is_cured(state, CITIES[card].color)]
        why = _why_spare(state, state.players[seat], color) if color else None
        yield Says.SPARES(first=not at, cards=cards, why=why, tickets=tickets)
    for order, step in story.each(Order):
        if first := drawn_first(order, step.before, state):
            yield Says.DRAWS_FIRST(cards=first, why=_why_first(state, first, step.before.looking))


def _why_first(state: State, cards: Sequence[Card], looking: Event | None) -> Fact | None:
    heaps = [(card, CITIES[card].color) for card in cards if card in CITIES]
    if looking is Event.RESOURCE_PLANNING or len(heaps) < len(cards):
        return None
    if all(shield(state, *heap) for heap in heaps):
        return Because.SHIELDED()
    is_calm = all(state.cubes.get(heap, 0) < _FULL or shield(state, *heap) for heap in heaps)
    return Because.CALM() if is_calm and not state.strain_effects else None


def _why_spare(state: State, who: Player, color: Color) -> Fact:
    if is_cured(state, color):
        return Because.CURED(color=color)
    keeper = min(state.players, key=lambda player: cards_lacking(state, player, color))
    if cards_lacking(state, keeper, color) <= 0:
        return Because.ENOUGH(who=keeper, color=color)
    if not of_color(who.hand, color):
        return Because.LONE(who=who, color=color)
    if cards_lacking(state, keeper, color) < cards_lacking(state, who, color) - 1:
        return Because.NEARER(who=keeper, color=color)
    return Because.PLENTY(obtainable=count_color(state, color).obtainable, color=color)
