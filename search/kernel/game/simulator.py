"""One move, of any kind, applied to a position."""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, first, has
from search.kernel.game.actions import respond, return_samples, take_action
from search.kernel.game.cards import draw_cards, infect, intensify, name_strain, peek, see, strike
from search.kernel.game.emergencies import turn_bottom
from search.kernel.game.events import close_look, order_forecast, play_event
from search.kernel.game.hands import discard
from search.kernel.game.moves import (
    DECISIONS,
    MoveKind,
    argument,
    is_action,
    kind_of,
    rest_of,
    subject_of,
)
from search.kernel.game.mutation import begin_mutation_event, mutate_city
from search.kernel.game.position import Position, StepCode, over_limit, seats_with
from search.kernel.game.terrorist import SignCode, see_sign
from search.kernel.game.turn import settle
from search.kernel.jit import compiled, entry_point


@compiled
def decide(position: Position, move: int) -> None:
    """Apply a move of the team's."""
    kind = kind_of(move)
    position.just_cured = NONE
    if is_action(kind):
        take_action(position, move)
        return
    if kind == MoveKind.RETURN_SAMPLE:
        return_samples(position, subject_of(move), 1)
    elif kind == MoveKind.DISCARD:
        discard(position, over_limit(position), subject_of(move))
    elif kind == MoveKind.ORDER:
        order_forecast(position, move)
    elif kind == MoveKind.ARRANGE:
        position.player_top = rest_of(move)
        close_look(position)
    elif kind == MoveKind.RESPOND:
        position.responded = True
        respond(position, first(seats_with(position, Power.RESPOND)), subject_of(move))
    else:
        if kind == MoveKind.PLAY:
            play_event(position, move)
        # The window closes with the one event that it allows, or without it.
        if position.step == StepCode.INTENSIFY:
            intensify(position)
    settle(position)


@compiled
def happen(position: Position, move: int) -> int:
    """Apply a move of chance or the terrorist. Returns the cities that had an outbreak."""
    kind, subject = kind_of(move), subject_of(move)
    position.just_cured = NONE
    spotted = kind == MoveKind.TERRORIST and subject == SignCode.SPOTTED
    if not (spotted or kind in (MoveKind.INTENSIFY, MoveKind.SEE, MoveKind.PEEK)):
        position.struck, position.responded = NONE, False
    burst = 0
    if kind == MoveKind.INFECT:
        burst = infect(position, subject)
    elif kind == MoveKind.DRAW:
        draw_cards(position, move)
    elif kind == MoveKind.EPIDEMIC:
        burst = strike(position, subject)
        name_strain(position, argument(move, 0), argument(move, 1))
    elif kind == MoveKind.INTENSIFY:
        intensify(position)
    elif kind == MoveKind.MUTATE:
        begin_mutation_event(position, subject)
    elif kind == MoveKind.BOTTOM:
        burst = mutate_city(position, subject)
    elif kind == MoveKind.SEE:
        see(position, subject)
    elif kind == MoveKind.PEEK:
        peek(position, move)
    elif kind == MoveKind.EMERGENCY:
        burst = turn_bottom(position, subject)
    else:
        burst = see_sign(position, move)
    return burst | settle(position)


@entry_point
def apply_move(position: Position, move: int) -> None:
    if has(DECISIONS, kind_of(move)):
        decide(position, move)
    else:
        happen(position, move)
