"""What the review screen asks of the app's worker."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias

from advisor.record import GameStep
from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.review.findings import Effort, Judgement, Progress, Review


@dataclass(frozen=True)
class Analyse:
    """Progress, and then the review. Without steps, it only cancels the one under way."""

    steps: tuple[GameStep, ...]


@dataclass(frozen=True)
class Retry:
    """Another try at a decision, beside the plan that the review found best."""

    state: State
    entries: tuple[Entry, ...]
    earlier: Judgement


ReviewJob: TypeAlias = Analyse | Retry
ReviewAnswer: TypeAlias = Progress | Review | Judgement

EFFORT = Effort()


def review_answers(job: ReviewJob) -> Generator[ReviewAnswer, None, None]:
    from search.review.analysis import analyse
    from search.review.grading import judge_retry

    if isinstance(job, Retry):
        yield judge_retry(job.state, job.entries, job.earlier, EFFORT)
    elif job.steps:
        yield from analyse(job.steps, EFFORT)
