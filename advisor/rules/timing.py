"""What may happen when, and what to say when a line comes at the wrong moment."""

from advisor.rules.pieces import Emergency, Event
from advisor.rules.powers import Power, can, roles_with
from advisor.rules.refusal import Refusal
from advisor.rules.state import Ability, Awaiting, State, Step
from advisor.rules.status import awaiting, cards_to_infect, hand_limit, over_limit
from advisor.rules.table import Table
from advisor.words import Fact
from advisor.words.refusals_and_notes.actions import OnRoles
from advisor.words.refusals_and_notes.boxes import OnEmergency, OnLook
from advisor.words.refusals_and_notes.turns import OnTurns


def waiting_for(state: State) -> Fact:
    """What has to come first."""
    turn = state.turn
    match awaiting(state):
        case Awaiting.OVER:
            return OnTurns.OVER()
        case Awaiting.SETUP:
            return OnTurns.SETUP()
        case Awaiting.SEE:
            return OnTurns.SEE(event=state.looking or Event.FORECAST)
        case Awaiting.ORDER if state.looking is Event.INFECTION_RUMOR:
            return OnLook.CHOOSE()
        case Awaiting.ORDER:
            return OnTurns.ORDER(event=state.looking or Event.FORECAST)
        case Awaiting.DRAW if turn.draw_due:
            return OnEmergency.DRAW_SIZE(n=1)
        case Awaiting.EMERGENCY:
            return OnEmergency.NEEDS_CARD(card=turn.emergencies_due[0])
        case Awaiting.MUTATION:
            return OnTurns.MUTATION(cards=turn.mutations_due)
        case Awaiting.EPIDEMIC:
            return OnTurns.EPIDEMIC()
        case Awaiting.DISCARD:
            player = state.players[over_limit(state) or 0]
            return OnTurns.DISCARD(who=player, n=len(player.hand), m=hand_limit(state, player))
        case Awaiting.INFECT if turn.bottom_due:
            return OnTurns.BOTTOM_CARD()
        case Awaiting.INFECT:
            return OnTurns.INFECT(n=cards_to_infect(state))
        case Awaiting.TERRORIST if state.terrorist and state.terrorist.reveal_due:
            return OnTurns.REVEAL()
        case Awaiting.TERRORIST:
            return OnTurns.TERRORIST()
        case _:
            return OnTurns.ACTIONS(who=state.active)


def why_no_action(state: State) -> Fact:
    """`waiting_for`, for a table that has gone on to its actions."""
    if awaiting(state) is Awaiting.INFECT and not state.turn.bottom_due:
        return OnTurns.FORGOT_INFECT(wait=waiting_for(state))
    return waiting_for(state)


def expect(table: Table, *moments: Awaiting) -> bool:
    """Whether the game waits for one of these. If it does not, that is a breach."""
    if awaiting(table.state) in moments:
        return True
    table.breach(waiting_for(table.state))
    return False


def in_action_step(state: State) -> bool:
    return state.turn.step is Step.ACTIONS and over_limit(state) is None


def spend_action(table: Table, cost: int = 1) -> None:
    turn = table.state.turn
    if not in_action_step(table.state):
        table.breach(why_no_action(table.state))
    elif turn.actions_left < cost:
        table.breach(OnTurns.NO_ACTION_LEFT(who=table.active))
    table.change_turn(actions_left=max(0, turn.actions_left - cost))


def need_power(table: Table, power: Power, deed: Fact) -> None:
    if not can(table.active.role, power):
        table.breach(OnRoles.ONLY(roles=roles_with(power), deed=deed, who=table.active))


def use_once(table: Table, ability: Ability, deed: Fact) -> None:
    used = table.state.turn.used
    if ability in used:
        table.breach(OnRoles.ONCE_A_TURN(who=table.active, deed=deed))
    table.change_turn(used=used | {ability})


def event_bar(state: State) -> Fact | None:
    """Why no event can be played now (B11.2), or None if one can."""
    turn = state.turn
    if turn.draw_due:
        return OnTurns.AFTER_DRAWN_CARD(card=Emergency.TIME_RUNS_OUT)
    if turn.step is Step.DRAWN and not turn.between_cards:
        due = (*turn.emergencies_due, *turn.mutations_due)
        return OnTurns.AFTER_DRAWN_CARD(card=next(iter(due), None))
    if turn.bottom_due:
        return OnTurns.AFTER_BOTTOM_CARD()
    if state.terrorist and state.terrorist.acted:
        return OnTurns.AFTER_TERRORIST()
    return None


def refuse_unless(state: State, *moments: Awaiting) -> None:
    """For lines that mean nothing at any other moment, forced or not."""
    if awaiting(state) not in moments:
        raise Refusal(waiting_for(state))
