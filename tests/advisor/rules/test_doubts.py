"""Positions that no play leads to."""

import random

import pytest

from advisor.record import load
from advisor.rules.doubts import doubts, new_doubts
from advisor.words.doubts import Doubt
from harness.random_games import VARIANTS, random_game
from tests.tables import FIXTURES, game_after

PAID = "set player-discard: london paris essen milan"


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        ([PAID, "set cubes london blue 1", "set disease blue eradicated"], Doubt.ERADICATED),
        ([PAID, "set disease blue eradicated", "set cubes london blue 1"], Doubt.ERADICATED),
        ([PAID, "set disease blue cured", "set cubes st-petersburg blue 0"], Doubt.NOT_ERADICATED),
        ([PAID, "set disease blue cured", "set pawn medic st-petersburg"], Doubt.NOT_CLEARED),
        (["set disease blue cured"], Doubt.UNPAID_CURE),
        (["set cubes lima red 1"], Doubt.FOREIGN),
        (["set stations:"], Doubt.NO_STATION),
        (["set epidemics 3"], Doubt.PILES),
        (["set actions 5"], Doubt.MANY_ACTIONS),
        (["set hand medic:" + " ?" * 10], Doubt.LARGE_HAND),
    ],
)
def test_the_last_line_raises_this_doubt(lines, doubt):
    step = game_after(*lines).steps[-1]
    assert {each.words for each in new_doubts(step.before, step.state)} == {doubt}


def test_what_was_doubted_before_is_not_asked_again():
    step = game_after("set cubes lima red 1", "set cubes lima red 2").steps[-1]
    assert list(doubts(step.state)) and not new_doubts(step.before, step.state)


def test_no_position_of_a_legal_game_is_doubted():
    states = [s.state for path in (FIXTURES / "games").glob("*.txt") for s in load(path).steps]
    for seed, options in enumerate(VARIANTS):
        states += [state for _, state in random_game(options, random.Random(seed))]
    assert [str(doubt) for state in states for doubt in doubts(state)] == []
