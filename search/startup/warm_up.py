"""Getting the compiled search ready. Importing this module does not load Numba."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from search.kernel.compiling.cache import cache_folder, remove_old_builds
from search.startup.first_compile import FirstCompile

_LAST_TO_COMPILE = ("root", "tree", "risk", "dominance", "playing_on", "weakened", "race")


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
    done = set()

    def count(function: str) -> None:
        done.add(function)
        report(min(progress.share_of(done), 0.99))

    compiling = FirstCompile(count)
    import_module("search.startup.compile_halves")  # which declares all that is to be compiled
    from search.kernel.compiling import progress

    if compiling.wait_for_first_plan():
        first_plan()
    compiling.wait_for_all()
    with progress.telling_when_compiled(count):  # all that the other processes have left
        _ask_everything()


@cache
def _ask_everything() -> None:
    from search.startup.compile_halves import load_everything

    load_everything()
    for marker in _markers():
        with suppress(OSError):  # with nowhere to keep the code, it is compiled at every launch
            marker.touch()
    kernel = [name for name in list(sys.modules) if name.startswith("search.kernel.")]
    remove_old_builds([cache_folder(name) for name in kernel])


def _markers() -> list[Path]:
    return [cache_folder(f"search.kernel.lookahead.{name}") / "ready" for name in _LAST_TO_COMPILE]
