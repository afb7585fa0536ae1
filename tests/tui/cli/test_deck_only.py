"""A deck-only game in the console, the commands and Python, and its kept decks."""

import subprocess
import sys
from pathlib import Path

import orjson
import pytest

from advisor.record import Game, library, load
from advisor.rules.refusal import Refusal
from search import api
from tui.cli import run
from tui.cli.console import Console
from tui.live import kept_decks

EXAMPLE = str(Path(__file__).parents[3] / "fixtures" / "deck-only.txt")
START = "game mode=deck-only"


def console(*lines):
    console = Console(Game())
    for line in lines:
        assert (answer := console.answer(line)).document["ok"], answer.text
    return console


def kept(name="Ours"):
    return load(kept_decks.path_of(name)).state.contents


def test_risk_gives_the_chance_of_at_least_one_copy():
    answer = console(START, "deck add lima 2", "deck remove paris").answer("risk cards=2")
    assert answer.document["cities"]["lima"]["drawn"] == pytest.approx(1 - 46 / 49 * 45 / 48)
    assert "paris" not in answer.document["cities"]
    assert "12%: Lima." in answer.text


@pytest.mark.parametrize("line", ["risk cards=-1", "risk cards=301", "risk cards=", "risk 3"])
def test_risk_refuses_a_bad_number_of_cards(line):
    assert "cards=N" in console(START).answer(line).document["error"]


def test_the_command_and_python_give_the_same_risk(capsys):
    for options, cards in (([], None), (["--cards", "5"], 5)):
        assert run(["risk", EXAMPLE, "--json", *options]) == 0
        printed = orjson.loads(capsys.readouterr().out)
        assert printed == api.risk(load(EXAMPLE), cards=cards).document()
        assert printed["cities"]["cairo"]["drawn"] > 0.5


def test_the_odds_need_no_compiler():
    script = "import sys; from tui.cli import run; run(sys.argv[1:]); print('numba' in sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", script, "risk", EXAMPLE], text=True)
    assert "leaves out" in out
    assert out.endswith("False\n")


def test_advice_and_review_say_that_they_need_the_board(capsys):
    for name in ("advise", "review"):
        assert run([name, EXAMPLE]) == 2
        assert "needs the board" in capsys.readouterr().err
        with pytest.raises(Refusal, match="needs the board"):
            getattr(api, name)(load(EXAMPLE))
    for line in ("advise", "idea treat", "count", "route lima"):
        assert "needs the board" in console(START).answer(line).document["error"]


def test_catch_up_keeps_the_layers():
    played = ["lima paris cairo", "epidemic tokyo", "lima", "resilient lima", "forecast cairo"]
    table = console(f"{START} epidemics=4", *played, "flag tokyo")
    before = table.answer("show").document
    assert table.answer("catch-up scientist, medic").document["awaiting"] == "infect"
    after = table.answer("show").document
    for key in ("infection_layers", "infection_discard", "infection_removed", "epidemics"):
        assert after[key] == before[key]
    assert (after["turn"], after["cubes"]) == ("scientist", {"tokyo": {"red": 3}})
    table.answer("undo")
    assert table.answer("show").document == before


def test_catch_up_needs_the_standard_deck():
    answer = console(START, "deck add lima").answer("catch-up medic scientist epidemics=5")
    assert "standard 48" in answer.document["error"]


def test_a_named_deck_grows_from_game_to_game():
    first = console(START, "deck name Ours", "deck add Gotham 2 color=red", "infect gotham")
    first.answer("resilient gotham")  # which lasts for one game
    second = console(START, "deck use ours", "deck remove lima", "deck add paris 3", "undo")
    assert second.game.state.contents == kept()
    assert (kept()["gotham"], kept()["lima"], kept()["paris"]) == (2, 0, 1)
    first.answer("deck add cairo")
    assert (kept()["cairo"], kept()["lima"]) == (2, 0)


def test_taking_back_the_use_of_a_deck_leaves_it_as_it_is():
    console(START, "deck add lima 4", "deck name Ours")
    console(START, "deck use Ours", "undo", "redo", "undo", "deck add lima")
    assert kept()["lima"] == 5


def test_a_deck_is_never_written_over_by_another():
    console(START, "deck add lima", "deck name Ours")
    assert "Another deck" in console(START).answer("deck name ours").document["error"]
    assert "are: Ours" in console(START).answer("deck use theirs").document["error"]


def test_a_name_cannot_lead_out_of_the_folder():
    console(START, 'deck name "../../x"')
    assert [path.name for path in library.home().rglob("*.txt")] == ["deck-x.txt"]


def test_a_deck_that_cannot_be_kept_is_reported_and_tried_again():
    library.home().mkdir(exist_ok=True)
    (library.home() / "decks").touch()
    table = console(START)
    assert "could not be kept" in table.answer("deck name Ours").document["warnings"][0]
    (library.home() / "decks").unlink()
    assert table.answer("infect lima").document["warnings"] == []
    assert kept().total() == 48
