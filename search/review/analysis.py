"""Reviews a whole game, on every core."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from itertools import pairwise

from advisor.record import GameStep
from advisor.record.limits import MAX_ENTRIES
from advisor.rules.entries import Pass
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from search.mcts.tuning import cores
from search.review.episodes import beginning, entries_of, episodes, position
from search.review.findings import (
    DECISIONS,
    LUCK,
    Effort,
    Episode,
    Grade,
    Kind,
    Moment,
    Progress,
    Review,
)
from search.review.grading import has_choice, judge
from search.review.luck import luck_of, value_of


def analyse(steps: Sequence[GameStep], effort: Effort) -> Generator[Progress | Review, None, None]:
    """Progress, and at last the review. Close the generator to cancel.

    Raises `Refusal` if the game has not begun.
    """
    parts = episodes(steps)
    start = value_of(position(steps, beginning(steps)))
    yield Progress(0, len(parts))
    pool = ThreadPoolExecutor(effort.threads or cores())
    try:
        jobs = [pool.submit(weigh, steps, episode, effort) for episode in parts]
        for done, _ in enumerate(as_completed(jobs), 1):
            yield Progress(done, len(parts))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    yield _joined(start, [moment for job in jobs if (moment := job.result())])


def weigh(steps: Sequence[GameStep], episode: Episode, effort: Effort) -> Moment | None:
    """None if there was nothing to decide, or if repairs left a position beyond the search."""
    before, after = position(steps, episode.start), position(steps, episode.end)
    entries = entries_of(steps, episode)
    try:
        if episode.kind is Kind.HELD and not has_choice(before):
            return None
        if episode.kind in DECISIONS:
            judgement = judge(before, entries, effort)
            if episode.advised and judgement.grade is Grade.EXCELLENT:
                judgement = replace(judgement, grade=Grade.GOOD, reasons=(), obvious=None)
            return Moment(episode, 0.0 - judgement.loss, judgement.played.win, judgement)
        if episode.kind in LUCK:
            seed = effort.seed * MAX_ENTRIES + episode.start
            luck = luck_of(before, entries, after, effort.deals, seed)
            return Moment(episode, luck.value - luck.mean, luck.value)
        value = value_of(apply(after, Pass()).state if episode.passed else after)
        return Moment(episode, value - value_of(before), value)
    except Refusal:
        return Moment(episode, 0.0, value_of(after)) if after.result else None


def _joined(start: float, moments: list[Moment]) -> Review:
    """Just before a decision the search knows the chance better than the network alone does."""
    for index, (moment, following) in enumerate(pairwise(moments)):
        if following.judgement and not moment.judgement:
            moments[index] = replace(moment, win=following.judgement.best.win)
    first = moments[0].judgement if moments else None
    return Review(first.best.win if first else start, tuple(moments))
