"""Getting the compiled search ready. Importing this module does not load Numba."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from search.kernel.cache import cache_folder, remove_old_builds
from search.startup.first_compile import FirstCompile

_LAST_TO_COMPILE = ("root", "tree", "risk", "dominance", "playing_on", "one_turn")


def is_compiled() -> bool:
    """Whether the search is loaded, or will load from the cache in about a second."""
    return _ask_everything.cache_info().currsize > 0 or all(path.exists() for path in _markers())


def warm_up(
    report: Callable[[float], object] = lambda _: None,
    first_plan: Callable[[], object] = lambda: None,
) -> None:
    """Load the search, or compile it and report now and then the share that is done.

    A compile calls `first_plan` as soon as the network alone can plan a turn.
    """
    if is_compiled():
        _ask_everything()
        return
    compiling = FirstCompile(report)
    from search.startup.compile_halves import counting_steps

    if compiling.wait_for_first_plan():
        first_plan()
    compiling.wait_for_all()
    with counting_steps(compiling.count):  # with nowhere to keep code, all is compiled here
        _ask_everything()


@cache
def _ask_everything() -> None:
    from advisor.dealer import Dealer
    from advisor.rules.options import Options
    from search.analysis.apply_entries import opening
    from search.analysis.evaluation import chance_before_cards, playouts, win_chance
    from search.kernel.lookahead.dominance import dominates
    from search.kernel.packing import pack
    from search.levels.regret import regret_of
    from search.mcts.advice import advise
    from search.mcts.playouts import PlayingOn
    from search.results import Budget
    from search.review.luck import value_of

    state = opening(Dealer(0).setup(Options()))
    advise(state, Budget(iterations=4, threads=1))
    PlayingOn(state, ()).played(range(1), 1)
    dominates(pack(state), pack(state))
    win_chance(state)
    chance_before_cards(state)
    regret_of(state, ())
    value_of(state, 1, 0)
    playouts(state, 1)
    advise(state, Budget(iterations=24, threads=1))  # now that all is loaded, to time the search
    for marker in _markers():
        with suppress(OSError):  # with nowhere to keep the code, it is compiled at every launch
            marker.touch()
    kernel = [name for name in list(sys.modules) if name.startswith("search.kernel.")]
    remove_old_builds([cache_folder(name) for name in kernel])


def _markers() -> list[Path]:
    return [cache_folder(f"search.kernel.lookahead.{name}") / "ready" for name in _LAST_TO_COMPILE]
