"""The laptop's side of a game that is played from phones."""

import os
import re
import signal

import pytest

from advisor.record import load
from harness.phones import LOOPBACK
from tests.tables import game_after, lines_of
from tests.tui.disks import full_disk
from tests.tui.taps.phones import Thumb
from tui.app.screens.phones import HOST_VARIABLE
from tui.live import saves


def test_the_laptop_frees_a_closed_hand_shows_its_code_and_hears_who_takes_it(launch, monkeypatch):
    monkeypatch.setenv(HOST_VARIABLE, LOOPBACK)
    monkeypatch.setattr("tui.web.server.USUAL_PORT", 0)
    app = launch(game_after(), size=(80, 24), hide_hands=True).type("phones\n")
    table, news = app.app.phones.table, []
    monkeypatch.setattr(app.app, "notify", lambda text, **_: news.append(text))

    async def on_the_loop(function):
        return function()

    new, _ = app.run(on_the_loop(lambda: (Thumb(table), Thumb(table, 0))))
    assert "Nearby devices" in " ".join(re.sub("[▀▄]", "", app.screen).split())
    code = re.search(r"is (\d{4})\.", app.type("free\nana\n").screen)[1]
    assert app.run(on_the_loop(lambda: new.tap("M Medic (Ana)", f"={code}"))).ok
    assert news == ["A new phone has taken Ana's seat, and sees its secrets."]


@pytest.mark.skipif(os.name == "nt", reason="needs Unix's signals")
def test_the_app_saves_once_more_when_it_is_terminated(launch, home):
    app = launch(game := saves.in_library(game_after()))
    path = game.path
    with full_disk(home):
        app.type("drive chicago\n")
    assert signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
    signal.raise_signal(signal.SIGTERM)
    app.settle()
    assert app.app.return_code == 0
    app.close()
    assert lines_of(load(path))[-1] == "drive chicago"
