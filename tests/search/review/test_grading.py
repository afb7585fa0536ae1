from unittest.mock import patch

import pytest

from advisor.record import ADVISED
from advisor.rules.board import CITIES
from search.coach.stakes import LikelyPlan
from search.mcts.proposals import completed
from search.mcts.tuning import Tuning
from search.review import grading, praise, scale
from search.review.episodes import entries_of, episodes
from search.review.findings import Grade
from search.review.grading import judge, judge_retry
from search.review.weighing import weigh
from tests.search.review.games import CURE, LIGHT, last_turn, reviewed, thrown_away
from tests.search.tables import entries
from tests.tables import FIRST_TURN, game_after


def judged(game):
    return [moment.judgement for moment in reviewed(game).moments if moment.judgement]


def test_walking_away_from_the_win_is_a_blunder_and_the_better_plan_comes_with_a_reason():
    [judgement] = judged(thrown_away())
    assert judgement.grade is Grade.BLUNDER
    assert judgement.played.lines == ("drive miami", "pass")
    assert judgement.best.lines == (CURE,)
    assert judgement.loss > 0.95
    assert str(judgement.fault.text) == "What was needed: win now, by curing blue."


def test_taking_the_win_is_good_and_no_more():
    [judgement] = judged(last_turn(CURE))
    assert (judgement.grade, judgement.loss) == (Grade.GOOD, 0)


def test_a_turn_in_progress_is_not_blamed_for_what_it_can_still_do():
    [judgement] = judged(last_turn("drive miami"))
    assert (judgement.grade, judgement.loss) == (Grade.GOOD, 0)
    assert judgement.played.lines == ("drive miami",)


HAND_OVER = [
    f"set player-discard: {' '.join(CITIES)}",
    "set hand scientist: paris essen milan",
    "set hand medic: atlanta",
]
TAKE = ["take atlanta from=medic", "cure blue"]


def reviewed_beside(game, *lines):
    """As if every weakened player had played these lines."""
    state = game.steps[episodes(game.steps)[0].start].before
    theirs = completed(state, entries(state, *lines), Tuning().sized(0))
    with patch.object(praise, "likely_plans", return_value=(theirs, [LikelyPlan(theirs, 3.0)])):
        return reviewed(game)


TO_LIMA = ["drive miami", "drive bogota", "drive lima", "treat yellow"]


def test_a_win_is_praised_if_weakened_players_miss_it_and_not_against_a_silly_plan():
    game = last_turn(*HAND_OVER, *TAKE)
    [moment] = reviewed_beside(game, *TO_LIMA).moments
    assert (moment.judgement.grade, moment.swing) == (Grade.EXCELLENT, 0)
    assert moment.judgement.obvious.win < 0.05
    assert "pass" not in moment.judgement.obvious.lines
    assert reviewed_beside(game, *TAKE).moments[0].judgement.grade is Grade.GOOD


def test_the_advice_earns_no_praise():
    game = last_turn(*HAND_OVER)
    game.enter(*TAKE, marks=[ADVISED])
    [moment] = reviewed(game).moments
    assert moment.episode.advised
    assert moment.judgement.grade is Grade.GOOD


CERTAIN_LOSS = [
    "set hand medic: one-quiet-night",
    "set hand scientist: paris essen milan london",
    *(f"set disease {color} cured" for color in ("yellow", "black", "red")),
    "set outbreaks 7",
    "set cubes sydney red 3",
    "set infection-top: sydney",
    "pass",
    "draw lima lagos",
]


def test_an_event_played_a_card_late_was_not_held_and_leaves_nothing_unexplained():
    lines = ["set hand medic: forecast", "set infection-top: lima sydney", "infect lima"]
    review = reviewed(game_after(*CERTAIN_LOSS, *lines, "play forecast"))
    late, event = review.moments[-2:]
    assert (late.episode.kind, event.episode.kind) == ("late", "event")
    assert "held" not in [moment.episode.kind for moment in review.moments]
    assert late.after == event.before


def test_an_event_held_into_a_certain_loss_is_a_blunder():
    held = judged(game_after(*CERTAIN_LOSS, "infect sydney"))[-1]
    assert held.grade is Grade.BLUNDER
    assert (held.played.lines, held.best.lines) == ((), ("play one-quiet-night",))
    assert str(held.fault.task) == "play One Quiet Night"


def test_a_forecast_order_that_loses_is_a_blunder():
    lines = [line.replace("one-quiet-night", "forecast") for line in CERTAIN_LOSS]
    six = "sydney tokyo osaka seoul taipei manila"
    order = judged(game_after(*lines, "play forecast", f"see {six}", f"order {six}"))[-1]
    assert order.grade is Grade.BLUNDER
    assert "sydney" not in order.best.lines[0].split()[1:3]


def test_discarding_the_last_cure_is_a_blunder():
    hand = "set hand scientist: paris essen milan london lima tokyo cairo delhi"
    discard = judged(last_turn("set hand medic:", hand, "discard paris"))[0]
    assert discard.grade is Grade.BLUNDER


@pytest.mark.parametrize(
    "sequel",
    [
        [],
        ["draw paris epidemic", "epidemic lagos", "infect lagos shanghai", "pass", "concede"],
        ["draw essen forecast", "set outbreaks 7", "infect tokyo osaka", "drive chicago"],
    ],
)
def test_no_hindsight(sequel):
    """The cost is the same to the last digit, whatever happened after the decision."""
    turn = [*FIRST_TURN[:3], "pass"]
    one, other = (game_after(*turn, *rest).steps for rest in (FIRST_TURN[3:], sequel))
    assert weigh(one, episodes(one)[0], LIGHT) == weigh(other, episodes(other)[0], LIGHT)


def test_the_best_plan_is_priced_on_other_futures_than_those_that_chose_it():
    game = thrown_away()
    [turn, _] = episodes(game.steps)
    with (
        patch.object(grading, "decide", wraps=grading.decide) as choosing,
        patch.object(grading, "price", wraps=grading.price) as pricing,
    ):
        judge(game.steps[turn.start].before, entries_of(game.steps, turn), LIGHT)
    assert choosing.call_args.args[1].seed not in {c.args[3] for c in pricing.call_args_list}
    assert pricing.called


@pytest.mark.parametrize(
    ("lines", "passes"),
    [
        ([CURE], True),
        (["drive miami", "drive atlanta", CURE], True),
        (["drive miami"], False),  # a try is not finished for the players
    ],
)
def test_a_retry(lines, passes):
    [earlier], state = judged(thrown_away()), last_turn().state
    assert scale.passes(judge_retry(state, entries(state, *lines), earlier.best, LIGHT)) is passes
