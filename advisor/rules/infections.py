"""The infect step (B7), and looks at the top of the infection deck."""

from advisor.rules import cubes, infection_deck, turns
from advisor.rules.board import CITIES
from advisor.rules.brink import mutation, virulent
from advisor.rules.entries import Infect, Order, See
from advisor.rules.infection_deck import FORECAST_CARDS, End
from advisor.rules.pieces import MOST_INFECTIONS, MUTATION, Card, City, Color
from advisor.rules.powers import Power, roles_with
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State, Step
from advisor.rules.status import infection_rate
from advisor.rules.table import Table, each_once
from advisor.rules.timing import expect, refuse_unless
from advisor.words.challenges import OnMutation
from advisor.words.infection import OnInfection


def infect(table: Table, entry: Infect) -> Infect:
    """Out of its step, a forced card infects its city and leaves the turn as it is."""
    expect(table, Awaiting.INFECT)
    if not entry.cards:
        raise Refusal(OnInfection.NAME_CARDS())
    for index, card in enumerate(entry.cards):
        if table.state.result:
            table.say(OnInfection.ENDED_BEFORE(cards=entry.cards[index:]))
            return Infect(entry.cards[:index])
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
        left = turn.infections_left if turn.revealed else infection_rate(table.state)
        if not left:
            table.breach(OnInfection.STEP_IS_OVER(n=turn.revealed))
        revealed = min(MOST_INFECTIONS, turn.revealed + 1)
        table.change_turn(revealed=revealed, infections_left=max(0, left - 1))
    infection_deck.turn_over(table, card, End.TOP)
    if card == MUTATION:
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
    """How many cards the open Forecast shows, or else the Troubleshooter's look."""
    wanted = FORECAST_CARDS if state.forecast else infection_rate(state)
    return min(wanted, infection_deck.cards_in_deck(state))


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
    if sorted(entry.cards) != sorted(seen):
        raise Refusal(OnInfection.WRONG_ORDER(cards=seen))
    _arrange(table, seen, entry.cards)
    table.change(forecast=None)
    table.say(OnInfection.ORDERED(cards=entry.cards))
    return entry


def _arrange(table: Table, top: tuple[Card, ...], new_order: tuple[Card, ...]) -> None:
    each_once(top, but=[MUTATION])
    for card in top:
        infection_deck.take(table, card, End.TOP)
    infection_deck.put_on_top(table, new_order)
