"""Shares the first compile with a second process, which hands its work over through the cache.

This process starts with the network and the other with the rules, and the planner needs both.
"""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

import numpy as np
from numba.core import event

from advisor.dealer import Dealer
from advisor.rules.options import Options
from search.analysis.apply_entries import opening
from search.analysis.evaluation import chance_before_cards
from search.analysis.risk import risk
from search.kernel.cache import cache_folder, cache_root
from search.kernel.game.position import Position
from search.kernel.game.simulator import decide
from search.kernel.jit import compile_for, dtype_of, zeros
from search.kernel.lookahead.candidates import list_candidates
from search.kernel.lookahead.tie_break import tidiness
from search.kernel.lookahead.tree import try_future
from search.kernel.packing import pack, whereabouts
from search.kernel.workspace import weights, workspace
from search.levels.regret import regret_of
from search.mcts.playouts import PlayingOn
from search.mcts.proposals import proposals
from search.mcts.tuning import Tuning, cores

_FUNCTIONS = 285  # about so many are compiled


class _AfterEachFunction(event.Listener):  # type: ignore[misc]
    def __init__(self, call: Callable[[], object]) -> None:
        self._call = call

    def on_start(self, _: Any) -> None:
        pass

    def on_end(self, _: Any) -> None:
        self._call()


@contextmanager
def _compiling(after_each: Callable[[], object]) -> Iterator[None]:
    # The compiler makes millions of objects that last, which the collector would keep scanning.
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        with event.install_listener("numba:compile", _AfterEachFunction(after_each)):
            yield
    finally:
        gc.set_threshold(*thresholds)


def compile_in_parallel(rest: Callable[[], object], report: Callable[[float], object]) -> None:
    """`rest` compiles whatever neither process has. `report` is given the share that is done."""
    with ExitStack() as stack:
        stack.enter_context(_compiling(lambda: report(_share_done())))
        other = None
        with suppress(OSError):  # alone, it only takes longer
            cache_root().mkdir(parents=True, exist_ok=True)
            if cores() > 1 and os.access(cache_root(), os.W_OK):
                command = [sys.executable, "-P", "-m", __name__]
                other = stack.enter_context(
                    Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL)
                )
                stack.callback(other.kill)
        _first_half()
        if other:
            other.communicate()
        rest()


def _first_half() -> None:
    state = opening(Dealer(0).setup(Options()))
    with workspace() as memory:
        tidiness(memory.planner.evaluator, pack(state))
    proposals(state, Tuning().sized(0))
    PlayingOn(state, ()).played(range(1), 1)
    regret_of(state, ())


def _share_done() -> float:
    modules = [name for name in list(sys.modules) if name.startswith("search.kernel.")]
    done = sum(len(list(cache_folder(module).glob("*.code"))) for module in modules)
    return min(done / _FUNCTIONS, 0.99)


def _other_half() -> None:
    state = opening(Dealer(0).setup(Options()))
    position = pack(state)
    risk(state)
    with workspace() as memory:
        compile_for(decide, position, 0)
        compile_for(list_candidates, position, memory.planner.moves, 0, True, True)
        chance_before_cards(state)
        ends, values = zeros(dtype_of(Position), 1), np.zeros(1)
        compile_for(
            try_future,
            memory.tree,
            memory.planner,
            weights(),
            ends,
            whereabouts(state),
            0,
            0,
            values,
        )


if __name__ == "__main__":
    # Writing fails once nobody waits for the work any more, and that ends it.
    with _compiling(lambda: os.write(sys.stdout.fileno(), b".")):
        _other_half()
