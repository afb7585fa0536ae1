"""The cards that the table turns, and those that it must discard or put in order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from advisor.rules.board import CITIES
from advisor.rules.brink import mutation
from advisor.rules.brink.virulent import candidates, unseen_effects
from advisor.rules.drawing import cards_to_draw
from advisor.rules.entries import (
    Discard,
    Draw,
    EmergencyCard,
    Epidemic,
    Infect,
    Mutate,
    Order,
    See,
    Tell,
)
from advisor.rules.infection_deck import forecast_cards
from advisor.rules.infections import cards_to_see, rumor_orders
from advisor.rules.pieces import (
    EMERGENCIES,
    EPIDEMIC,
    MUTATION,
    UNANNOUNCED,
    Card,
    Challenge,
    Emergency,
    Event,
    MutationEvent,
)
from advisor.rules.player_deck import (
    deck_size,
    epidemics_possible,
    mixes_possible,
    unseen_cards,
    unseen_emergencies,
    unseen_events,
)
from advisor.rules.state import Player, State
from advisor.rules.status import cards_to_infect, over_limit
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, Option, leading_to
from tui.entry.picks import (
    by_name,
    card_choices,
    infection_choices,
    pick_card,
    pick_color,
    pick_player,
)
from tui.entry.questions import Choice, Dialogue, Question, ask


def _player_cards(
    state: State, style: PieceStyle, count: int, earlier: Sequence[Card]
) -> list[Choice[Card]]:
    """Those that can be among the top `count`, beside the ones that have been named."""
    possible = list((Counter(state.player_top[:count]) - Counter(earlier)).elements())
    if len(earlier) + len(possible) < count:
        pool, events = unseen_events(state)
        unseen = [*by_name(unseen_cards(state), style), *(pool if events else ())]
        mixes = mixes_possible(state, count)
        most = max((emergencies for _, emergencies in mixes), default=0) if mixes else count
        if most > len(EMERGENCIES.intersection(earlier)) and unseen_emergencies(state)[1]:
            unseen += unseen_emergencies(state)[0]
        due = max(epidemics_possible(state, count), default=0) > earlier.count(EPIDEMIC)
        possible += [*[EPIDEMIC] * due, *(card for card in unseen if card not in earlier)]
    others = [EPIDEMIC, *by_name(CITIES, style), *state.options.event_pool]
    others += Emergency if state.options.emergency_count else ()
    unnamed = [] if state.forecast else [UNANNOUNCED]
    return card_choices(style, [*possible, *unnamed], others, "not expected")


def draw_question(state: State, style: PieceStyle) -> Question[Option]:
    count, who = cards_to_draw(state), style.who(state.active)
    if deck_size(state) < count:
        return Question("The player deck has run out", default=Choice((Draw(()),), "end the game"))

    def rest(*cards: Card) -> Dialogue[Entries]:
        while len(cards) < count:
            prompt = f"{who} draws {', '.join(map(style.name, cards))} and"
            choices = _player_cards(state, style, count, cards)
            cards += ((yield from ask(Question(prompt, choices, quiet=True))),)
        return (Draw(cards),)

    choices = leading_to(_player_cards(state, style, count, ()), lambda card: partial(rest, card))
    many = {1: " one more card", 3: " three cards"}.get(count, "")
    return Question(f"{who} draws{many}", choices, quiet=True)


def emergency_question(state: State, style: PieceStyle) -> Question[Option]:
    choices = infection_choices(state, style, bottom=True)
    prompt = f"{style.name(state.turn.emergencies_due[0])}: the bottom infection card"
    return Question(prompt, leading_to(choices, lambda card: (EmergencyCard(card),)), quiet=True)


def infect_question(state: State, style: PieceStyle) -> Question[Option]:
    turn = state.turn
    total = turn.revealed + cards_to_infect(state)
    prompt = f"Infection card {turn.revealed + 1} of {total}"
    if turn.bottom_due:
        prompt = "Mutation!: the bottom infection card"
    choices = infection_choices(state, style, bottom=turn.bottom_due)
    return Question(prompt, leading_to(choices, lambda card: (Infect((card,)),)))


def epidemic_question(state: State, style: PieceStyle) -> Question[Option]:
    choices = infection_choices(state, style, bottom=True)
    options = leading_to(choices, lambda card: partial(_epidemic, card, state, style))
    return Question("Epidemic: the bottom infection card", options, quiet=True)


def _epidemic(card: Card, state: State, style: PieceStyle) -> Dialogue[Entries]:
    entry = Epidemic(card)
    if Challenge.VIRULENT not in state.options.challenges or card == MUTATION:
        return (entry,)
    effects = [Choice(effect, style.name(effect), (effect,)) for effect in unseen_effects(state)]
    entry = replace(entry, effect=(yield from ask(Question("Which Epidemic is it?", effects))))
    if state.strain is None and len(tied := candidates(state, card)) > 1:
        strain = yield from pick_color("A tie: which colour is the strain?", style, tied)
        entry = replace(entry, strain=strain)
    return (entry,)


def mutation_question(state: State, style: PieceStyle) -> Question[Option]:
    choices: list[Choice[Option]] = [
        Choice(partial(_mutation, event, state, style), style.name(event), (event,))
        for event in state.turn.mutations_due
    ]
    return Question("Resolve", choices, choices[0])


def _mutation(event: MutationEvent, state: State, style: PieceStyle) -> Dialogue[Entries]:
    due = 0 if mutation.is_over(state) else mutation.BOTTOM_CITIES[event]
    cards: list[Card] = []
    while (found := len(cards) - cards.count(MUTATION)) < due:
        choices = infection_choices(state, style, cards, bottom=True)
        prompt = f"Bottom infection card {found + 1} of {due}"
        cards.append((yield from ask(Question(prompt, choices, several=True, quiet=True))))
    return (Mutate(event, tuple(cards)),)


def discard_question(state: State, style: PieceStyle) -> Question[Option]:
    player = state.players[over_limit(state) or 0]
    choices = leading_to(card_choices(style, player.hand), lambda card: (Discard(card),))
    if UNANNOUNCED in player.hand:
        choices = [choice for choice in choices if choice.terms != (UNANNOUNCED,)]
        choices += [
            replace(choice, note="unannounced", possible=False)
            for choice in leading_to(_unannounced(state, style), lambda card: (Discard(card),))
        ]
    return Question(f"{style.who(player)} is over the limit: discard", choices)


def _unannounced(state: State, style: PieceStyle) -> list[Choice[Card]]:
    cities = [card for card in unseen_cards(state) if card in CITIES]
    return card_choices(style, [*by_name(cities, style), *unseen_events(state)[0]])


def tell(state: State, holders: Sequence[Player], style: PieceStyle) -> Dialogue[Entries]:
    role = yield from pick_player("Who names a card?", style, holders)
    return (Tell(role, ((yield from ask(Question("Which?", _unannounced(state, style)))),)),)


def _seen_next(state: State, style: PieceStyle, earlier: Sequence[Card]) -> list[Choice[Card]]:
    if state.looking is Event.RESOURCE_PLANNING:
        return _player_cards(state, style, cards_to_see(state), earlier)
    return infection_choices(state, style, earlier)


def see_question(state: State, style: PieceStyle) -> Question[Option]:
    choices = _seen_next(state, style, ())
    options = leading_to(choices, lambda card: partial(see, state, style, (card,)))
    return Question(f"Card 1 of {cards_to_see(state)} from the top", options)


def see(
    state: State, style: PieceStyle, cards: tuple[Card, ...] = (), kind: type[See | Order] = See
) -> Dialogue[Entries]:
    count = cards_to_see(state)
    while len(cards) < count:
        prompt = f"Card {len(cards) + 1} of {count} from the top"
        choices = _seen_next(state, style, cards)
        cards += ((yield from ask(Question(prompt, choices, several=True))),)
    return (kind(cards),)


def order_question(state: State, style: PieceStyle) -> Question[Option]:
    seen, event = forecast_cards(state) or (), style.name(state.looking or Event.FORECAST)
    if state.looking is Event.INFECTION_RUMOR:
        orders = {card: order for order, card in rumor_orders(seen).items()}
        choices = leading_to(card_choices(style, orders), lambda card: (orders[card],))
        return Question(f"{event}: the card that is discarded", choices)
    prompt = f"{event}: the card that goes on top"
    if state.looking and not seen:  # another player has seen them
        naming = partial(see, state, style)
        choices = leading_to(_seen_next(state, style, ()), lambda c: partial(naming, (c,), Order))
        return Question(prompt, choices, quiet=True)

    def order(top: Card) -> Dialogue[Entries]:
        cards, rest = [top], list(seen)
        rest.remove(top)
        while len(set(rest)) > 1:
            cards.append((yield from pick_card(f"Card {len(cards) + 1} from the top", style, rest)))
            rest.remove(cards[-1])
        return (Order((*cards, *rest)),)

    choices = leading_to(card_choices(style, seen), lambda card: partial(order, card))
    choices.append(Choice((Order(seen),), "keep the order", ("keep",)))
    return Question(prompt, choices)
