"""What reviews and drills ask of the app's worker."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from advisor.record import GameStep
from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.review.findings import Effort, Episode, Judgement, Priced, Progress, Review, Weighing


@dataclass(frozen=True)
class Analyse:
    """Progress, and then the review. Without steps, it only cancels the one under way."""

    steps: tuple[GameStep, ...]
    known: Mapping[Episode, Weighing | None] = field(default_factory=dict)


@dataclass(frozen=True)
class GradeAhead:
    """What a review will need, one look at a time, while the game goes on."""

    steps: tuple[GameStep, ...]
    known: Mapping[Episode, Weighing | None]


@dataclass(frozen=True)
class Graded:
    episode: Episode
    weighing: Weighing | None


@dataclass(frozen=True)
class Retry:
    """Another try at a decision, beside the plan that was found best."""

    state: State
    entries: tuple[Entry, ...]
    best: Priced


ReviewJob: TypeAlias = Analyse | GradeAhead | Retry
ReviewAnswer: TypeAlias = Progress | Review | Graded | Judgement

EFFORT = Effort()


def review_answers(job: ReviewJob) -> Generator[ReviewAnswer, None, None]:
    from search.review.analysis import analyse, weigh_ahead
    from search.review.grading import judge_retry

    if isinstance(job, Retry):
        yield judge_retry(job.state, job.entries, job.best, EFFORT)
    elif isinstance(job, GradeAhead):
        yield from (Graded(*look) for look in weigh_ahead(job.steps, EFFORT, job.known))
    elif job.steps:
        yield from analyse(job.steps, EFFORT, job.known)
