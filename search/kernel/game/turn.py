"""The order of play: what the table waits for, and the steps that need nobody."""

from enum import auto

from advisor.rules.powers import Power
from search.kernel.bits import NONE, has
from search.kernel.game.emergencies import infect_patient_zero, resolve_due
from search.kernel.game.infection_deck import infection_deck_size
from search.kernel.game.pieces import MOST_ACTIONS, PURPLE, EventCode, MutationCode
from search.kernel.game.player_deck import cards_to_draw
from search.kernel.game.position import (
    AbilityCode,
    CoverCode,
    Position,
    ResultCode,
    StepCode,
    can,
    cards_to_infect,
    infection_rate,
    over_limit,
    seat_after,
)
from search.kernel.game.running import expire
from search.kernel.jit import Code, compiled


class Wait(Code):
    ACTION = 0
    DISCARD = auto()
    ORDER = auto()
    # From here on chance moves next, unless somebody plays an event first.
    DRAW = auto()
    EMERGENCY = auto()
    MUTATION = auto()
    EPIDEMIC = auto()
    INTENSIFY = auto()
    INFECT = auto()
    BOTTOM = auto()
    SEE = auto()
    TERRORIST = auto()
    OVER = auto()


@compiled
def waiting_for(position: Position) -> int:
    if position.result != ResultCode.OPEN:
        return Wait.OVER
    if position.looks_due:
        return Wait.SEE
    if position.forecast:
        return Wait.ORDER
    if position.bottom_due:
        return Wait.BOTTOM
    if position.step == StepCode.INTENSIFY:
        return Wait.INTENSIFY
    if position.step == StepCode.DRAWN:
        if position.draw_due or position.emergencies_due:
            return Wait.DRAW if position.draw_due else Wait.EMERGENCY
        return Wait.MUTATION if position.mutations_due else Wait.EPIDEMIC
    if over_limit(position) != NONE:
        return Wait.DISCARD
    if position.step == StepCode.ACTIONS:
        return Wait.ACTION if position.actions else Wait.DRAW
    return Wait.INFECT if position.step == StepCode.INFECT else Wait.TERRORIST


@compiled
def events_allowed(position: Position, wait: int) -> bool:
    """Resilient Population's own window aside."""
    if position.draw_due:
        return False
    if wait in (Wait.EMERGENCY, Wait.MUTATION, Wait.EPIDEMIC):
        return position.between_cards
    if wait == Wait.TERRORIST:
        return not position.terrorist_acted
    return wait in (Wait.ACTION, Wait.DISCARD, Wait.DRAW, Wait.INFECT)


@compiled
def is_out_of_cards(position: Position) -> bool:
    """Whether all that is left is a draw that loses."""
    return position.deck < cards_to_draw(position) and waiting_for(position) == Wait.DRAW


@compiled
def settle(position: Position) -> int:
    """Go past everything that needs no move. Returns the cities that had an outbreak."""
    if position.step == StepCode.ACTIONS or position.result != ResultCode.OPEN:
        return 0
    if position.forecast or position.bottom_due:
        return 0
    position.worn = burst = 0
    if position.step == StepCode.DRAWN:
        burst = _settle_drawn(position)
    while position.step == StepCode.INFECT and _needs_no_card(position):
        if position.revealed == 0 and position.quiet_night:
            position.quiet_night = False
        elif position.revealed == 0:
            burst |= infect_patient_zero(position)
        if position.result != ResultCode.OPEN:
            return burst
        if position.second_step:
            _forget_infect_step(position)
            position.second_step = False
        else:
            _forget_turn(position)
            position.step = StepCode.TERRORIST
    if position.step == StepCode.TERRORIST and position.cover in (CoverCode.ABSENT, CoverCode.OUT):
        start_next_turn(position)
    return burst


@compiled
def _settle_drawn(position: Position) -> int:
    burst = resolve_due(position) if position.emergencies_due else 0
    if position.result != ResultCode.OPEN or position.emergencies_due or position.draw_due:
        return burst
    harmless = position.mutations_due & ~(1 << MutationCode.INTENSIFIES)
    if harmless and has(position.eradicated, PURPLE):
        position.mutations_due, position.between_cards = position.mutations_due ^ harmless, True
    if not (position.epidemics_due or position.mutations_due):
        position.step, position.between_cards = StepCode.INFECT, False
    return burst


@compiled
def _needs_no_card(position: Position) -> bool:
    """Whether the infect step is over, is skipped, or has lost its only card to a rumor."""
    if position.revealed:
        return position.infections_left == 0
    is_empty = position.quiet_night or cards_to_infect(position) == 0
    return is_empty and over_limit(position) == NONE


@compiled
def _forget_infect_step(position: Position) -> None:
    position.revealed = position.infections_left = 0
    position.rate_effect_used = position.rumor = False


@compiled
def _forget_turn(position: Position) -> None:
    _forget_infect_step(position)
    position.used, position.hospital, position.ordered_seat = 0, False, NONE


@compiled
def start_next_turn(position: Position) -> None:
    _forget_turn(position)  # again, for a position that was packed in the terrorist's turn
    position.seat, position.treated = seat_after(position, position.seat), 0
    position.solo_turns += position.seats == 1
    position.step, position.actions = StepCode.ACTIONS, position.actions_a_turn
    expire(position)
    position.terrorist_acted = False
    if position.ban_seat == position.seat:
        position.event_discard |= position.ban_face_up << EventCode.COMMERCIAL_TRAVEL_BAN
        position.ban_seat, position.ban_face_up = NONE, False
    grant_fifth_action(position)
    if can(position, position.seat, Power.SEE_INFECTIONS):
        begin_look(position, infection_rate(position))


@compiled
def grant_fifth_action(position: Position) -> None:
    is_due = can(position, position.seat, Power.FIFTH_ACTION)
    if is_due and not has(position.used, AbilityCode.FIFTH_ACTION):
        position.used |= 1 << AbilityCode.FIFTH_ACTION
        position.actions = min(position.actions + 1, MOST_ACTIONS)


@compiled
def begin_look(position: Position, cards: int) -> None:
    position.looks_due, position.looked = min(cards, infection_deck_size(position)), 0
