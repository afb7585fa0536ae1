import pytest

from advisor.record import library
from search.drills.progress import progress_path
from search.review import store
from tests.search.review.games import NAME, last_turn, reviewed, thrown_away
from tests.tables import FIRST_TURN, game_after
from tests.tui.app.test_review import Reviewer
from tui.app.screens.home import HomeScreen


def test_a_mistake_is_drilled_from_its_review(launch):
    app = launch(thrown_away(), worker=Reviewer()).type("review\nd")
    assert "From turn 1 of this game" in app.lines[0]
    assert f"{NAME} has 4 actions" in app.screen
    assert "Not yet. " in app.type("chicago\n\n").screen
    assert "cure blue" not in app.screen
    assert "Solved. " in app.type("\ncure\n").screen
    assert "points: drive Miami" in app.screen
    assert "Easy puzzle" in app.type("\n").lines[0]
    assert "What to work on" in app.type("<escape>").screen


def test_a_try_can_be_typed_as_whole_lines_but_cannot_repair_the_position(launch):
    app = launch(thrown_away(), worker=Reviewer()).type("review\nd")
    assert "4 actions left" in app.type("set outbreaks 3\n<ctrl+u>").screen
    assert "Solved. " in app.type("drive miami, drive atlanta, cure blue\n").screen


@pytest.mark.parametrize("size", [(120, 36), (80, 24), (30, 8)])
def test_a_new_group_gets_puzzles_whatever_its_progress_file_holds(launch, size):
    progress_path().write_text("{")
    app = launch(size=size, worker=Reviewer()).type("drills\n")
    assert "The file is damaged" in app.panel("prompt")
    assert "Hint: " in app.type("<ctrl+t>").panel("words")
    assert "Tempting, costing " in app.type("<ctrl+g>").panel("words")
    assert "0 of 1 solved" in app.type("\n<ctrl+n>").panel("words")
    assert isinstance(app.type("<escape>").app.screen, HomeScreen)


def test_past_games_chart_the_level_and_the_kinds_of_mistake(launch):
    long = game_after("pass", *FIRST_TURN[3:])
    for cards in ("tokyo osaka", "seoul taipei", "madrid milan", "lagos khartoum"):
        long.enter("set hand medic:", "set hand scientist:", "pass", f"draw {cards}", "skip infect")
    long.enter("concede")
    for number, game in enumerate([long, last_turn("pass", "draw")]):
        with game:
            game.save_as(path := library.folder() / f"{number}.jsonl")
        store.keep(reviewed(game), game, path)
    app = launch(size=(80, 24)).type("past\n")
    assert "Your level, by " in app.screen
    assert app.screen.count("●") == 1
    assert "Missed cures and hand-overs │ · █" in app.screen
