import subprocess
import sys

import pytest

from advisor.record import from_lines, load
from advisor.rules.refusal import Refusal
from search import api
from tests.tables import FIRST_TURN, FIXTURES, ROOT, SETUP, game_after
from tests.tui.cli.running import run

EXAMPLE = FIXTURES / "example.txt"
EXACT = {"iterations": 40, "seed": 3, "threads": 1}


def test_advice_is_the_commands_json():
    options = [word for name, value in EXACT.items() for word in (f"--{name}", value)]
    printed = run("advise", EXAMPLE, "--json", *options).json
    found = api.advise(load(EXAMPLE), **EXACT)
    assert found.document() | {"seconds": 0} == printed | {"seconds": 0}
    assert found.plans[0].win == pytest.approx(printed["plans"][0]["win"])


def test_risk_is_the_commands_json():
    assert api.risk(load(EXAMPLE)).document() == run("risk", EXAMPLE, "--json").json


def test_a_review_is_the_commands_json():
    printed = run("review", "-", "--json", given=[*SETUP, *FIRST_TURN]).json
    assert api.review(game_after(*FIRST_TURN)).document() == printed


def test_without_the_team_plan_nothing_is_scheduled():
    game = game_after("set hand scientist: paris london madrid milan")
    assert api.advise(game, **EXACT).document()["team_plan"]["cures"]
    bare = api.advise(game, **EXACT, team_plan=False).document()
    assert (bare["team_plan"], bare["tips"]) == (None, [])
    assert bare["plans"]


@pytest.mark.parametrize("question", [api.advise, api.risk, api.review])
def test_a_game_that_has_not_begun_is_refused(question):
    with pytest.raises(Refusal, match="set-up"):
        question(from_lines(SETUP[:2]))


@pytest.mark.parametrize(
    "option", [{"seconds": 0}, {"iterations": -1}, {"threads": 0}, {"seed": 0.5}]
)
def test_an_option_out_of_range_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        api.advise(game_after(), **option)


def test_importing_it_loads_no_screen_and_teaches_games_to_go():
    script = f"""
import sys
from advisor.record import load
game = load({str(EXAMPLE)!r})
import search.api
game.enter("set pawn medic miami", "set turn medic")
game.enter("go lima")
assert game.state.active.city == "lima"
assert not {{"textual", "tui", "numba"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
