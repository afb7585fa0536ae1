"""A player who is allowed to see the decks: a beam over whole turns, in the one true world."""

from typing import Annotated

from search.kernel.bits import fraction, mix
from search.kernel.game.position import Position, ResultCode
from search.kernel.jit import Array, Int, Real, compiled, copy_to, entry_point
from search.kernel.lookahead.chance import Future, advance, sample
from search.kernel.lookahead.keys import key_of
from search.kernel.lookahead.planner import Planner, plan_turn, replay
from search.kernel.network.evaluator import score
from search.kernel.network.forward import Weights

MOST_LINES = 256
_PLANS = 8


class GameLine:
    future: Future
    value: Real
    key: Int


class GameBeam:
    size: Int
    lines: Annotated[Array, GameLine, MOST_LINES]


@entry_point
def can_win(
    planner: Planner,
    weights: Weights,
    beams: Array,
    future: Future,
    start: Position,
    seed: int,
    width: int,
) -> bool:
    """Whether it finds a win in the world of this seed. `beams` is room for two `GameBeam`."""
    sample(future, start, 0, seed, fraction(mix(seed, -1)))
    now = beams[0].size = beams[1].size = 0
    _keep(beams[now], future, 0.0, width)
    while beams[now].size:
        beam, following = beams[now], beams[1 - now]
        following.size, now = 0, 1 - now
        for line in beam.lines[: beam.size]:
            plan_turn(planner, weights, line.future.position, _PLANS, _PLANS, False)
            for plan in planner.plans[: planner.plan_count]:
                copy_to(future, line.future)
                replay(planner, line.future.position, plan, future.position)
                advance(future)
                if future.position.result == ResultCode.WON:
                    return True
                if future.position.result == ResultCode.OPEN:
                    value = score(planner.evaluator, weights, future.position)
                    _keep(following, future, value, width)
    return False


@compiled
def _keep(beam: GameBeam, future: Future, value: float, width: int) -> None:
    key, worst = mix(key_of(future.position), future.position.deck), 0
    for place in range(beam.size):
        if beam.lines[place].key == key:
            return
        worst = place if beam.lines[place].value < beam.lines[worst].value else worst
    if beam.size < min(width, MOST_LINES):
        worst, beam.size = beam.size, beam.size + 1
    elif value <= beam.lines[worst].value:
        return
    copy_to(beam.lines[worst].future, future)
    beam.lines[worst].value, beam.lines[worst].key = value, key
