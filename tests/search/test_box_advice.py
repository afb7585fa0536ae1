"""The advice uses the powers of the later boxes' roles, and plays whole games with them."""

import pytest

from advisor.rules.state import Result
from harness.random_games import BOX_VARIANTS
from search.arena.games import Contestant, Deal, play_game
from search.mcts.advice import advise
from search.results import Budget
from tests.search.tables import after, cured, lines_of, table

pytestmark = pytest.mark.slow

GAME = "brink=2013 boxes=lab,emergency challenges=quarantines"
LAST_CURE = cured("blue", "yellow", "black")
DOOMED = ["set outbreaks 7", "set cubes santiago yellow 3", "set infection-top: santiago"]
REDS = "tokyo osaka seoul taipei manila"
NEEDED = {
    "pilot atlanta": ([f"pilot madrid: {REDS}"], 2, [*LAST_CURE, "set stations: atlanta"]),
    "rush atlanta": ([f"first-responder karachi: {REDS}"], 2, LAST_CURE),
    "cure red": (["virologist atlanta: tokyo osaka seoul taipei paris essen"], 1, LAST_CURE),
    "cure red ": (
        ["gene-splicer tokyo: osaka seoul paris lima cairo"],
        1,
        [*LAST_CURE, "set stations: tokyo"],
    ),
    "escort": (
        ["field-director atlanta: tokyo osaka seoul taipei", "researcher miami: manila"],
        2,
        LAST_CURE,
    ),
    "give taipei": (
        ["local-liaison sydney: taipei", "scientist tokyo: osaka seoul manila"],
        1,
        [*LAST_CURE, "set stations: tokyo"],
    ),
    "treat yellow in=santiago": (["pharmacist cairo: santiago"], 1, DOOMED),
    "treat yellow in=santiago card=lagos": (["virologist cairo: lagos"], 1, DOOMED),
    "quarantine santiago": (["colonel cairo: paris"], 1, DOOMED),
}


def advised(state):
    return lines_of(advise(state, Budget(iterations=200, threads=1)).plans[0].entries)


@pytest.mark.parametrize("line", NEEDED)
def test_a_power_is_used_when_the_game_hangs_on_it(line):
    seats, actions, then = NEEDED[line]
    seats = [*seats, "medic sydney"][:2]
    turn = f"set turn {seats[0].split()[0]} actions={actions}"
    lines = advised(table(*seats, then=[*then, turn], game=GAME))
    assert any(each.startswith(line) for each in lines), lines


def test_the_first_responder_treats_the_epidemics_city():
    state = table("medic cairo", "first-responder paris", then=["set outbreaks 7"], game=GAME)
    assert advised(after(state, "draw epidemic essen", "epidemic santiago")) == ["respond yellow"]


@pytest.mark.parametrize("variant", range(len(BOX_VARIANTS)))
def test_a_whole_game_is_played(variant):
    options = BOX_VARIANTS[variant]
    played = play_game(Deal(options, options.seats or 3, variant), Contestant(Budget(iterations=0)))
    assert played.result is not Result.CONCEDED
    assert len(played.forecasts) > 1
