"""A practice game with every box, from the set-up to the review."""

import pytest

from advisor.rules.options import Expansion
from harness.self_play import network_alone
from tests.tables import lines_of
from tests.tui.app.stand_in import StandIn
from tests.tui.report.test_any_game import check

pytestmark = pytest.mark.slow

SET_UP = (
    *("practice", "brink, in the lab and state", ""),
    *("worldwide panic", "quarantines and emergency events", "", "7"),
    *("choose", "3", "pilot", "", "colonel", "", "first r", ""),
)


def test_the_advice_is_taken_to_the_end_and_the_game_is_reviewed(launch):
    app = launch(size=(80, 24), worker=StandIn(lambda state: [network_alone(state)]))
    app.type("".join(f"{answer}\n" for answer in SET_UP))
    for _ in range(300):
        if not app.game.state.result:
            app.type("\n")
    assert "The game is over" in app.screen
    assert app.game.state.options.expansions == {*Expansion}
    assert {"pilot", "epidemic"} <= {line.split()[0] for line in lines_of(app.game)}
    check(app.game)
