"""A position, and what the table is expected to say next."""

from collections.abc import Iterable, Iterator
from typing import Final

from advisor.rules import player_deck, status
from advisor.rules.board import CITIES
from advisor.rules.drawing import CARDS_A_TURN, cards_to_draw
from advisor.rules.endings import RESULTS
from advisor.rules.infection_deck import secret_cards
from advisor.rules.names import card_name, counted, player_name
from advisor.rules.pieces import FATAL_OUTBREAKS, UNANNOUNCED, Card, Color
from advisor.rules.reshuffled import likely_on_top
from advisor.rules.state import (
    AnyState,
    Awaiting,
    Cover,
    Layer,
    Player,
    State,
    Step,
    Terrorist,
)
from advisor.rules.timing import waiting_for
from advisor.words import Voice, percent
from advisor.words.powers import describe
from tui.cli.plain import deck_only
from tui.display.facts import in_force

_NEXT: Final = {
    Awaiting.DRAW: "the two player cards (draw CARD CARD)",
    Awaiting.MUTATION: "the Mutation event (mutation threatens|spreads|intensifies CITY ...)",
    Awaiting.EPIDEMIC: "the bottom infection card (epidemic CITY)",
    Awaiting.INFECT: "the infection cards (infect CITY ...)",
    Awaiting.SEE: "the Forecast's cards, top first (see CITY ...)",
    Awaiting.ORDER: "the Forecast's new order, top first (order CITY ...)",
    Awaiting.TERRORIST: "what the Bio-Terrorist is seen to do (terrorist done ends that turn)",
}
_LONGEST_LISTED_LAYER: Final = 20


def who(player: Player) -> str:
    return f"{player.name} ({card_name(player.role)})" if player.name else card_name(player.role)


def name_of(state: State, card: Card) -> str:
    return Voice.of(state).term(card)


def prompt(state: AnyState | None) -> str:
    """What comes next."""
    if state is None:
        return "Start with a game line, such as: game epidemics=5"
    if state.deck_only:
        return deck_only.prompt(state.deck_only)
    state = state.board
    if state.result:
        return f"The team {RESULTS[state.result]}."
    awaited = status.awaiting(state)
    if awaited is Awaiting.SETUP:
        return f"Next: {_next_in_setup(state)}."
    if awaited is Awaiting.ACTION:
        left = counted(state.turn.actions_left, "action")
        city = name_of(state, state.active.city)
        return f"{player_name(state.active, opens=True)} is in {city}, with {left} left."
    if awaited is Awaiting.DISCARD and (seat := status.over_limit(state)) is not None:
        return f"Next: a discard by {player_name(state.players[seat])} (discard CARD)."
    is_odd_draw = awaited is Awaiting.DRAW and cards_to_draw(state) != CARDS_A_TURN
    if is_odd_draw:
        return f"Next: {counted(cards_to_draw(state), 'player card')} (draw CARD ...)."
    if state.looking or awaited is Awaiting.EMERGENCY:
        return str(waiting_for(state))
    return f"Next: {_NEXT[awaited]}."


def _next_in_setup(state: State) -> str:
    turned = len(state.infection_discard)
    seat = "a seat with its hand, in turn order (player ROLE name=NAME: CARD ...)"
    cards = f"infection cards (infected {3 - turned // 3}: CITY ...)"
    if len(state.players) < state.options.team_sizes[0]:
        return seat
    return cards if turned else f"another seat (player ROLE: CARD ...), or the first {cards}"


def position_text(state: AnyState) -> str:
    if state.deck_only:
        return deck_only.position_text(state.deck_only)
    state = state.board
    running = state.result is None and state.turn.step is not Step.SETUP
    turn = [f"It is {player_name(state.active)}'s turn."] if running else []
    parts = ([*turn, prompt(state)], _tracks(state), _players(state), _board(state), _decks(state))
    return "\n\n".join(filter(None, ("\n".join(part) for part in parts)))


def _names(state: State, cards: Iterable[Card]) -> str:
    return ", ".join(name_of(state, card) for card in cards) or "none"


def _tracks(state: State) -> Iterator[str]:
    yield (
        f"Outbreaks: {state.outbreaks} of {FATAL_OUTBREAKS}. "
        f"Epidemics: {state.epidemics} of {state.options.epidemics}. "
        f"Infection rate: {status.infection_rate(state)}."
    )
    if state.quiet_night:
        yield "One Quiet Night skips the next infect step."
    if state.ban_seat is not None:
        owner = player_name(state.players[state.ban_seat])
        yield f"The Commercial Travel Ban lasts until the next turn of {owner}."
    for card in in_force(state):
        yield f"In force is {card_name(card)}. {describe(card)}"
    if state.patient_zero:
        yield f"Patient Zero is in {name_of(state, state.patient_zero)}."
    if state.strain:
        effects = _names(state, sorted(state.strain_effects))
        yield f"Virulent Strain: {state.strain}. Its cards so far: {effects}."
    if state.terrorist:
        yield _terrorist(state, state.terrorist)


def _terrorist(state: State, terrorist: Terrorist) -> str:
    if terrorist.cover is Cover.OUT:
        return "The Bio-Terrorist is out of the game."
    hand = counted(secret_cards(state), "card")
    said = f"The Bio-Terrorist holds {hand} and is {terrorist.cover}"
    if terrorist.city:
        return f"{said} in {name_of(state, terrorist.city)}."
    chances = sorted(terrorist.whereabouts.items(), key=lambda chance: -chance[1])
    likeliest = ", ".join(f"{name_of(state, c)} {percent(p)}" for c, p in chances[:5])
    return f"{said}. Possible cities: {len(chances)}" + (
        f"; likeliest {likeliest}." if chances else "."
    )


def _players(state: State) -> Iterator[str]:
    for player in state.players:
        yield f"{who(player)}, in {name_of(state, player.city)}:"
        for color in Color:
            if cards := [c for c in player.hand if c in CITIES and CITIES[c].color is color]:
                yield f"  {len(cards)} {color}: {_names(state, cards)}"
        if events := [c for c in player.hand if c not in CITIES and c != UNANNOUNCED]:
            yield f"  events: {_names(state, events)}"
        if unannounced := player.hand.count(UNANNOUNCED):
            yield f"  {counted(unannounced, 'unannounced card')}"
        if player.stored:
            yield f"  stored: {card_name(player.stored)}"
        if player.samples:
            yield f"  samples: {', '.join(player.samples)}"
        if not player.hand:
            yield "  no cards"


def _board(state: State) -> Iterator[str]:
    yield f"Research stations: {_names(state, sorted(state.stations))}."
    if markers := [f"{name_of(state, c)} at {n}" for c, n in sorted(state.quarantines.items())]:
        yield f"Quarantine markers: {', '.join(markers)}."
    for color, disease in state.diseases.items():
        left = counted(status.supply(state, color), "cube")
        yield f"{color.capitalize()} is {disease}, with {left} in the supply."
        for count in (3, 2, 1):
            if cities := sorted(c for c in CITIES if state.cubes.get((c, color)) == count):
                yield f"  {counted(count, 'cube')}: {_names(state, cities)}"


def _decks(state: State) -> Iterator[str]:
    if state.turn.step is not Step.SETUP:
        yield f"Player deck: {counted(player_deck.deck_size(state), 'card')}. {_window(state)}"
    if state.player_top:
        yield f"Its top cards: {_names(state, state.player_top)}."
    yield f"Player discard pile: {_names(state, state.player_discard)}."
    yield f"Infection discard pile: {_names(state, state.infection_discard)}."
    if removed := (*state.player_removed, *state.infection_removed):
        yield f"Out of the game: {_names(state, removed)}."
    yield "Infection deck, from the top:"
    for layer in state.layers:
        yield f"  {_layer(state, layer)}"


def _window(state: State) -> str:
    """Where in the deck the next Epidemic can be."""
    piles, approximate = player_deck.piles_left(state)
    if approximate:
        return "The piles no longer add up, so the odds spread the remaining Epidemics evenly."
    above = 0
    for pile in piles:
        if pile.has_epidemic:
            return f"The next Epidemic is among cards {above + 1} to {above + pile.size}."
        above += pile.size
    return "No Epidemic is left."


def _layer(state: State, layer: Layer) -> str:
    size = counted(layer.size, "card")
    if layer is state.layers[-1] and state.reshuffled:
        likely, count = likely_on_top(state)
        among = f", likely with {_names(state, likely)}" if likely else ""
        return f"{size}, of which about {count} were shuffled on top unseen{among}"
    if layer is state.layers[-1] and len(layer.cards) > _LONGEST_LISTED_LAYER:
        return f"the other {size}" if len(state.layers) > 1 else f"{size}, in unknown order"
    secret = f" (the Bio-Terrorist has {layer.secret} more of these)" if layer.secret else ""
    return f"{size}: {_names(state, layer.cards)}{secret}"
