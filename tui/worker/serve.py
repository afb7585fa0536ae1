"""The worker process: pickled requests on standard input, replies on standard output."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import BinaryIO, Final, TypeAlias

from advisor.rules.refusal import Refusal
from search import briefing
from search.mcts.memory import SearchMemory
from search.results import Budget
from search.startup import warm_up
from tui.worker.jobs import (
    Advise,
    Answer,
    Assess,
    CompileProgress,
    Health,
    Job,
    JobFailure,
    JobReply,
    JobRequest,
    Listener,
    NotYet,
    RiskReport,
    Schedule,
    WeighIdea,
    WorkerNews,
)
from tui.worker.log import naming_log
from tui.worker.review_jobs import review_answers

Answers: TypeAlias = Generator[Answer, None, None]

_MEMORY: Final = SearchMemory()


def answers(job: Job) -> Answers:
    from search.analysis.risk import risk
    from search.mcts.playouts import round_risks

    match job:
        case Assess(state, with_round):
            turn = risk(state)
            yield RiskReport(turn)
            if with_round:
                yield from (RiskReport(turn, coming) for coming in round_risks(state))
        case Advise(state, seconds, level, own_turns, pinned, previous, standing):
            for found in briefing.stream(
                *(state, Budget(seconds), previous, pinned),
                level=level,
                own_turns=own_turns,
                standing=standing,
                memory=_MEMORY,
            ):
                yield found
            turn = risk(state)
            for plan in found.advice.plans[:1]:
                yield from (RiskReport(turn, each) for each in round_risks(state, plan))
        case Schedule(state, entries, previous):
            for team_plan in briefing.planning_team(state, entries, previous):
                yield team_plan or NotYet()  # if there can be none, the advice says so
        case WeighIdea(state, entries, seconds, level):
            yield briefing.judge(state, entries, Budget(seconds), level)
        case _:
            yield from review_answers(job)


class JobQueue:
    """The jobs in hand. Each gives one answer in turn, so that none waits for another to end."""

    def __init__(self, work: Callable[[Job], Answers], reply: Listener) -> None:
        self._work = work
        self._reply = reply
        self._position = -1
        self._jobs: dict[type[Job], tuple[int, Answers]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def take(self, request: JobRequest) -> None:
        for kind in list(self._jobs):
            if request.position != self._position or kind is type(request.job):
                self._jobs.pop(kind)[1].close()
        self._position = request.position
        if request.job:
            self._jobs[type(request.job)] = request.ticket, self._work(request.job)

    def advance(self) -> None:
        kind = next(iter(self._jobs))
        ticket, stream = self._jobs.pop(kind)
        try:
            answer = next(stream, None)
        except Refusal as refusal:
            answer = JobFailure(str(refusal))
        except Exception as error:  # one bad position must not cost the game its advisor
            with suppress(OSError):
                traceback.print_exc()
            answer = JobFailure(naming_log(f"The advisor failed on this position ({error!r})."))
        self._reply(JobReply(ticket, answer))
        if answer is not None:
            self._jobs[kind] = ticket, stream


def _listen(pipe: BinaryIO, inbox: SimpleQueue[JobRequest]) -> None:
    try:
        while True:
            inbox.put(pickle.load(pipe))
    finally:
        # The app has gone, however it went. Even a compilation is not worth finishing.
        os._exit(0)


def answer_once(requests: list[JobRequest], reply: Listener) -> None:
    """The first answer about the risk and the plans, neither of which needs the tree."""
    latest = {
        type(request.job): request
        for request in requests
        if request.position == requests[-1].position
    }
    for request in latest.values():
        if isinstance(request.job, Assess | Advise):
            queue = JobQueue(answers, reply)
            queue.take(request)
            queue.advance()


def _warm_up(inbox: SimpleQueue[JobRequest], reply: Listener) -> list[JobRequest]:
    """Returns the requests that it took from the inbox. They are still to be answered in full."""
    early: list[JobRequest] = []

    def first_plan() -> None:
        while not inbox.empty():
            early.append(inbox.get())
        answer_once(early, reply)

    if not warm_up.is_compiled():
        reply(Health.COMPILING)
    # Each figure is told once, since the screen is redrawn for it.
    tell = cache(lambda percent: reply(CompileProgress(percent)))
    warm_up.warm_up(lambda share: tell(5 * int(20 * share)), first_plan)
    reply(Health.READY)
    return early


def main() -> None:
    # Whatever a library prints must not land in the pipe.
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if hasattr(os, "nice"):
        os.nice(5)  # keys come first

    def reply(message: WorkerNews) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    inbox: SimpleQueue[JobRequest] = SimpleQueue()
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    # On Windows, importing NumPy never ends while a thread is reading descriptor 0's pipe.
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    queue = JobQueue(answers, reply)
    for request in _warm_up(inbox, reply):
        queue.take(request)
    if inbox.empty() and not queue.busy:  # otherwise the solver is loaded when it is needed
        briefing.warm_up()
    while True:
        if queue.busy and inbox.empty():
            queue.advance()
        else:
            queue.take(inbox.get())


if __name__ == "__main__":
    main()
