"""The worker: its queue of jobs, and its life and death."""

import os
import subprocess
import sys
import time
from functools import partial
from queue import SimpleQueue

import pytest

from search.briefing import Briefing
from search.results import Plan
from tests.tables import ROOT, game_after
from tests.tui.app import stand_in
from tests.tui.app.stand_in import StandIn
from tui.live.shortlist import Shortlist
from tui.worker.client import WorkerClient
from tui.worker.jobs import Advise, Assess, Health, JobFailure, JobReply, JobRequest
from tui.worker.log import log_path, naming_log, open_log
from tui.worker.process import COMMAND, ProcessWorker
from tui.worker.serve import JobQueue


def wait_until(app, condition, seconds=900):
    """The limit leaves time for the kernel to compile."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, app.screen
        app.run(app.pilot.pause(0.1))
    app.settle()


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
    queue.take(JobRequest(1, 11, Advise(None, 2)))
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


def test_an_answer_about_an_earlier_position_is_dropped():
    news, received = [], []
    client = WorkerClient(StandIn(), news.append)
    client.ask(Assess(game_after().state), lambda job, answer: received.append(answer))
    client.cancel()
    for each in news:
        client.hear(each)
    assert any(isinstance(each, JobReply) for each in news) and not received


def test_a_selected_plan_outlives_newer_advice():
    a, b, c, d = (
        Plan((name,), win, 0.01) for name, win in zip("abcd", (0.6, 0.5, 0.4, 0.7), strict=True)
    )
    shortlist = Shortlist()
    shortlist.offer([a, b, c])
    shortlist.select(0)
    shortlist.offer([d, b, c])
    assert shortlist.plans == [a, d, b] and shortlist.selected is a and shortlist.better == 1


def test_the_app_can_be_used_while_the_kernel_compiles(launch):
    app = launch(worker=StandIn(health=Health.COMPILING))
    assert "compiling itself" in app.screen
    app.type("pra\n\n\n\nchi\n")
    assert app.last == "drive chicago" and "compiling itself" in app.panel("advice")
    app.worker.listener(Health.READY)
    app.worker.work()
    app.settle()
    assert "to win" in app.panel("advice") and "compiling" not in app.screen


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


def test_the_notice_follows_the_workers_deaths_and_names_the_log(launch):
    log_path().touch()
    app = launch(game_after())

    def notice_after(health):
        app.worker.listener(health)
        app.settle()
        return " ".join(app.panel("notice").split())

    assert "is being started again" in notice_after(Health.RESTARTING)
    assert "was started again" in notice_after(Health.READY)
    notice_after(Health.RESTARTING)
    last = notice_after(Health.FAILED)
    assert "keeps stopping" in last and "started again" not in last
    assert str(log_path()) in last.replace(" ", "")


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


def test_the_real_worker_advises_and_is_restarted_and_ends_with_the_app(launch):
    worker = ProcessWorker()
    app = launch(game_after(), worker=worker, seconds=1)
    live = app.app.screen.live
    wait_until(app, lambda: live.view().plan and live.view().advice.risk)
    first = worker.pid
    app.type(" ")
    os.kill(first, 9)
    wait_until(app, lambda: worker.pid != first and app.app.client.idle)
    assert "started again" in app.panel("notice") and "Any outbreak" in app.panel("risk")
    app.type("\n")
    assert app.game.state.turn.actions_left == 0
    assert all(step.marks for step in app.game.steps[7:])
    app.close()
    assert worker._process.returncode is not None


def test_the_app_itself_loads_neither_numba_nor_or_tools():
    script = (
        "import sys; from tests.tui.app.driver import Driver;"
        "app = Driver().type('pra\\n\\n\\n\\nroute lima\\n\\n\\n\\n'); app.close();"
        "assert app.worker.jobs; sys.exit(bool({'numba', 'ortools'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_the_app_says_why_there_is_no_team_plan(launch, monkeypatch):
    why = "There is no team plan, because OR-Tools could not be loaded."
    monkeypatch.setattr(stand_in, "Briefing", partial(Briefing, team_plan_error=why))
    assert "OR-Tools could not be loaded" in launch(game_after()).panel("notice")
