"""The draw step (B4), and the look at the top of the player deck."""

from collections import Counter
from typing import Final

from advisor.rules import cubes, hands
from advisor.rules.entries import Draw
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import EMERGENCIES, EPIDEMIC, UNANNOUNCED, Card, Emergency, MutationEvent
from advisor.rules.player_deck import (
    deck_size,
    epidemics_left,
    epidemics_possible,
    mixes_possible,
    surplus_unannounced,
)
from advisor.rules.refusal import Refusal
from advisor.rules.setup import MOST_EPIDEMICS
from advisor.rules.state import Awaiting, Result, State, Step
from advisor.rules.table import Table, each_once, minus, plus
from advisor.rules.timing import expect, waiting_for
from advisor.words.refusals_and_notes.boxes import OnEmergency, OnLook
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.challenges import OnMutation
from advisor.words.refusals_and_notes.infection import OnCubes

CARDS_A_TURN: Final = 2


def cards_to_draw(state: State) -> int:
    """How many cards the next `draw` line has."""
    if state.turn.draw_due:
        return 1
    return CARDS_A_TURN + (Emergency.TIME_RUNS_OUT in state.emergencies)


def draw(table: Table, entry: Draw) -> Draw:
    state, cards = table.state, entry.cards
    if state.turn.step is Step.TERRORIST:
        raise Refusal(waiting_for(state))
    expect(table, Awaiting.ACTION, Awaiting.DRAW)
    each_once(cards, but=[EPIDEMIC, UNANNOUNCED])
    size, due = deck_size(state), cards_to_draw(state)
    if size < due and not cards:
        table.change_turn(actions_left=0)
        cubes.end_game(table, Result.LOST_CARDS, OnCubes.OUT_OF_CARDS())
        return entry
    if size < due:
        table.misplaced(OnCards.LAST_DRAW(n=size))
    elif len(cards) != due:
        usual = due == CARDS_A_TURN
        table.breach(OnCards.TWO_CARDS(size=size) if usual else OnEmergency.DRAW_SIZE(n=due))
    cards = _match_top(table, cards)
    if len(cards) == due <= size:
        _check_piles(table, state, cards)

    kind = NoteKind.EPIDEMIC if EPIDEMIC in cards else NoteKind.INFO
    table.say(OnCards.DRAWS(who=table.active, cards=cards), kind)
    table.change_turn(
        step=Step.DRAWN, actions_left=0, between_cards=False, bottom_due=False, draw_due=False
    )
    if due != CARDS_A_TURN:
        table.change(extra_cards=state.extra_cards + 1)
    for card in cards:
        _take(table, card)
    if surplus_unannounced(table.state) > 0:
        table.misplaced(OnCards.NONE_LEFT())
    return Draw(cards)


def _match_top(table: Table, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The known cards must be among them. Returns the cards, with those in place of a `?`."""
    top, named = table.state.player_top, list(cards)
    if not top:
        return cards
    known = top[: len(cards)]
    for card in (Counter(known) - Counter(cards)).elements():
        if UNANNOUNCED not in named or card in (EPIDEMIC, *table.state.options.instant_cards):
            table.misplaced(OnLook.KNOWN(cards=known))
            table.change(player_top=())
            return cards
        named[named.index(UNANNOUNCED)] = card
    return tuple(named)


def _check_piles(table: Table, state: State, cards: tuple[Card, ...]) -> None:
    """Whether these can be the top cards of the deck in `state`."""
    drawn, possible = cards.count(EPIDEMIC), epidemics_possible(state, len(cards))
    if drawn < possible.start:
        table.misplaced(OnCards.EPIDEMIC_DUE())
    elif drawn > epidemics_left(state):
        table.misplaced(OnCards.NO_MORE_EPIDEMICS(n=state.options.epidemics))
    elif drawn not in possible:
        table.misplaced(OnCards.SECOND_EPIDEMIC())
    elif state.options.emergency_count:
        mixes = mixes_possible(state, len(cards))
        if mixes and (drawn, len(EMERGENCIES.intersection(cards))) not in mixes:
            table.misplaced(OnEmergency.ONE_A_PILE())


def see_top(table: Table, cards: tuple[Card, ...]) -> None:
    """Resource Planning shows these cards. They stay in the deck."""
    state = table.state
    check_top(state, cards)
    _match_top(table, cards)
    _check_piles(table, state, cards)
    for card in cards:
        if card != EPIDEMIC and card not in table.state.player_top:
            hands.turn_up(table, card)
            table.change(player_top=(*table.state.player_top, card))
    table.change(player_top=cards)
    if surplus_unannounced(table.state) > 0:
        table.misplaced(OnCards.NONE_LEFT())


def check_top(state: State, cards: tuple[Card, ...]) -> None:
    """Whether the player deck of this game could hold such cards at all."""
    each_once(cards, but=[EPIDEMIC])
    for card in cards:
        if card not in (EPIDEMIC, *state.options.instant_cards):
            hands.a_hand_card(card)
    if cards.count(EPIDEMIC) > epidemics_left(state):
        raise Refusal(OnCards.NO_MORE_EPIDEMICS(n=state.options.epidemics))


def _take(table: Table, card: Card) -> None:
    turn, top = table.state.turn, table.state.player_top
    is_instant = card in EMERGENCIES or card in tuple(MutationEvent)
    if is_instant and card not in table.state.options.instant_cards:
        raise Refusal(OnEmergency.NONE() if card in EMERGENCIES else OnMutation.NONE())
    if card in top:
        table.change(player_top=minus(top, card))
    elif card not in (EPIDEMIC, UNANNOUNCED):
        hands.turn_up(table, card if is_instant else hands.a_hand_card(card))

    if card == EPIDEMIC:
        check_epidemic_count(table.state.epidemics + turn.epidemics_due + 1)
        table.change_turn(epidemics_due=turn.epidemics_due + 1)
    elif not is_instant:
        hands.receive(table, table.seat, card)
    elif card in EMERGENCIES:
        hands.to_discard(table, card)
        table.change_turn(emergencies_due=(*turn.emergencies_due, Emergency(card)))
    else:
        hands.to_discard(table, card)
        table.change_turn(mutations_due=plus({*turn.mutations_due, MutationEvent(card)}))


def check_epidemic_count(count: int) -> None:
    if not 0 <= count <= MOST_EPIDEMICS:
        raise Refusal(OnCards.EPIDEMIC_COUNT(n=MOST_EPIDEMICS))
