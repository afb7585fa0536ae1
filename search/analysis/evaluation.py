"""Quick opinions of a position, without the tree."""

from typing import Final

from advisor.rules.pieces import UNANNOUNCED
from advisor.rules.state import Awaiting, Result, State
from advisor.rules.status import awaiting
from search.analysis.calibration import win_chance_of
from search.kernel.lookahead.root import evaluate, evaluate_after_cards, play_out
from search.kernel.packing import pack, whereabouts
from search.kernel.workspace import weights, workspace

QUICK_WIDTH: Final = 3
_UNTAUGHT: Final = (Awaiting.MUTATION, Awaiting.EPIDEMIC, Awaiting.TERRORIST)


def is_familiar(state: State) -> bool:
    """Whether training shows the network moments like this one."""
    hidden = any(UNANNOUNCED in player.hand for player in state.players)
    return not (hidden or state.turn.revealed or awaiting(state) in _UNTAUGHT)


def win_chance(state: State) -> float:
    """The network's opinion. Where a card is due, it assumes that no event is played first."""
    if state.result:
        return float(state.result is Result.WON)
    if not is_familiar(state):
        return chance_before_cards(state)
    with workspace() as memory:
        return win_chance_of(evaluate(memory.planner, weights(), pack(state)), state)


def chance_before_cards(state: State, samples: int = 256, seed: int = 0) -> float:
    """The network's mean opinion of the team's next decision, over what may be turned first."""
    if state.result:
        return float(state.result is Result.WON)
    with workspace() as memory:
        score = evaluate_after_cards(
            memory.planner, weights(), memory.future, pack(state), whereabouts(state), seed, samples
        )
    return win_chance_of(score, state)


def playouts(state: State, count: int, seed: int = 0, width: int = QUICK_WIDTH) -> list[bool]:
    """Whether the network alone wins, in each of so many games to the end.

    With the same seed, two states meet the same cards as far as they can.
    """
    position, hideouts, first = pack(state), whereabouts(state), (seed << 24) % (1 << 62)
    with workspace() as memory:
        return [
            play_out(
                memory.planner,
                weights(),
                memory.future,
                position,
                hideouts,
                first + game,
                width,
            )
            for game in range(count)
        ]
