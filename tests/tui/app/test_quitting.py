"""Leaving the app while the disk is full."""

import pytest

from advisor.record import load
from tests.tables import game_after, lines_of
from tests.tui.disks import full_disk
from tui.live import saves


@pytest.fixture
def path():
    with saves.in_library(game_after()) as game:
        return game.path


def has_quit(app):
    return app.app._exit


def test_quitting_saves_what_found_no_room_before(launch, home, path):
    app = launch(path, help="record")
    with full_disk(home):
        app.type("drive chicago\n")
    assert lines_of(load(path))[-1] != "drive chicago"
    app.type("<ctrl+q>")
    assert has_quit(app) and lines_of(load(path))[-1] == "drive chicago"


@pytest.mark.parametrize("keys", ["<ctrl+q><ctrl+q>", "<ctrl+c>", "quit\n", "home\nquit\n"])
def test_quitting_asks_while_there_is_no_room(launch, home, path, keys):
    app = launch(path, help="record")
    with full_disk(home):
        app.type(f"drive chicago\n{keys}\n")
        assert not has_quit(app) and "not saved" in app.screen and "failed again" in app.screen
    app.type("\n")
    assert has_quit(app) and lines_of(load(path))[-1] == "drive chicago"


def test_the_game_can_be_saved_elsewhere_on_the_way_out(launch, home, path, tmp_path):
    app = launch(path, help="record")
    with full_disk(home):
        app.type(f"drive chicago\n<ctrl+q>save\n<ctrl+u>{tmp_path / 'spare'}\n")
        assert has_quit(app) and lines_of(load(tmp_path / "spare"))[-1] == "drive chicago"


def test_the_players_can_stay_or_give_the_entries_up(launch, home, path):
    app = launch(path, help="record")
    with full_disk(home):
        assert app.type("drive chicago\n<ctrl+q>do not\n").last == "drive chicago"
        assert has_quit(app.type("<ctrl+q>quit\n"))
        app.close()
    assert lines_of(load(path)) == lines_of(game_after()) and not app.app.unsaved_fates


@pytest.mark.parametrize("keys", ["\n", "resume\n"])
def test_going_home_keeps_an_unsaved_game(launch, home, path, keys):
    app = launch(path, help="record")
    with full_disk(home):
        assert "could not be saved" in app.type("drive chicago\nhome\n").screen
        assert app.type(keys).last == "drive chicago"
    app.type("drive atlanta\n")
    assert lines_of(load(path))[-2:] == ["drive chicago", "drive atlanta"]
