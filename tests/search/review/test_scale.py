import pytest

from search.review import scale
from search.review.findings import Grade, Judgement, Priced


@pytest.fixture
def flawless_network(monkeypatch):
    monkeypatch.setattr(scale, "NETWORK_ERROR", 0.0)


@pytest.mark.parametrize(
    ("played", "grade"),
    [
        (0.551, Grade.GOOD),
        (0.55, Grade.INACCURACY),
        (0.501, Grade.INACCURACY),
        (0.50, Grade.MISTAKE),
        (0.451, Grade.MISTAKE),
        (0.45, Grade.BLUNDER),
    ],
)
def test_grades_start_at_5_10_and_15_points(flawless_network, played, grade):
    assert scale.grade(0.60, played, margin=0.0) is grade


def test_what_sampling_could_explain_is_not_flagged():
    assert scale.grade(0.60, 0.44, margin=0.02) is Grade.BLUNDER
    assert scale.grade(0.60, 0.44, margin=0.17) is Grade.UNCLEAR


def test_what_the_network_could_explain_is_not_flagged(monkeypatch):
    monkeypatch.setattr(scale, "NETWORK_ERROR", 0.08)
    assert scale.grade(0.60, 0.53, margin=0.0) is Grade.UNCLEAR
    assert scale.grade(0.60, 0.51, margin=0.0) is Grade.INACCURACY


def test_in_a_lopsided_game_the_odds_count():
    assert scale.grade(0.50, 0.455, margin=0.0) is Grade.GOOD
    assert scale.grade(0.09, 0.045, margin=0.0) is Grade.MISTAKE
    assert scale.grade(0.955, 0.91, margin=0.0) is Grade.MISTAKE


def test_a_decided_game_has_no_blunders_left():
    assert scale.grade(0.015, 0.0, margin=0.0) is Grade.GOOD
    assert scale.grade(1.0, 0.985, margin=0.0) is Grade.GOOD


def test_the_scale_has_no_jumps_and_never_falls():
    gaps = [scale.weight((step + 1) / 1000, step / 1000) for step in range(1000)]
    assert min(gaps) > 0
    assert max(gaps) < 0.01


@pytest.mark.parametrize(("win", "passes"), [(0.56, True), (0.559, False)])
def test_a_try_within_4_points_passes(win, passes):
    assert scale.passes(Judgement(Grade.GOOD, Priced((), win), Priced((), 0.60))) is passes
