from dataclasses import replace

import pytest

from advisor.rules.player_deck import unseen_cards
from search.analysis.calibration import win_chance_of
from tests.tables import game_after


def test_a_better_score_shows_a_better_chance_and_none_is_certain():
    state = game_after().state
    chances = [win_chance_of(score / 10, state) for score in range(11)]
    assert chances == sorted(set(chances))
    assert 0 < chances[0] < 0.01
    assert 0.99 < chances[-1] < 1


def test_the_search_is_credited_only_for_the_turns_that_are_left():
    early = game_after().state
    late = replace(early, player_discard=tuple(unseen_cards(early)))
    assert win_chance_of(0.5, late) == pytest.approx(0.55, abs=0.05)
    assert win_chance_of(0.5, early) > win_chance_of(0.5, late) + 0.1
