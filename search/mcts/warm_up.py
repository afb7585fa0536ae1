"""Getting the compiled search ready. Importing this module does not load Numba."""

import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from search.kernel.cache import cache_folder

_LAST_TO_COMPILE = ("root", "tree", "hazards")


def is_compiled() -> bool:
    """Whether the search will load from the cache, in about a second."""
    return all(marker.exists() for marker in _markers())


@cache
def warm_up() -> None:
    """Compile the search, or load it, by asking it one of everything."""
    from advisor.dealer import Dealer
    from advisor.rules.options import Options
    from search.analysis.apply_entries import opening
    from search.analysis.evaluation import chance_before_cards, playouts, win_chance
    from search.mcts.advice import advise
    from search.results import Budget

    state = opening(Dealer(0).setup(Options()))
    advise(state, Budget(iterations=4, threads=1))
    win_chance(state)
    chance_before_cards(state)
    playouts(state, 1)
    for marker in _markers():
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()


def _markers() -> list[Path]:
    name = f"ready-{sys.implementation.cache_tag}-numba-{version('numba')}"
    return [cache_folder(f"search.kernel.lookahead.{module}") / name for module in _LAST_TO_COMPILE]
