"""The invariants of a state: every card and every cube is somewhere, and only there."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import isclose

from advisor.rules import player_deck
from advisor.rules.board import CITIES
from advisor.rules.infection_deck import cards_in_deck, forecast_cards, secret_cards
from advisor.rules.pieces import (
    EVENTS,
    FATAL_OUTBREAKS,
    INFECTION_RATES,
    MOST_ACTIONS,
    MOST_INFECTIONS,
    MUTATION,
    STANDARD_COLORS,
    STATIONS,
    UNANNOUNCED,
    Challenge,
)
from advisor.rules.powers import Power, can
from advisor.rules.state import Awaiting, Cover, State, Step
from advisor.rules.status import is_won, pawn_cities, supply

Checks = Iterator[tuple[bool, str]]


class BrokenState(ValueError):
    """No sequence of entries may lead here, repairs and overrides included."""


def audit(state: State) -> None:
    """Raises `BrokenState`, naming each invariant that does not hold."""
    _audit(state, (_ranges,))  # first, as the other checks compute with these
    _audit(state, (_player_cards, _infection_cards, _board, _turn, _terrorist))
    if paused := state.before_intensify:
        _audit(paused, (_ranges,))
        _audit(paused, (_player_cards, _infection_cards, _board, _terrorist))


def _audit(state: State, parts: Iterable[Callable[[State], Checks]]) -> None:
    broken = [claim for part in parts for holds, claim in part(state) if not holds]
    if broken:
        raise BrokenState(f"Not true: {'; '.join(broken)}")


def _ranges(state: State) -> Checks:
    turn, players, colors = state.turn, state.players, state.options.colors
    seats = range(max(1, len(players)))
    fewest = 0 if turn.step is Step.SETUP else min(player_deck.STARTING_HAND)
    yield fewest <= len(players) <= max(player_deck.STARTING_HAND), "the team has 2 to 5 players"
    yield {turn.seat, state.ban_seat, turn.ordered_seat} <= {None, *seats}, "seats exist"
    yield 0 < state.options.epidemics < len(INFECTION_RATES), "the game has 1 to 7 Epidemics"
    drawn = state.epidemics + turn.epidemics_due
    yield 0 <= state.epidemics <= drawn < len(INFECTION_RATES), "the rate marker is on its track"
    yield 0 <= state.outbreaks <= FATAL_OUTBREAKS, "the outbreak marker is on its track"
    yield 0 <= turn.actions_left <= MOST_ACTIONS, "the actions left are in range"
    cards = (turn.revealed, turn.infections_left)
    yield all(0 <= count <= MOST_INFECTIONS for count in cards), "the infect step is in range"
    yield state.cubes_lost >= 0, "no cubes are gained"
    yield set(state.diseases) == set(colors), "each disease has a status"
    used = [color for _, color in state.cubes] + [c for p in players for c in p.samples]
    yield {turn.just_cured, *used} <= {None, *colors}, "colours are those of this game"
    yield state.strain in (None, *STANDARD_COLORS), "the strain has a standard colour"
    yield state.forecast in (None, Awaiting.SEE, Awaiting.ORDER), "a Forecast has two stages"
    places = {*state.stations, *turn.treated, *pawn_cities(state), *(c for c, _ in state.cubes)}
    if terrorist := state.terrorist:
        places |= {*terrorist.whereabouts, *(trail.city for trail, _ in terrorist.trails)}
        places |= {terrorist.city} if terrorist.city else set()
    yield places <= CITIES.keys(), "everything is on the map"


def _is_sorted(pile: tuple[str, ...]) -> bool:
    return list(pile) == sorted(pile)


def _player_cards(state: State) -> Checks:
    held = {*CITIES, *EVENTS, UNANNOUNCED}
    named = [card for card in player_deck.cards_outside(state) if card != UNANNOUNCED]
    mutations = set(state.options.mutation_events)
    piles = [state.player_discard, state.player_removed, *(p.hand for p in state.players)]
    yield len(named) == len(set(named)), "each player card is in one place"
    yield set(named) <= held | mutations, "each player card is from this game"
    yield all(set(p.hand) <= held for p in state.players), "hands hold cities and events"
    yield UNANNOUNCED not in state.player_discard, "discards are face up"
    yield all(map(_is_sorted, piles)), "hands and piles are sorted"
    yield player_deck.surplus_unannounced(state) <= 0, "each `?` can be some card"
    yield not state.ban_face_up or state.ban_seat is not None, "a face-up ban is running"
    unseen = len(player_deck.unseen_cards(state)) + player_deck.unseen_events(state)[1]
    undrawn = unseen - player_deck.unannounced(state) + player_deck.epidemics_left(state)
    yield player_deck.deck_size(state) == undrawn, "the deck is all that is nowhere else"
    left, _ = player_deck.piles_left(state)
    yield sum(p.size for p in left) == player_deck.deck_size(state), "the piles are the deck"
    epidemics = sum(pile.has_epidemic for pile in left)
    yield epidemics == player_deck.epidemics_left(state), "the piles hold the Epidemics left"


def _infection_cards(state: State) -> Checks:
    yield not state.own_cities, "every city is on the board"
    piles = [state.infection_discard, state.infection_removed]
    piles += [layer.cards for layer in state.layers]
    expected = Counter(CITIES.keys())
    if Challenge.MUTATION in state.options.challenges and state.turn.step is not Step.SETUP:
        expected[MUTATION] = 2
    found = Counter(card for pile in piles for card in pile)
    yield found == expected, "each infection card is in one place"
    yield all(map(_is_sorted, piles)), "infection piles are sorted"
    yield all(layer.cards for layer in state.layers), "no layer is empty"
    yield all(0 <= x.secret <= len(x.cards) for x in state.layers), "layers hold their secrets"
    yield bool(state.terrorist) or not secret_cards(state), "only a terrorist has secret cards"
    yield not state.forecast or cards_in_deck(state) > 0, "a Forecast has cards"
    yield state.forecast is not Awaiting.ORDER or bool(forecast_cards(state)), "they are seen"


def _board(state: State) -> Checks:
    colors, players = state.options.colors, state.players
    yield all(1 <= count <= 3 for count in state.cubes.values()), "cities hold 1 to 3 cubes"
    yield all(supply(state, color) >= 0 for color in colors), "no cube is used twice"
    yield len(state.stations) <= STATIONS, "there are six stations at most"
    yield len({p.role for p in players}) == len(players), "each role is taken once"
    stores = all(can(p.role, Power.STORE_EVENT) for p in players if p.stored)
    yield stores, "only the Contingency Planner stores an event"
    samples = all(can(p.role, Power.SAMPLE) for p in players if p.samples)
    yield samples, "only the Field Operative has samples"
    ended = state.outbreaks == FATAL_OUTBREAKS or is_won(state)
    yield not ended or state.result is not None, "a finished game has a result"


def _turn(state: State) -> Checks:
    turn = state.turn
    due = bool(turn.epidemics_due or turn.mutations_due)
    yield turn.step is Step.ACTIONS or not turn.actions_left, "actions end with their step"
    yield set(turn.mutations_due) <= set(state.player_discard), "due Mutations are discarded"
    if not state.result:
        yield due == (turn.step is Step.DRAWN), "drawn cards wait in their own step"
        yield turn.step is Step.INFECT or not turn.bottom_due, "so does a Mutation! card"
        yield state.effect_due is None, "no Virulent Strain effect is left waiting"


def _terrorist(state: State) -> Checks:
    terrorist, step = state.terrorist, state.turn.step
    expected = Challenge.BIOTERRORIST in state.options.challenges and step is not Step.SETUP
    yield (terrorist is not None) == expected, "the terrorist comes with the challenge"
    yield terrorist is not None or step is not Step.TERRORIST, "a terrorist turn has a terrorist"
    if terrorist is None:
        return
    chances = terrorist.whereabouts.values()
    on_board = terrorist.cover in (Cover.SPOTTED, Cover.CAPTURED)
    yield on_board == (terrorist.city is not None), "the terrorist's city is known when seen"
    spotted = terrorist.cover is Cover.SPOTTED
    yield not spotted or terrorist.city in pawn_cities(state), "it takes a pawn to spot"
    yield terrorist.cover is Cover.OUT or isclose(sum(chances), 1), "the terrorist is somewhere"
    yield all(chance > 0 for chance in chances), "each possible city has a chance"
    yield step is Step.TERRORIST or not terrorist.acted, "the terrorist acts in turn"
    yield terrorist.acted == bool(terrorist.trails), "a turn that has begun has trails"
