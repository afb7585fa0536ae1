"""The Mutation challenge (M)."""

from typing import Final

from advisor.rules import cubes, infection_deck
from advisor.rules.entries import Mutate
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import MUTATION, Card, Challenge, Color, Disease, MutationEvent
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State, Step
from advisor.rules.table import Table, minus, only
from advisor.rules.timing import expect
from advisor.words.refusals_and_notes.challenges import OnMutation

BOTTOM_CITIES: Final = {
    MutationEvent.THREATENS: 1,
    MutationEvent.SPREADS: 3,
    MutationEvent.INTENSIFIES: 0,
}


def is_over(state: State) -> bool:
    return state.diseases.get(Color.PURPLE) is Disease.ERADICATED


def cubes_for_card(state: State) -> int:
    return 2 if Challenge.PANIC in state.options.challenges else 1


def draw_bottom(table: Table, card: Card) -> bool:
    """Turn the bottom card. False if it is a Mutation! card, which another replaces (A18)."""
    infection_deck.turn_over(table, card, infection_deck.End.BOTTOM)
    if card == MUTATION:
        table.say(OnMutation.FROM_BOTTOM(), NoteKind.NO_EFFECT)
    return card != MUTATION


def reveal(table: Table) -> None:
    """M-card, as it comes up in the infect step."""
    if is_over(table.state):
        table.say(OnMutation.HARMLESS_CARD(), NoteKind.NO_EFFECT)
    else:
        table.change_turn(bottom_due=True)
        table.say(OnMutation.CARD(n=cubes_for_card(table.state)))


def infect_bottom(table: Table, card: Card) -> None:
    if draw_bottom(table, card):
        table.change_turn(bottom_due=False)
        cubes.add(table, card, Color.PURPLE, cubes_for_card(table.state))


def drop_harmless_events(table: Table) -> None:
    """With purple eradicated, the two events that draw cards are skipped wholly."""
    for event in table.state.turn.mutations_due:
        if BOTTOM_CITIES[event] and is_over(table.state):
            _mark_resolved(table, event)
            table.say(OnMutation.HARMLESS_EVENT(event=event), NoteKind.NO_EFFECT)


def _mark_resolved(table: Table, event: MutationEvent) -> None:
    turn = table.state.turn
    if event in turn.mutations_due and turn.step is Step.DRAWN:
        table.change_turn(mutations_due=minus(turn.mutations_due, event), between_cards=True)


def mutate(table: Table, entry: Mutate) -> Mutate:
    if not table.state.options.mutation_events:
        raise Refusal(OnMutation.NONE())
    due = table.state.turn.mutations_due
    cities = sum(card != MUTATION for card in entry.cards)
    fitting = [event for event in due if BOTTOM_CITIES[event] == cities]
    event = entry.event or only(fitting or due, OnMutation.WHICH_FIRST(), OnMutation.NONE_DUE())
    if event in due:
        expect(table, Awaiting.MUTATION)
    else:
        table.breach(OnMutation.NOT_DRAWN(event=event))
    if cities != BOTTOM_CITIES[event] or entry.cards[-1:] == (MUTATION,):
        raise Refusal(OnMutation.WRONG_COUNT(event=event, n=BOTTOM_CITIES[event]))

    _mark_resolved(table, event)
    if event is MutationEvent.INTENSIFIES:
        cubes.top_up(table, Color.PURPLE, cubes.FULL - 1, event)
    else:
        table.say(OnMutation.EVENT(event=event), NoteKind.EPIDEMIC)
    for card in entry.cards:
        if not table.state.result and draw_bottom(table, card):
            cubes.add(table, card, Color.PURPLE, cubes.FULL // cities)
    return Mutate(event, entry.cards)
