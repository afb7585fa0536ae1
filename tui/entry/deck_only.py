"""The questions of a deck-only game, for the app and the phones."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from rich.text import Text

from advisor.notation import NotationError, parse_steps
from advisor.notation.deck_only import card_for, checked_name
from advisor.rules.board import CITIES
from advisor.rules.deck_only import full_game
from advisor.rules.deck_only.editing import lines_to_build
from advisor.rules.deck_only.entries import (
    AddCards,
    CardLine,
    NameDeck,
    RemoveCards,
    SetRate,
    SetTrack,
    SetTurnNumber,
    Spot,
    Verb,
)
from advisor.rules.deck_only.state import DeckOptions, DeckState, Track
from advisor.rules.entries import Entry, NewGame
from advisor.rules.infection_deck import FORECAST_CARDS, cards_in_deck
from advisor.rules.names import card_name, counted
from advisor.rules.pieces import EPIDEMIC, MUTATION, Card, Color
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import OwnCity
from advisor.words import capital
from tui.display.deck_only import city_label, city_name, due
from tui.display.phrases import phrases
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, Option, entries_for, leading_to, settle
from tui.entry.picks import by_name, pick_card, turnable
from tui.entry.questions import (
    Choice,
    Dialogue,
    Question,
    Reading,
    ask,
    confirm,
    free_text,
    menu,
    number,
)
from tui.entry.reading import refused, within_the_game
from tui.entry.setup import Start, choose_game, lay_out
from tui.live import kept_decks
from tui.live.settings import Settings
from tui.live.setup import GameSetup, last_names, last_options, owned
from tui.words.refusals import OnOwnDecks

_COPIES: Final = range(1, 10)
_SPOTS: Final = {
    Spot.BOTTOM: "The bottom layer",
    Spot.TOP: "The top layer",
    Spot.DISCARD: "The discard pile",
}


# Beginning and ending


def set_up() -> Dialogue[GameSetup]:
    decks: list[Choice[Entries | None]] = [Choice((), "The standard 48 cards")]
    kept, problems = kept_decks.kept_decks()
    for deck in kept:
        lines = tuple(lines_to_build(deck))
        decks.append(Choice(lines, deck.deck_name, note=counted(deck.contents.total(), "card")))
    decks.append(Choice(None, "A new deck of our own", note="kept from game to game"))
    building = yield from menu("Which deck?", decks, (), problems)
    if building is None:
        name = yield from _deck_name(needed=True)
        guide = ["Once the game is open, change its cards with “edit the deck”."]
        standard = yield from confirm("It starts from", "The standard cards", "No cards", guide)
        building = (*[CardLine(Verb.CLEAR)] * (not standard), NameDeck(name))
    guide = ["With the players and the Epidemics, the chance of an Epidemic is shown too."]
    teams = [*(Choice(size, f"{size} players") for size in range(2, 6)), Choice(0, "Skip this")]
    options = DeckOptions(players=(yield from menu("How many players?", teams, 4, guide)))
    if options.players:
        levels = [Choice(count, f"{count} Epidemics") for count in range(4, 11)]
        options = replace(options, epidemics=(yield from menu("How many Epidemics?", levels, 5)))
    return GameSetup(options, options.players, entries=(NewGame(options), *building))


def catch_up(state: DeckState, settings: Settings, style: PieceStyle) -> Dialogue[GameSetup]:
    """A full game of its own, which starts with these layers."""
    repairs = tuple(full_game.deck_repairs(state))
    last, names = last_options(settings), last_names(settings)
    last = replace(last, epidemics=state.options.epidemics or last.epidemics)
    opening = yield from choose_game(
        Start.JOIN, last, names, style, players=state.options.players, owned=owned(settings)
    )
    return (yield from lay_out(Start.JOIN, replace(opening, entries=repairs), style, False))


# During the game


def question(state: DeckState, style: PieceStyle) -> Question[Option]:
    """The next infection card, what is needed now and then, or any line."""
    cities = _cities(state, style, turnable(state), "cannot be on top")
    cards = leading_to(cities, lambda card: (CardLine(Verb.INFECT, (card,)),))
    others = [replace(choice, aside=True) for choice in _other_choices(state, style)]
    return Question(capital(due(state)), [*cards, *others], read=partial(_read, state, style))


def _epidemic(state: DeckState, style: PieceStyle) -> Dialogue[Entries]:
    cities = _cities(state, style, turnable(state, bottom=True), "cannot be at the bottom")
    choices = leading_to(cities, lambda card: (CardLine(Verb.EPIDEMIC, (card,)),))
    choices += [
        Choice(partial(_outside, state, style), "from outside the deck", ("outside",), minor=True),
        Choice((CardLine(Verb.SKIP_EPIDEMIC),), "without effect", ("skip",), minor=True),
    ]
    return (yield from entries_for(Question("The bottom card", choices, several=True, rows=2)))


def _outside(state: DeckState, style: PieceStyle) -> Dialogue[Entries]:
    card = yield from _pick("The card from outside", state, style, [*CITIES, *state.own_cities])
    return (CardLine(Verb.EPIDEMIC, (card,), outside=True),)


def _other_choices(state: DeckState, style: PieceStyle) -> list[Choice[Option]]:
    epidemic = Text.assemble(("Epidemic", style.danger))
    forecast, resilient, quiet = "forecast", "resilient-population", "one-quiet-night"
    unflag = partial(_flag, state, style, Verb.UNFLAG)
    return [
        Choice(partial(_epidemic, state, style), epidemic, (EPIDEMIC,)),
        Choice(partial(_flag, state, style, Verb.FLAG), "Flag three cubes", ("flag",)),
        *[Choice[Option](unflag, "Unflag", ("unflag",))] * bool(state.flagged),
        Choice(partial(_forecast, state, style), style.name(forecast), (forecast,)),
        Choice(partial(_resilient, state, style), style.name(resilient), (resilient,)),
        Choice(partial(_quiet_night, state), style.name(quiet), (quiet,)),
        Choice(partial(_edit, state, style), "Edit the deck", ("edit",)),
    ]


def _read(state: DeckState, style: PieceStyle, text: str) -> Reading[Option]:
    entries: list[Entry] = []

    def position() -> DeckState:  # a later step may name a city that an earlier one founds
        founded = {e.card: e.city for e in entries if isinstance(e, AddCards) and e.city}
        return replace(state, own_cities={**founded, **state.own_cities})

    try:
        for entry in parse_steps(text, position, style.language):
            entries.append(within_the_game(entry))
    except (NotationError, Refusal) as error:
        return refused(error, style, partial(_read, state, style))
    return Reading([Choice(tuple(entries), phrases(entries, style))])


def _cities(
    state: DeckState, style: PieceStyle, likely: Iterable[Card], why_not: str
) -> list[Choice[Card]]:
    """The likely cities by name, and then every other: a table can always turn up a surprise."""
    first = set(likely)
    known = {*CITIES, *state.own_cities}
    order = sorted(known, key=lambda c: (c not in first, city_name(state, c, style.language)))
    choices = [Choice(card, city_label(state, card, style), (card,)) for card in order]
    return [c if c.value in first else replace(c, possible=False, note=why_not) for c in choices]


def _pick(
    prompt: str,
    state: DeckState,
    style: PieceStyle,
    likely: Iterable[Card],
    why_not: str = "",
    guide: Sequence[Text | str] = (),
) -> Dialogue[Card]:
    choices = _cities(state, style, likely, why_not)
    return ask(Question(prompt, choices, guide=guide, several=True, rows=2))


def _flag(state: DeckState, style: PieceStyle, verb: Verb) -> Dialogue[Entries]:
    if verb is Verb.UNFLAG:
        card = yield from _pick("No longer at three cubes", state, style, state.flagged)
    else:
        others = {*state.contents} - state.flagged
        card = yield from _pick("Which city holds three cubes?", state, style, others)
    return (CardLine(verb, (card,)),)


def _forecast(state: DeckState, style: PieceStyle) -> Dialogue[Entries]:
    count, named = min(FORECAST_CARDS, cards_in_deck(state)), list[Card]()
    if not count:
        raise Refusal(OnOwnDecks.EMPTY())
    while len(named) < count:
        likely, room, left = list[Card](), count, Counter(named)
        for layer in state.layers:
            here, shown = left & Counter(layer.cards), min(room, layer.size)
            if here.total() < shown:
                likely += Counter(layer.cards) - here
            room, left = room - shown, left - here
        so_far = Text(" ").join(city_label(state, card, style) for card in named)
        guide = [so_far or "Put the cards back in their new order, and name them from the top."]
        prompt = f"Forecast: card {len(named) + 1} of {count}"
        named.append((yield from _pick(prompt, state, style, likely, "cannot be there", guide)))
    return (CardLine(Verb.ORDER, tuple(named)),)


def _resilient(state: DeckState, style: PieceStyle) -> Dialogue[Entries]:
    discards = state.layers[0].cards if state.just_intensified else state.infection_discard
    card = yield from _pick("Which card leaves?", state, style, discards, "not discarded")
    return (CardLine(Verb.RESILIENT, (card,)),)


def _quiet_night(state: DeckState) -> Dialogue[Entries]:
    guide = [] if state.past_draw else ["If this turn's draw has an Epidemic, enter that first."]
    skips = yield from confirm("Skip the infect step now?", "Skip it", "Not yet", guide)
    return (CardLine(Verb.QUIET_NIGHT),) * skips


# Editing the deck


def _edit(state: DeckState, style: PieceStyle) -> Dialogue[Entries]:
    kept = f"now {state.deck_name}" if state.deck_name else "and keep it for other games"
    choices: list[Choice[Option]] = [
        Choice(partial(_add, state, style), "Add copies of a card"),
        Choice(partial(_found, state), "Add a city of our own"),
        Choice(partial(_remove, state, style), "Take a card out"),
        Choice(_name, "Name the deck", note=kept),
        Choice(partial(_turn, state), "Correct the turn's number"),
        Choice(partial(_rate, state), "Correct the infection rate"),
        Choice(partial(_track, state), "Change the rate track"),
        Choice(partial(_recolor, state, style), "Give a city another colour"),
        Choice(partial(_found, state, False), "Add a card that does not count toward the rate"),
    ]
    return (yield from settle((yield from menu("Edit the deck", choices))))


def _add(state: DeckState, style: PieceStyle) -> Dialogue[Entries]:
    card = yield from _pick("Which city?", state, style, [*CITIES, *state.own_cities])
    return (yield from _copies(state, AddCards(card)))


def _found(state: DeckState, counts: bool | None = None) -> Dialogue[Entries]:
    def check(name: str) -> None:
        if card_for(name) in (*CITIES, *state.contents, EPIDEMIC):
            raise Refusal(OnOwnDecks.CARD_EXISTS(name=name))

    prompt = "The city's name" if counts is None else "The card's name"
    if not (name := (yield from _ask_name(prompt, check))):
        return ()
    color = yield from menu("Its colour", [Choice(color, color.value) for color in Color])
    entry = AddCards(card_for(name), city=OwnCity(name, color), counts=counts)
    return (yield from _copies(state, entry))


def _recolor(state: DeckState, style: PieceStyle) -> Dialogue[Entries]:
    card = yield from pick_card("Which city?", style, by_name(CITIES, style))
    colors = [Choice(color, color.value) for color in Color]
    color = yield from menu("Its colour", colors, state.color_of(card))
    return (AddCards(card, 0, city=OwnCity(card_name(card), color)),)


def _rate(state: DeckState) -> Dialogue[Entries]:
    rates = [Choice(rate, str(rate)) for rate in sorted(set(state.track.rates))]
    return (SetRate((yield from menu("The infection rate", rates, state.rate))),)


def _track(state: DeckState) -> Dialogue[Entries]:
    now = " ".join(map(str, state.track.rates))
    typed = yield from free_text("The rates on the track, from the first space", now, (), now)
    ways = [Choice(False, "It stays"), Choice(True, "It moves on")]
    advances = yield from menu("The marker, when the deck runs out", ways, state.track.advances)
    return (SetTrack(Track(tuple(map(int, re.findall(r"[0-9]{1,4}", typed))), advances)),)


def _copies(state: DeckState, entry: AddCards) -> Dialogue[Entries]:
    entry = replace(entry, count=(yield from number("How many copies?", _COPIES, 1)))
    is_no_city = entry.counts is False or entry.card in (MUTATION, *state.uncounted)
    if state.infection_discard or len(state.layers) > 1 or is_no_city:
        spots = [spot for spot in _SPOTS if spot is not Spot.TOP or len(state.layers) > 1]
        choices = [Choice(spot, _SPOTS[spot]) for spot in spots]
        entry = replace(entry, spot=(yield from menu("Where do they go?", choices)))
    return (entry,)


def _remove(state: DeckState, style: PieceStyle) -> Dialogue[Entries]:
    card = yield from _pick("Which card leaves?", state, style, state.contents, "not in this deck")
    places: dict[object, Choice[Entries]] = {}
    for spot, title in _SPOTS.items():
        try:
            after = apply(state, entry := RemoveCards(card, spot=spot)).state
        except Refusal:
            continue
        places.setdefault((after.layers, after.infection_discard), Choice((entry,), title))
    if len(places) > 1:
        return (yield from menu("Where was it?", list(places.values())))
    return next(iter(places.values())).value if places else (RemoveCards(card),)


def _name() -> Dialogue[Entries]:
    name = yield from _deck_name()
    return (NameDeck(name),) * bool(name)


def _turn(state: DeckState) -> Dialogue[Entries]:
    turns = range(max(1, state.turn_number - 5), state.turn_number + 11)
    return (SetTurnNumber((yield from number("Which turn begins?", turns))),)


def _deck_name(needed: bool = False) -> Dialogue[str]:
    def check(name: str) -> None:
        if kept_decks.is_taken(name):
            raise Refusal(OnOwnDecks.DECK_EXISTS(name=name))

    return _ask_name("The deck's name", check, needed)


def _ask_name(prompt: str, check: Callable[[str], None], needed: bool = False) -> Dialogue[str]:
    problem: list[str] = []
    while (typed := (yield from free_text(prompt, guide=problem))) or needed:
        try:
            check(name := checked_name(typed))
        except (NotationError, Refusal) as error:
            problem = [str(error)]
        else:
            return name
    return ""
