"""The infect step (B7), and looks at the top of a deck."""

from advisor.rules import cubes, drawing, infection_deck, turns
from advisor.rules.board import CITIES
from advisor.rules.brink import mutation, virulent
from advisor.rules.emergency import cards as emergencies
from advisor.rules.entries import Discard, Infect, Order, See
from advisor.rules.infection_deck import End
from advisor.rules.pieces import MOST_INFECTIONS, MUTATION, Card, City, Color, Event
from advisor.rules.powers import Power, roles_with
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State, Step
from advisor.rules.status import cards_to_infect, infection_rate
from advisor.rules.table import Table, each_once, minus
from advisor.rules.timing import expect, refuse_unless
from advisor.words.refusals_and_notes.boxes import OnLook
from advisor.words.refusals_and_notes.challenges import OnMutation
from advisor.words.refusals_and_notes.infection import OnInfection


def infect(table: Table, entry: Infect) -> Infect:
    """Out of its step, a forced card infects its city and leaves the turn as it is."""
    expect(table, Awaiting.INFECT)
    if not entry.cards:
        raise Refusal(OnInfection.NAME_CARDS())
    for index, card in enumerate(entry.cards):
        if table.state.result:
            table.say(OnInfection.ENDED_BEFORE(cards=entry.cards[index:]))
            return Infect(entry.cards[:index])
        table.worn.clear()
        if table.state.turn.bottom_due:
            mutation.infect_bottom(table, card)
        else:
            _turn_card(table, card)
    if table.state.turn.bottom_due and table.state.turn.step is not Step.INFECT:
        raise Refusal(OnMutation.NAME_BOTTOM())
    return entry


def _turn_card(table: Table, card: Card) -> None:
    turn = table.state.turn
    if turn.step is Step.INFECT:
        if turn.second_step and not (cards_to_infect(table.state) or table.state.quiet_night):
            turns.end_infect_step(table)  # one line goes on into the second step
        turn, left = table.state.turn, cards_to_infect(table.state)
        if not turn.revealed:
            emergencies.infect_patient_zero(table)
        if not left:
            table.breach(OnInfection.STEP_IS_OVER(n=turn.revealed))
        revealed = min(MOST_INFECTIONS, turn.revealed + 1)
        table.change_turn(revealed=revealed, infections_left=max(0, left - 1))
    infection_deck.turn_over(table, card, End.TOP)
    if card == MUTATION:
        virulent.extend_step(table, Color.PURPLE)
        mutation.reveal(table)
    else:
        _infect_city(table, card)


def _infect_city(table: Table, city: City) -> None:
    color = CITIES[city].color
    virulent.extend_step(table, color)
    cubes.add(table, city, color, virulent.cubes_for_card(table, city))
    if (city, Color.PURPLE) in table.state.cubes:  # P2, in the order of A17
        cubes.add(table, city, Color.PURPLE, 1)


def skip_infect(table: Table) -> None:
    refuse_unless(table.state, Awaiting.INFECT)
    table.warn(OnInfection.FORGOT_STEP(begun=table.state.turn.revealed))
    turns.end_infect_step(table)


def cards_to_see(state: State) -> int:
    """How many cards the open event shows, or else the Troubleshooter's look."""
    if state.forecast:
        return infection_deck.look_size(state)
    return min(infection_rate(state), infection_deck.cards_in_deck(state))


def see(table: Table, entry: See) -> See:
    state = table.state
    if state.forecast:
        refuse_unless(state, Awaiting.SEE)
    elif not table.before.turn.may_look:
        table.breach(OnInfection.NO_LOOK(roles=roles_with(Power.SEE_INFECTIONS)))
    count = cards_to_see(state)
    if len(entry.cards) != count:
        reason = OnInfection.WRONG_LOOK(n=count, m=len(entry.cards))
        if state.forecast or not 0 < len(entry.cards) <= infection_deck.cards_in_deck(state):
            raise Refusal(reason)
        table.breach(reason)
    if state.looking is Event.RESOURCE_PLANNING:
        drawing.see_top(table, entry.cards)
        table.say(OnLook.PLAYER_TOP(cards=entry.cards))
    else:
        _arrange(table, entry.cards, entry.cards)
        table.say(OnInfection.SEEN(cards=entry.cards))
    if state.forecast:
        table.change(forecast=Awaiting.ORDER)
    return entry


def order(table: Table, entry: Order) -> Order:
    if table.state.forecast is None:
        raise Refusal(OnInfection.NO_FORECAST())
    refuse_unless(table.state, Awaiting.ORDER)
    seen = infection_deck.forecast_cards(table.state) or ()
    if table.state.looking is Event.INFECTION_RUMOR:
        _end_rumor(table, seen, entry)
    elif sorted(entry.cards) != sorted(seen):
        raise Refusal(OnInfection.WRONG_ORDER(cards=seen))
    elif table.state.looking:
        table.change(player_top=entry.cards)
        table.say(OnLook.PLAYER_TOP(cards=entry.cards))
    else:
        _arrange(table, seen, entry.cards)
        table.say(OnInfection.ORDERED(cards=entry.cards))
    table.change(forecast=None, looking=None)
    return entry


def rumor_orders(seen: tuple[Card, ...]) -> dict[Order, Card]:
    """The ways to end an Infection Rumor, each with the card that it discards."""
    return {Order(seen[:at] + seen[at + 1 :]): card for at, card in enumerate(seen)}


def rumor_discard(state: State, entry: Discard) -> Order:
    """What `discard` means while an Infection Rumor waits for its choice."""
    seen = infection_deck.forecast_cards(state) or ()
    if entry.card not in seen:
        raise Refusal(OnLook.ALL_BUT_ONE(cards=seen))
    return Order(minus(seen, entry.card))


def _end_rumor(table: Table, seen: tuple[Card, ...], entry: Order) -> None:
    ways = rumor_orders(seen)
    alike = [card for way, card in ways.items() if sorted(way.cards) == sorted(entry.cards)]
    if not alike:
        raise Refusal(OnLook.ALL_BUT_ONE(cards=seen))
    if entry not in ways:
        table.breach(OnLook.SAME_ORDER())
    _arrange(table, seen, entry.cards)
    infection_deck.to_discard(table, alike[0])
    table.change_turn(rumor=True)
    table.say(OnLook.RUMOR_DISCARDS(card=alike[0]))


def _arrange(table: Table, top: tuple[Card, ...], new_order: tuple[Card, ...]) -> None:
    each_once(top, but=[MUTATION])
    for card in top:
        infection_deck.take(table, card, End.TOP)
    infection_deck.put_on_top(table, new_order)
