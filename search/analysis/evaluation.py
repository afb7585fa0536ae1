"""Quick opinions of a position, without the tree."""

from pathlib import Path
from typing import Final

from advisor.rules.pieces import UNANNOUNCED
from advisor.rules.state import Awaiting, Result, State
from advisor.rules.status import awaiting
from search import widths
from search.analysis.calibration import win_chance_of
from search.kernel.game.position import Position
from search.kernel.lookahead.root import evaluate, evaluate_after_cards, play_out
from search.kernel.packing import pack, pack_window, whereabouts
from search.kernel.workspace import weights, workspace

_UNTAUGHT: Final = (Awaiting.MUTATION, Awaiting.EPIDEMIC, Awaiting.EMERGENCY, Awaiting.TERRORIST)


def is_familiar(state: State) -> bool:
    """Whether training shows the network moments like this one."""
    hidden = any(UNANNOUNCED in player.hand for player in state.players)
    is_midway = state.turn.revealed or state.turn.draw_due
    return not (hidden or is_midway or awaiting(state) in _UNTAUGHT)


def at_decision(state: State) -> Position:
    """Packed, and taken back to where an event can still be played before the shuffle."""
    window = None if state.result else pack_window(state)
    return pack(state) if window is None else window


def score_of(position: Position, file: Path | None = None) -> float:
    """By the weights in `file`, or else the shipped ones."""
    with workspace() as memory:
        return evaluate(memory.planner, weights(file), position)


def mean_score(
    state: State, position: Position, samples: int, seed: int = 0, file: Path | None = None
) -> float:
    """Of the team's next decision after `position`, over what may be turned first."""
    with workspace() as memory:
        room = memory.planner, weights(file), memory.future
        return evaluate_after_cards(*room, position, whereabouts(state), seed, samples)


def win_chance(state: State) -> float:
    """The network's opinion. Where a card is due, it assumes that no event is played first."""
    if state.result or not is_familiar(state):
        return chance_before_cards(state)
    return win_chance_of(score_of(pack(state)), state)


def chance_before_cards(state: State) -> float:
    if state.result:
        return float(state.result is Result.WON)
    return win_chance_of(mean_score(state, pack(state), samples=256), state)


def playouts(state: State, count: int, seed: int = 0, width: int = widths.QUICK) -> list[bool]:
    """Whether the network alone wins, in each of so many games to the end.

    With the same seed, two states meet the same cards as far as they can.
    """
    position, hideouts, first = pack(state), whereabouts(state), (seed << 24) % (1 << 62)
    with workspace() as memory:
        room = memory.planner, weights(), memory.future
        return [play_out(*room, position, hideouts, first + game, width) for game in range(count)]
