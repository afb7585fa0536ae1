import os

import pytest

from advisor.notation.tokens import tidy_name
from advisor.record import GameInUse, library, load
from advisor.rules.pieces import Role
from advisor.rules.repairs import SetName
from advisor.rules.state import Result
from harness.random_lines import NAMES
from tests.tables import FIRST_TURN, game_after


def saved(*lines):
    with game_after() as game:
        game.save_as(path := library.new_path())
        game.set_meta(seed=3)
        for line in lines:
            game.enter(line)
    return path


def test_games_are_listed_by_when_they_were_played():
    assert library.saved_games() == []
    running, over = saved(*FIRST_TURN), saved("concede")
    os.utime(over, (1000, 1000))
    first, second = library.saved_games()
    assert (first.path, first.turn, first.result, first.meta) == (running, 2, None, {"seed": 3})
    assert (second.path, second.turn, second.result) == (over, 1, Result.CONCEDED)
    assert [(p.role, p.name) for p in first.players] == [("medic", "Ana"), ("scientist", "Bo")]
    assert first.options == load(running).state.options


def test_a_torn_line_leaves_the_summary_before_it():
    path = saved(*FIRST_TURN)
    path.write_bytes(path.read_bytes() + b'{"n":' + b"0" * 50_000)
    assert [(game.turn, game.problem) for game in library.saved_games()] == [(2, None)]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "not a saved game"),
        (b'{"format":"pandemic-advisor","version":9}\n', "newer version"),
        (b'{"format":"pandemic-advisor","version":1}\n1\n{"summary":[]}\n', "damaged"),
    ],
)
def test_a_bad_file_is_listed_with_its_problem(data, problem):
    saved().write_bytes(data)
    assert problem in library.saved_games()[0].problem


def test_names_never_choose_a_files_place(home):
    for name in NAMES:
        with game_after() as game:
            game.enter(SetName(Role.MEDIC, name))
            game.save_as(library.new_path())
            assert game.path.parent == home / "games"
            assert load(game.path).state == game.state
    assert {game.players[0].name for game in library.saved_games()} == set(map(tidy_name, NAMES))


def test_deleting_takes_the_review_along_but_spares_an_open_game():
    with game_after() as game:
        game.save_as(path := library.new_path())
        library.review_path(path).write_text("{}")
        with pytest.raises(GameInUse):
            library.delete(path)
    library.delete(path)
    assert list(library.folder().iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_game_that_an_editor_saved_is_listed_as_before(encoding, line_end):
    with game_after() as game:
        game.save_as(path := library.new_path())
    (before,) = library.saved_games()
    path.write_text(path.read_text("utf-8"), encoding, newline=line_end)
    (after,) = library.saved_games()
    assert (after.problem, after.players, after.turn) == (None, before.players, before.turn)
    assert after.players
