"""Matches of the network alone, on deals that neither training nor the reported figures use."""

from collections.abc import Mapping
from concurrent.futures import Executor
from functools import cache, partial
from statistics import fmean
from typing import Final

from search import widths
from search.arena.games import Deal
from search.arena.settings import options_from
from search.kernel.game.position import Position
from search.kernel.jit import Array
from search.kernel.lookahead.root import play_out
from search.kernel.network.forward import Weights
from search.kernel.packing import pack, whereabouts
from search.kernel.workspace import workspace
from search.training.games import FIRST_SEED, start_of

_GAMES: Final = ("epidemics=5 events=none", "epidemics=6", "epidemics=7 brink=2013")
_TERRORIST_GAMES: Final = (
    "brink=2013 challenges=bioterrorist",
    "brink=2013 challenges=virulent,bioterrorist",
)
_SHUFFLES: Final = 4  # games on each set-up


def win_rates(
    pool: Executor, weights: Weights, games: int, specialist: bool
) -> Mapping[str, float]:
    deals = range(max(games // _SHUFFLES, 1))
    kinds = _TERRORIST_GAMES if specialist else _GAMES
    return {game: fmean(pool.map(partial(_win_rate, weights, game), deals)) for game in kinds}


@cache
def _start(game: str, number: int) -> tuple[Position, Array]:
    team = 3 if game in _TERRORIST_GAMES else 4
    state = start_of(Deal(options_from(game), team, FIRST_SEED - 1 - number))
    return pack(state), whereabouts(state)


def _win_rate(weights: Weights, game: str, number: int) -> float:
    start, seeds = _start(game, number), range(_SHUFFLES * number, _SHUFFLES * (number + 1))
    with workspace() as memory:
        planner, future = memory.planner, memory.future
        return fmean(play_out(planner, weights, future, *start, s, widths.QUICK) for s in seeds)
