"""Which words could be right at this moment of the game. It only ranks: the referee decides."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Final

from advisor.notation import terms
from advisor.notation.context import Context
from advisor.notation.form import Form, Slot
from advisor.notation.grammar import form_of
from advisor.rules import entries, player_deck
from advisor.rules.drawing import cards_to_draw
from advisor.rules.entries import Entry
from advisor.rules.infection_deck import FORECAST_CARDS, forecast_cards
from advisor.rules.infections import cards_to_see
from advisor.rules.legal import legal_entries
from advisor.rules.pieces import EPIDEMIC, MUTATION, UNANNOUNCED, Card, Event
from advisor.rules.state import Awaiting, Cover, Layer, State

_AWAITED_VERBS: Final = {
    Awaiting.SETUP: ("game", "player", "infected"),
    Awaiting.ACTION: ("go", "draw"),
}

# Every key that is typed asks again about the same state, and a state cannot be hashed.
_last_asked: list[tuple[State, dict[Form, list[Entry]]]] = []


def possible_heads(context: Context, start: str) -> Collection[object] | None:
    """The words that can follow the start of a head, such as "" or "play"."""
    if start not in ("", "play"):
        return None
    heads = [form.head for form in _legal(context.state)] if context.state else []
    if start:
        return {head.split()[-1] for head in heads if head.startswith("play ")}
    awaited = [*_AWAITED_VERBS.get(context.awaiting, (context.awaiting,))]
    if context.state and context.state.turn.may_look:
        awaited.append("see")
    if context.state and context.state.terrorist and context.state.terrorist.cover is Cover.HIDDEN:
        awaited.append("terrorist")  # any move may spot the pawn
    return {*awaited, *(head.split()[0] for head in heads)}


def possible_values(
    context: Context, form: Form, slot: Slot, said: Mapping[str, Sequence[object]]
) -> Collection[object] | None:
    """What can come next in a slot, given what the line says so far. None: anything."""
    state = context.state
    if state is None:
        return None
    if issubclass(form.entry, entries.DECISIONS) and form.entry is not entries.Order:
        return _chosen(state, form, slot, said)
    if slot.key or slot.vocabulary not in (
        terms.CITY,
        terms.CARD,
        terms.INFECTION_CARD,
        terms.SEEN_CARD,
    ):
        return None
    named = [card for card in said.get(slot.field, ()) if isinstance(card, str)]
    cards = _turned(state, form, named)
    return None if cards is None else +(Counter(cards) - Counter(named))


def _legal(state: State) -> dict[Form, list[Entry]]:
    if not _last_asked or _last_asked[0][0] is not state:
        by_form: dict[Form, list[Entry]] = {}
        for entry in legal_entries(state):
            by_form.setdefault(form_of(entry), []).append(entry)
        _last_asked[:] = [(state, by_form)]
    return _last_asked[0][1]


def _chosen(
    state: State, form: Form, slot: Slot, said: Mapping[str, Sequence[object]]
) -> set[object]:
    """What the legal entries that agree with the line have in the slot."""
    found: Counter[object] = Counter()
    for entry in _legal(state).get(form, ()):
        has = {each.field: _words(each, value) for each, value in form.said(entry).items()}
        if all(Counter(words) <= has.get(each, Counter()) for each, words in said.items()):
            found |= has.get(slot.field, Counter()) - Counter(said.get(slot.field, ()))
    return set(found)


def _words(slot: Slot, value: object) -> Counter[object]:
    words = slot.shape.unpack(value)
    if slot.vocabulary is terms.CUBE:
        return Counter(part for word in words for part in str(word).split(":"))
    return Counter(words)


def _turned(state: State, form: Form, named: Sequence[Card]) -> Sequence[Card] | None:
    """The cards that could be turned up next."""
    planning = form.entry is entries.See and state.looking is Event.RESOURCE_PLANNING
    if form.entry is entries.Order and state.looking:
        return forecast_cards(state)
    if planning or form.entry in (entries.Seat, entries.Tell, entries.Draw):
        events, count = player_deck.unseen_events(state)
        cards = [*player_deck.unseen_cards(state), *(events if count else ())]
        if planning or form.entry is entries.Draw:
            due = cards_to_see(state) if planning else cards_to_draw(state)
            if len(state.player_top) >= due:
                return state.player_top[:due]
            cards += [card for card in state.player_top if card != EPIDEMIC]
            cards += [EPIDEMIC] * max(player_deck.epidemics_possible(state, due), default=0)
            emergencies, left = player_deck.unseen_emergencies(state)
            cards += emergencies if left else ()
        return [*cards, *[UNANNOUNCED] * (len(named) + 1)]
    if form.entry in (entries.Infected, entries.Infect, entries.See):
        if form.entry is entries.Infect and (named[-1:] == [MUTATION] or state.turn.bottom_due):
            return _next_layer(state.layers[::-1], named)
        return _next_layer(state.layers, named)
    if form.entry in (entries.Epidemic, entries.Mutate, entries.EmergencyCard):
        return _next_layer(state.layers[::-1], named)
    if form.entry is entries.Order:
        return _in_reach(state.layers, FORECAST_CARDS)
    return None


def _next_layer(layers: Sequence[Layer], named: Sequence[Card]) -> list[Card]:
    """The named cards, and the rest of the first layer that they do not use up."""
    left = Counter(named)
    for layer in layers:
        taken = left & Counter(layer.cards)
        if taken.total() < layer.size:
            return [*(Counter(named) - taken).elements(), *layer.cards]
        left -= taken
    return []


def _in_reach(layers: Sequence[Layer], depth: int) -> list[Card]:
    cards: list[Card] = []
    for layer in layers:
        if depth > 0 and layer.size:
            cards += layer.cards
        depth -= layer.size
    return cards
