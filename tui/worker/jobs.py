"""What the app asks of the search and what comes back. All of it crosses a pipe."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Protocol, TypeAlias

from advisor.rules.entries import Entry
from advisor.rules.state import State
from search.briefing import Briefing, Verdict
from search.levels.estimate import TableLevel
from search.results import Decisions, OwnTurn, Risk
from search.schedule.timeline import TeamPlan
from tui.worker.review_jobs import ReviewAnswer, ReviewJob


@dataclass(frozen=True)
class Assess:
    """The risk of this turn, and then of the coming round."""

    state: State
    with_round: bool = True


@dataclass(frozen=True)
class Advise:
    """Improving briefings, and then the risk of the round that begins with the first plan."""

    state: State
    seconds: float
    level: TableLevel
    own_turns: tuple[OwnTurn, ...] = ()
    pinned: tuple[Decisions, ...] = ()  # plans that must be priced, however poor
    previous: TeamPlan | None = None
    standing: tuple[Entry, ...] | None = None  # the first plan so far; an equal does not replace it


@dataclass(frozen=True)
class Schedule:
    """The team plan that follows from a plan other than the first."""

    state: State
    entries: tuple[Entry, ...]
    previous: TeamPlan | None = None


@dataclass(frozen=True)
class WeighIdea:
    """The players' own decisions beside the advisor's."""

    state: State
    entries: tuple[Entry, ...]
    seconds: float
    level: TableLevel


@dataclass(frozen=True)
class CheckMoves(WeighIdea):
    """The same for decisions already entered, unasked."""


@dataclass(frozen=True)
class RiskReport:
    turn: Risk  # if nobody acts
    round: Risk | None = None  # if the team plays on sensibly


@dataclass(frozen=True)
class NotYet:
    """The job goes on. Meanwhile the others have their turn, and it can be cancelled."""


@dataclass(frozen=True)
class JobFailure:
    """The job could not be done."""

    reason: str


class Health(Enum):
    STARTING = "starting"
    COMPILING = "compiling"
    READY = "ready"
    RESTARTING = "restarting"
    FAILED = "failed"


Job: TypeAlias = Assess | Advise | Schedule | WeighIdea | ReviewJob
Answer: TypeAlias = RiskReport | Briefing | TeamPlan | Verdict | NotYet | JobFailure | ReviewAnswer


@dataclass(frozen=True)
class JobRequest:
    """A job replaces the one of its kind. A new `position` cancels them all."""

    position: int
    ticket: int
    job: Job | None


@dataclass(frozen=True)
class JobReply:
    ticket: int
    answer: Answer | None  # None: that was all


@dataclass(frozen=True)
class CompileProgress:
    percent: int


WorkerNews: TypeAlias = JobReply | Health | CompileProgress
Listener: TypeAlias = Callable[[WorkerNews], object]


class Worker(Protocol):
    def start(self, listener: Listener) -> None:
        """Begin to get ready. The listener may be called from any thread."""

    def send(self, request: JobRequest) -> None:
        """Never blocks."""

    def close(self) -> None: ...
