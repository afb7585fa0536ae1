import os
import signal
import subprocess
import sys
from importlib.metadata import version
from random import Random

import pytest

from advisor.dealer import Dealer
from advisor.notation import canonical
from advisor.record import library, resume
from harness.random_games import TERRORIST_VARIANTS, random_game
from tests.tables import FIRST_TURN, ROOT, SETUP, game_after
from tests.tui.cli.running import PROGRAM, run, start
from tui import cli
from tui.cli import output


@pytest.fixture
def transcript(tmp_path):
    (path := tmp_path / "game.txt").write_text("\n".join([*SETUP, *FIRST_TURN]))
    return path


def test_show_as_json(transcript):
    shown = run("show", transcript, "--json").json
    assert len(shown.pop("infection_layers")[0]) == 37
    assert shown.pop("cubes")["mumbai"] == {"black": 3}
    assert shown["infection_discard"][:3] == ["bogota", "buenos-aires", "cairo"]
    assert shown["players"][0] == {
        "role": "medic",
        "city": "bogota",
        "hand": ["airlift", "beijing", "lima", "moscow", "paris", "riyadh"],
        "name": "Ana",
    }
    expected = {
        "awaiting": "action",
        "result": None,
        "turn": "scientist",
        "actions_left": 4,
        "outbreaks": 0,
        "epidemics": 0,
        "infection_rate": 2,
        "player_deck": 48,
        "diseases": dict.fromkeys(["blue", "yellow", "black", "red"], "active"),
        "stations": ["atlanta"],
        "player_discard": [],
        "supply": {"blue": 22, "yellow": 21, "black": 18, "red": 18},
        "terrorist": None,
    }
    assert {key: shown[key] for key in expected} == expected


def test_show_in_words():
    lines = run("show", "-", given=[*SETUP, "go bogota", "draw epidemic ?"]).out.splitlines()
    assert lines[:2] == ["It is Ana's turn.", "Next: the bottom infection card (epidemic CITY)."]
    assert lines[5:10] == [
        "Ana (Medic), in Bogota:",
        "  2 black: Moscow, Riyadh",
        "  1 red: Beijing",
        "  events: Airlift",
        "  1 unannounced card",
    ]
    assert "Player deck: 48 cards. The next Epidemic is among cards 9 to 18." in lines


def test_risk_and_advice_in_words(transcript):
    risk = run("risk", transcript).out
    assert "Epidemic 25%" in risk
    assert "Mumbai: outbreak " in risk
    advice = run("advise", transcript, "--iterations", 100, "--threads", 1).out
    assert "turn" in advice.splitlines()[0].lower() and "\n\nPlan 1: " in advice
    assert "% to win with advice" in advice and "on your own" not in advice


def test_a_finished_game_has_no_plans():
    assert run("advise", "-", "--json", given=[*SETUP, "concede"]).json["plans"] == []


def test_the_first_compile_is_announced_on_standard_error(monkeypatch, capsys):
    monkeypatch.setattr("search.startup.warm_up.is_compiled", lambda: False)
    monkeypatch.setattr("search.startup.warm_up.warm_up", lambda report: None)
    output.announce_compile()
    out, err = capsys.readouterr()
    assert (out, err.split()[0]) == ("", "Compiling")


@pytest.mark.parametrize("command", ["show", "risk", "advise", "export", "play", "console"])
def test_a_bad_line_is_named_on_standard_error(transcript, command):
    transcript.write_text("game\n\nplayer medic: pariss")
    ran = run(command, transcript)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err == f"{transcript}:3: 'pariss' is not a player card. Did you mean paris?\n"


@pytest.mark.parametrize(
    ("arguments", "given", "reason"),
    [
        ("advise - --seconds -1", SETUP, "--seconds"),
        ("advise - --seconds nan", SETUP, "--seconds"),
        ("advise - --seconds 0", SETUP, "--seconds"),
        ("advise - --iterations -5", SETUP, "--iterations"),
        ("advise - --threads 0", SETUP, "--threads"),
        ("advise - --seed x", SETUP, "--seed"),
        ("advise -", SETUP[:2], "-:1: The set-up is not complete"),
        ("show -", [], "-:1: There is no game in it"),
        (
            "show -",
            ["game"] + [f"player {r}: ? ?" for r in ["med", "sci", "res", "dis", "ops"]],
            "-:6: ",
        ),
        ("show", [], "GAME"),
        ("show - --jsno", SETUP, "--json"),
        ("show nowhere.txt", [], "nowhere.txt: Could not read it"),
        ("shwo", [], "Did you mean show?"),
        ("play -", [], "needs the keyboard"),
    ],
)
def test_nonsense_gets_a_clear_error(arguments, given, reason):
    ran = run(*arguments.split(), given=given)
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err


def test_a_game_in_use_cannot_be_continued(tmp_path):
    with resume(path := tmp_path / "game.jsonl") as game:
        game.enter(*SETUP)
        with start("console", path) as second:
            assert b"open in another window" in second.communicate(b"pass\n")[1]
        assert second.returncode == 2


def test_export_reads_back_and_replaces_no_file(transcript, tmp_path):
    assert run("export", transcript, "-o", copy := tmp_path / "copy.txt").status == 0
    assert copy.read_text() == run("export", transcript).out
    assert run("show", copy, "--json").json == run("show", transcript, "--json").json
    assert run("export", copy, "-o", transcript).status == 2


def test_games_lists_the_library():
    assert "no saved game" in run("games").out
    with game_after(*FIRST_TURN) as game:
        game.save_as(path := library.new_path())
    assert f"Ana (Medic), Bo (Scientist). Turn 2.\n  {path}" in run("games").out
    assert run("games", "--json").json["games"][0]["path"] == str(path)


def test_the_terrorists_log_is_checked(tmp_path):
    dealer = Dealer(1)
    played = [entry for entry, _ in random_game(TERRORIST_VARIANTS[0], Random(1), dealer)]
    (game := tmp_path / "game.txt").write_text("\n".join(map(canonical, played)))
    log = [canonical(entry) for entry in dealer.log]
    assert run("check-log", game, "-", "--json", given=log).json == {"complete": True, "faults": []}
    assert run("check-log", game, "-", given=log[:2]).out == "The log ends before the game.\n"
    log[1] += " / pass / pass / pass"
    out = run("check-log", game, "-", given=log).out
    assert out.startswith("Turn 1: Against the rules")
    assert out.endswith("broke the rules.\n")
    assert "There is no log" in run("check-log", game).err


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_command_has_help(name):
    assert name in run("--help").out
    assert run(name, "--help").out.startswith(f"Usage: pandemic-advisor {name} ")


def test_version():
    assert run("--version").out == f"pandemic-advisor {version('pandemic-advisor')}\n"


HEAVY = {"numba", "numpy", "ortools", "textual", "networkx"}


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {*HEAVY, "typer", "advisor"}),
        (["--version"], {*HEAVY, "typer", "advisor"}),
        (["show", "-"], HEAVY),
        (["console"], HEAVY),
        (["advise", "--help"], HEAVY),
    ],
)
def test_light_commands_load_nothing_heavy(arguments, unwanted):
    script = "import sys, tui.cli; assert not tui.cli.run(sys.argv[1:]); print(*sys.modules)"
    ran = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        input="\n".join([*SETUP, *FIRST_TURN]).encode(),
        capture_output=True,
        cwd=ROOT,
        check=True,
    )
    assert not unwanted & set(ran.stdout.decode().splitlines()[-1].split())


@pytest.mark.parametrize("arguments", [["show", "-"], ["export", "-"], ["console", "--json"]])
def test_a_closed_pipe_ends_quietly(arguments):
    with start(*arguments) as program:
        program.stdout.close()
        program.stdin.write("\n".join(SETUP).encode())
        program.stdin.close()
        assert (program.stderr.read(), program.wait()) == (b"", 0)


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C to a whole console")
def test_ctrl_c_ends_quietly():
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with start("console", preexec_fn=default) as program:
        program.stdin.write(b"game\n")
        program.stdin.flush()
        program.stdout.readline()
        program.send_signal(signal.SIGINT)
        assert (program.wait(), program.stderr.read()) == (130, b"")


def test_a_terminal_that_lacks_a_letter_gets_a_stand_in():
    ran = subprocess.run(
        [*PROGRAM, "show", "-"],
        input="game\nplayer medic name=Győző: ? ? ? ?".encode(),
        capture_output=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert b"Gy?z? (Medic)" in ran.stdout
