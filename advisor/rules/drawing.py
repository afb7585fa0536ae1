"""The draw step (B4)."""

from typing import Final

from advisor.rules import cubes, hands
from advisor.rules.entries import Draw
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import EPIDEMIC, UNANNOUNCED, Card, MutationEvent
from advisor.rules.player_deck import (
    deck_size,
    epidemics_left,
    epidemics_possible,
    surplus_unannounced,
)
from advisor.rules.refusal import Refusal
from advisor.rules.setup import MOST_EPIDEMICS
from advisor.rules.state import Awaiting, Result, Step
from advisor.rules.table import Table, each_once, plus
from advisor.rules.timing import expect, waiting_for
from advisor.words.cards import OnCards
from advisor.words.challenges import OnMutation
from advisor.words.infection import OnCubes

CARDS_A_TURN: Final = 2


def draw(table: Table, entry: Draw) -> Draw:
    state, cards = table.state, entry.cards
    if state.turn.step is Step.TERRORIST:
        raise Refusal(waiting_for(state))
    expect(table, Awaiting.ACTION, Awaiting.DRAW)
    each_once(cards, but=[EPIDEMIC, UNANNOUNCED])
    size = deck_size(state)
    if size < CARDS_A_TURN and not cards:
        table.change_turn(actions_left=0)
        cubes.end_game(table, Result.LOST_CARDS, OnCubes.OUT_OF_CARDS())
        return entry
    if size < CARDS_A_TURN:
        table.misplaced(OnCards.LAST_DRAW(n=size))
    elif len(cards) != CARDS_A_TURN:
        table.breach(OnCards.TWO_CARDS(size=size))
    else:
        _check_epidemics(table, cards.count(EPIDEMIC))

    kind = NoteKind.EPIDEMIC if EPIDEMIC in cards else NoteKind.INFO
    table.say(OnCards.DRAWS(who=table.active, cards=cards), kind)
    table.change_turn(step=Step.DRAWN, actions_left=0, between_cards=False, bottom_due=False)
    for card in cards:
        _take(table, card)
    if surplus_unannounced(table.state) > 0:
        table.misplaced(OnCards.NONE_LEFT())
    return entry


def _check_epidemics(table: Table, drawn: int) -> None:
    possible = epidemics_possible(table.state, CARDS_A_TURN)
    if drawn < possible.start:
        table.misplaced(OnCards.EPIDEMIC_DUE())
    elif drawn > epidemics_left(table.state):
        table.misplaced(OnCards.NO_MORE_EPIDEMICS(n=table.state.options.epidemics))
    elif drawn not in possible:
        table.misplaced(OnCards.SECOND_EPIDEMIC())


def _take(table: Table, card: Card) -> None:
    turn = table.state.turn
    if card == EPIDEMIC:
        check_epidemic_count(table.state.epidemics + turn.epidemics_due + 1)
        table.change_turn(epidemics_due=turn.epidemics_due + 1)
    elif card in tuple(MutationEvent):
        if card not in table.state.options.mutation_events:
            raise Refusal(OnMutation.NONE())
        hands.turn_up(table, card)
        hands.to_discard(table, card)
        table.change_turn(mutations_due=plus({*turn.mutations_due, MutationEvent(card)}))
    else:
        if card != UNANNOUNCED:
            hands.turn_up(table, hands.a_hand_card(card))
        hands.receive(table, table.seat, card)


def check_epidemic_count(count: int) -> None:
    if not 0 <= count <= MOST_EPIDEMICS:
        raise Refusal(OnCards.EPIDEMIC_COUNT(n=MOST_EPIDEMICS))
