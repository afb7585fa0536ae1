"""The commands on a computer where something is closed, full, missing or oddly named."""

import errno
import os
import subprocess
import sys

import pytest

from advisor.record import library
from search.schedule import planner
from tests.tables import FIXTURES, ROOT, SETUP, game_after
from tests.tui.cli.running import PROGRAM, console, run
from tui import cli
from tui.cli import output
from tui.report.page import write_page

EXAMPLE = FIXTURES / "example.txt"
TITLE = "\x1b]0;title\x07"
unix = pytest.mark.skipif(os.name == "nt", reason="needs Unix's descriptors or file names")


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


@unix
@pytest.mark.parametrize(
    ("closed", "arguments", "status", "said"),
    [
        (0, ["show", "-"], 2, b"no game"),
        (0, ["console"], 0, b""),
        (0, ["play"], 2, b"needs a terminal"),
        (1, ["show", EXAMPLE, "--json"], 0, b""),
        (2, ["show", "nowhere.txt"], 2, b""),
    ],
)
def test_a_closed_stream_gives_no_traceback(closed, arguments, status, said):
    ran = subprocess.run(
        [*PROGRAM, *arguments], capture_output=True, cwd=ROOT, preexec_fn=lambda: os.close(closed)
    )
    assert (ran.returncode, ran.stdout) == (status, b"")
    assert said in ran.stderr and b"Traceback" not in ran.stderr


@unix
@pytest.mark.parametrize(
    "arguments",
    [
        ["show", TITLE],
        ["show", EXAMPLE, TITLE],
        ["show", f"--{TITLE}"],
        [TITLE],
        ["export", EXAMPLE, "-o", f"{TITLE}/file"],
        ["arena", "--deals", TITLE],
        ["arena", "--with", f"weights={TITLE}"],
    ],
)
def test_a_files_name_cannot_steer_the_terminal(arguments):
    ran = run(*arguments)
    assert ran.status == 2 and "title" in ran.err
    assert not {"\x1b", "\x07"} & set(ran.out + ran.err)


@unix
def test_games_lists_files_with_any_name_or_date(monkeypatch):
    with game_after() as game:
        game.save_as(path := library.folder() / f"{TITLE}.jsonl")
    os.utime(path, (0, 0))
    (library.folder() / "folder.jsonl").mkdir()
    assert "\x1b" not in run("games").out
    dates = [game["modified"] for game in run("games", "--json").json["games"]]
    assert [date[:3] in ("196", "197") for date in dates] == [True, True]

    class WindowsTime(library.datetime):
        astimezone = failing(errno.EINVAL)

    monkeypatch.setattr(library, "datetime", WindowsTime)
    assert run("games", "--json").json["games"][0]["modified"] == "1970-01-01T00:00:00+00:00"


@pytest.mark.skipif(sys.platform != "linux", reason="others allow only Unicode in a name")
def test_games_lists_a_name_that_is_not_utf_8():
    with game_after() as game:
        game.save_as(library.folder() / os.fsdecode(b"caf\xe9.jsonl"))
    assert run("games", "--json").json["games"][0]["path"].endswith("caf\ufffd.jsonl")


def test_on_windows_only_an_einval_from_the_output_is_a_closed_pipe(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(output, "print", failing(errno.EINVAL), raising=False)
    with pytest.raises(BrokenPipeError):
        output.say("text")
    script = (
        "import sys, tui.cli, tui.cli.output\n"
        "def run(_): sys.platform = 'win32'; raise OSError(22, 'Invalid argument')\n"
        "tui.cli.run = run; tui.cli.main()"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT)
    assert (ran.returncode, b"Invalid argument" in ran.stderr) == (cli.BAD_INPUT, True)


def test_a_full_disk_leaves_no_half_export_and_keeps_the_earlier_page(tmp_path, monkeypatch):
    (page := tmp_path / "page.html").write_text("<!doctype html>")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    assert "Could not write it" in run("export", EXAMPLE, "-o", tmp_path / "out.txt").err
    with pytest.raises(Exception, match="Could not write it"):
        write_page("another page", page)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["<!doctype html>"]


def test_the_console_reads_a_file_that_powershell_wrote():
    lines = [line.replace("Ana", "Győző") for line in [*SETUP, "show"]]
    assert "Győző (Medic)" in run("console", given="\r\n".join(lines).encode("utf-16")).out


def test_without_or_tools_there_is_advice_and_a_reason(monkeypatch):
    monkeypatch.setattr(planner, "_import_error", lambda: OSError("DLL load failed"))
    lines = [*SETUP, "set hand medic: moscow riyadh cairo delhi karachi"]
    why = "There is no team plan, because OR-Tools could not be loaded (DLL load failed)."
    assert why in run("advise", "-", "--seconds", "0.5", given=lines).out
    answer = console(*lines, "advise iterations=20")[-1]
    assert answer["plans"] and answer["team_plan"] is None
    assert answer["team_plan_error"].startswith(why)
