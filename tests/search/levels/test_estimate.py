from itertools import pairwise, product

import pytest

from advisor.rules.options import Options
from advisor.rules.pieces import Role
from search.levels.estimate import (
    DecisionRegret,
    Evidence,
    TableLevel,
    level_expected,
    level_shown,
)
from search.levels.model import Level, Standing
from tests.tables import FIRST_TURN, game_after

LEVELS = [TableLevel.named(level) for level in Level]
TEAM = [Role.MEDIC, Role.SCIENTIST, Role.DISPATCHER, Role.RESEARCHER]


def game_at(level, turns=22):
    return Evidence(turns, turns * TableLevel.named(level).regret)


@pytest.mark.parametrize(("deck", "acting"), list(product((2, 20, 50), (False, True))))
def test_the_chance_rises_with_the_level_and_with_the_advisors(deck, acting):
    wins = (0.3, 0.6, 0.9, 0.999)
    rows = [[level.chance(Standing(win, deck, acting)) for level in LEVELS] for win in wins]
    assert tuple(row[-1] for row in rows) == wins
    for line in (*rows, *zip(*rows, strict=True)):
        assert all(low <= high for low, high in pairwise(line))


def test_a_finished_game_is_as_finished_at_every_level():
    assert {level.chance(Standing(win, 10)) for level in LEVELS for win in (0, 1)} == {0, 1}


def test_the_next_actions_are_still_to_come_once_the_cards_are_drawn():
    stages = [Standing.of(0.5, game_after(*FIRST_TURN[:count]).state) for count in (0, 4, 5)]
    assert all(stage.acting for stage in stages)
    assert not Standing.of(0.5, game_after("pass").state).acting


def test_each_epidemic_makes_the_opening_harder():
    for level in LEVELS:
        chances = [level.opening_chance(Options(epidemics=count), TEAM) for count in (4, 5, 6)]
        assert 1 > chances[0] > chances[1] > chances[2] > 0


@pytest.mark.parametrize("level", Level)
def test_a_level_is_found_again_and_more_games_narrow_its_interval(level):
    order = list(Level)
    one, many = level_shown([game_at(level)]), level_shown([game_at(level)] * 40)
    assert one.name is many.name is many.low is many.high is level
    assert order.index(one.low) <= order.index(level) <= order.index(one.high)
    assert one.low is not one.high


def test_a_few_turns_show_no_level():
    assert level_shown([Evidence(4, 1.0)]) is None


def test_the_games_take_over_from_a_pick():
    assert level_expected([], Level.EXPERT).name is Level.EXPERT
    assert level_expected([Evidence()], Level.EXPERT).turns == 0
    assert level_expected([game_at("beginner")] * 4, Level.EXPERT).name is Level.BEGINNER


def test_later_games_count_for_more():
    weak, strong = [game_at("beginner")] * 3, [game_at("expert")] * 3
    assert level_expected(weak + strong).regret < level_expected(strong + weak).regret


def test_only_turns_with_actions_of_the_tables_own_count_and_none_for_too_much():
    rows = [(1, True, 0.25), (1, False, 0.25), (2, False, 1.0), (3, True, 50.0)]
    assert Evidence.of(DecisionRegret(*row) for row in rows) == Evidence(2, 3.5)


def test_a_level_is_named_in_any_case_or_refused():
    assert TableLevel.named(" Expert").name is Level.EXPERT
    with pytest.raises(ValueError, match="beginner, casual, regular, expert, advisor"):
        TableLevel.named("grandmaster")
