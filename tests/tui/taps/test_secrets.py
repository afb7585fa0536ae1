"""No byte that a phone is sent depends on a secret that it may not know."""

import pytest

from harness.twin_tables import SCENARIOS, compare_twins
from tests.tui.app.stand_in import StandIn
from tui.live.terrorist import SecretPlay

STEPS = 120


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_twin_tables_send_the_same_bytes(tmp_path, scenario):
    tally = compare_twins(scenario, tmp_path, seed=1, steps=STEPS, worker=StandIn)
    assert tally["pages compared"] > 0.9 * STEPS and tally["restarts"] and tally["entries"]


@pytest.mark.slow
def test_the_twins_notice_a_leak(tmp_path, monkeypatch):
    monkeypatch.setattr(SecretPlay, "_state", property(lambda play: play._game.board))
    with pytest.raises(AssertionError, match=r"(?i)karachi|taipei"):
        compare_twins("a Forecast, open hands", tmp_path, seed=1, steps=STEPS)
