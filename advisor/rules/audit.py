"""The invariants of a state: every card and every cube is somewhere, and only there."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import isclose

from advisor.rules import player_deck, running
from advisor.rules.board import CITIES
from advisor.rules.emergency.cards import LASTING, WAITING
from advisor.rules.emergency.quarantines import MOST_MARKERS
from advisor.rules.infection_deck import (
    PLANNED_CARDS,
    forecast_cards,
    look_size,
    secret_cards,
)
from advisor.rules.pieces import (
    EPIDEMIC,
    EVENTS,
    FATAL_OUTBREAKS,
    INFECTION_RATES,
    MOST_ACTIONS,
    MOST_INFECTIONS,
    MUTATION,
    STATIONS,
    UNANNOUNCED,
    Challenge,
    Event,
)
from advisor.rules.powers import Power, can
from advisor.rules.setup import HOUSE_RULES
from advisor.rules.state import Awaiting, Cover, State, Step
from advisor.rules.status import is_won, pawn_cities, supply

Checks = Iterator[tuple[bool, str]]


class BrokenState(ValueError):
    """No sequence of entries may lead here, repairs and overrides included."""


def audit(state: State) -> None:
    """Raises `BrokenState`, naming each invariant that does not hold."""
    _audit(state, (_ranges,))  # first, as the other checks compute with these
    _audit(state, (_player_cards, _infection_cards, _board, _turn, _terrorist, _boxes))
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
    sizes = state.options.team_sizes
    chosen = (getattr(state.options, key) in (None, *ok) for key, ok in HOUSE_RULES.items())
    yield all(chosen), "the house rules are in range"
    fewest = 0 if turn.step is Step.SETUP else sizes[0]
    yield fewest <= len(players) <= sizes[-1], "the team has a size of this game"
    yield (
        {turn.seat, state.ban_seat, turn.ordered_seat, *state.running.values()} <= {None, *seats},
        "seats exist",
    )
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
    yield (
        state.strain in (None, *state.options.strain_colors),
        "the strain has a standard colour, unless in Worldwide Panic",
    )
    yield state.forecast in (None, Awaiting.SEE, Awaiting.ORDER), "a Forecast has two stages"
    places = {*state.stations, *turn.treated, *pawn_cities(state), *(c for c, _ in state.cubes)}
    places |= {*state.quarantines, *filter(None, (state.struck, state.patient_zero))}
    top = state.player_top
    yield top.count(EPIDEMIC) <= player_deck.epidemics_left(state), "known Epidemics are left"
    if terrorist := state.terrorist:
        places |= {*terrorist.whereabouts, *(trail.city for trail, _ in terrorist.trails)}
        places |= {terrorist.city} if terrorist.city else set()
    yield places <= CITIES.keys(), "everything is on the map"


def _is_sorted(pile: tuple[str, ...]) -> bool:
    return list(pile) == sorted(pile)


def _player_cards(state: State) -> Checks:
    held = {*CITIES, *EVENTS, UNANNOUNCED}
    named = [card for card in player_deck.cards_outside(state) if card != UNANNOUNCED]
    instant = set(state.options.instant_cards)
    piles = [state.player_discard, state.player_removed, *(p.hand for p in state.players)]
    yield len(named) == len(set(named)), "each player card is in one place"
    yield set(named) <= held | instant, "each player card is from this game"
    yield all(set(p.hand) <= held for p in state.players), "hands hold cities and events"
    yield UNANNOUNCED not in state.player_discard, "discards are face up"
    yield all(map(_is_sorted, piles)), "hands and piles are sorted"
    yield player_deck.surplus_unannounced(state) <= 0, "each `?` can be some card"
    yield not state.ban_face_up or state.ban_seat is not None, "a face-up ban is running"
    unseen = len(player_deck.unseen_cards(state)) + player_deck.unseen_events(state)[1]
    unseen += player_deck.unseen_emergencies(state)[1]
    unseen += sum(card != EPIDEMIC for card in state.player_top)
    undrawn = unseen - player_deck.unannounced(state) + player_deck.epidemics_left(state)
    yield player_deck.deck_size(state) == undrawn, "the deck is all that is nowhere else"
    left, _ = player_deck.piles_left(state)
    yield sum(p.size for p in left) == player_deck.deck_size(state), "the piles are the deck"
    epidemics = sum(pile.has_epidemic for pile in left)
    yield epidemics == player_deck.epidemics_left(state), "the piles hold the Epidemics left"


def _infection_cards(state: State) -> Checks:
    yield not state.own_cities, "every city is on the board"
    aside = (state.patient_zero,) if state.patient_zero else ()
    piles = [state.infection_discard, state.infection_removed, aside]
    piles += [layer.cards for layer in state.layers]
    expected = Counter(CITIES.keys())
    if state.options.has_mutation and state.turn.step is not Step.SETUP:
        expected[MUTATION] = 2
    found = Counter(card for pile in piles for card in pile)
    yield found == expected, "each infection card is in one place"
    yield all(map(_is_sorted, piles)), "infection piles are sorted"
    yield all(layer.cards for layer in state.layers), "no layer is empty"
    yield all(0 <= x.secret <= len(x.cards) for x in state.layers), "layers hold their secrets"
    yield bool(state.terrorist) or not secret_cards(state), "only a terrorist has secret cards"
    yield not state.forecast or look_size(state) > 0, "a Forecast has cards"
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
    due = bool(turn.epidemics_due or turn.mutations_due or turn.emergencies_due or turn.draw_due)
    yield turn.step is Step.ACTIONS or not turn.actions_left, "actions end with their step"
    yield set(turn.mutations_due) <= set(state.player_discard), "due Mutations are discarded"
    if not state.result:
        yield due == (turn.step is Step.DRAWN), "drawn cards wait in their own step"
        yield turn.step is Step.INFECT or not turn.bottom_due, "so does a Mutation! card"
        yield state.effect_due is None, "no Virulent Strain effect is left waiting"


def _boxes(state: State) -> Checks:
    options, turn, markers, top = state.options, state.turn, state.quarantines, state.player_top
    yield state.running.keys() <= running.LASTING.keys(), "only lasting events run"
    looks = (Event.INFECTION_RUMOR, Event.RESOURCE_PLANNING) if state.forecast else ()
    yield state.looking in (None, *looks), "only an open look has an event"
    yield len(top) <= PLANNED_CARDS and UNANNOUNCED not in top, "up to four player cards are known"
    yield Challenge.QUARANTINES in options.challenges or not markers, "markers need Quarantines"
    yield len(markers) <= MOST_MARKERS, "there are six markers at most"
    yield set(markers.values()) <= {1, 2}, "a marker shows 1 or 2"
    yield bool(state.struck) or not state.responded, "a response follows an Epidemic"
    yield state.emergencies <= LASTING | WAITING, "only some Emergency Events stay in force"
    signs = (state.emergencies, state.patient_zero, state.rate_advanced, turn.emergencies_due)
    met = any((*signs, turn.draw_due, turn.second_step))
    yield bool(options.emergency_count) or not met, "Emergency Events come with the challenge"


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
