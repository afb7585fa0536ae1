"""Small versions of `benchmarks.schedule`."""

import pytest

from harness.endgames import endgames
from harness.schedule_exhaustive import soonest_win
from harness.schedule_replay import replay_plan
from harness.self_play import BOX_TABLES, TABLES, network_alone, new_game, play
from search.schedule.planner import plan_team
from tests.search.schedule.test_planner import BRINK, LAST, WINS
from tests.search.tables import table

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("tables", [TABLES, BOX_TABLES[::2]], ids=["older boxes", "later boxes"])
def test_schedules_of_every_kind_of_game_replay_through_the_referee(tables):
    replayed = 0
    for seed in range(len(tables)):
        turns = [state for state in play(*new_game(seed, tables)) if state.result is None]
        for state, fixed in zip(turns[-2:], (False, True), strict=False):
            replay_plan(state, plan_team(state, network_alone(state) if fixed else None))
            replayed += 1
    assert replayed == 2 * len(tables)


def test_exhaustive_search_finds_no_sooner_win():
    tally = endgames(6, moves=300_000)
    del tally["of those, missed against the clock"]  # depends on the computer's speed
    assert tally.total() == 6
    assert "MISSED" not in tally


def test_exhaustive_search_agrees_on_the_wins_that_need_an_ability():
    for name, (seats, then, turns, _) in WINS.items():
        state = table(*seats, then=[*LAST, *then], game=BRINK)
        assert soonest_win(state, turns, 3_000_000) == (turns, turns), name
