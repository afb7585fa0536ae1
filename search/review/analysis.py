"""Reviews a whole game, on every core."""

from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from advisor.notation import parse
from advisor.record import GameStep
from advisor.record.limits import MAX_ENTRIES
from advisor.rules.entries import Pass
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Result, State
from advisor.rules.status import awaiting
from search.analysis.apply_entries import after as played
from search.levels.estimate import DecisionRegret, Evidence
from search.levels.model import Standing
from search.levels.regret import regret_of
from search.mcts.tuning import cores
from search.review.episodes import beginning, entries_of, episodes, holder, position
from search.review.findings import (
    DECISIONS,
    LUCK,
    Effort,
    Episode,
    Judgement,
    Kind,
    Lesson,
    Moment,
    Progress,
    Review,
)
from search.review.grading import has_choice, judge, judge_advised
from search.review.luck import mean_before, value_of


def analyse(
    steps: Sequence[GameStep], effort: Effort, known: Mapping[Episode, Moment | None] | None = None
) -> Generator[Progress | Review, None, None]:
    """Progress, and at last the review. Close the generator to cancel.

    `known` holds what `weigh` has given already. Raises `Refusal` if the game has not begun.
    """
    parts, weighed = episodes(steps), dict(known or {})
    opening = position(steps, beginning(steps))
    start = Standing.of(value_of(opening, effort.deals, _seed(beginning(steps), effort)), opening)
    due = [episode for episode in parts if episode not in weighed]
    due.sort(key=lambda episode: episode.kind not in DECISIONS)  # the cores then finish together
    yield Progress(0, len(due))
    pool = ThreadPoolExecutor(effort.threads or cores())
    try:
        jobs = {pool.submit(weigh, steps, episode, effort): episode for episode in due}
        for done, job in enumerate(as_completed(jobs), 1):
            weighed[jobs[job]] = job.result()
            yield Progress(done, len(due))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    yield _joined(start, [moment for episode in parts if (moment := weighed[episode])])


def weigh(steps: Sequence[GameStep], episode: Episode, effort: Effort) -> Moment | None:
    """None if there was nothing to decide, or if repairs left a position beyond the search."""
    before, after = position(steps, episode.start), position(steps, episode.end)
    try:
        if episode.kind in DECISIONS:
            return _decision(steps, episode, effort)
        after = apply(after, Pass()).state if episode.passed else after
        seed = _seed(episode.start, effort)
        if episode.kind in LUCK and not _is_told(before, episode):
            before = _without_actions(before) if episode.kind is Kind.DRAW else before
            was = mean_before(before, after, effort.deals, seed)
        else:
            was = value_of(before, effort.deals, seed)
        now = value_of(after, effort.deals, _seed(episode.end, effort))
    except Refusal:
        if not after.result:
            return None
        was = now = float(after.result is Result.WON)
    return Moment(episode, now - was, now, Standing.of(was, before), Standing.of(now, after))


def evidence(steps: Sequence[GameStep]) -> Evidence:
    """What a review would find of the table's level, in a small part of the time."""
    regrets = []
    for episode in episodes(steps):
        if episode.kind in DECISIONS and not episode.advised:
            with suppress(Refusal):
                regret = regret_of(position(steps, episode.start), entries_of(steps, episode))
                regrets.append(DecisionRegret(episode.turn, episode.kind is Kind.ACTIONS, regret))
    return Evidence.of(regrets)


def _decision(steps: Sequence[GameStep], episode: Episode, effort: Effort) -> Moment | None:
    before, entries = position(steps, episode.start), entries_of(steps, episode)
    if episode.kind is Kind.HELD and not has_choice(before):
        return None
    judgement = (judge_advised if episode.advised else judge)(before, entries, effort)
    return Moment(
        _billed(episode, before, judgement),
        0.0 - judgement.loss,
        judgement.played.win,
        Standing.of(judgement.best.win, before),
        Standing.of(judgement.played.win, played(before, entries)),
        judgement,
        None if episode.advised else regret_of(before, entries),
    )


def _billed(episode: Episode, before: State, judgement: Judgement) -> Episode:
    """An event that should have been played is its holder's to answer for.

    Resilient Population's moment comes before a discard, though no line marks it.
    """
    is_event = judgement.fault is not None and judgement.fault.lesson is Lesson.EVENT
    if episode.kind is Kind.HELD or (episode.kind is Kind.DISCARD and is_event):
        lines = [line for line in judgement.best.lines if line not in judgement.played.lines]
        seat = holder(before, [parse(line) for line in lines])
        if seat is not None and seat != episode.seat:
            return replace(episode, kind=Kind.HELD, seat=seat)
    return episode


def _seed(count: int, effort: Effort) -> int:
    """A position meets the same deals as the end of one moment and as the start of the next."""
    return effort.seed * MAX_ENTRIES + count


def _is_told(before: State, episode: Episode) -> bool:
    """A hand that is told, or a look that nobody had to take, adds to what the team knows."""
    return episode.kind is Kind.LOOK and awaiting(before) is not Awaiting.SEE


def _without_actions(state: State) -> State:
    return apply(state, Pass()).state if awaiting(state) is Awaiting.ACTION else state


def _joined(start: Standing, moments: list[Moment]) -> Review:
    """Just before a decision the search knows the chance better than the network alone does."""
    for index, (moment, following) in enumerate(pairwise(moments)):
        if following.judgement and not moment.judgement:
            moments[index] = replace(moment, win=following.judgement.best.win)
        if following.judgement and moment.episode.kind is Kind.LATE:
            # The quick estimate knows of no event between two cards.
            now = following.before
            moments[index] = replace(moments[index], after=now, swing=now.win - moment.before.win)
    if moments and moments[0].judgement:
        start = moments[0].before
    return Review(start.win, tuple(moments), start)
