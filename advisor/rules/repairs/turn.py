"""Repairs to the turn, and to the events that are running."""

from typing import Final

from advisor.rules import hands, infection_deck, repairs, turns
from advisor.rules.brink import events, virulent
from advisor.rules.drawing import check_epidemic_count
from advisor.rules.emergency import cards as emergencies
from advisor.rules.names import listing
from advisor.rules.pieces import (
    EMERGENCIES,
    EPIDEMIC,
    MOST_ACTIONS,
    MOST_INFECTIONS,
    Card,
    Emergency,
    Event,
    MutationEvent,
)
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import Switch
from advisor.rules.state import Awaiting, Step
from advisor.rules.table import Table, a_city, each_once, plus
from advisor.rules.terrorist import signs
from advisor.words import Fact
from advisor.words.refusals_and_notes.boxes import OnBoxRepairs, OnResponse
from advisor.words.refusals_and_notes.deck_only import OnDeck
from advisor.words.refusals_and_notes.repairs import OnRepairs

MOST_TURNS: Final = 999
_TURN_SWITCHES: Final = {
    Switch.HOSPITAL: ("hospital", Step.ACTIONS),
    Switch.MAY_LOOK: ("may_look", Step.ACTIONS),
    Switch.BETWEEN_CARDS: ("between_cards", Step.DRAWN),
    Switch.RATE_EFFECT_USED: ("rate_effect_used", Step.INFECT),
    Switch.BOTTOM_DUE: ("bottom_due", Step.INFECT),
    Switch.RUMOR: ("rumor", Step.INFECT),
}


def repair(table: Table, entry: repairs.Repair) -> Fact | None:
    """Returns what is now so, or None if the repair is not one of this module's."""
    return _repair_step(table, entry) or _repair_marks(table, entry)


def _repair_step(table: Table, entry: repairs.Repair) -> Fact | None:
    match entry:
        case repairs.SetTurn(role, actions):
            _open_step(table, Step.ACTIONS)
            table.change(turn=turns.fresh_turn(table.state, table.seat_of(role)))
            table.change(struck=None, responded=False)
            _set_actions(table, table.state.turn.actions_left if actions is None else actions)
            return OnRepairs.TURN(who=table.active, n=table.state.turn.actions_left)
        case repairs.SetTurnNumber(count):
            if not 1 <= count <= MOST_TURNS:
                raise Refusal(OnDeck.TURN_RANGE(n=MOST_TURNS))
            return OnRepairs.TURN_NUMBER(n=count)
        case repairs.SetActions(count):
            if table.state.turn.step is not Step.ACTIONS:
                _open_step(table, Step.ACTIONS)
            _set_actions(table, count)
            return OnRepairs.ACTIONS(who=table.active, n=count)
        case repairs.SetStep(step):
            if step in (Step.SETUP, Step.DRAWN):
                raise Refusal(OnRepairs.NO_SUCH_STEP())
            if step is Step.TERRORIST:
                signs.forget_turn(table)
            _open_step(table, step)
            return OnRepairs.STEP(step=step)
        case repairs.SetDrawn(cards):
            _set_drawn(table, cards)
            return OnRepairs.DRAWN(cards=cards)
        case repairs.SetInfections(revealed, left):
            if not (0 <= revealed <= MOST_INFECTIONS and 0 <= left <= MOST_INFECTIONS):
                raise Refusal(OnRepairs.INFECTION_RANGE(n=MOST_INFECTIONS))
            _open_step(table, Step.INFECT)
            table.change_turn(revealed=revealed, infections_left=left if revealed else 0)
            return OnRepairs.INFECTIONS(n=revealed)
    return None


def _open_step(table: Table, step: Step) -> None:
    table.change_turn(
        step=step,
        epidemics_due=0,
        mutations_due=(),
        between_cards=False,
        revealed=0,
        infections_left=0,
        rate_effect_used=False,
        bottom_due=False,
        emergencies_due=(),
        draw_due=False,
        rumor=False,
    )
    if step in (Step.ACTIONS, Step.TERRORIST):
        table.change_turn(second_step=False)
    if step is not Step.ACTIONS:
        table.change_turn(actions_left=0, may_look=False)
    if table.state.terrorist:
        signs.forget_turn(table)


def _set_actions(table: Table, count: int) -> None:
    if not 0 <= count <= MOST_ACTIONS:
        raise Refusal(OnRepairs.ACTION_RANGE(n=MOST_ACTIONS))
    table.change_turn(actions_left=count)


def _set_drawn(table: Table, cards: tuple[Card, ...]) -> None:
    each_once(cards, but=[EPIDEMIC])
    check_epidemic_count(table.state.epidemics + cards.count(EPIDEMIC))
    instant = [card for card in cards if card != EPIDEMIC]
    for card in instant:
        if card not in table.state.options.instant_cards:
            raise Refusal(OnRepairs.NOT_DRAWN(card=card))
        hands.lift(table, card)
        hands.to_discard(table, card)
    if cards or table.state.turn.step is Step.DRAWN:
        _open_step(table, Step.DRAWN)
        due = plus(MutationEvent(card) for card in instant if card not in EMERGENCIES)
        table.change_turn(epidemics_due=cards.count(EPIDEMIC), mutations_due=due)
        table.change_turn(emergencies_due=tuple(Emergency(c) for c in instant if c in EMERGENCIES))


def _repair_marks(table: Table, entry: repairs.Repair) -> Fact | None:
    match entry:
        case repairs.SetUsed(abilities):
            table.change_turn(used=frozenset(abilities))
            return OnRepairs.USED(abilities=listing(abilities))
        case repairs.SetJustCured(color):
            table.change_turn(just_cured=color and table.in_play(color))
            return OnRepairs.JUST_CURED(color=color)
        case repairs.SetTreated(cities):
            virulent.need_challenge(table.state)
            table.change_turn(treated=frozenset(map(a_city, cities)))
            return OnRepairs.TREATED(cities=cities)
        case repairs.SetSwitch(switch, on):
            _set_switch(table, switch, on)
            return OnRepairs.SWITCH(switch=switch, on=on)
        case repairs.SetForecast(stage, event):
            _set_forecast(table, stage, None if event is Event.FORECAST else event)
            said = OnRepairs.FORECAST(event=event or Event.FORECAST, stage=stage)
            return said if stage else OnRepairs.NO_FORECAST()
        case repairs.SetOrders(None):
            table.change_turn(ordered_seat=None)
            return OnRepairs.NO_ORDERS()
        case repairs.SetOrders(role) if role:
            events.give_orders(table, role)
            return OnRepairs.ORDERS(role=role)
        case repairs.SetBan(None):
            turns.end_ban(table)
            return OnRepairs.NO_BAN()
        case repairs.SetBan(role) if role:
            table.change(ban_seat=table.seat_of(role))
            return OnRepairs.BAN(role=role)
    return None


def _set_switch(table: Table, switch: Switch, on: bool) -> None:
    if switch is Switch.QUIET_NIGHT:
        table.change(quiet_night=on)
    elif switch is Switch.REVEAL_DUE:
        table.change_terrorist(reveal_due=on)
    elif switch is Switch.RESPONDED:
        if on and not table.state.struck:
            raise Refusal(OnResponse.TOO_LATE())
        table.change(responded=on)
    elif switch is Switch.RATE_ADVANCED:
        emergencies.need_challenge(table.state)
        table.change(rate_advanced=on)
    elif switch is Switch.SECOND_STEP:
        emergencies.need_challenge(table.state)
        table.change_turn(second_step=on)
    elif switch is Switch.DRAW_DUE:
        emergencies.need_challenge(table.state)
        if on and table.state.turn.step is not Step.DRAWN:
            _open_step(table, Step.DRAWN)
        table.change_turn(draw_due=on)
    else:
        field, step = _TURN_SWITCHES[switch]
        if on and table.state.turn.step is not step:
            raise Refusal(OnRepairs.WRONG_STEP(switch=switch, step=step))
        turned = table.state.options.mutation_events and table.state.turn.revealed
        if on and switch is Switch.BOTTOM_DUE and not turned:
            raise Refusal(OnRepairs.NO_MUTATION())
        table.change_turn(**{field: on})


def _set_forecast(table: Table, stage: Awaiting | None, event: Event | None) -> None:
    if event not in (None, Event.INFECTION_RUMOR, Event.RESOURCE_PLANNING):
        raise Refusal(OnBoxRepairs.NEVER_LOOKS(event=event))
    table.change(looking=event if stage else None)
    if stage not in (None, Awaiting.SEE, Awaiting.ORDER):
        raise Refusal(OnRepairs.FORECAST_STAGE())
    if stage is Awaiting.ORDER and infection_deck.forecast_cards(table.state) is None:
        raise Refusal(OnRepairs.NOT_ALL_SEEN())
    table.change(forecast=stage)


def fit_forecast(table: Table) -> None:
    """A repair to the deck may have taken away the cards that an open Forecast has seen."""
    state = table.state
    if state.forecast and not infection_deck.look_size(state):
        table.change(forecast=None, looking=None)
    elif state.forecast is Awaiting.ORDER and infection_deck.forecast_cards(state) is None:
        table.change(forecast=Awaiting.SEE)
