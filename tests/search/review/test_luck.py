from itertools import permutations
from statistics import fmean

import pytest

from search.review.luck import other_deals, value_of
from tests.search.tables import after
from tests.tables import game_after

TOP = ("sydney", "tokyo", "lima")
BEFORE_INFECTION = [
    "set hand scientist: paris essen milan london",
    *(f"set disease {color} cured" for color in ("yellow", "black", "red")),
    "set outbreaks 7",
    "set cubes sydney red 3",
    "pass",
    "draw lagos cairo",
]


def luck(state, *lines, deals=400):
    reached = after(state, *lines)
    return value_of(reached, deals, seed=0) - other_deals(state, reached, deals, seed=1).mean


@pytest.fixture
def state():
    """One of three cards loses the game, and two are turned. Otherwise the next turn wins."""
    return game_after(*BEFORE_INFECTION, f"set infection-top: {' '.join(TOP)}").state


def test_the_card_that_loses_is_bad_luck_and_missing_it_is_good(state):
    assert luck(state, "infect tokyo sydney") < -0.1
    assert luck(state, "infect tokyo lima") > 0.2


def test_luck_averages_zero_over_all_that_could_come(state):
    every = [luck(state, f"infect {first} {second}") for first, second in permutations(TOP, 2)]
    assert fmean(every) == pytest.approx(0, abs=0.06)


def test_a_step_cut_short_is_worth_the_mean_of_its_rest(state):
    assert fmean(luck(state, f"infect {card}") for card in TOP) == pytest.approx(0, abs=0.06)
    assert luck(state, "infect tokyo") > 0


def test_known_cards_bring_no_luck():
    state = game_after(*BEFORE_INFECTION, "set infection-top: tokyo / lima").state
    assert luck(state, "infect tokyo lima", deals=8) == pytest.approx(0, abs=1e-9)


def test_cards_are_valued_with_the_event_that_can_answer_them():
    doomed = [*BEFORE_INFECTION, "set infection-top: sydney / tokyo"]
    assert value_of(game_after(*doomed, "set hand medic:").state, 8, 0) < 0.05
    assert value_of(game_after(*doomed, "set hand medic: airlift").state, 8, 0) > 0.5
