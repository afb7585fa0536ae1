"""Positions in which any sound network finds the same need."""

import pytest

from search.analysis.apply_entries import after as played
from search.api.documents import briefing as document
from search.briefing import brief
from search.coach.coach import Coach
from search.coach.consequences import consequence
from search.coach.goals import goals_of
from search.coach.needs import NeedSearch
from search.coach.purposes import NextRound
from search.coach.shunning import best_without, ends_of, meeting
from search.coach.stakes import likely_plans
from search.coach.story import Story
from search.coach.telling import task
from search.kernel.packing import pack
from search.levels.estimate import TableLevel
from search.results import Aim, Budget, Claim, Goal, Measure, Need, Purpose, Stake
from tests.search.tables import cured, entries, said, table

pytestmark = pytest.mark.slow

SHORT = Budget(iterations=60, threads=1)
BLACK = "algiers baghdad delhi"


def last_outbreak(*seats):
    """The Scientist wins next turn, unless Cairo breaks out first."""
    then = ["set cubes cairo black 3", "set infection-top: cairo lima", "set epidemics 5"]
    scientist = f"scientist atlanta: {BLACK} tehran"
    return table(
        *seats, scientist, then=[*then, "set outbreaks 7", *cured("blue", "yellow", "red")]
    )


def test_the_need_is_what_every_good_plan_does_and_it_has_its_cost_and_consequence():
    found = brief(last_outbreak("researcher tokyo: cairo"), SHORT, team_plan=False)
    first = found.advice.plans[0]
    need = first.needs[0]
    assert need.goals == (Goal(Aim.TREAT, ("cairo",), "black"),)
    assert (need.consequence.measure, need.consequence.other) == ("loss-now", 1)
    assert str(first.reasons[0]) == "Treat Cairo; otherwise the risk of losing this turn is 100%."
    written = document(found)
    assert written["plans"][0]["needs"][0]["cost"] > 0.5
    assert "treat black" not in written["plans"][0]["needs"][0]["without"]


@pytest.mark.parametrize("aim", [Aim.BUILD, Aim.GO, Aim.HOLD, Aim.RETRIEVE])
def test_what_touches_no_cube_is_not_the_cause_of_this_turns_risk(aim):
    now = Claim(Measure.CITY_OUTBREAK_NOW, 0, 0.5, (), "bogota")
    later = Claim(Measure.WIN_TURN, 5, 7, ())
    need = Need((Goal(aim),), 1, 0.8, 0.6, (), True, None, None)
    assert consequence(need, [now, later]) is later


def test_two_cards_that_change_hands_are_not_told_as_one():
    state = table("researcher lima: cairo delhi", "scientist lima: tehran moscow")
    story = Story.of(state, entries(state, "give cairo scientist", "give delhi scientist", "pass"))
    tasks = {str(task(state, [goal])) for goal in goals_of(story) if goal.aim is Aim.GET}
    assert tasks == {"get Cairo and Delhi to the Scientist", "get 2 black cards to the Scientist"}


def test_hints_go_from_where_to_look_to_the_means_and_never_give_the_steps():
    found = brief(last_outbreak("researcher tokyo: cairo"), SHORT, team_plan=False)
    look, need, means = said(found.hints)
    assert (look, need[:11]) == ("Look at the black cubes.", "Treat Cairo")
    assert means == "The Researcher can do it with a direct flight."


def test_a_plan_that_misses_the_need_is_told_so():
    state = last_outbreak("researcher tokyo: cairo")
    best, own = entries(state, "direct cairo", "treat", "pass"), entries(state, "pass")
    assert str(Coach(state).missed(best, own, SHORT, 0).deed) == "treats Cairo"


def test_either_of_two_cities_will_do_where_only_both_breaking_out_would_lose():
    then = ["set cubes paris blue 3", "set cubes cairo black 3", "set epidemics 5"]
    then += ["set infection-top: cairo paris", "set outbreaks 6", *cured("blue", "yellow", "red")]
    seats = "researcher algiers", "scientist atlanta: chennai delhi tehran moscow"
    state = table(*seats, then=[*then, "set actions 2"])
    plan = entries(state, "drive cairo", "treat")
    need = NeedSearch(state, plan, likely_plans(state)[1]).find(SHORT).needs[0]
    assert need.is_firm and str(need.task) == "treat Paris or Cairo"


def test_a_plan_meets_its_own_goals_and_the_best_plans_without_one_do_not():
    seats = "medic cairo: cairo paris essen airlift", f"scientist cairo: {BLACK}"
    state = table(*seats, "researcher lima: forecast", then=["set cubes cairo black 2"])
    lines = "treat", "give cairo", "play airlift paris pawn=medic", "build", "pass"
    story = Story.of(state, entries(state, *lines))
    goals = goals_of(story)
    assert {"get", "treat", "build", "play", "go", "keep", "hold"} == {goal.aim for goal in goals}
    for goal in goals:
        assert meeting(state, [goal], ends_of([pack(story.after)])).all(), goal
        ends = [pack(played(state, plan.entries)) for plan in best_without(state, [goal], 2)]
        assert not meeting(state, [goal], ends_of(ends)).any(), goal
        assert ends or goal.aim in (Aim.KEEP, Aim.HOLD), goal


def test_a_purpose_is_what_the_plan_makes_possible():
    seats = "medic khartoum: cairo", f"scientist riyadh: {BLACK}"
    state = table(*seats, then=["set stations: istanbul", *cured("blue", "yellow", "red")])
    plan = entries(state, "drive cairo", "pass")
    ahead = NextRound(Story.of(state, plan), 16, 0)
    purpose = ahead.purpose_of(Goal(Aim.GO, ("cairo",), seat=0, count=0))
    assert purpose == Purpose(Aim.GET, 1, 1, "cairo", city="cairo", giver=0)
    waiting = entries(state, "pass")
    assert NextRound(Story.of(state, waiting), 16, 0).share(purpose) == 0


def test_the_stakes_are_high_where_tables_go_wrong_and_less_for_a_better_table():
    far = table(
        "medic lima", f"scientist atlanta: {BLACK} tehran", then=cured("blue", "yellow", "red")
    )
    assert Coach(far).stakes().kind is Stake.FREE and Coach(far).stakes().points < 0.005
    state = last_outbreak("researcher tokyo: tokyo")
    levels = map(TableLevel.named, ("casual", "expert", "advisor"))
    casual, expert, advisor = (Coach(state, level=level).stakes() for level in levels)
    assert casual.kind is not Stake.FREE
    assert casual.points > expert.points > advisor.points


@pytest.mark.parametrize("budget", [Budget(iterations=0), Budget(seconds=0.01, threads=1)])
def test_the_stakes_and_hints_come_with_the_smallest_budget(budget):
    found = brief(last_outbreak("researcher tokyo: tokyo"), budget, team_plan=False)
    assert found.stakes.kind is not Stake.FREE and found.hints
