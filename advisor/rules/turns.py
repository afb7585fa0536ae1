"""From one step to the next, and from one turn to the next."""

from advisor.rules import hands, running
from advisor.rules.brink import mutation
from advisor.rules.emergency import cards as emergencies
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import Event
from advisor.rules.powers import Power, can
from advisor.rules.state import Ability, Cover, State, Step, Turn
from advisor.rules.status import cards_to_infect, over_limit
from advisor.rules.table import Table
from advisor.words.refusals_and_notes.actions import OnRoles
from advisor.words.refusals_and_notes.boxes import OnEmergency
from advisor.words.refusals_and_notes.events import OnEvents
from advisor.words.refusals_and_notes.turns import OnTurns


def fresh_turn(state: State, seat: int) -> Turn:
    role, actions = state.players[seat].role, state.options.actions
    if can(role, Power.FIFTH_ACTION):
        return Turn(seat, Step.ACTIONS, actions + 1, used=frozenset({Ability.FIFTH_ACTION}))
    return Turn(seat, Step.ACTIONS, actions, may_look=can(role, Power.SEE_INFECTIONS))


def start_turn(table: Table, seat: int) -> None:
    if table.state.ban_seat == seat:
        end_ban(table)
        table.say(OnEvents.BAN_ENDS())
    running.expire(table, seat)
    table.change(turn=fresh_turn(table.state, seat))
    table.say(OnTurns.BEGINS(who=table.active), NoteKind.TURN)
    if table.state.turn.may_look:
        table.say(OnRoles.MAY_LOOK(role=table.active.role))


def end_ban(table: Table) -> None:
    if table.state.ban_face_up:
        hands.to_discard(table, Event.COMMERCIAL_TRAVEL_BAN)
    table.change(ban_seat=None, ban_face_up=False)


def pass_turn(table: Table) -> None:
    start_turn(table, (table.seat + 1) % len(table.state.players))


def end_infect_step(table: Table) -> None:
    terrorist = table.state.terrorist
    if table.state.turn.second_step:
        table.change_turn(second_step=False, rumor=False, revealed=0, infections_left=0)
        table.change_turn(rate_effect_used=False, bottom_due=False)
        table.say(OnEmergency.SECOND_STEP())
    elif terrorist is None or terrorist.cover is Cover.OUT:
        pass_turn(table)
    else:
        table.change_turn(step=Step.TERRORIST, infections_left=0, bottom_due=False)
        table.say(OnTurns.TERRORIST_BEGINS(), NoteKind.TURN)


def settle(table: Table) -> None:
    """Move on past everything that needs no line."""
    if table.state.result or table.state.turn.step is Step.ACTIONS:
        return
    if table.state.turn.step is Step.DRAWN:
        _settle_drawn(table)

    state, turn = table.state, table.state.turn
    if state.result:
        return
    if turn.step is Step.INFECT and not turn.bottom_due:
        if _needs_no_card(table) and not table.state.result:
            end_infect_step(table)
            if turn.second_step:
                settle(table)
    elif turn.step is Step.TERRORIST and table.terrorist.cover is Cover.OUT:
        pass_turn(table)


def _settle_drawn(table: Table) -> None:
    emergencies.resolve_due(table)
    if table.state.result or table.state.turn.emergencies_due or table.state.turn.draw_due:
        return
    mutation.drop_harmless_events(table)
    if not table.state.turn.epidemics_due and not table.state.turn.mutations_due:
        table.change_turn(step=Step.INFECT, between_cards=False)


def _needs_no_card(table: Table) -> bool:
    """Whether the infect step is over, is skipped, or has lost its only card to a rumor."""
    state = table.state
    if state.turn.revealed:
        return not state.turn.infections_left
    if cards_to_infect(state) and not state.quiet_night:
        return False
    if state.forecast or over_limit(state) is not None:
        return False
    if state.quiet_night:
        table.change(quiet_night=False)
        table.say(OnEvents.QUIET_NIGHT(), NoteKind.NO_EFFECT)
    else:
        emergencies.infect_patient_zero(table)
    return True
