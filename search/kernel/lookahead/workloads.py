"""Fixed amounts of work, for the benchmark."""

from search.kernel.bits import mix
from search.kernel.game.position import ResultCode
from search.kernel.game.simulator import decide
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.jit import Array, copy_to, entry_point
from search.kernel.lookahead.candidates import list_candidates
from search.kernel.lookahead.chance import Future, advance, sample
from search.kernel.lookahead.planner import Planner, plan_turn
from search.kernel.network.forward import Weights


@entry_point
def play_at_random(planner: Planner, future: Future, starts: Array, games: int) -> int:
    """Whole games, choosing evenly among the search's candidates. Returns the actions taken."""
    position, moves, actions = future.position, planner.moves, 0
    for game in range(games):
        sample(future, starts[game % len(starts)], 0, game, 0.5)
        while position.result == ResultCode.OPEN:
            wait = waiting_for(position)
            if wait >= Wait.DRAW:
                advance(future)
                continue
            list_candidates(position, moves, wait, False, True)
            decide(position, moves.items[(mix(game, actions) >> 31) * moves.length >> 32])
            actions += wait == Wait.ACTION
    return actions


@entry_point
def plan_turns(
    planner: Planner, weights: Weights, future: Future, starts: Array, width: int
) -> int:
    """Returns how many positions were evaluated, each made by a move in the planner's beam."""
    before = planner.evaluator.evaluations
    for start in starts:
        copy_to(future.position, start)
        plan_turn(planner, weights, future.position, width, 1, False)
    return planner.evaluator.evaluations - before
