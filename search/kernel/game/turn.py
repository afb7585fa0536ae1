"""The order of play: what the table waits for, and the steps that need nobody."""

from enum import auto

from advisor.rules.powers import Power
from search.kernel.bits import NONE, has
from search.kernel.game.infection_deck import infection_deck_size
from search.kernel.game.pieces import PURPLE, EventCode, MutationCode
from search.kernel.game.position import (
    AbilityCode,
    CoverCode,
    Position,
    ResultCode,
    StepCode,
    can,
    infection_rate,
    over_limit,
    seat_after,
)
from search.kernel.jit import Code, compiled


class Wait(Code):
    ACTION = 0
    DISCARD = auto()
    ORDER = auto()
    # From here on chance moves next, unless somebody plays an event first.
    DRAW = auto()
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
        return Wait.MUTATION if position.mutations_due else Wait.EPIDEMIC
    if over_limit(position) != NONE:
        return Wait.DISCARD
    if position.step == StepCode.ACTIONS:
        return Wait.ACTION if position.actions else Wait.DRAW
    return Wait.INFECT if position.step == StepCode.INFECT else Wait.TERRORIST


@compiled
def events_allowed(position: Position, wait: int) -> bool:
    """Resilient Population's own window aside."""
    if wait in (Wait.MUTATION, Wait.EPIDEMIC):
        return position.between_cards
    if wait == Wait.TERRORIST:
        return not position.terrorist_acted
    return wait in (Wait.ACTION, Wait.DISCARD, Wait.DRAW, Wait.INFECT)


@compiled
def settle(position: Position) -> None:
    """Go on to the next step if this one has nothing left in it."""
    if position.step == StepCode.ACTIONS or position.result != ResultCode.OPEN:
        return
    if position.forecast or position.bottom_due:
        return
    if position.step == StepCode.DRAWN:
        harmless = position.mutations_due & ~(1 << MutationCode.INTENSIFIES)
        if harmless and has(position.eradicated, PURPLE):
            position.mutations_due, position.between_cards = position.mutations_due ^ harmless, True
        if not (position.epidemics_due or position.mutations_due):
            position.step, position.between_cards = StepCode.INFECT, False
    if position.step == StepCode.INFECT and over_limit(position) == NONE:
        skipped = position.quiet_night and position.revealed == 0
        if skipped:
            position.quiet_night = False
        if skipped or (position.revealed and not position.infections_left):
            _forget_turn(position)
            position.step = StepCode.TERRORIST
    if position.step == StepCode.TERRORIST and position.cover in (CoverCode.ABSENT, CoverCode.OUT):
        start_next_turn(position)


@compiled
def _forget_turn(position: Position) -> None:
    position.used = position.treated = position.revealed = position.infections_left = 0
    position.hospital = position.rate_effect_used = False
    position.ordered_seat = NONE


@compiled
def start_next_turn(position: Position) -> None:
    position.seat = seat_after(position, position.seat)
    position.step, position.actions = StepCode.ACTIONS, 4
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
        position.actions += 1


@compiled
def begin_look(position: Position, cards: int) -> None:
    position.looks_due, position.looked = min(cards, infection_deck_size(position)), 0
