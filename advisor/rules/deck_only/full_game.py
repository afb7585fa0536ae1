"""Turns a deck-only game into a full one, with the same layers."""

from collections.abc import Sequence

from advisor.rules import repairs
from advisor.rules.board import CITIES
from advisor.rules.cubes import FULL
from advisor.rules.deck_only.state import STANDARD_DECK, DeckState, Track
from advisor.rules.entries import Entry, NewGame, Seat
from advisor.rules.options import Options
from advisor.rules.pieces import CUBES, UNANNOUNCED, Role
from advisor.rules.player_deck import STARTING_HAND
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import Stack
from advisor.rules.state import Step
from advisor.words.refusals_and_notes.deck_only import OnDeck


def check_standard(state: DeckState) -> None:
    if state.contents != STANDARD_DECK:
        raise Refusal(OnDeck.NOT_STANDARD())
    recolored = CITIES.keys() & state.own_cities.keys()
    if recolored or state.uncounted or state.shift or state.track != Track():
        raise Refusal(OnDeck.OWN_RULES())


def deck_repairs(state: DeckState) -> list[Entry]:
    """What a full game that has just been joined must be told about the deck and the turn."""
    check_standard(state)
    lines: list[Entry] = [
        repairs.SetEpidemics(state.epidemics),
        repairs.SetStack(Stack.INFECTION_DISCARD, state.infection_discard),
        repairs.SetStack(Stack.INFECTION_REMOVED, state.infection_removed),
        repairs.SetInfectionTop(tuple(layer.cards for layer in state.layers[:-1])),
    ]
    for color, supply in CUBES.items():
        full = sorted(city for city in state.flagged & CITIES.keys() if CITIES[city].color is color)
        if len(full) * FULL <= supply:  # or some flags are stale, and nobody knows which
            lines += [repairs.SetCubes(city, color, FULL) for city in full]
    if state.turned and state.turn_number:
        lines.append(repairs.SetInfections(state.turned, state.cards_due))
    elif state.had_epidemic:
        lines.append(repairs.SetStep(Step.INFECT))
    return [*lines, repairs.SetTurnNumber(max(state.turn_number, 1))]


def opening(state: DeckState, options: Options, roles: Sequence[Role]) -> list[Entry]:
    """The full game's first lines, in the first role's turn, with empty hands."""
    if len(roles) not in options.team_sizes:
        raise Refusal(OnDeck.NAME_ROLES())
    seats = [Seat(role, (UNANNOUNCED,) * STARTING_HAND[len(roles)]) for role in roles]
    emptied = [repairs.SetHand(role, ()) for role in roles]
    return [NewGame(options), *seats, repairs.SetTurn(roles[0]), *emptied, *deck_repairs(state)]
