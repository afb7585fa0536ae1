"""Plays the entries of a deck-only game. The layers follow the rules of the full game."""

from collections import Counter
from typing import Final

from advisor.rules import infection_deck
from advisor.rules.deck_only import editing, entries
from advisor.rules.deck_only.editing import deck_of
from advisor.rules.deck_only.entries import AddCards, CardLine, Spot, Verb
from advisor.rules.deck_only.state import NEEDS_BOARD, DeckOptions, DeckState, name_in
from advisor.rules.entries import Entry, NewGame
from advisor.rules.infection_deck import End
from advisor.rules.names import counted, listing
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import Card
from advisor.rules.player_deck import STARTING_HAND
from advisor.rules.refusal import Refusal
from advisor.rules.table import Table, minus, plus

MOST_EPIDEMICS: Final = 12
_PLAYER_CARDS: Final = range(30, 201)
_SETUP_CARDS: Final = range(31)
_MOST_KNOWN: Final = 20  # cards on one `see` or `order` line
_MOST_TURNS: Final = 999


def play(table: Table, entry: Entry) -> None:
    if isinstance(entry, NewGame) and isinstance(entry.options, DeckOptions):
        _new_game(table, entry.options)
        return
    if not isinstance(table.state, DeckState):
        raise Refusal("That line belongs to a game that starts with `game mode=deck-only`.")
    if not (isinstance(entry, CardLine) and entry.verb in (Verb.FLAG, Verb.UNFLAG, Verb.RESILIENT)):
        table.change(just_intensified=False)
    match entry:
        case CardLine(verb, cards):
            for card in cards:
                infection_deck.an_infection_card(table.state, card)
            _card_line(table, verb, cards)
        case AddCards():
            editing.add(table, entry)
        case entries.RemoveCards():
            editing.remove(table, entry)
        case entries.NameDeck(name):
            table.change(deck_name=name)
            table.say(f"The deck is called {name}, and has {_size(table)}.")
        case entries.UseDeck():
            raise Refusal("Type `deck use` by itself, in the app, the browser or the console.")
        case entries.SetTurnNumber(count):
            if not 1 <= count <= _MOST_TURNS:
                raise Refusal(f"A turn's number is from 1 to {_MOST_TURNS}.")
            _start_turn(table, count)
        case entries.SetEpidemicCount(count):
            _count_epidemics(table, count)
            table.say(f"The table has had {counted(count, 'Epidemic')}.")
        case _:
            raise Refusal(NEEDS_BOARD)


def _new_game(table: Table, options: DeckOptions) -> None:
    limits = {
        "players": (options.players or 2, range(2, max(STARTING_HAND) + 1)),
        "epidemics": (options.epidemics or 1, range(1, MOST_EPIDEMICS + 1)),
        "player-cards": (options.player_cards, _PLAYER_CARDS),
        "setup": (options.setup, _SETUP_CARDS),
    }
    for key, (value, allowed) in limits.items():
        if value not in allowed:
            raise Refusal(f"`{key}=` takes a number from {allowed[0]} to {allowed[-1]}.")
    table.state = DeckState(options, turn_number=0 if options.setup else 1)
    table.say("A new game that tracks only the infection deck.")


def _size(table: Table) -> str:
    return counted(deck_of(table).contents.total(), "card")


def _card_line(table: Table, verb: Verb, cards: tuple[Card, ...]) -> None:
    state = deck_of(table)
    names = listing(name_in(state, card) for card in cards)
    match verb:
        case Verb.INFECT:
            for card in cards:
                _infect(table, card)
        case Verb.EPIDEMIC:
            _epidemic(table, cards[0])
        case Verb.BOTTOM:
            for card in cards:
                _turn_over(table, card, End.BOTTOM)
            table.say(f"From the bottom to the discard pile: {names}.")
        case Verb.FORECAST:
            table.say("Name the Forecast's cards in their new order: `order CITY ...`, top first.")
        case Verb.SEE | Verb.ORDER:
            _arrange(table, cards if verb is Verb.SEE else _as_they_lay(state, cards), cards)
            table.say(f"The top of the infection deck is {names}.")
        case Verb.RESILIENT:
            _resilient_population(table, cards[0])
        case Verb.QUIET_NIGHT | Verb.SKIP:
            what = "the rest of this infect step" if state.turned else "this turn's infect step"
            table.say(f"Skipped: {what if state.turn_number else 'the rest of the set-up'}.")
            _start_turn(table, state.turn_number + 1)
        case Verb.FLAG:
            table.change(flagged=state.flagged.union(cards))
            table.say(f"Flagged as holding three cubes: {names}.")
        case Verb.UNFLAG:
            table.change(flagged=state.flagged.difference(cards))
            table.say(f"Not flagged: {names}.")
        case Verb.CLEAR | Verb.RESET:
            editing.start_over(table, verb)


def _start_turn(table: Table, number: int) -> None:
    table.change(turn_number=number, turned=0, had_epidemic=False)
    table.say(f"Turn {number} begins.", NoteKind.TURN)


def _admit(table: Table, card: Card, end: End) -> None:
    """A card that the deck does not have joins it, if the table forces it."""
    if card not in deck_of(table).contents:
        table.misplaced(f"This deck has no {name_in(table.state, card)} card.")
        editing.add(table, AddCards(card, spot=Spot(end)))


def _turn_over(table: Table, card: Card, end: End) -> None:
    _admit(table, card, end)
    infection_deck.turn_over(table, card, end)


def _infect(table: Table, card: Card) -> None:
    _turn_over(table, card, End.TOP)
    state = deck_of(table)
    name = name_in(state, card)
    if card in state.flagged:
        table.say(f"{name} is drawn, and is flagged: expect an outbreak.", NoteKind.OUTBREAK)
    else:
        table.say(f"{name} is drawn.")
    if state.cards_due > 1:
        table.change(turned=state.turned + 1)
    else:
        _start_turn(table, state.turn_number + 1)


def _count_epidemics(table: Table, count: int) -> None:
    if 0 < (total := table.state.options.epidemics) < count:
        table.breach(f"This game has only {counted(total, 'Epidemic')}.")
    table.change(epidemics=count)


def _epidemic(table: Table, card: Card) -> None:
    state = deck_of(table)
    if state.turned or not state.turn_number:
        step = "The last infect step" if state.turn_number else "The set-up"
        table.warn(f"{step} was {counted(state.cards_due, 'card')} short. Was one not entered?")
        _start_turn(table, state.turn_number + 1)
    _count_epidemics(table, state.epidemics + 1)
    _turn_over(table, card, End.BOTTOM)
    rate = deck_of(table).rate
    table.say(f"Epidemic in {name_in(state, card)}. The rate is {rate}.", NoteKind.EPIDEMIC)
    infection_deck.intensify(table)
    table.change(had_epidemic=True, just_intensified=True)


def _as_they_lay(state: DeckState, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The cards of a Forecast, layer by layer. Those that fit nowhere come last."""
    left, found = Counter(cards), list[Card]()
    for layer in state.layers:
        here = left & Counter(layer.cards)
        found += here.elements()
        left -= here
    return (*found, *left.elements())


def _arrange(table: Table, top: tuple[Card, ...], new_order: tuple[Card, ...]) -> None:
    most = min(_MOST_KNOWN, infection_deck.cards_in_deck(table.state))
    if len(top) > most:
        raise Refusal(f"Name at most {counted(most, 'card')}.")
    for card in top:
        _admit(table, card, End.TOP)
        infection_deck.take(table, card, End.TOP)
    infection_deck.put_on_top(table, new_order)


def _resilient_population(table: Table, card: Card) -> None:
    state = deck_of(table)
    name = name_in(state, card)
    if state.just_intensified and card in (top := state.layers[0].cards):
        infection_deck.replace_layer(table, 0, minus(top, card), 0)
    elif card in state.infection_discard:
        table.change(infection_discard=minus(state.infection_discard, card))
    elif any(card in layer.cards for layer in state.layers):
        table.misplaced(f"{name} is not in the infection discard pile.")
        infection_deck.lift(table, card)
    else:
        raise Refusal(f"No {name} card is left in this game.")
    table.change(infection_removed=plus(state.infection_removed, card), just_intensified=False)
    table.say(f"Resilient Population: a {name} card leaves this game.")
