import errno
import os
from functools import partial

import orjson
import pytest

from advisor.record import library, load
from harness.random_lines import NAMES
from tests.search.review.games import last_turn
from tests.tables import FIRST_TURN, SETUP, lines_of
from tests.tui.cli.running import console, run, start
from tui.cli import answers
from tui.live.settings import Settings, load_settings, save_settings

QUICK = "iterations=200 seed=1 threads=1"


def test_an_answer_says_what_was_recorded_and_what_comes_next():
    answer = console(*SETUP, "set pawn ana bogota", "set actions 1", "TREAT")[-1]
    assert answer.pop("notes")[0].startswith("Bogota: remove 3 yellow cubes")
    assert answer == {
        "ok": True,
        "lines": ["treat yellow"],
        "awaiting": "draw",
        "warnings": [],
        "saved": False,
    }


def test_each_answer_is_flushed_before_the_next_line_is_read():
    with start("console", "--json") as program:
        for line in SETUP:
            program.stdin.write(f"{line}\n".encode())
            program.stdin.flush()
            assert orjson.loads(program.stdout.readline())["lines"] == [line]
        program.stdin.close()
        assert (program.wait(), program.stdout.read(), program.stderr.read()) == (0, b"", b"")


def test_odd_bytes_get_one_answer_a_line():
    given = b"\xef\xbb\xbfgame\r\n \n# note\n\xff\xfe\x00\n" + b"x" * 100_000 + b"\n,\nshow# now"
    replies = map(orjson.loads, run("console", "--json", given=given).out.splitlines())
    assert [reply["ok"] for reply in replies] == [True, True, False, False, False, True]


def test_a_line_in_a_code_page_is_refused_with_its_number():
    given = "game\r\n\r\nplayer medic name=Søren: lima ? ? ?\r\nhistory\r\n".encode("cp1252")
    _, refused, history = map(orjson.loads, run("console", "--json", given=given).out.splitlines())
    assert refused == {"ok": False, "error": "Line 3: This is not UTF-8 text: save it as UTF-8."}
    assert len(history["entries"]) == 1


def test_refusals_carry_what_a_program_needs():
    typo, vague, illegal = console(*SETUP, "drive chicgo", "drive mi", "drive lima")[-3:]
    assert typo["suggestions"] == ["chicago"]
    assert vague["candidates"] == ["miami", "milan"]
    assert (illegal["ok"], illegal["can_force"]) == (False, True)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("advise seconds=-1", "seconds= takes a number above 0"),
        ("advise seconds=nan", "seconds= takes"),
        ("advise seconds=inf", "seconds= takes"),
        ("advise iterations=1.5", "iterations= takes a whole number"),
        ("advise threads=0", "threads= takes a whole number from 1"),
        ("advise seed=" + "9" * 30, "seed= takes"),
        ("advise depth=3", "'advise' takes seconds=S"),
        ("advise team-plan=maybe", "team-plan= takes on or off"),
        ("show all", "takes nothing"),
        ("shwo", "Did you mean show"),
        ("redo", "nothing to redo"),
        ("route", "Say where to"),
        ("route atlanta", "already in Atlanta"),
        ("idea", "Say what you would do"),
        ("idea drive lima", "Lima"),
        ("change drive miami", "number first"),
        ("delete 99", "no entry 99"),
        ("delete 0", "no entry 0"),
        ("save", "Say where"),
        ("game epidemics=99", "Epidemics"),
    ],
)
def test_nonsense_is_refused_with_its_cause(line, reason):
    *_, before, answer, after = console(*SETUP, "show", line, "show")
    assert reason in answer["error"]
    assert after == before


def test_before_the_set_up_is_complete():
    shown, *refused = console("show", "risk", "advise", "undo", "go paris", "pass")
    assert (shown["awaiting"], shown["players"]) == ("setup", [])
    assert not any(answer["ok"] for answer in refused)


def test_queries_and_refusals_leave_the_window_for_resilient_population_open():
    before = [
        *SETUP,
        "set hand medic: resilient-population",
        "draw epidemic paris",
        "epidemic lima",
    ]
    queries = ["show", "count", "history", "# hm", "drive lima", "nonsense"]
    *_, played, shown = console(*before, *queries, "play resilient-population lima", "show")
    assert played["ok"]
    assert shown["infection_removed"] == ["lima"]


def test_go_walks_and_is_one_thing_to_undo():
    *_, walked, undone, shown = console(*SETUP, "go bogota", "undo", "show")
    assert walked["lines"] == undone["lines"] == ["drive miami", "drive bogota"]
    assert shown["actions_left"] == 4


def test_go_asks_before_it_spends_a_card_and_route_lists_the_ways():
    asked, listed = console(*SETUP, "go moscow", "route moscow")[-2:]
    assert "direct moscow" in asked["error"]
    ways = [(way["actions"], way["cards"]) for way in listed["routes"]]
    assert ways == [(6, []), (4, ["riyadh"]), (1, ["moscow"]), (0, ["airlift"])]


def test_spending_the_last_spare_card_is_warned_of():
    gone = "set player-discard: algiers baghdad cairo chennai delhi istanbul karachi mumbai"
    assert "black cannot be cured" in console(*SETUP, gone, "direct moscow")[-1]["warnings"][0]


def test_the_past_can_be_edited_and_conflicts_are_shown():
    *_, deleted, listed, undone = console(*SETUP, *FIRST_TURN, "delete 8", "history", "undo")
    assert deleted["conflicts"] == [8, 9]
    assert "Entry 8, 'drive bogota', no longer fits" in deleted["warnings"][0]
    assert [n for n, entry in enumerate(listed["entries"], 1) if entry["conflict"]] == [8, 9]
    assert undone["conflicts"] == []
    *_, changed, inserted, shown = console(
        *SETUP, "drive miami", "change 8 drive chicago", "insert 8 set outbreaks 1", "show"
    )
    assert changed["conflicts"] == inserted["conflicts"] == []
    assert (shown["players"][0]["city"], shown["outbreaks"]) == ("chicago", 1)


def test_it_saves_only_when_given_a_file(tmp_path, home):
    console(*SETUP)
    assert list(home.iterdir()) == []
    path = tmp_path / "game"
    assert console(*SETUP, file=path)[-1]["saved"]
    console(*FIRST_TURN, "undo", file=path)
    assert lines_of(load(path)) == [*SETUP, *FIRST_TURN[:-1]]


def test_a_saved_game_outlives_a_game_line(tmp_path):
    path = tmp_path / "game"
    assert "`undo` brings that back" in console(*SETUP, "game", file=path)[-1]["warnings"][0]
    console("undo", file=path)
    assert lines_of(load(path)) == SETUP


def test_a_transcript_is_left_alone_and_play_goes_on_in_the_library(tmp_path):
    (path := tmp_path / "game.txt").write_text(text := "\n".join(SETUP))
    ran = run("console", path, given=["drive miami"])
    (saved,) = library.saved_games()
    assert str(saved.path) in ran.err
    assert (path.read_text(), lines_of(load(saved.path))) == (text, [*SETUP, "drive miami"])


def test_a_game_that_could_not_be_saved_is_saved_elsewhere(tmp_path, monkeypatch):
    def fsync(handle, real=os.fsync):
        if not (tmp_path / "stick").exists():
            raise OSError(errno.ENOSPC, "No space left on device")
        real(handle)

    monkeypatch.setattr(os, "fsync", fsync)
    other = tmp_path / "stick" / "game.jsonl"
    *_, failed, _, fine = console(*SETUP, f"save {other}", "pass", file=tmp_path / "full.jsonl")
    assert (failed["ok"], failed["saved"], fine["saved"]) == (True, False, True)
    assert "No space left on device. The game goes on in memory" in failed["warnings"][0]
    assert lines_of(load(other)) == [*SETUP, "pass"]


def test_a_write_that_really_fails_half_way_leaves_a_sound_file(tmp_path):
    resource = pytest.importorskip("resource")
    path, lines = tmp_path / "game.jsonl", [*SETUP, *FIRST_TURN]
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000))
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    with start("console", "--json", path, preexec_fn=limit, env=environment) as program:
        out, _ = program.communicate("\n".join(lines).encode())
    replies = [orjson.loads(line) for line in out.splitlines()]
    assert [reply["ok"] for reply in replies] == [True] * len(lines)
    assert not replies[-1]["saved"]
    last_saved = max(number for number, reply in enumerate(replies, 1) if reply["saved"])
    assert (lines_of(load(path)), load(path).notices) == (lines[:last_saved], [])


def test_a_killed_console_loses_nothing_and_holds_no_lock(tmp_path):
    with start("console", "--json", path := tmp_path / "game.jsonl") as program:
        program.stdin.write("".join(f"{line}\n" for line in SETUP).encode())
        program.stdin.flush()
        assert all(orjson.loads(program.stdout.readline())["saved"] for _ in SETUP)
        program.kill()
    assert console("pass", file=path)[0]["saved"]
    assert lines_of(load(path)) == [*SETUP, "pass"]


def test_a_fault_of_the_program_does_not_end_the_game(monkeypatch):
    monkeypatch.setattr(answers, "count", lambda state: 1 / 0)
    out = run("console", given=[*SETUP, "count", "drive miami"]).out
    assert "Internal error" in out
    assert out.endswith("Ana is in Miami, with 3 actions left.\n")


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text(name):
    quoted = name.replace('"', '\\"')
    out = run("console", given=[*SETUP, f'set name medic name="{quoted}"', "show"]).out
    assert "\x1b" not in out
    assert name.replace("\x1b", "␛") + " (Medic), in Atlanta" in out


def test_quit_reads_no_further():
    assert run("console", "--json", given=["quit", "game"]).out == '{"ok":true}\n'


def test_risk_covers_the_turn_and_the_round():
    risk = console(*SETUP, "risk")[-1]
    assert risk["epidemic"] == pytest.approx(0.2, abs=0.005)
    assert risk["round"]["epidemic"] == pytest.approx(0.4, abs=0.01)
    assert risk["round"]["outbreak"] > risk["outbreak"] > 0
    assert risk["cities"]["bogota"].keys() == {"drawn", "outbreak"}


def test_advice_repeats_and_its_lines_can_be_fed_back():
    first, second = console(*SETUP, f"advise {QUICK}", f"advise {QUICK}")[-2:]
    assert first["plans"] == second["plans"]
    assert first["team_plan"]["after"] == first["plans"][0]["lines"]
    assert first["counting"]["turns_left"] == {"medic": 13, "scientist": 13}
    for plan in first["plans"]:
        assert 0 <= plan["win"] <= 1
        assert plan["reasons"]
        assert console(*SETUP, *plan["lines"])[-1]["awaiting"] == "draw"


def test_an_idea_is_priced_but_not_entered():
    *_, verdict, shown = console(*SETUP, f"idea go bogota; treat {QUICK}", "show")
    assert verdict["entered"] == verdict["idea"]["lines"][:3] == FIRST_TURN[:3]
    assert 0 <= verdict["advised"]["win"] <= 1
    assert shown["actions_left"] == 4


def test_a_practice_game_is_dealt_here_as_in_the_app(tmp_path):
    path = tmp_path / "practice.jsonl"
    begun, early = console("practice players=2 seed=5 epidemics=4", "deal", file=path)
    assert (begun["lines"][0], begun["awaiting"]) == ("game edition=2013 epidemics=4", "action")
    assert "No card is due" in early["error"]
    _, dealt, _, again, second = console("pass", "deal", "undo", "deal", "practice", file=path)
    assert dealt["lines"][0].startswith("draw ") and again["lines"] == dealt["lines"]
    assert not second["ok"]
    assert "only in a practice game" in console(*SETUP, "pass", "deal")[-1]["error"]


def test_hidden_hands_are_kept_from_people_until_revealed_but_not_from_programs():
    save_settings(Settings(hide_hands=True))
    lines = [*SETUP, *FIRST_TURN, "show", "history", "export", "count", "direct moscow"]
    out = run("console", given=lines).out.lower()
    assert "draw ? ?" in out and out.count("type reveal first") == 2 and "ana's hand" not in out
    assert not any(card in out for card in ("tehran", "airlift", "paris"))
    assert "Tehran" in run("console", given=[*SETUP, "reveal"]).out
    assert "tehran" in console(*SETUP, "show")[-1]["players"][1]["hand"]


def test_the_coach_speaks_to_people():
    save_settings(Settings(coach=True))
    out = run("console", given=lines_of(last_turn("pass"))).out
    assert "Coach: that is costly. The better plan wins now" in out


def test_the_console_has_the_levels_of_help_the_hints_and_the_figures():
    asked = f"hint {QUICK}", *["hint"] * 3, "why", f"advise {QUICK} team-plan=off", "why"
    first, *_, last, early, advice, why = console(*SETUP, *asked)[-len(asked) :]
    assert first["hints"] == advice["hints"][:1] and first["more"]
    assert last["hints"] == advice["hints"] and not last["more"]
    assert not early["ok"] and why["plans"] == advice["plans"]
    *_, unknown, _, own = console(*SETUP, "coach loud", "coach compare", "pass")
    assert "quiet, hints" in unknown["error"] and own["coach"][0].startswith("Coach: ")
    assert load_settings().help == "advice"
    assert "is now quiet" in run("console", given=[*SETUP, "coach quiet"]).out
    assert load_settings().help == "quiet"


def test_a_plan_can_be_accepted_and_the_team_plan_left_out():
    ask = f"advise {QUICK} team-plan=off"
    advice, entered, history, none = console(*SETUP, ask, "accept 2", "history", "accept")[-4:]
    assert (advice["team_plan"], advice["tips"]) == (None, [])
    assert entered["lines"] == advice["plans"][1]["lines"]
    assert history["entries"][-1]["marks"] == ["advised"] and not none["ok"]
    assert console(*SETUP, f"idea pass {QUICK} team-plan=off")[-1]["ok"]
    flags = "--iterations", 200, "--seed", 1, "--threads", 1, "--no-team-plan", "--json"
    command = run("advise", "-", *flags, given=SETUP).json
    assert (command["plans"], command["team_plan"]) == (advice["plans"], None)
