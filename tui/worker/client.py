"""The app's side of the conversation with the worker."""

from collections.abc import Callable
from itertools import count
from typing import TypeAlias

from search.briefing import Briefing
from tui.worker.jobs import (
    Answer,
    CompileProgress,
    Health,
    Job,
    JobRequest,
    Listener,
    Worker,
    WorkerNews,
)
from tui.worker.log import naming_log

Recipient: TypeAlias = Callable[[Job, Answer | None], None]


class WorkerClient:
    """Hands each answer to whoever asked, and drops those to questions since withdrawn.

    `relay` must bring what the worker says back to `hear`, on the app's own thread.
    """

    def __init__(self, worker: Worker, relay: Listener) -> None:
        self.health: Health | None = None  # None until it is needed
        self.compiled = 0  # per cent, while it compiles
        self.notice: str | None = None  # what has gone wrong since the position last changed
        self._told_of_solver = False
        self._worker = worker
        self._relay = relay
        self._position = 0
        self._tickets = count()
        self._open: dict[int, tuple[Job, Recipient]] = {}

    def wake(self) -> None:
        if self.health in (None, Health.FAILED):
            self.health = Health.STARTING
            self._worker.start(self._relay)

    def ask(self, job: Job, recipient: Recipient) -> None:
        self.wake()
        self.withdraw(type(job))
        ticket = next(self._tickets)
        self._open[ticket] = job, recipient
        self._worker.send(JobRequest(self._position, ticket, job))

    def withdraw(self, kind: type[Job]) -> None:
        """Stop listening to a job. The worker drops it with the next of its kind."""
        self._open = {t: asked for t, asked in self._open.items() if type(asked[0]) is not kind}

    def is_working_on(self, kind: type[Job]) -> bool:
        return any(type(job) is kind for job, _ in self._open.values())

    @property
    def idle(self) -> bool:
        return not self._open

    def cancel(self) -> None:
        self._position += 1
        self.notice = None
        self._open = {}
        if self.health not in (None, Health.FAILED):
            self._worker.send(JobRequest(self._position, next(self._tickets), None))

    def hear(self, message: WorkerNews) -> None:
        if isinstance(message, Health):
            self._note(message)
        elif isinstance(message, CompileProgress):
            self.compiled = message.percent
        elif message.ticket in self._open:
            job, recipient = self._open[message.ticket]
            if message.answer is None:
                del self._open[message.ticket]
            elif isinstance(message.answer, Briefing) and not self._told_of_solver:
                self._told_of_solver = bool(message.answer.team_plan_error)
                self.notice = message.answer.team_plan_error or self.notice
            recipient(job, message.answer)

    def _note(self, health: Health) -> None:
        self.health = health
        if health is Health.RESTARTING:
            self.notice = naming_log("The advisor stopped, and is being started again.")
            for ticket, (job, _) in self._open.items():
                self._worker.send(JobRequest(self._position, ticket, job))
        elif health is Health.FAILED:
            self.notice = naming_log(
                "The advisor keeps stopping, so there is no advice. "
                "Go on entering: it is tried again after each entry."
            )
            self._open = {}
        elif health is Health.READY and self.notice:
            self.notice = naming_log("The advisor stopped and was started again.")

    def close(self) -> None:
        self._worker.close()
