import pytest

from search.review import scale
from search.review.findings import Grade, Judgement, Priced


@pytest.mark.parametrize(
    ("lost", "grade"),
    [
        *((4.4, Grade.GOOD), (4.6, Grade.UNCLEAR), (7.4, Grade.UNCLEAR), (7.6, Grade.INACCURACY)),
        *(
            (11.4, Grade.INACCURACY),
            (12, Grade.MISTAKE),
            (17.4, Grade.MISTAKE),
            (18, Grade.BLUNDER),
        ),
    ],
)
def test_the_grade_follows_from_the_whole_points_that_are_shown(lost, grade):
    assert scale.grade_of(lost) is grade


def test_a_gap_counts_only_as_far_as_it_stands_out_from_the_errors():
    assert scale.cost(0.60, 0.58, margin=0.0) < 0.5
    assert 19 < scale.cost(0.60, 0.40, margin=0.0) < scale.change(0.40, 0.60)
    assert scale.grade(0.60, 0.44, margin=0.02) is Grade.MISTAKE
    assert scale.grade(0.60, 0.44, margin=0.4) is Grade.GOOD
    assert scale.cost(0.5, 0.6, margin=0.0) == 0


def test_in_a_lopsided_game_the_odds_count():
    assert scale.grade(0.50, 0.45, margin=0.0) is Grade.GOOD
    assert scale.grade(0.06, 0.01, margin=0.0) is scale.grade(0.99, 0.94, 0.0) is Grade.MISTAKE


def test_two_percent_is_never_flagged():
    for step in range(99):
        assert scale.grade((step + 2) / 100, step / 100, 0.0) in (Grade.GOOD, Grade.UNCLEAR)


def test_points_and_chances_are_one_to_one():
    chances = [step / 200 for step in range(201)]
    assert [scale.chance_at(scale.points(each)) for each in chances] == pytest.approx(chances)


@pytest.mark.parametrize(("win", "passes"), [(0.48, True), (0.47, False)])
def test_a_try_within_4_points_passes(win, passes):
    assert scale.passes(Judgement(Grade.GOOD, Priced((), win), Priced((), 0.52))) is passes
