"""Wins that need no card."""

import pytest

from advisor.record import load
from search.briefing import brief
from search.mcts.advice import compare, decide
from search.mcts.race import Race
from search.mcts.tuning import Tuning
from search.results import Budget
from tests.search.tables import cured, entries, said, table
from tests.tables import FIXTURES

pytestmark = pytest.mark.slow

SHORT = Budget(iterations=200, threads=1)
LAST_CURE = cured("blue", "yellow", "red")
MEETING = "medic khartoum: cairo", "scientist riyadh: algiers baghdad delhi"


def best_win(state, **tuning):
    race = Race(state, Tuning(race_beam=8, **tuning))
    return max(race._wins_from(race._root), default=None)


def test_a_win_of_four_exact_turns_is_found_priced_and_said():
    steps = load(FIXTURES / "faults" / "missed-win.txt").steps
    state = next(step.board for step in steps if step.starts_turn and step.turn == 21)
    first = brief(state, Budget(iterations=1000, threads=1), team_plan=False).advice.plans[0]
    assert first.win > 0.95 and "win" in " ".join(said(first.reasons))
    kept, thrown = compare(state, (first.entries, entries(state, "pass")), SHORT)
    assert kept.win > 0.95 > 0.5 > thrown.win


def test_a_line_is_worth_the_share_of_futures_in_which_it_is_not_lost_first():
    then = ["set stations: istanbul", *LAST_CURE, "set epidemics 5", "set outbreaks 7"]
    assert best_win(table(*MEETING, then=then)).chance == 1
    danger = ["set cubes sydney red 3", "set infection-top: sydney"]
    assert best_win(table(*MEETING, then=[*then, *danger])) is None


def test_no_line_counts_on_a_card_that_is_still_to_be_drawn():
    state = table("medic khartoum", MEETING[1], then=["set stations: istanbul", *LAST_CURE])
    assert best_win(state) is None


def test_the_network_alone_looks_for_no_race():
    assert not Tuning().sized(0).race_beam
    state = table(*MEETING, then=["set stations: istanbul", *LAST_CURE])
    assert decide(state, Budget(iterations=0), Tuning()).plans[0].wins_in is None
