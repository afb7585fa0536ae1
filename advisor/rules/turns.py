"""From one step to the next, and from one turn to the next."""

from advisor.rules import hands
from advisor.rules.brink import mutation
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import Event
from advisor.rules.powers import Power, can
from advisor.rules.state import Ability, Cover, State, Step, Turn
from advisor.rules.status import over_limit
from advisor.rules.table import Table
from advisor.words.actions import OnRoles
from advisor.words.events import OnEvents
from advisor.words.turns import OnTurns


def fresh_turn(state: State, seat: int) -> Turn:
    role = state.players[seat].role
    if can(role, Power.FIFTH_ACTION):
        return Turn(seat, Step.ACTIONS, 5, used=frozenset({Ability.FIFTH_ACTION}))
    return Turn(seat, Step.ACTIONS, 4, may_look=can(role, Power.SEE_INFECTIONS))


def start_turn(table: Table, seat: int) -> None:
    if table.state.ban_seat == seat:
        end_ban(table)
        table.say(OnEvents.BAN_ENDS())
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
    if terrorist is None or terrorist.cover is Cover.OUT:
        pass_turn(table)
    else:
        table.change_turn(step=Step.TERRORIST, infections_left=0, bottom_due=False)
        table.say(OnTurns.TERRORIST_BEGINS(), NoteKind.TURN)


def settle(table: Table) -> None:
    """Move on past everything that needs no line."""
    if table.state.result or table.state.turn.step is Step.ACTIONS:
        return
    if table.state.turn.step is Step.DRAWN:
        mutation.drop_harmless_events(table)
        if not table.state.turn.epidemics_due and not table.state.turn.mutations_due:
            table.change_turn(step=Step.INFECT, between_cards=False)

    state, turn = table.state, table.state.turn
    if turn.step is Step.INFECT and not turn.bottom_due:
        if turn.revealed and not turn.infections_left:
            end_infect_step(table)
        elif _is_quiet_now(state):
            table.change(quiet_night=False)
            table.say(OnEvents.QUIET_NIGHT(), NoteKind.NO_EFFECT)
            end_infect_step(table)
    elif turn.step is Step.TERRORIST and table.terrorist.cover is Cover.OUT:
        pass_turn(table)


def _is_quiet_now(state: State) -> bool:
    if not state.quiet_night or state.turn.revealed:
        return False
    return state.forecast is None and over_limit(state) is None
