"""A plan's chance, and how it compares."""

import pytest

from search.coach.telling import headline
from search.results import Gap, Stake, Stakes
from search.words.coach import AtStake
from tests.search.coach.telling import CAIRO_IS_NEXT, LAST_OUTBREAK, SEVEN_BLACK, told
from tests.search.review.games import last_turn
from tests.search.tables import after, said, table
from tui.display.facts import plan_danger

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("wins", "margin", "gap", "words"),
    [
        ((0.702, 0.698), 0.02, Gap.NONE, "as good as the best plan"),
        ((0.71, 0.695), 0.02, Gap.SLIGHT, "nearly as good"),
        ((0.991, 0.986), 0.2, Gap.UNSURE, "probably weaker"),
        ((0.012, 0.009), 0.2, Gap.UNSURE, "probably weaker"),
        ((0.7, 0.6), 0.2, Gap.UNSURE, "probably weaker"),
        ((0.7, 0.6), 0.02, Gap.CLEAR, "It is weaker"),
    ],
)
def test_only_the_later_plan_says_how_the_two_compare(wins, margin, gap, words):
    state = table("medic cairo", "scientist lima")
    first, second = told(state, "drive algiers; pass", "pass", wins=wins, gap_margin=margin)
    assert (first.gap, second.gap) == (None, gap) and words in " ".join(said(second.reasons))
    assert "best plan" not in " ".join(said(first.reasons))


def test_no_plan_wins_more_often_than_it_survives_the_turn():
    state = table("medic lima", "scientist lima", then=[*CAIRO_IS_NEXT, "set outbreaks 7"])
    first, second = told(state, "pass", "drive bogota; pass")
    assert first.win == pytest.approx(1 - first.risk.loss) and second.win <= first.win < 0.6


def test_a_loss_that_cannot_be_avoided_is_said_with_its_cause():
    no_black = table("medic lima", "dispatcher lima", then=[f"{SEVEN_BLACK} cairo"])
    no_cards = last_turn("force set hand scientist: paris essen milan london forecast").state
    for state, why in (
        (no_black, "Black cannot be cured: the team can get 4 black cards, and the cure needs 5."),
        (no_cards, "The player cards run out after this turn, and the game is lost."),
    ):
        plans = told(state, "pass", wins=[0.01])
        assert plans[0].win == 0 and said(plans[0].reasons)[-1] == why
        assert headline(Stakes(Stake.FREE, 0), plans).words is AtStake.NO_WIN


def test_an_event_that_is_kept_at_its_last_moment_does_not_lift_the_chance():
    then = [*LAST_OUTBREAK, "pass", "draw essen milan"]
    (plan,) = told(table("medic lima: one-quiet-night", "scientist lima", then=then), "")
    assert plan.win == pytest.approx(1 - plan.risk.loss) and plan.risk.loss > 0.5


def test_a_discard_before_the_actions_is_not_capped_by_the_risk_of_doing_nothing():
    hand = "paris essen london madrid milan lima tokyo osaka"
    state = table(f"medic cairo: {hand}", "scientist lima", then=LAST_OUTBREAK)
    assert told(state, "discard tokyo")[0].win == 0.7


def test_a_risk_that_an_event_or_an_order_can_lower_is_shown_as_a_ceiling():
    then = [*CAIRO_IS_NEXT, "pass"]
    state = table("medic lima: forecast one-quiet-night", "scientist lima", then=then)
    plans = told(after(state, "draw essen milan"), "play forecast", "play one-quiet-night", "")
    assert {claim.measure for claim in plans[0].differences} == {"win"}
    assert [plan_danger(plan, plans)[1] for plan in plans] == ["≤50%", "0%", "≤50%"]
