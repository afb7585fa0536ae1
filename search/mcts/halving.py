"""Sequential halving: each stage has an equal share of the budget and half the plans."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from typing import Final

from search.mcts import rate
from search.mcts.root_search import RootSearch
from search.mcts.tuning import cores, expected_iterations, limits
from search.results import Budget

_BETWEEN_REPORTS: Final = 300  # iterations a thread: about a tenth of a second


def halving(
    search: RootSearch,
    budget: Budget,
    started: float,
    finalists: int,
    surviving: Callable[[int], list[int]],
) -> Iterator[None]:
    """Spend the budget, pausing now and then for a report. No thread ever waits for another.

    `surviving` names the plans that go on when a stage has so many places. It may name more.
    """
    seconds, iterations = limits(budget)
    threads, entrants = budget.threads or cores(), len(search.running)
    stages = 1 + max(math.ceil(math.log2(entrants / finalists)), 0)
    gap = min(expected_iterations(budget, threads) / stages / 2, _BETWEEN_REPORTS * threads)
    cancelled, reported, room = Event(), -math.inf, entrants

    def spent(done: int) -> float:
        return max((time.perf_counter() - started) / seconds, done / iterations)

    def goes_on() -> bool:
        return iterations > 0 and spent(search.iterations_begun) < 1 and not cancelled.is_set()

    def help_out() -> None:
        with closing(search.futures_played()) as futures:
            while goes_on():
                next(futures)

    with ThreadPoolExecutor(threads) as pool, closing(search.futures_played()) as futures:
        helpers = [pool.submit(help_out) for _ in range(threads - 1)]
        try:
            while goes_on():
                if search.futures and search.iterations >= reported + gap:
                    reported = search.iterations
                    yield
                stage = int(spent(search.iterations) * stages)
                places = max(math.ceil(entrants / 2 ** min(stage, stages)), finalists)
                if places < room:
                    search.running, room = surviving(places), places
                next(futures)
                search.tally()
        finally:
            cancelled.set()
        for helper in helpers:
            helper.result()
    search.tally()
    rate.note(search.iterations, search.seconds)


def without_halving(search: RootSearch, budget: Budget, started: float) -> RootSearch:
    """Spend the budget on every plan alike."""
    deque(halving(search, budget, started, len(search.plans), lambda _: search.running), maxlen=0)
    return search
