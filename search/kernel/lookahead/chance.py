"""From one decision of the team's to the next: turning cards in a sampled world."""

from search.kernel.bits import fraction, has, mix
from search.kernel.game.dealing import deal
from search.kernel.game.moves import subject_of
from search.kernel.game.pieces import EventCode
from search.kernel.game.position import Position, ResultCode, held_events
from search.kernel.game.simulator import happen
from search.kernel.game.terrorist import clear_suspects
from search.kernel.game.terrorist_turn import must_declare, next_sign
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.game.world import World, sample_world
from search.kernel.jit import Mask, compiled, copy_to
from search.kernel.lookahead.candidates import has_last_defence
from search.kernel.network.evaluator import Evaluator, score
from search.kernel.network.forward import Weights


class Future:
    """A position being played on, and the world that it is in."""

    position: Position
    world: World
    scratch: Position
    # In the last `advance`
    infected: Mask  # the cards of the infect steps
    burst: Mask  # the cities that had an outbreak


@compiled
def advance(future: Future) -> None:
    """Carry on from the end of a plan until the team has something to decide."""
    position, world, moved = future.position, future.world, False
    future.infected = future.burst = 0
    while True:
        while position.result == ResultCode.OPEN and must_declare(position, world):
            happen(position, next_sign(position, world))
        clear_suspects(position)
        wait = waiting_for(position)
        if wait < Wait.DRAW or wait == Wait.OVER or (moved and worth_a_pause(position, wait)):
            return
        move, moved = deal(position, world, wait, future.scratch), True
        future.infected |= 1 << subject_of(move) if wait == Wait.INFECT else 0
        future.burst |= happen(position, move)


@compiled
def worth_a_pause(position: Position, wait: int) -> bool:
    if wait == Wait.INTENSIFY:
        return has(held_events(position), EventCode.RESILIENT_POPULATION)
    return wait == Wait.INFECT and position.revealed == 0 and has_last_defence(position)


@compiled
def sample(future: Future, position: Position, hideout: int, seed: int, timing: float) -> None:
    """Play on from a position to the next decision, in a new world."""
    copy_to(future.position, position)
    future.world.hideout = hideout
    sample_world(future.world, future.position, seed, timing)
    advance(future)


@compiled
def expected_score(
    evaluator: Evaluator,
    weights: Weights,
    future: Future,
    position: Position,
    seed: int,
    samples: int,
) -> float:
    """The mean worth of the next decision, over what could be turned before it.

    The terrorist starts from the lair that is in `future`.
    """
    total, hideout, offset = 0.0, future.world.hideout, fraction(mix(seed, -1))
    for index in range(samples):
        sample(future, position, hideout, mix(seed, index), (index + offset) / samples)
        total += score(evaluator, weights, future.position)
    future.world.hideout = hideout
    return total / samples
