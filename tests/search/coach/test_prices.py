"""What a plan gives up, and the cities that it leaves."""

from dataclasses import replace

import pytest

from advisor.rules.pieces import Color
from search.coach.prices import left_alone
from search.coach.story import Story
from search.coach.telling import task
from search.results import Aim, Goal, Need
from tests.search.coach.telling import CAIRO_IS_NEXT, told
from tests.search.tables import entries, said, table

pytestmark = pytest.mark.slow

AFFORDED = "Cairo's outbreak risk is 100%, which the team can afford with"
FAR = "; the city is 6 actions away without a card."
NOBODY = {}.get  # treats a city later


@pytest.mark.parametrize(
    ("hand", "outbreaks", "is_safest", "expected"),
    [
        ("", 0, True, "Cairo's outbreak risk is 100%, but no plan is much safer."),
        ("", 4, False, "The price: Cairo's outbreak risk is 100%."),
        ("", 1, False, f"{AFFORDED} only 1 outbreak so far{FAR}"),
        (": forecast", 0, False, f"{AFFORDED} no outbreak so far{FAR}"),
        (": forecast", 4, False, "Cairo's outbreak risk is 100%, unless Forecast is played."),
    ],
)
def test_a_risk_that_stays_comes_with_what_could_be_done(hand, outbreaks, is_safest, expected):
    then = [*CAIRO_IS_NEXT, "set epidemics 5", f"set outbreaks {outbreaks}"]
    state = table(f"medic santiago{hand}", "scientist lima", then=then)
    assert said(told(state, "drive lima; pass", is_safest=is_safest)[0].reasons)[-1] == expected


def test_resilient_population_is_no_defence_against_a_card_in_the_deck():
    then = [*CAIRO_IS_NEXT, "set epidemics 5", "set outbreaks 4"]
    state = table("medic santiago: resilient-population", "scientist lima", then=then)
    assert "Resilient" not in " ".join(said(told(state, "drive lima; pass")[0].reasons))


def test_a_price_names_the_citys_own_risk_and_not_the_total():
    then = [*CAIRO_IS_NEXT, "set cubes lima yellow 3", "set outbreaks 3"]
    state = table("medic cairo: riyadh", "scientist riyadh: delhi tehran", then=then)
    (plan,) = told(state, "drive riyadh; give riyadh; pass", is_safest=False)
    (price,) = (reason for reason in plan.reasons if "city" in reason.values)
    assert str(price).startswith("The price:")
    assert (
        price.values["chance"] == plan.risk.outbreak_in(price.values["city"]) < plan.risk.outbreak
    )


def test_a_full_city_that_another_plan_treats_is_said_to_wait():
    then = ["set cubes cairo black 3", "set cubes riyadh black 2", "set epidemics 5"]
    state = table("scientist riyadh", "medic lima", then=[*then, "set infection-discard: cairo"])
    first, _ = told(state, "treat; pass", "drive cairo; treat; pass")
    assert str(first.reasons[-1]) == "Cairo can wait: its card cannot come up this turn."
    far = table("scientist lima: cairo", "medic lima", then=then)
    first, _ = told(far, "pass", "direct cairo; treat; pass")
    assert str(first.reasons[-1]).endswith("%; the city is 5 actions away without a card.")


def test_no_city_is_said_to_wait_while_another_is_in_danger():
    then = ["set cubes cairo black 3", "set cubes riyadh black 2", "set epidemics 5"]
    then += ["set infection-discard: cairo", "set cubes paris blue 3", "set infection-top: paris"]
    state = table("scientist riyadh", "medic lima", then=then)
    first, _ = told(state, "treat; pass", "drive cairo; treat; pass")
    assert "Paris's outbreak risk is 100%" in said(first.reasons)[-1]
    stories = [Story.of(state, entries(state, "drive cairo", "treat", "pass"))]
    assert "wait" not in str(left_alone(Story.of(state, first.decisions), first, stories, NOBODY))


def test_a_city_that_a_need_offers_is_not_said_to_wait():
    then = ["set cubes cairo black 3", "set cubes riyadh black 2", "set epidemics 5"]
    state = table("scientist riyadh", "medic lima", then=[*then, "set infection-discard: cairo"])
    (plan,) = told(state, "treat; pass")
    goals = tuple(Goal(Aim.TREAT, (city,), Color.BLACK) for city in ("riyadh", "cairo"))
    need = Need(goals, 1, 0.7, 0.5, (), True, task(state, goals), task(state, goals))
    own, other = (
        Story.of(state, entries(state, *lines)) for lines in (["treat"], ["drive cairo", "treat"])
    )
    assert left_alone(own, plan, [other], NOBODY)
    assert not left_alone(own, replace(plan, needs=(need,)), [other], NOBODY)


def test_a_cure_is_said_first_and_another_is_not_its_price():
    hand = "cairo delhi tehran moscow paris essen milan london"
    state = table(f"scientist atlanta: {hand}", "medic lima", game="hand-limit=8")
    first, _ = told(state, "cure black; pass", "cure blue; pass")
    assert str(first.reasons[0]).startswith("The plan cures black")
    assert "price" not in " ".join(said(first.reasons))


def test_a_card_is_no_price_while_another_can_fill_the_gap():
    state = table("medic lima: cairo algiers", "scientist lima: delhi tehran moscow")
    assert "one short" not in " ".join(said(told(state, "direct cairo; pass")[0].reasons))


def test_a_cure_that_another_plan_makes_is_a_price():
    state = table("scientist atlanta: cairo delhi tehran moscow", "medic lima")
    first, *_ = told(state, "drive miami; pass", "drive chicago; pass", "cure; pass")
    assert "The price: the black cure has to wait." in said(first.reasons)
