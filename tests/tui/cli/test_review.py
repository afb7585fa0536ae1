import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from advisor.record import export
from tests.search.review.games import CURE, NAME, thrown_away
from tests.tables import FIRST_TURN, ROOT, SETUP
from tests.tui.cli.running import run


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(export(thrown_away()))
    return path


class PanelPage(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)

    def count(self, name):
        return sum(attributes.get("class") == name for _, attributes in self.tags)


def test_the_text_says_where_the_game_was_lost(path):
    before = path.read_bytes()
    text = run("review", path).out
    assert text.startswith("Lost when the cards ran out in turn 1.")
    assert "You lost in turn 1, when the player cards ran out, with blue still to be cured." in text
    assert f"Turn 1: {NAME}, actions" in text
    assert "Blunder: " in text
    assert "Better: cure blue with Essen, London, Milan, Paris" in text
    assert "Medic: " not in text
    assert "Medic: no turn to grade" in run("review", path, "--by-player").out
    assert path.read_bytes() == before


def test_json(path):
    found = run("review", path, "--json").json
    assert (found["result"], found["win"], found["turning_points"]) == ("lost-cards", 0, [0])
    assert sum(found["ledger"].values()) == pytest.approx(0)
    assert found["grades"]["blunder"] == 1
    turn, draw = found["moments"]
    assert (turn["lines"], turn["best"]["lines"]) == (["drive miami", "pass"], [CURE])
    assert (draw["kind"], draw["grade"]) == ("draw", None)
    assert "players" not in found
    assert run("review", path, "--json", "--by-player").json["players"][0]["name"] == NAME


def test_an_unfinished_game_from_standard_input():
    ran = run(
        "review", "-", given=[f"{SETUP[0]} hand-limit=6 event-count=1", *SETUP[1:], *FIRST_TURN]
    )
    assert ran.out.startswith("Unfinished in turn 2.")
    rows = re.findall(
        r"^(?:Start\w+ \w+|Your own decisions|Luck|Unexplained|Chance now) +(\S+)", ran.out, re.M
    )
    *parts, now = (int(row.replace("−", "-").rstrip("%")) for row in rows)
    assert len(parts) >= 3 and sum(parts) == now


def test_a_game_with_no_turn_yet(tmp_path):
    ran = run("review", "-", "--html", tmp_path / "page.html", given=SETUP)
    assert "Team: no turn to grade" in ran.out
    assert PanelPage(tmp_path / "page.html").count("graph") == 1


def test_a_second_look_does_not_load_the_search(path):
    first = run("review", path, "--json").out
    script = "import sys, tui.cli; tui.cli.run(sys.argv[1:]); sys.exit('numba' in sys.modules)"
    command = [sys.executable, "-c", script, "review", path, "--json"]
    assert subprocess.check_output(command, cwd=ROOT, encoding="utf-8") == first


@pytest.mark.parametrize("lines", [[], SETUP[:3]])
def test_a_game_that_has_not_begun_is_bad_input(lines):
    ran = run("review", "-", "--json", given=lines)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err == "-:1: There is nothing to review until the set-up is complete.\n"


def test_the_page_is_self_contained(path):
    target = path.with_suffix(".html")
    assert run("review", path, "--html", target, "--json").json
    page = PanelPage(target)
    assert (page.count("graph"), page.count("map")) == (1, 2)
    assert not {tag for tag, _ in page.tags} & {"link", "img", "iframe"}
    links = [
        value for _, each in page.tags for key, value in each.items() if key in ("href", "src")
    ]
    ids = {each.get("id") for _, each in page.tags}
    assert links
    assert all(link[0] == "#" and link[1:] in ids for link in links)
    assert not re.search(r"https?:|url\(|@import", target.read_text(encoding="utf-8"))


def test_a_name_that_looks_like_markup_is_text_on_the_page(path):
    target = path.with_suffix(".html")
    run("review", path, "--html", target, "--by-player")
    assert NAME not in target.read_text(encoding="utf-8")
    texts = PanelPage(target).texts
    assert {NAME, f"{NAME} (Scientist)", f"Turn 1: {NAME}, actions"} <= set(texts)
    assert all(NAME in text for text in texts if "[red]" in text)


def test_the_page_replaces_an_earlier_page_and_never_the_game(path):
    target, before = path.with_suffix(".html"), path.read_bytes()
    assert [run("review", path, "--html", target).status for _ in range(2)] == [0, 0]
    refused = run("review", path, "--html", path)
    assert (refused.status, path.read_bytes()) == (2, before)
    assert "left as it is" in refused.err
    assert "Could not write it" in run("review", path, "--html", path.parent / "no" / "x").err


def test_the_level_is_of_this_game_and_the_figures_at_it_have_keys_of_their_own(path):
    plain, asked = (run("review", path, "--json", *more).json for more in ([], ["--level=expert"]))
    assert (plain["level"], plain["team_level"], asked["team_level"]) == (None, "casual", "expert")
    assert plain["ledger"] == asked["ledger"]
    assert sum(asked["team_ledger"].values()) == pytest.approx(asked["team_win"])
    assert [(each["kind"], each["moments"]) for each in asked["lessons"]] == [("cure", [0])]
    assert "'beginner', 'casual'" in run("review", path, "--level", "best").err


def test_a_plan_has_the_tables_own_chance():
    def first_plan(*more):
        options = "--iterations=0", "--no-team-plan", "--json"
        return run("advise", "-", *options, *more, given=[*SETUP, *FIRST_TURN]).json["plans"][0]

    weak, usual, best = first_plan("--level=beginner"), first_plan(), first_plan("--level=advisor")
    assert 0 < weak["team_win"] < usual["team_win"] < best["team_win"] == weak["win"]


def test_a_drill_needs_a_terminal_and_a_game_that_can_be_read(path):
    assert run("drill", path).err == "A drill needs a terminal.\n"
    assert "none.txt" in run("drill", path.with_name("none.txt")).err
