from random import Random

import orjson
import pytest

from advisor.record import Game
from advisor.rules.state import Step
from harness.fuzzing import play_anything
from harness.random_games import BOX_VARIANTS, VARIANTS, random_game
from search.api.review_document import document
from search.review import summary
from search.review.own_scale import Group
from tests.search.review.games import GLANCE, reviewed
from tui.cli.plain.review import plain
from tui.display.piece_style import PieceStyle
from tui.report.page import page
from tui.report.text import details
from tui.report.wording import Report


def check(game):
    review = reviewed(game, GLANCE)
    report = Report(game.steps, review, PieceStyle().at(game.state))
    assert review.moments
    assert sum(summary.ledger(review)) == pytest.approx(review.end)
    assert all(0 <= chance <= 1 for chance in summary.chances(review))
    if game.state.result:
        assert review.end == (game.state.result == "won")
    assert report.headline in plain(report, 80, by_player=True)
    assert report.headline in page(report, by_player=True)
    orjson.dumps(document(game.steps, review, True, Group()), option=orjson.OPT_NON_STR_KEYS)
    for moment in review.moments:
        assert details(report, moment, 80, with_answer=True)
        assert report.scene(moment, better=True).legs is not None


@pytest.mark.parametrize("variant", [*range(len(VARIANTS)), 22])
def test_a_random_game_can_be_reviewed(variant):
    game = Game()
    game.enter(
        *(entry for entry, _ in random_game((VARIANTS + BOX_VARIANTS)[variant], Random(variant)))
    )
    check(game)


@pytest.mark.parametrize("seed", range(6))
def test_so_can_one_full_of_repairs_and_edits(seed):
    chance = Random(seed)
    for _ in range(20):  # an edit can leave a game in its set-up, which has no review
        game = Game()
        play_anything(chance, 60, game)
        if game.steps and game.steps[-1].turn > 1 and game.state.turn.step is not Step.SETUP:
            break
    check(game)
