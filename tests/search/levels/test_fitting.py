from random import Random

import orjson

from advisor.record import ADVISED
from search.levels.estimate import Evidence
from search.levels.fitting import evidence_of, fit_levels
from search.levels.model import Level, LevelFit
from search.levels.players import FITTED, HELD_OUT, Weakness, play_games, random_opening
from search.levels.regret import regret_of
from search.review.own_scale import evidence_in
from tests.search.review.games import CURE, last_turn, reviewed
from tests.search.tables import entries
from tests.tables import FIRST_TURN, game_after

STARTS = [random_opening(Random(seed), 1 << 41) for seed in range(3)]


def mean_regret(weakness, share):
    games = [evidence_of(game) for game in play_games(weakness, share, STARTS, seed=1)]
    return sum(game.regret for game in games) / sum(game.turns for game in games)


def test_every_fault_costs_something_and_the_network_alone_regrets_nothing():
    assert FITTED.keys().isdisjoint(HELD_OUT)
    assert abs(mean_regret(Weakness(noise=1), 0)) < 0.01
    assert min(mean_regret(each, 1) for each in (*FITTED.values(), *HELD_OUT.values())) > 0.03


def test_a_fit_is_a_file_that_the_threads_do_not_change(tmp_path):
    first, second = (
        fit_levels(None, tmp_path, threads, games=1).read_bytes() for threads in (1, 2)
    )
    assert first == second
    assert list(LevelFit(**orjson.loads(first)["fit"]).regrets) == list(Level)


def test_giving_up_the_win_is_regretted_and_taking_it_is_not():
    state = last_turn().state
    assert regret_of(state, entries(state, CURE)) == 0
    assert regret_of(state, entries(state, "drive miami", "pass")) > 3


def test_turns_from_the_advice_are_no_evidence():
    game = game_after()
    game.enter("pass", marks=[ADVISED])
    game.enter(*FIRST_TURN[3:])
    assert evidence_in(reviewed(game).moments) == Evidence()
    game.enter("pass")
    assert evidence_in(reviewed(game).moments).turns == 1
