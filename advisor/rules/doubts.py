"""Positions that a table can lay out, but that no play by the rules leads to."""

from collections.abc import Iterator

from advisor.rules.board import CITIES
from advisor.rules.drawing import CARDS_A_TURN
from advisor.rules.emergency.cards import LASTING
from advisor.rules.emergency.quarantines import MARKERS
from advisor.rules.pieces import UNANNOUNCED, Challenge, Color, Disease, Event
from advisor.rules.player_deck import deck_size, emergency_piles, piles_left
from advisor.rules.powers import Power, can
from advisor.rules.state import State, Step
from advisor.rules.status import cards_for_cure, hand_limit, is_cured, on_board
from advisor.rules.turns import fresh_turn
from advisor.words import Fact
from advisor.words.doubts import Doubt


def new_doubts(before: State, after: State) -> list[Fact]:
    """What a change makes impossible. Whatever was so before has been asked about already."""
    known = set(doubts(before))
    return [doubt for doubt in doubts(after) if doubt not in known]


def doubts(state: State) -> Iterator[Fact]:
    if state.turn.step is not Step.SETUP:
        yield from _board(state)
        yield from _cards(state)


def _board(state: State) -> Iterator[Fact]:
    for city, color in state.cubes:
        if state.diseases[color] is Disease.ERADICATED:
            yield Doubt.ERADICATED(color=color, city=city)
        elif is_cured(state, color):
            medics = (p for p in state.players if can(p.role, Power.CLEAR_CURED) and p.city == city)
            yield from (Doubt.NOT_CLEARED(who=who, color=color, city=city) for who in medics)
        if not state.outbreaks and color not in (CITIES[city].color, Color.PURPLE):
            yield Doubt.FOREIGN(color=color, city=city)
    for color, status in state.diseases.items():
        if status is Disease.CURED and not on_board(state, color):
            yield Doubt.NOT_ERADICATED(color=color)
    if not state.stations and state.terrorist is None:
        yield Doubt.NO_STATION()
    kept = any(can(player.role, Power.KEEP_QUARANTINES) for player in state.players)
    if (
        len(state.quarantines) > MARKERS
        and not kept
        and Event.NEW_ASSIGNMENT not in state.options.event_pool
    ):
        yield Doubt.MANY_MARKERS(n=MARKERS)
    if state.strain and not state.epidemics:
        yield Doubt.EARLY_STRAIN()
    if Challenge.VIRULENT in state.options.challenges and state.epidemics and not state.strain:
        yield Doubt.NO_STRAIN()


def _cards(state: State) -> Iterator[Fact]:
    for player in state.players:
        if len(player.hand) > hand_limit(state, player) + CARDS_A_TURN + bool(
            state.options.emergency_count
        ):
            yield Doubt.LARGE_HAND(who=player, limit=hand_limit(state, player))
    most = fresh_turn(state, state.turn.seat).actions_left
    if state.turn.actions_left > most and Event.BORROWED_TIME not in state.options.event_pool:
        yield Doubt.MANY_ACTIONS(who=state.active, most=most)
    if piles_left(state)[1] and deck_size(state):
        yield Doubt.PILES()
    elif deck_size(state) and emergency_piles(state) is None:
        yield Doubt.EMERGENCY_PILES()
    if len(state.emergencies & LASTING) + bool(state.patient_zero) > 1:
        yield Doubt.TWO_LASTING()
    if state.options.brink or state.options.expansions:  # cards come back, or pay otherwise
        return
    gone = (*state.player_discard, *state.player_removed)
    for color in (color for color in state.diseases if is_cured(state, color)):
        spent = sum(c == UNANNOUNCED or (c in CITIES and CITIES[c].color is color) for c in gone)
        if spent < (cost := min(cards_for_cure(state, p, color) for p in state.players)):
            yield Doubt.UNPAID_CURE(color=color, cost=cost)
