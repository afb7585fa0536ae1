from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.notation import NotationError
from advisor.record import load, resume
from advisor.rules.refusal import Refusal
from harness.fuzzing import check_state, open_anything, play_anything, spoil
from tests.tables import FIXTURES, SETUP, game_after

pytestmark = pytest.mark.slow

SAVES = sorted(FIXTURES.glob("saves/*.jsonl"))


def test_any_lines_leave_a_valid_state_or_a_clean_refusal():
    """About a quarter are taken. With far fewer, the positions would hardly be checked."""
    accepted = [play_anything(Random(seed), 100) for seed in range(20)]
    assert min(accepted) > 0 and sum(accepted) >= 450


@pytest.mark.parametrize("seed", range(5))
def test_whatever_was_done_the_saved_game_is_the_same(seed, tmp_path):
    with resume(path := tmp_path / "game.jsonl") as game:
        play_anything(Random(seed), 100, game)
    again = load(path)
    assert (list(again.steps), again.notices) == (list(game.steps), [])


@given(
    st.text(max_size=30), st.sampled_from(["", "drive ", "set hand medic: ", "set name bo name="])
)
def test_any_text_is_taken_or_refused(text, start):
    game = game_after()
    try:
        game.enter(start + text)
    except (NotationError, Refusal):
        assert len(game.steps) == len(SETUP)
    check_state(game.state)


@given(st.binary(max_size=40), st.sampled_from([b"", b"{", b"\xff\xfe", b"game\n"]))
def test_any_bytes_open_or_are_refused(data, start):
    game = open_anything(start + data)
    assert game is None or len(game.steps) <= 1


def test_a_spoilt_save_opens_or_is_refused():
    random = Random(0)
    games = [open_anything(spoil(random, random.choice(SAVES).read_bytes())) for _ in range(80)]
    assert games.count(None) <= 4  # damage seldom costs the whole game
    assert sum(bool(game and game.notices) for game in games) >= 60  # and is nearly always told
