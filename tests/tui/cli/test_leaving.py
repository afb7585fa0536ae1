"""The end of `console` and `serve` while the game cannot be saved."""

import io
import os
import signal
import sys
import tempfile
from types import SimpleNamespace

import pytest

from advisor.record import load, resume
from harness.phones import serving
from tests.tables import SETUP, lines_of
from tests.tui.disks import full_disk
from tui.cli import run
from tui.live.settings import HelpLevel, Settings, save_settings


@pytest.fixture
def path(home):
    with resume(home / "game.jsonl") as game:
        game.enter(*SETUP)
        return game.path


def console(monkeypatch, path, lines, *options):
    typed = SimpleNamespace(read1=lambda _: next(lines, "").encode())
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=typed, isatty=io.BytesIO().isatty))
    return run(["console", str(path), *options])


@pytest.mark.parametrize(("before", "after"), [("", ""), ("", "quit\n"), ("quit\n", "\n")])
def test_the_console_saves_once_there_is_room(monkeypatch, capsys, home, path, before, after):
    def lines():
        with full_disk(home):
            yield f"drive chicago\n{before}"
        yield after

    assert console(monkeypatch, path, lines()) == 0
    assert lines_of(load(path))[-1] == "drive chicago"
    assert ("not saved" in capsys.readouterr().err) == bool(before)


def test_the_console_saves_elsewhere_or_discards_as_it_is_told(monkeypatch, home, path, tmp_path):
    with full_disk(home):
        for answer in ("discard", f"save {tmp_path / 'spare'}"):
            assert console(monkeypatch, path, iter([f"drive chicago\nquit\n{answer}\n"])) == 0
    assert lines_of(load(path)) == list(SETUP)
    assert lines_of(load(tmp_path / "spare")) == [*SETUP, "drive chicago"]


def test_with_nobody_to_ask_the_game_goes_to_the_temporary_folder(
    monkeypatch, capsys, home, path, tmp_path
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with full_disk(home):
        assert console(monkeypatch, path, iter(["drive chicago\n"]), "--json") == 2
    (rescued,) = tmp_path.glob("*/*.jsonl")
    assert lines_of(load(rescued))[-1] == "drive chicago"
    assert str(rescued) in capsys.readouterr().err


def test_a_game_that_was_only_looked_at_asks_nothing(monkeypatch, home, path):
    with full_disk(home):
        assert console(monkeypatch, path, iter(["drive chicago\nundo\nquit\n"])) == 0


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs Unix's signals")
@pytest.mark.parametrize("ending", ["quit", signal.SIGTERM])
def test_serve_never_says_saved_when_it_is_not(monkeypatch, home, tmp_path, ending):
    save_settings(Settings(help=HelpLevel.RECORD))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (home / "games").touch()  # so that the folder cannot be made
    (transcript := tmp_path / "game.txt").write_text("\n".join(SETUP))
    with serving(transcript) as (server, _):
        if ending == "quit":
            server.stdin.write(b"quit\n")
            server.stdin.flush()
        else:
            server.send_signal(ending)
        said = b""
        while b"discard" not in said and (line := server.stderr.readline()):
            said += line
        assert b"not saved" in said and b"is saved" not in said
        if ending == "quit":
            (home / "games").unlink()
            server.communicate(b"\n")
        assert server.wait() == (0 if ending == "quit" else 2)
    (saved,) = (home if ending == "quit" else tmp_path).glob("*/*.jsonl")
    assert lines_of(load(saved)) == list(SETUP)


@pytest.mark.skipif(os.name == "nt", reason="needs Unix's signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_the_console_saves_once_more_when_it_is_terminated(monkeypatch, home, path, name):
    def lines():
        with full_disk(home):
            yield "drive chicago\n"
        signal.raise_signal(signal.Signals[name])
        yield "drive atlanta\n"

    before = signal.signal(signal.Signals[name], lambda *_: pytest.fail("it was not caught"))
    try:
        assert console(monkeypatch, path, lines()) == 128 + signal.Signals[name]
    finally:
        signal.signal(signal.Signals[name], before)
    assert lines_of(load(path))[-1] == "drive chicago"
