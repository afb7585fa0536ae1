"""The app with a worker that is slow, or dies."""

import os
import subprocess
import sys
import time
from functools import partial

import pytest

from search.briefing import Briefing
from tests.tables import ROOT, game_after
from tests.tui.app import stand_in
from tests.tui.app.stand_in import StandIn
from tui.worker.jobs import CompileProgress, Health
from tui.worker.log import log_path
from tui.worker.process import ProcessWorker

pytestmark = pytest.mark.slow


def wait_until(app, condition, seconds=900):
    """The limit leaves time for the kernel to compile."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, app.screen
        app.run(app.pilot.pause(0.1))
    app.settle()


def test_the_app_can_be_used_while_the_kernel_compiles(launch):
    app = launch(worker=StandIn(health=Health.COMPILING))
    assert "compiling itself" in app.screen
    app.type("pra\n\n\n\nchi\n")
    assert app.last == "drive chicago" and "compiling itself" in app.panel("advice")
    app.worker.listener(CompileProgress(45))
    app.settle()
    assert "45%" in app.panel("advice")
    app.worker.listener(Health.READY)
    app.worker.work()
    app.settle()
    assert "To win" in app.panel("advice") and "compiling" not in app.screen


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


def test_the_real_worker_advises_and_is_restarted_and_ends_with_the_app(launch):
    worker = ProcessWorker()
    app = launch(game_after(), worker=worker, seconds=1)
    live = app.app.screen.live
    wait_until(app, lambda: live.view().plan and live.view().advice.risk)
    first = worker.pid
    app.type(" \n")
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
        "app = Driver().type('pra\\n\\n\\n\\n\\nroute lima\\n\\n\\n\\n'); app.close();"
        "assert app.worker.jobs; sys.exit(bool({'numba', 'ortools'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_the_app_says_why_there_is_no_team_plan(launch, monkeypatch):
    why = "There is no team plan, because OR-Tools could not be loaded."
    monkeypatch.setattr(stand_in, "Briefing", partial(Briefing, team_plan_error=why))
    assert "OR-Tools could not be loaded" in launch(game_after()).panel("notice")
