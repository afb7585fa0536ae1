"""The worker: its queue of jobs, and its life and death."""

import subprocess
import sys
from queue import SimpleQueue

import pytest

from search.analysis.risk import risk
from search.levels.estimate import DEFAULT_LEVEL, TableLevel
from tests.tables import ROOT, game_after
from tests.tui.app.stand_in import StandIn
from tui.worker.client import WorkerClient
from tui.worker.jobs import (
    Advise,
    Assess,
    Health,
    JobFailure,
    JobReply,
    JobRequest,
    RiskReport,
    WeighIdea,
)
from tui.worker.log import log_path, naming_log, open_log
from tui.worker.process import COMMAND, ProcessWorker
from tui.worker.serve import JobQueue, answer_once

LEVEL = TableLevel.named(DEFAULT_LEVEL)


def test_jobs_take_turns_and_a_new_position_cancels_them():
    replies, closed = [], []

    def work(job):
        try:
            while True:
                yield type(job).__name__
        finally:
            closed.append(type(job).__name__)

    queue = JobQueue(work, replies.append)
    queue.take(JobRequest(1, 10, Assess(None)))
    queue.take(JobRequest(1, 11, Advise(None, 2, LEVEL)))
    for _ in range(3):
        queue.advance()
    assert replies == [JobReply(10, "Assess"), JobReply(11, "Advise"), JobReply(10, "Assess")]
    queue.take(JobRequest(2, 12, None))
    assert sorted(closed) == ["Advise", "Assess"] and not queue.busy


def test_a_job_that_fails_is_reported_and_the_worker_goes_on(capsys):
    replies = []
    queue = JobQueue(lambda job: (1 / 0 for _ in "x"), replies.append)
    queue.take(JobRequest(1, 10, Assess(None)))
    while queue.busy:
        queue.advance()
    assert isinstance(replies[0].answer, JobFailure) and "ZeroDivision" in replies[0].answer.reason
    assert replies[1:] == [JobReply(10, None)]
    assert "Traceback" in capsys.readouterr().err


def test_while_it_compiles_the_latest_position_gets_a_risk_and_a_plan_without_the_tree():
    state, replies = game_after().state, []
    jobs = [
        Advise(state, 2, LEVEL),
        None,
        Advise(state, 2, LEVEL),
        Assess(state),
        Advise(state, 8, LEVEL),
    ]
    jobs.append(WeighIdea(state, (), 2, LEVEL))
    answer_once([JobRequest(min(n, 1), n, job) for n, job in enumerate(jobs)], replies.append)
    answered = {reply.ticket: reply.answer for reply in replies}
    assert len(replies) == 2 and answered[3] == RiskReport(risk(state))
    assert answered[4].advice.plans and answered[4].advice.iterations == 0


def test_an_answer_about_an_earlier_position_is_dropped():
    news, received = [], []
    client = WorkerClient(StandIn(), news.append)
    client.ask(Assess(game_after().state), lambda job, answer: received.append(answer))
    client.cancel()
    for each in news:
        client.hear(each)
    assert any(isinstance(each, JobReply) for each in news) and not received


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([sys.executable, "-c", "1 / 0"], "ZeroDivisionError"),
        (["no-such-program"], "not be started"),
    ],
)
def test_a_worker_that_cannot_live_is_given_up_and_the_log_says_why(command, cause):
    news = SimpleQueue()
    ProcessWorker(command).start(news.put)
    received = [news.get(timeout=60) for _ in range(3)]
    assert received == [Health.RESTARTING, Health.RESTARTING, Health.FAILED]
    assert log_path().read_text().count(cause) == 3


def test_a_log_that_cannot_be_written_is_not_named(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("PANDEMIC_ADVISOR_HOME", str(home / "file" / "below"))
    open_log().close()
    assert naming_log("It stopped.") == "It stopped."


def test_descriptor_0_is_the_null_device_before_the_worker_listens():
    script = (
        "import os; from tui.worker import serve;"
        "is_null = lambda: os.path.samestat(os.fstat(0), os.stat(os.devnull));"
        "serve.threading.Thread = lambda **_: os._exit(7 if is_null() else 1); serve.main()"
    )
    assert subprocess.run([sys.executable, "-c", script], input=b"", cwd=ROOT).returncode == 7


def test_the_worker_ends_when_the_app_is_gone():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.close()
        assert process.wait(timeout=60) == 0
