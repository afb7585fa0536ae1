"""Why not the obvious thing?"""

import pytest

from advisor.rules.pieces import Color
from search.coach.agreeing import agreed_instead, agreed_need
from search.coach.coach import Coach
from search.coach.deeds_told import Telling
from search.coach.instead import temptations
from search.coach.story import Story
from search.coach.telling import headline, task
from search.coach.why_not import why_not
from search.results import Aim, Budget, Gap, Goal, Instead, Need, Plan, Stake, Stakes
from search.words.coach import AtStake
from tests.search.coach.figures import Case, check_claims
from tests.search.coach.telling import CAIRO_IS_NEXT
from tests.search.tables import entries, said, table

pytestmark = pytest.mark.slow

SHORT = Budget(iterations=200, threads=1)
TWO_CITIES = [*CAIRO_IS_NEXT, "set cubes mumbai black 2", "set epidemics 5", "set outbreaks 6"]


def studied(state, *lines):
    coach, plan = Coach(state), Plan(entries(state, *lines), 0.5, 0)
    coach.study([plan], Budget(iterations=600, threads=1))
    (plan,) = coach.tell([plan])
    check_claims(Case(state, plan))
    return plan


def test_a_tempting_plan_is_priced_with_its_best_rest():
    state = table("scientist karachi", "medic lima", then=TWO_CITIES)
    best, walk = (
        Story.of(state, entries(state, *lines))
        for lines in (
            ["drive riyadh", "drive cairo", "treat", "treat"],
            ["drive mumbai", "treat", "pass"],
        )
    )
    (found,) = temptations(best, [walk, walk], (), SHORT)
    assert temptations(best, [walk, walk], [found.goal], SHORT) == []
    assert (found.goal.aim, found.goal.cards, found.gap) == (Aim.TREAT, ("mumbai",), Gap.CLEAR)
    assert found.decisions[:2] == walk.decisions[:2] and found.decisions != walk.decisions


def test_what_the_plan_does_itself_is_no_temptation():
    state = table("scientist cairo", "medic lima", then=TWO_CITIES)
    best, other = (Story.of(state, entries(state, *["treat"] * n, "pass")) for n in (1, 2))
    assert temptations(best, [other], (), SHORT) == []


@pytest.mark.parametrize(
    ("hand", "best", "other", "flaw"),
    [
        ("cairo tehran moscow kolkata", "cure", "drive mumbai; treat", "does not cure black"),
        ("", "drive riyadh; drive cairo; treat", "drive mumbai; treat", "runs more risk of an"),
        ("mumbai", "drive delhi; treat", "direct mumbai; treat", "spends Mumbai."),
        ("", "drive delhi; treat; treat", "drive mumbai; treat", "removes fewer cubes."),
    ],
)
def test_a_weaker_plan_is_told_with_its_plainest_flaw(hand, best, other, flaw):
    then = [*TWO_CITIES, "set cubes delhi black 2", "set stations: karachi"]
    state = table(f"scientist karachi{': ' * bool(hand)}{hand}", "medic lima", then=then)
    best, other = (entries(state, *lines.split(";"), "pass") for lines in (best, other))
    told = Telling(Story.of(state, best), Plan(best, 0.5, 0), None, lambda _: None)
    instead = Instead(Goal(Aim.TREAT, ("mumbai",), Color.BLACK), other, Gap.CLEAR)
    assert str(why_not(told, instead, ())).startswith(
        f"A plan that treats Mumbai instead is weaker: it {flaw}"
    )


def test_a_card_that_pays_for_a_flight_is_set_against_the_best_plan_that_keeps_it():
    state = table("medic lima: cairo", "scientist lima: delhi tehran moscow", then=TWO_CITIES)
    plan = studied(state, "direct cairo", "treat", "pass")
    (kept,) = (each for each in plan.instead if each.goal.aim is Aim.KEEP)
    assert "cairo" in Story.of(state, kept.decisions).after.players[0].hand
    assert said(plan.reasons)[-1].endswith("black; a plan that keeps it does not treat Cairo.")


def test_a_full_city_waits_for_the_player_who_gets_there():
    then = ["set cubes cairo black 3", "set cubes riyadh black 2", "set epidemics 5"]
    state = table("scientist riyadh", "medic cairo", then=[*then, "set infection-top: lima tokyo"])
    plan = studied(state, "treat", "treat", "pass")
    assert "Cairo can wait: the Medic will treat it next turn." in said(plan.reasons)


def test_the_coach_agrees_with_the_plans_on_show():
    state = table("scientist karachi", "medic lima", then=TWO_CITIES)
    turns = ["drive riyadh", "drive cairo", "treat", "pass"], ["drive mumbai", "treat", "pass"]
    best, other = (entries(state, *lines) for lines in turns)
    cairo, mumbai = (Goal(Aim.TREAT, (city,), Color.BLACK) for city in ("cairo", "mumbai"))
    need = Need((cairo,), 0.8, 0.7, 0.5, (), True, *[task(state, [cairo])] * 2)
    for win, gap in ((0.65, Gap.CLEAR), (0.699, Gap.NONE)):
        plans = Plan(best, 0.7, 0), Plan(other, win, 0, gap=gap)
        shown = [(plan, Story.of(state, plan.decisions)) for plan in plans]
        agreed = agreed_need(need, shown)
        assert (agreed.win_without, agreed.is_firm) == (win, gap is Gap.CLEAR)
        assert agreed_instead(Instead(mumbai, (), Gap.UNSURE), shown) == Instead(mumbai, other, gap)


def test_a_turn_with_a_tempting_mistake_is_not_called_free():
    def called(gap):
        plan = Plan((), 0.7, 0, instead=(Instead(Goal(Aim.CURE), (), gap),))
        return headline(Stakes(Stake.FREE), [plan]).words

    assert (called(Gap.NONE), called(Gap.CLEAR)) == (AtStake.FREE, AtStake.EASY)
