"""What reviews and drills ask of the app's worker."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from advisor.record import GameStep
from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.review.findings import Effort, Episode, Judgement, Moment, Priced, Progress, Review


@dataclass(frozen=True)
class Analyse:
    """Progress, and then the review. Without steps, it only cancels the one under way."""

    steps: tuple[GameStep, ...]
    known: Mapping[Episode, Moment | None] = field(default_factory=dict)


@dataclass(frozen=True)
class GradeAhead:
    """Some of a review's moments, one at a time, while the game goes on."""

    steps: tuple[GameStep, ...]
    episodes: tuple[Episode, ...]


@dataclass(frozen=True)
class Graded:
    episode: Episode
    moment: Moment | None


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
    from search.review.analysis import analyse, weigh
    from search.review.grading import judge_retry

    if isinstance(job, Retry):
        yield judge_retry(job.state, job.entries, job.best, EFFORT)
    elif isinstance(job, GradeAhead):
        yield from (Graded(each, weigh(job.steps, each, EFFORT)) for each in job.episodes)
    elif job.steps:
        yield from analyse(job.steps, EFFORT, job.known)
