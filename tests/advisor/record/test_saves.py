"""fixtures/saves has a game of each variant in format 1. They must always open, unchanged.

The folders in it are tested in tests/tui/live/test_releases.py.
"""

import pytest

from advisor.record import export, from_lines, load
from advisor.record.save_format import read_summary
from harness.random_games import VARIANTS
from tests.advisor.record.test_any_input import SAVES


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_format_1_opens(path):
    game, summary = load(path), read_summary(path.read_bytes().splitlines()[-1])
    assert (game.notices, game.conflicts) == ([], [])
    assert summary.result is not None
    assert (game.state.result, game.steps[-1].next_turn) == (summary.result, summary.turn)
    assert from_lines(export(game).splitlines()).state == game.state


def test_every_variant_is_there():
    assert {load(path).state.options for path in SAVES} >= set(VARIANTS)
