import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from advisor.record import Game
from advisor.rules.entries import Draw, Play
from advisor.rules.options import Options
from advisor.rules.player_deck import deck_size, unseen_cards
from search.analysis import calibration
from search.analysis.calibration import Correction, Horizon, score_for, win_chance_of
from search.analysis.regression import logistic_regression
from search.arena.games import Contestant, Deal, play_game
from search.kernel.network.scores import STYLE
from search.results import Budget
from tests.tables import game_after


@pytest.fixture(autouse=True)
def line(monkeypatch):
    line = Correction(slope=1.25, shifts=(-0.1, 0.1, 0.01, -0.2))
    monkeypatch.setattr(calibration, "shipped_correction", lambda specialist: line)


def test_a_better_score_shows_a_better_chance_and_none_is_certain():
    state = game_after().state
    chances = [win_chance_of(score / 10, state) for score in range(11)]
    assert chances == sorted(set(chances))
    assert 0 < chances[0] < 0.01
    assert 0.99 < chances[-1] < 1


def test_a_chance_leads_back_to_its_score():
    state = game_after().state
    for score in (0.1, 0.4, 0.6, 0.9):
        assert score_for(win_chance_of(score, state), state) == pytest.approx(score)


def test_the_search_is_credited_only_for_the_turns_that_are_left():
    early = game_after().state
    late = replace(early, player_discard=tuple(unseen_cards(early)))
    even = 0.5 - 0.1 * STYLE  # halfway between an ordinary loss and an ordinary win
    for state in (early, late):
        chance = win_chance_of(even, state)
        assert math.log(chance / (1 - chance)) == pytest.approx(
            -0.1 + 0.15 * deck_size(state) ** 0.5
        )
    assert deck_size(early) > deck_size(late)


def test_no_choice_of_the_teams_moves_the_line():
    game = play_game(Deal(Options(brink=2013), 4, 2), Contestant(Budget(iterations=0)))
    steps = Game().enter(*game.entries)[game.turns[0].place - 1 :]
    moved = {
        type(step.entry)
        for earlier, step in pairwise(steps)
        if Horizon.of(step.state) != Horizon.of(earlier.state)
    }
    assert Play in map(type, game.entries) and moved == {Draw}


def test_a_fit_finds_the_line_that_made_the_results():
    chance = np.random.default_rng(0)
    terms, offset = chance.normal(size=(20_000, 2)), chance.normal(size=20_000)
    won = chance.random(20_000) < 1 / (1 + np.exp(-terms @ [1.5, -0.5] - offset))
    assert logistic_regression(terms, won, offset) == pytest.approx([1.5, -0.5], abs=0.1)
