"""Reviews a whole game, on every core."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import suppress
from functools import partial

from advisor.record import GameStep
from advisor.rules.refusal import Refusal
from search.mcts.tuning import cores
from search.review import account
from search.review.episodes import beginning, episodes, position
from search.review.findings import (
    SEARCHED,
    Effort,
    Episode,
    Progress,
    Review,
    Weighing,
)
from search.review.weighing import deepened, value_now, weigh

Known = Mapping[Episode, Weighing | None]
_Work = Mapping[Episode, Callable[[], Weighing | None]]


def analyse(
    steps: Sequence[GameStep], effort: Effort, known: Known | None = None
) -> Generator[Progress | Review, None, None]:
    """Progress, and at last the review. Close the generator to cancel.

    `known` is what `weigh_ahead` has given. Raises `Refusal` if the game has not begun.
    """
    parts, weighed = episodes(steps), dict(known or {})
    work = _first_looks(steps, parts, weighed, effort)
    # The bar keeps some room for deeper looks, so that it never moves back.
    done, total = 0, len(work) + len(work) // 3
    yield Progress(done, total)
    pool = ThreadPoolExecutor(effort.threads or cores())
    try:
        end = None
        while work or end is None:
            for episode, weighing in _done(pool, work):
                weighed[episode], done = weighing, done + 1
                yield Progress(min(done, total), total)
            end = _last_value(steps, _in_order(parts, weighed), effort) if end is None else end
            work = _deeper_looks(steps, parts, weighed, end, effort)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    yield account.settled(steps, _in_order(parts, weighed), end)


def weigh_ahead(
    steps: Sequence[GameStep], effort: Effort, known: Known
) -> Iterator[tuple[Episode, Weighing | None]]:
    """What the review of a game that goes on will need, one look at a time."""
    parts, weighed = episodes(steps), dict(known)
    work = _first_looks(steps, parts, weighed, effort)
    while work := work or _deeper_looks(steps, parts, weighed, None, effort):
        for episode, look in work.items():
            weighed[episode] = look()
            yield episode, weighed[episode]
        work = {}


def _first_looks(
    steps: Sequence[GameStep], parts: Sequence[Episode], known: Known, effort: Effort
) -> _Work:
    due = [episode for episode in parts if episode not in known]
    due.sort(key=lambda episode: episode.kind not in SEARCHED)  # the cores then finish together
    return {episode: partial(weigh, steps, episode, effort) for episode in due}


def _deeper_looks(
    steps: Sequence[GameStep],
    parts: Sequence[Episode],
    known: Known,
    end: float | None,
    effort: Effort,
) -> _Work:
    due = account.doubtful(_in_order(parts, known), end)
    firsts = ((episode, first) for episode in parts if (first := known[episode]) in due)
    return {
        episode: partial(deepened, steps, episode, first, effort)
        for episode, first in firsts
        if first
    }


def _done(pool: Executor, work: _Work) -> Iterator[tuple[Episode, Weighing | None]]:
    jobs = {pool.submit(look): episode for episode, look in work.items()}
    return ((jobs[job], job.result()) for job in as_completed(jobs))


def _in_order(parts: Sequence[Episode], known: Known) -> list[Weighing]:
    return [weighing for episode in parts if (weighing := known[episode])]


def _last_value(steps: Sequence[GameStep], weighings: Sequence[Weighing], effort: Effort) -> float:
    if not weighings:
        return value_now(position(steps, beginning(steps)), effort)
    last, state = weighings[-1], steps[-1].board
    if state.result or last.episode.kind not in SEARCHED:
        with suppress(Refusal):
            return value_now(state, effort)
    return last.after
