from collections import Counter

from advisor.notation import parse
from advisor.rules.audit import audit
from search.analysis.apply_entries import after
from search.coach.shunning import ends_of, meeting
from search.drills import finding
from search.drills.finding import CLEAR_GAP
from search.drills.puzzles import (
    Difficulty,
    as_line,
    mistakes,
    name_of,
    read_puzzles,
    shipped_puzzles,
)
from search.kernel.packing import pack
from search.mcts.proposals import proposals
from search.review import scale
from search.review.findings import Lesson
from search.review.grading import judge_retry
from tests.search.review.games import CURE, LIGHT, last_turn, reviewed, thrown_away


def test_the_shipped_puzzles_are_of_every_kind_and_difficulty():
    puzzles = shipped_puzzles()
    assert len({puzzle.name for puzzle in puzzles}) == len(puzzles) >= 90
    kinds = Counter(puzzle.solution.idea.lesson for puzzle in puzzles)
    levels = Counter(puzzle.difficulty for puzzle in puzzles)
    assert min(*(kinds[kind] for kind in Lesson), *(levels[each] for each in Difficulty)) >= 8


def test_the_finder_can_find_a_puzzle_of_position():
    states = (p.state for p in shipped_puzzles() if p.solution.idea.lesson is Lesson.POSITION)
    found = (finding._puzzle(state, proposals(state, finding._FIELD)) for state in states)
    assert any(each and each.solution.idea.lesson is Lesson.POSITION for each in found)


def test_each_has_a_legal_answer_that_is_clearly_ahead_and_does_what_is_said():
    for puzzle in shipped_puzzles():
        state, solution = puzzle.state, puzzle.solution
        audit(state)
        assert solution.idea.goal or solution.idea.is_firm
        best, worse = (tuple(map(parse, plan.lines)) for plan in (solution.best, solution.worse))
        assert after(state, best) != after(state, worse)
        if goal := solution.idea.goal:
            ends = ends_of([pack(after(state, plan)) for plan in (best, worse)])
            assert meeting(state, [goal], ends).tolist() == [True, False]
        assert round(scale.change(solution.worse.win, solution.best.win)) >= CLEAR_GAP
        assert scale.passes(judge_retry(state, best, solution.best, LIGHT))


def test_a_mistake_becomes_a_puzzle_that_can_be_written_and_read(tmp_path):
    game = thrown_away()
    [puzzle] = mistakes(game.steps, reviewed(game), "a game")
    assert (puzzle.name, puzzle.origin) == (name_of(last_turn().state), "turn 1 of a game")
    assert puzzle.solution.best.lines == (CURE,)
    (path := tmp_path / "puzzles.jsonl").write_bytes(as_line(puzzle))
    assert read_puzzles(path) == (puzzle,)


def test_a_mistake_that_was_edited_away_is_no_puzzle():
    review = reviewed(thrown_away())
    assert list(mistakes(last_turn(CURE).steps, review, "")) == []
    assert list(mistakes(last_turn().steps[:3], review, "")) == []
