"""The Mutation challenge (M)."""

from typing import Final

from advisor.rules import cubes, infection_deck
from advisor.rules.entries import Mutate
from advisor.rules.names import card_name, counted
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import MUTATION, Card, Color, Disease, MutationEvent
from advisor.rules.player_deck import mutation_events
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State, Step
from advisor.rules.table import Table, minus, only
from advisor.rules.timing import expect

BOTTOM_CITIES: Final = {
    MutationEvent.THREATENS: 1,
    MutationEvent.SPREADS: 3,
    MutationEvent.INTENSIFIES: 0,
}


def is_over(state: State) -> bool:
    return state.diseases.get(Color.PURPLE) is Disease.ERADICATED


def draw_bottom(table: Table, card: Card) -> bool:
    """Turn the bottom card. False if it is a Mutation! card, which another replaces (A18)."""
    infection_deck.turn_over(table, card, infection_deck.End.BOTTOM)
    if card == MUTATION:
        text = "A Mutation! card from the bottom has no effect: draw the next one."
        table.say(text, NoteKind.NO_EFFECT)
    return card != MUTATION


def reveal(table: Table) -> None:
    """M-card, as it comes up in the infect step."""
    if is_over(table.state):
        table.say("Mutation!: no effect, purple is eradicated.", NoteKind.NO_EFFECT)
    else:
        table.change_turn(bottom_due=True)
        table.say("Mutation!: the bottom infection card gets a purple cube.")


def infect_bottom(table: Table, card: Card) -> None:
    if draw_bottom(table, card):
        table.change_turn(bottom_due=False)
        cubes.add(table, card, Color.PURPLE, 1)


def drop_harmless_events(table: Table) -> None:
    """With purple eradicated, the two events that draw cards are skipped wholly."""
    for event in table.state.turn.mutations_due:
        if BOTTOM_CITIES[event] and is_over(table.state):
            _mark_resolved(table, event)
            table.say(
                f"{card_name(event)} has no effect: purple is eradicated.", NoteKind.NO_EFFECT
            )


def _mark_resolved(table: Table, event: MutationEvent) -> None:
    turn = table.state.turn
    if event in turn.mutations_due and turn.step is Step.DRAWN:
        table.change_turn(mutations_due=minus(turn.mutations_due, event), between_cards=True)


def mutate(table: Table, entry: Mutate) -> Mutate:
    if not mutation_events(table.state.options):
        raise Refusal("There are no Mutation events in this game.")
    due = table.state.turn.mutations_due
    cities = sum(card != MUTATION for card in entry.cards)
    fitting = [event for event in due if BOTTOM_CITIES[event] == cities]
    none = "No Mutation event is waiting: it comes with a draw."
    event = entry.event or only(fitting or due, "Which comes first", none, card_name)
    if event in due:
        expect(table, Awaiting.MUTATION)
    else:
        table.breach(f"{card_name(event)} has not been drawn this turn.")
    if cities != BOTTOM_CITIES[event] or entry.cards[-1:] == (MUTATION,):
        cards = counted(BOTTOM_CITIES[event], "city card")
        raise Refusal(f"{card_name(event)} takes {cards} from the bottom of the infection deck.")

    _mark_resolved(table, event)
    if event is MutationEvent.INTENSIFIES:
        cubes.top_up(table, Color.PURPLE, cubes.FULL - 1, card_name(event))
    else:
        table.say(card_name(event), NoteKind.EPIDEMIC)
    for card in entry.cards:
        if not table.state.result and draw_bottom(table, card):
            cubes.add(table, card, Color.PURPLE, cubes.FULL // cities)
    return Mutate(event, entry.cards)
