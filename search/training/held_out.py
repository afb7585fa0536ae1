"""The learning curve: matches on deals that neither training nor the reported figures use."""

from collections.abc import Mapping
from concurrent.futures import Executor
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Final

from search import widths
from search.arena.games import Contestant, Deal
from search.arena.match import play_deals
from search.arena.settings import options_from
from search.kernel.game.position import Position
from search.kernel.jit import Array
from search.kernel.lookahead.root import play_out
from search.kernel.network import storage
from search.kernel.network.forward import Network, Weights
from search.kernel.packing import pack, whereabouts
from search.kernel.workspace import workspace
from search.mcts.tuning import Tuning
from search.results import Budget
from search.training.games import FIRST_SEED, start_of

_GAMES: Final = ("epidemics=5 events=none", "epidemics=6", "epidemics=7 brink=2013")
_TERRORIST_GAMES: Final = (
    "brink=2013 challenges=bioterrorist",
    "brink=2013 challenges=virulent,bioterrorist",
)
_SHUFFLES: Final = 4  # games on each set-up
_SEARCH: Final = Budget(iterations=40)


def win_rates(
    pool: Executor, weights: Weights, games: int, specialist: bool
) -> Mapping[str, float]:
    """Of the network alone."""
    deals = range(max(games // _SHUFFLES, 1))
    kinds = _TERRORIST_GAMES if specialist else _GAMES
    return {game: fmean(pool.map(partial(_win_rate, weights, game), deals)) for game in kinds}


def searched_win_rates(
    network: Network, games: int, specialist: bool, processes: int
) -> Mapping[str, float]:
    """With the luck taken out."""
    rates = {}
    with TemporaryDirectory() as folder:
        storage.save(network, path := Path(folder, "weights.npz"))
        contestants = [Contestant(_SEARCH, Tuning(weights=path))]
        for game in _TERRORIST_GAMES if specialist else _GAMES:
            played = play_deals((_deal(game, n) for n in range(games)), contestants, processes)
            rates[game] = fmean(each.merit for _, (each,) in played)
    return rates


def _deal(game: str, number: int) -> Deal:
    return Deal(options_from(game), 3 if game in _TERRORIST_GAMES else 4, FIRST_SEED - 1 - number)


@cache
def _start(game: str, number: int) -> tuple[Position, Array]:
    state = start_of(_deal(game, number))
    return pack(state), whereabouts(state)


def _win_rate(weights: Weights, game: str, number: int) -> float:
    start, seeds = _start(game, number), range(_SHUFFLES * number, _SHUFFLES * (number + 1))
    with workspace() as memory:
        planner, future = memory.planner, memory.future
        return fmean(play_out(planner, weights, future, *start, s, widths.QUICK) for s in seeds)
