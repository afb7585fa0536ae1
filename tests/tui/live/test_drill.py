from datetime import UTC, datetime, timedelta

import orjson
import pytest

from advisor.record import library
from advisor.rules.refusal import Refusal
from search.drills.progress import DrillProgress, progress_path
from search.drills.puzzles import Difficulty, shipped_puzzles
from search.review import store
from search.review.findings import Lesson
from tests.search.review.games import CURE, reviewed, thrown_away
from tests.search.tables import entries
from tui.cli.inline_worker import inline_client
from tui.live.drill import Drill, puzzles_for
from tui.live.past_games import own_mistakes

NOW = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def saved():
    with thrown_away() as game:
        game.save_as(path := library.new_path())
    store.keep(reviewed(game), game, path)
    return path


def drill_after(days=0):
    now = NOW + timedelta(days)
    return Drill(list(own_mistakes()), inline_client(), clock=lambda: now)


def answer(drill, *lines):
    drill.answer(entries(drill.puzzle.state, *lines))
    return drill


def test_own_mistakes_come_first_and_then_easy_puzzles_of_that_kind(saved):
    own, first, second, *_, last = puzzles_for(list(own_mistakes()))
    assert own.origin.startswith("turn 1 of your game of ")
    assert (first.difficulty, last.difficulty) == (Difficulty.EASY, Difficulty.HARD)
    assert own.solution.idea.lesson is first.solution.idea.lesson is not second.solution.idea.lesson
    assert len(puzzles_for([])) == len(shipped_puzzles())
    assert {p.solution.idea.lesson for p in puzzles_for([own], Lesson.EVENT)} == {Lesson.EVENT}


def test_any_equal_plan_solves_it_and_no_game_changes(saved):
    before = saved.read_bytes()
    drill = answer(drill_after(), "drive miami", "drive atlanta", CURE)
    assert str(drill.outcome) == "Solved. It is as good as the best plan."
    assert str(drill.standing) == "1 of 1 solved · 0 due · 0 new"
    assert drill.revealed
    assert str(drill.explanation[0]) == "What was needed: win now, by curing blue."
    assert saved.read_bytes() == before


def test_only_the_first_try_counts_and_a_miss_comes_back_sooner(saved):
    drill = answer(drill_after(), "drive miami")
    assert str(drill.outcome).startswith("Not yet. It costs ")
    assert not drill.revealed
    assert answer(drill, CURE).passed
    assert (drill.solved, drill.tried) == (0, 1)
    drill.next()
    assert str(drill.task).startswith("The next is due on 2030-01-0")
    assert drill_after().puzzle is None

    due = [1]
    for _ in range(3):
        drill = answer(drill_after(due[-1]), CURE)
        due.append((drill.progress.due(drill.puzzle) - NOW).days)
    assert due[3] - due[2] > due[1] - due[0] >= 1


def test_a_skipped_puzzle_stays_due_and_a_revealed_one_counts_as_missed(saved):
    drill = drill_after()
    drill.next()
    assert str(drill.task).startswith("You skipped 1 puzzle")
    drill = drill_after()
    drill.reveal()
    assert (drill.solved, drill.tried) == (0, 1)


def test_a_try_cannot_turn_cards(saved):
    with pytest.raises(Refusal, match="only actions"):
        answer(drill_after(), "draw")


@pytest.mark.parametrize(
    "damage",
    [
        *(b"", b"\xff\x00", b"[1]", b'{"a": 1}', b"[" * 2000),
        *({"due": "2030-01-02T00:00:00"}, {"stability": None}, {"stability": -1}, {"state": 9}),
    ],
    ids=range(9),
)
def test_damaged_progress_is_set_aside_and_the_drill_goes_on(saved, damage):
    answer(drill_after(), CURE)
    if isinstance(damage, dict):
        rows = orjson.loads(progress_path().read_bytes())
        damage = orjson.dumps({name: row | damage for name, row in rows.items()})
    progress_path().write_bytes(damage)
    drill = drill_after()
    assert "damaged" in drill.take_notice()
    assert answer(drill, CURE).passed
    assert drill.take_notice() == drill_after().take_notice() == ""
    assert progress_path().with_suffix(".json.damaged-1").read_bytes() == damage


def test_two_programs_keep_each_others_progress():
    first, second = DrillProgress(), DrillProgress()
    puzzles = shipped_puzzles()[:2]
    first.record(puzzles[0], True, NOW)
    second.record(puzzles[1], True, NOW)
    assert DrillProgress().in_order(puzzles, NOW) == []


def test_progress_that_cannot_be_saved_is_told(saved):
    progress_path().mkdir()
    assert "Could not save" in answer(drill_after(), CURE).take_notice()
