"""The odds of a game whose first Epidemics nobody typed."""

import pytest

from advisor.record import from_lines, load
from harness import joined_games, mixed_games
from search.analysis.risk import risk
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import Budget
from tests.advisor.rules.test_reshuffled import JOINED


def test_with_seven_cards_or_more_on_top_none_is_certain():
    found = risk(from_lines([*JOINED, "set cubes osaka red 3", "set step infect"]).state)
    assert not found.exact
    assert 0.12 < found.cities["osaka"].drawn < 0.5
    assert found.outbreak == pytest.approx(found.cities["osaka"].drawn)
    assert 0.02 < found.cities["bogota"].drawn < 0.05
    assert "tokyo" not in found.cities or not found.cities["tokyo"].drawn


def test_a_joined_game_gets_advice():
    state = from_lines(JOINED).state
    assert decide(state, Budget(iterations=20, threads=1), Tuning()).plans[0].entries


@pytest.mark.slow
def test_the_odds_agree_with_those_of_the_games_that_led_there():
    games = (load(path).steps for path in sorted(mixed_games.FOLDER.glob("*.txt")))
    tallies = joined_games.compare(games, every=2, samples=400)
    common = {name: tally.means for name, tally in tallies.items() if tally.cases >= 100}
    assert len(common) >= 8
    for name, (joined, followed) in common.items():
        assert joined == pytest.approx(followed, rel=0.15, abs=0.005), name
