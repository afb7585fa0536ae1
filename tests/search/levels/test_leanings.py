import pytest

from advisor.record import ADVISED
from advisor.rules.entries import Give
from advisor.rules.options import Options
from harness.weak_tables import Turn, weak_game, weakened
from search.coach.coach import Coach
from search.levels.estimate import TableLevel
from search.levels.leanings import leanings_of
from search.levels.players import FITTED, SHARING
from search.results import OwnTurn
from search.review.episodes import own_turns
from tests.search.tables import entries, table
from tests.tables import game_after

pytestmark = pytest.mark.slow

CASUAL = TableLevel.named("casual")


def turns_of(kind, is_advised=False):
    game = weak_game(1_000_002, weakened(FITTED[kind]), lambda *_: is_advised, Options())
    return [OwnTurn(turn.state, turn.played) for turn in game if isinstance(turn, Turn)]


def test_a_table_is_known_by_its_own_turns():
    unknown, thumb = leanings_of((), CASUAL), leanings_of(turns_of("rules of thumb"), CASUAL)
    assert 0 < sum(player.by_thumb for player in unknown.players) < len(unknown.players) / 2
    assert all(player.by_thumb for player in thumb.players)
    strong = leanings_of(turns_of("noisy", is_advised=True), CASUAL)
    assert strong.regret < unknown.regret < thumb.regret


def test_a_hand_over_matters_more_to_a_table_that_has_passed_such_chances_by():
    seats = "researcher atlanta: cairo delhi", "scientist atlanta: tehran moscow"
    state = table(*seats, then=["set outbreaks 5"])
    alone = entries(state, "drive miami", "drive bogota", "drive lima", "drive santiago")
    shared = entries(state, "give cairo scientist", "give delhi scientist", "pass")
    neglects, shares = ([OwnTurn(state, each)] * 3 for each in (alone, shared))
    avoiding = (
        sum(player.avoided & SHARING != 0 for player in leanings_of(each, CASUAL).players)
        for each in (neglects, shares)
    )
    assert next(avoiding) > next(avoiding)
    more, fewer = (Coach(state, own_turns=each).stakes().points for each in (neglects, shares))
    assert more > fewer


def test_a_turn_that_the_referee_refuses_tells_nothing():
    state = table("medic lima", "scientist atlanta")
    forced = OwnTurn(state, (Give("cairo"),))
    assert leanings_of([forced], CASUAL) == leanings_of((), CASUAL)


def test_only_finished_turns_that_were_not_advised_are_the_tables_own():
    game = game_after("drive miami", "pass")
    assert own_turns(game.steps) == ()
    for line in ("draw lagos tokyo", "infect lagos", "infect osaka"):
        game.enter(line)
    game.enter("pass", marks=[ADVISED])
    for line in ("draw osaka seoul", "infect seoul", "infect sydney"):
        game.enter(line)
    assert [len(turn.entries) for turn in own_turns(game.steps)] == [2]
