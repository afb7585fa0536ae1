"""Plays the entries of a deck-only game. The layers follow the rules of the full game."""

from collections import Counter
from typing import Any, Final

from advisor.rules import infection_deck
from advisor.rules.deck_only import editing, entries
from advisor.rules.deck_only.entries import AddCards, CardLine, Spot, Verb
from advisor.rules.deck_only.state import DeckOptions, DeckState, Track, card_in
from advisor.rules.entries import Entry, NewGame
from advisor.rules.infection_deck import End
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import Card
from advisor.rules.player_deck import STARTING_HAND
from advisor.rules.refusal import Refusal
from advisor.rules.repairs.turn import MOST_TURNS
from advisor.rules.table import Bench, minus, plus
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.deck_only import OnDeck
from advisor.words.refusals_and_notes.infection import OnInfection

MOST_EPIDEMICS: Final = 12
_PLAYER_CARDS: Final = range(30, 201)
_SETUP_CARDS: Final = range(31)
_MOST_KNOWN: Final = 20  # cards on one `see` or `order` line
_RATES: Final = range(1, 10)
_MOST_SPACES: Final = 20


def play(table: Bench[Any], entry: Entry) -> None:
    if isinstance(entry, NewGame) and entry.options.deck_only:
        _new_game(table, entry.options.deck_only)
        return
    if not table.state.deck_only:
        raise Refusal(OnDeck.NOT_DECK_ONLY())
    if not (isinstance(entry, CardLine) and entry.verb in (Verb.FLAG, Verb.UNFLAG, Verb.RESILIENT)):
        table.change(just_intensified=False)
    match entry:
        case CardLine(Verb.EPIDEMIC, (card,), outside):
            _epidemic(table, infection_deck.an_infection_card(table.state, card), outside)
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
            table.say(OnDeck.NAMED(name=name, n=table.state.contents.total()))
        case entries.UseDeck():
            raise Refusal(OnDeck.USE_ALONE())
        case entries.SetTurnNumber(count):
            if not 1 <= count <= MOST_TURNS:
                raise Refusal(OnDeck.TURN_RANGE(n=MOST_TURNS))
            _start_turn(table, count)
        case entries.SetEpidemicCount(count):
            _count_epidemics(table, count)
            table.say(OnDeck.EPIDEMICS(n=count))
        case entries.SetRate(rate):
            _set_rate(table, rate)
        case entries.SetTrack(track):
            _check_track(track)
            table.change(deck_track=track)
            table.say(OnDeck.TRACK(rates=track.rates, advances=track.advances))
        case _:
            raise Refusal(OnDeck.NEEDS_BOARD())


def _new_game(table: Bench[DeckState], options: DeckOptions) -> None:
    limits = {
        "players": (options.players or 2, range(2, max(STARTING_HAND) + 1)),
        "epidemics": (options.epidemics or 1, range(1, MOST_EPIDEMICS + 1)),
        "player-cards": (options.player_cards, _PLAYER_CARDS),
        "setup": (options.setup, _SETUP_CARDS),
    }
    for key, (value, allowed) in limits.items():
        if value not in allowed:
            raise Refusal(OnDeck.OPTION_RANGE(key=key, least=allowed[0], most=allowed[-1]))
    _check_track(options.track)
    table.state = DeckState(options, turn_number=0 if options.setup else 1)
    table.say(OnDeck.NEW_GAME())


def _check_track(track: Track) -> None:
    if not (0 < len(track.rates) <= _MOST_SPACES and {*track.rates} <= {*_RATES}):
        raise Refusal(OnDeck.TRACK_RANGE(n=_MOST_SPACES, most=_RATES[-1]))


def _set_rate(table: Bench[DeckState], rate: int) -> None:
    state = table.state
    spaces = [space for space, shown in enumerate(state.track.rates) if shown == rate]
    if not spaces:
        raise Refusal(OnDeck.NO_SUCH_RATE(rate=rate, rates=state.track.rates))
    space = min(spaces, key=lambda space: abs(space - state.marker))
    if space != state.marker:
        table.change(shift=space - state.epidemics)
    table.change(old_rate=0)
    table.say(OnDeck.MARKER(space=space + 1, rate=rate))


def _card_line(table: Bench[DeckState], verb: Verb, cards: tuple[Card, ...]) -> None:
    state = table.state
    names = [card_in(state, card) for card in cards]
    match verb:
        case Verb.INFECT:
            for card in cards:
                _infect(table, card)
        case Verb.SKIP_EPIDEMIC:
            _draw_epidemic(table)
            table.change(shift=state.shift - 1)
            table.say(OnDeck.NO_EFFECT(rate=state.rate))
        case Verb.BOTTOM:
            for card in cards:
                _turn_over(table, card, End.BOTTOM)
            table.say(OnDeck.FROM_BOTTOM(names=names))
        case Verb.FORECAST:
            table.say(OnDeck.FORECAST())
        case Verb.SEE | Verb.ORDER:
            _arrange(table, cards if verb is Verb.SEE else _as_they_lay(state, cards), cards)
            table.say(OnInfection.SEEN(cards=names))
        case Verb.RESILIENT:
            _resilient_population(table, cards[0])
        case Verb.QUIET_NIGHT | Verb.SKIP:
            table.say(OnDeck.SKIPPED(turn=state.turn_number, begun=state.turned))
            _start_turn(table, state.turn_number + 1)
        case Verb.FLAG:
            table.change(flagged=state.flagged.union(cards))
            table.say(OnDeck.FLAGGED(names=names))
        case Verb.UNFLAG:
            table.change(flagged=state.flagged.difference(cards))
            table.say(OnDeck.UNFLAGGED(names=names))
        case Verb.CLEAR | Verb.RESET:
            editing.start_over(table, verb)


def _start_turn(table: Bench[DeckState], number: int) -> None:
    table.change(turn_number=number, turned=0, had_epidemic=False, step_begun=False, old_rate=0)
    table.say(OnDeck.TURN(number=number), NoteKind.TURN)


def _admit(table: Bench[DeckState], card: Card, end: End) -> None:
    """A card that the deck does not have joins it, if the table forces it."""
    if card not in table.state.contents:
        table.misplaced(OnDeck.NO_SUCH_CARD(card=card_in(table.state, card)))
        editing.add(table, AddCards(card, spot=Spot(end)))


def _turn_over(table: Bench[DeckState], card: Card, end: End) -> None:
    _admit(table, card, end)
    state = table.state
    infection_deck.turn_over(table, card, end)
    if state.track.advances and not state.layers:
        table.change(shift=state.shift + 1)
        if end is End.TOP:
            table.change(old_rate=state.old_rate or state.rate)
        table.say(OnDeck.MARKER(space=table.state.marker + 1, rate=table.state.rate))


def _infect(table: Bench[DeckState], card: Card) -> None:
    _turn_over(table, card, End.TOP)
    state = table.state
    name = card_in(state, card)
    if card in state.flagged:
        table.say(OnDeck.DRAWN_FLAGGED(name=name), NoteKind.OUTBREAK)
    else:
        table.say(OnDeck.DRAWN(name=name))
    if card in state.uncounted:
        table.change(step_begun=True)
    elif state.cards_due > 1:
        table.change(turned=state.turned + 1)
    else:
        _start_turn(table, state.turn_number + 1)


def _count_epidemics(table: Bench[DeckState], count: int) -> None:
    if 0 < (total := table.state.options.epidemics) < count:
        table.breach(OnCards.NO_MORE_EPIDEMICS(n=total))
    table.change(epidemics=count)


def _draw_epidemic(table: Bench[DeckState]) -> None:
    state = table.state
    if state.turned or state.step_begun or not state.turn_number:
        table.warn(OnDeck.SHORT(turn=state.turn_number, n=state.cards_due))
        _start_turn(table, state.turn_number + 1)
    _count_epidemics(table, state.epidemics + 1)
    table.change(had_epidemic=True)


def _epidemic(table: Bench[DeckState], card: Card, outside: bool) -> None:
    _draw_epidemic(table)
    if outside:
        starters = table.state.starters
        editing.add(table, AddCards(card, spot=Spot.DISCARD))
        table.change(starters=starters)
    else:
        _turn_over(table, card, End.BOTTOM)
    state = table.state
    table.say(OnDeck.EPIDEMIC(card=card_in(state, card), rate=state.rate), NoteKind.EPIDEMIC)
    infection_deck.intensify(table)
    table.change(just_intensified=True)


def _as_they_lay(state: DeckState, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The cards of a Forecast, layer by layer. Those that fit nowhere come last."""
    left, found = Counter(cards), list[Card]()
    for layer in state.layers:
        here = left & Counter(layer.cards)
        found += here.elements()
        left -= here
    return (*found, *left.elements())


def _arrange(table: Bench[DeckState], top: tuple[Card, ...], new_order: tuple[Card, ...]) -> None:
    most = min(_MOST_KNOWN, infection_deck.cards_in_deck(table.state))
    if len(top) > most:
        raise Refusal(OnDeck.TOO_MANY_NAMED(n=most))
    for card in top:
        _admit(table, card, End.TOP)
        infection_deck.take(table, card, End.TOP)
    infection_deck.put_on_top(table, new_order)


def _resilient_population(table: Bench[DeckState], card: Card) -> None:
    state = table.state
    name = card_in(state, card)
    if state.just_intensified and card in (top := state.layers[0].cards):
        infection_deck.replace_layer(table, 0, minus(top, card), 0)
    elif card in state.infection_discard:
        table.change(infection_discard=minus(state.infection_discard, card))
    elif any(card in layer.cards for layer in state.layers):
        table.misplaced(OnInfection.NOT_DISCARDED(card=name))
        infection_deck.lift(table, card)
    else:
        raise Refusal(OnDeck.NONE_LEFT(name=name))
    table.change(infection_removed=plus(state.infection_removed, card), just_intensified=False)
    table.say(OnDeck.RESILIENT(name=name))
