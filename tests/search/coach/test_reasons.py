"""What the coach says of plans that are given to it."""

import re
from dataclasses import replace

import pytest

from advisor.rules.pieces import Color
from harness.why_truth import Why
from search.coach.because import because
from search.coach.coach import Coach
from search.coach.deeds_told import Telling
from search.coach.goals import deeds, goals_of
from search.coach.reasons import leading
from search.coach.story import Story
from search.coach.telling import task
from search.results import Aim, Budget, Goal, Plan
from search.words.coach import Because, SoThat, Task
from tests.search.coach.figures import Case, check_claims
from tests.search.coach.telling import CAIRO_IS_NEXT, LAST_OUTBREAK, SEVEN_BLACK, told
from tests.search.tables import cured, entries, said, table
from tests.tables import game_after

pytestmark = pytest.mark.slow

ALL_CURED = cured("blue", "yellow", "black", "red")
FULL = [f"set cubes {c} black 3" for c in ("cairo", "moscow", "kolkata", "delhi", "tehran")]


@pytest.mark.parametrize(
    ("seats", "then", "turn", "expected"),
    [
        (
            ["medic lima", "scientist lima"],
            ["set cubes lima purple 1", "set cubes paris purple 2", *ALL_CURED],
            "treat; pass",
            "The plan treats Lima: the win needs the last purple cubes gone.",
        ),
        (
            ["medic lima: one-quiet-night", "scientist lima"],
            [*CAIRO_IS_NEXT, "draw essen milan"],
            "play one-quiet-night",
            "skips the next infect step; without it Cairo could break out this turn.",
        ),
        (
            ["medic cairo", "scientist lima"],
            CAIRO_IS_NEXT,
            "treat; pass",
            "The plan treats Cairo, which has 3 cubes and may be drawn this turn.",
        ),
        (
            ["quarantine-specialist paris", "scientist lima"],
            CAIRO_IS_NEXT,
            "drive algiers; pass",
            "posts the Quarantine Specialist in or next to Cairo, which has 3 cubes",
        ),
        (
            ["medic cairo", "scientist lima"],
            ["set cubes cairo black 2", "set cubes riyadh black 1", "set infection-discard: cairo"],
            "treat; drive riyadh; treat; pass",
            "treats Cairo and Riyadh: Cairo has 2 cubes and comes back with the next Epidemic.",
        ),
        (
            ["scientist algiers", "medic lima"],
            [*FULL, "set cubes algiers black 2"],
            "treat; pass",
            "The plan treats Algiers: the black supply is down to 7 cubes.",
        ),
        (
            ["medic cairo: cairo", "scientist cairo: delhi tehran"],
            [],
            "give cairo; pass",
            "The plan gets Cairo to the Scientist, who then has 3 of the 4 cards for black.",
        ),
        (
            ["medic santiago: santiago", "scientist lima"],
            [],
            "build; pass",
            "The plan builds in Santiago, the first station among the yellow cities, for cures",
        ),
        (
            ["medic sydney: sydney", "scientist lima"],
            ["set stations: atlanta seoul"],
            "build; pass",
            "more cities near a station.",
        ),
        (
            ["medic lima: one-quiet-night", "scientist lima"],
            ["draw essen milan"],
            "play one-quiet-night",
            "; each new city drawn now would come back with the Epidemics.",
        ),
        (
            ["medic lima: airlift", "contingency-planner lima"],
            [],
            "play airlift tokyo pawn=contingency-planner; pass",
            "; the Contingency Planner can take the card back.",
        ),
        (
            ["medic lima: airlift cairo paris essen london madrid", "scientist lima"],
            [],
            "play airlift tokyo pawn=scientist; pass",
            "; the draw would overfill the Medic's hand.",
        ),
        (
            ["medic cairo", "scientist cairo: cairo delhi paris lima tokyo essen osaka"],
            [],
            "take cairo; pass",
            "gets Cairo to the Medic, which makes room in the Scientist's hand.",
        ),
        (
            ["medic lima: forecast", "scientist lima"],
            [
                "set infection-top: cairo lima tokyo paris essen milan",
                "play forecast",
                "see cairo lima tokyo paris essen milan",
            ],
            "order lima tokyo cairo paris essen milan",
            "This order puts Lima and Tokyo first, where a cube causes no outbreak.",
        ),
        (
            ["field-operative cairo", "scientist lima"],
            ["set cubes cairo black 1"],
            "sample; pass",
            "; a cube becomes a sample for the cure.",
        ),
        (
            ["medic lima: cairo paris essen london madrid milan lima tokyo", "dispatcher lima"],
            cured("black"),
            "discard tokyo",
            "no other red card, and Cairo can still pay for a flight or a station.",
        ),
        (
            [
                "medic lima: cairo paris essen london madrid milan lima tokyo riyadh",
                "scientist lima",
            ],
            cured("black"),
            "discard tokyo; discard cairo",
            "It can also spare Cairo, because black is cured.",
        ),
        (
            ["medic santiago: government-grant", "scientist lima"],
            [],
            "play government-grant santiago; shuttle atlanta; pass",
            "The plan builds in Santiago, for the shuttle to Atlanta.",
        ),
        (
            ["scientist lima: lima cairo delhi tehran moscow", "medic lima"],
            [],
            "build; cure; pass",
            "It builds in Lima, to cure black there.",
        ),
        (
            ["medic miami: miami", "scientist lima"],
            ["set cubes bogota yellow 2", "set stations: atlanta lima"],
            "build; pass",
            "builds in Miami, to bring the 2 cubes in Bogota within reach by shuttle.",
        ),
        (
            ["medic lima: airlift", "scientist lima"],
            CAIRO_IS_NEXT,
            "play airlift cairo pawn=medic; treat; pass",
            "Airlift, which takes the Medic to Cairo to treat it.",
        ),
        (
            ["medic santiago", "scientist lima"],
            [*CAIRO_IS_NEXT, "set epidemics 5"],
            "drive lima; pass",
            "Cairo's outbreak risk is 100%.",
        ),
        (
            ["medic cairo: cairo", "dispatcher lima"],
            [SEVEN_BLACK],
            "build; pass",
            "Without Cairo, black cannot be cured",
        ),
        (
            ["medic lima: cairo paris essen london madrid milan lima tokyo", "dispatcher lima"],
            [],
            "discard tokyo",
            "At the hand limit, the team can best spare Tokyo: the Medic has no other red card.",
        ),
        (
            ["medic lima: resilient-population", "scientist lima"],
            ["set cubes paris blue 2", "set infection-discard: paris"],
            "play resilient-population paris",
            "so that Paris is never drawn again.",
        ),
        (["medic lima: airlift", "scientist lima"], ["pass"], "", "Keep Airlift for a better"),
        (
            ["medic lima: cairo paris essen london madrid milan lima chicago", "dispatcher lima"],
            [],
            "discard paris",
            "spare Paris: the Medic has enough for blue without it.",
        ),
        (
            ["medic cairo", "scientist lima"],
            ["set cubes cairo black 1", "set cubes riyadh black 3"],
            "treat; drive riyadh; treat; pass",
            ": Riyadh has 3 cubes",
        ),
        (
            ["medic lima: one-quiet-night", "scientist lima"],
            [*CAIRO_IS_NEXT, "pass", "draw essen milan"],
            "",
            "better moment. Cairo's outbreak risk is 50%, which the team can afford with no",
        ),
        (
            ["scientist atlanta: cairo delhi tehran moscow", "medic cairo"],
            CAIRO_IS_NEXT,
            "cure; pass",
            "Cairo, which has 3 cubes and may be drawn this turn; the Medic does it without an",
        ),
        (
            ["medic lima: remote-treatment", "scientist lima"],
            CAIRO_IS_NEXT,
            "play remote-treatment cairo:black cairo:black; pass",
            "drawn this turn; Remote Treatment does it.",
        ),
        (
            ["medic lima: new-assignment", "scientist lima"],
            [],
            "play new-assignment generalist pawn=medic; pass",
            "to make the Medic the Generalist, who has one more action.",
        ),
        (
            ["scientist atlanta: cairo delhi tehran moscow", "medic lima"],
            cured("blue", "yellow", "red"),
            "cure",
            "The plan wins now, by curing black.",
        ),
        (
            ["medic miami: bogota", "scientist chicago: lima lagos"],
            [],
            "drive bogota; pass",
            "The plan ends in Bogota, where the Medic can pass Bogota to the Scientist.",
        ),
        (
            ["medic lima: cairo", "scientist lima: delhi tehran moscow"],
            [],
            "direct cairo; pass",
            "The price: it gives up Cairo, though the Scientist is one short of black.",
        ),
        (
            ["medic cairo", "scientist lima"],
            LAST_OUTBREAK,
            "pass",
            "The risk of losing this turn is 100%.",
        ),
        (
            ["medic lima: forecast", "scientist lima"],
            LAST_OUTBREAK,
            "pass",
            "The risk of losing this turn is 100% if no event is played.",
        ),
    ],
)
def test_a_plan_is_told_as_a_player_would(seats, then, turn, expected):
    state = table(*seats, then=then, game="brink=2013 challenges=mutation")
    assert expected in " ".join(said(told(state, turn)[0].reasons))


def test_a_city_with_two_colours_is_told_by_colour():
    state = table(
        "scientist cairo", "medic lima", then=["set cubes cairo black 1", "set cubes cairo blue 3"]
    )
    story = Story.of(state, entries(state, "treat black", "pass"))
    goal = Goal(Aim.TREAT, ("cairo",), Color.BLACK)
    assert f"{task(state, [goal])}{because(story, goal, None)}".startswith(
        "treat black in Cairo, which has 1 black cube"
    )


def test_a_card_that_the_rival_got_and_spent_was_not_kept():
    state = table("medic cairo: delhi", "scientist cairo: cairo")
    best, own = (Story.of(state, entries(state, "take cairo", last)) for last in ("pass", "build"))
    aims = {goal.aim: goal for goal in goals_of(best, own)}
    assert Aim.GET not in aims and aims[Aim.KEEP].count == 2


def test_every_kind_of_reason_has_a_check():
    state = table("medic lima", "scientist lima")
    assert Why(state, (), Task.WIN(does=True), set()).checks.keys() == {*Because, *SoThat}


def test_no_hand_over_is_held_out_with_a_player_who_is_far_away():
    state = table("medic miami: bogota", "scientist kolkata: lima lagos")
    assert "pass" not in " ".join(said(told(state, "drive bogota; pass")[0].reasons))


def test_a_station_is_not_credited_with_a_flight_that_an_old_one_allowed():
    state = table("operations-expert atlanta: cairo", "scientist lima")
    plan = "drive miami; build; ops-flight tokyo card=cairo; pass"
    assert "flight" not in " ".join(said(told(state, plan)[0].reasons))


def test_the_danger_of_a_city_that_is_treated_and_guarded_is_said_once():
    state = table("quarantine-specialist paris", "scientist lima", then=CAIRO_IS_NEXT)
    reasons = said(told(state, "drive algiers; drive cairo; treat; pass")[0].reasons)
    assert " ".join(reasons).count("which has 3 cubes") == 1


def test_a_move_that_only_brings_another_pawn_says_so():
    state = table("dispatcher atlanta", "scientist lima", "medic paris")
    plan = "drive santiago pawn=scientist; dispatch santiago pawn=medic; pass"
    reasons = " ".join(said(told(state, plan)[0].reasons))
    assert "the Scientist in Santiago, so that the Medic can be dispatched there." in reasons


def test_a_move_that_matters_little_is_put_down_to_spare_actions():
    state = table("dispatcher atlanta", "scientist lima")
    steps = entries(state, "drive santiago pawn=scientist", "drive miami", "pass")
    story = Story.of(state, steps)
    telling = Telling(story, Plan(steps, 0.5, 0), None, lambda _: None, optional=deeds(story))
    first, second = said(leading(telling, (), is_free=True).facts)
    assert first.startswith("The plan ends in Miami")
    assert second.startswith("With actions to spare, it places the Scientist in Santiago")


def test_what_the_main_screen_leaves_out_is_in_the_details():
    then = ["set cubes cairo black 3", "set cubes riyadh black 1", "set cubes tokyo red 3"]
    state = table("medic cairo", "scientist lima", then=[*then, "set cubes osaka red 3"])
    coach, plan = (
        Coach(state),
        Plan(entries(state, "treat", "drive riyadh", "treat", "pass"), 0.7, 0),
    )
    coach.study([plan], Budget(iterations=0))
    (plan,) = coach.tell([plan])
    check_claims(Case(state, plan))
    whole = " ".join(said((*plan.reasons, *plan.details)))
    assert all(part in whole for part in ("Riyadh, which has 1 cube", "Tokyo", "Osaka", "passes"))


def test_one_of_two_cures_is_not_said_to_leave_what_both_leave():
    hand = "cairo delhi tehran moscow paris essen milan london"
    state = table(f"scientist atlanta: {hand}", "medic lima", game="hand-limit=8")
    assert "leaves" not in " ".join(said(told(state, "cure black; cure blue; pass")[0].reasons))


def test_a_pawn_that_stays_while_others_are_moved_is_not_explained():
    state = table("dispatcher atlanta", "scientist lima", then=["set cubes miami yellow 2"])
    reasons = said(told(state, "drive santiago pawn=scientist; pass")[0].reasons)
    assert "Atlanta" not in " ".join(reasons) and "Santiago" in reasons[0]


def test_a_station_is_not_credited_with_the_reach_of_another():
    then = ["set stations: atlanta lagos"]
    state = table("medic santiago: santiago sydney", "scientist lima: airlift", then=then)
    story = Story.of(
        state, entries(state, "build", "play airlift sydney pawn=medic", "build", "pass")
    )
    why = because(story, Goal(Aim.BUILD, ("santiago",)), None)
    assert str(why) == ", which brings 2 more cities near a station"


def test_a_shield_that_stood_already_is_not_the_plans_doing():
    state = table("medic lima", "quarantine-specialist algiers", then=CAIRO_IS_NEXT)
    assert "Cairo" not in " ".join(said(told(state, "drive bogota; pass")[0].reasons))


def test_plans_with_one_main_deed_get_different_titles():
    state = table("scientist atlanta: cairo delhi tehran moscow", "medic lima")
    plans = told(state, "cure; pass", "cure; drive miami; pass")
    assert [str(plan.title) for plan in plans] == ["Cure black", "Cure black, go to Miami"]


def test_a_named_player_is_called_by_name_as_it_was_spelt():
    state = table("medic cairo: cairo", "scientist cairo: delhi tehran moscow")
    named = replace(state, players=tuple(replace(p, name=f"de {p.role[0]}") for p in state.players))
    text = " ".join(said(told(named, "give cairo; pass")[0].reasons))
    assert "gets Cairo to de s" in text and not re.search("Medic|Scientist|De ", text)


def test_a_player_called_montreal_keeps_the_name_on_the_2008_board():
    state = table("medic montreal: montreal", "scientist montreal: paris", game="edition=2008")
    state = replace(state, players=(state.players[0], replace(state.players[1], name="Montreal")))
    (plan,) = told(state, "give montreal")
    assert str(plan.title) == "Get Toronto to Montreal"
    assert str(plan.reasons[0]).startswith("The plan gets Toronto to Montreal")


def test_advice_at_a_discard_asks_for_unannounced_cards():
    (plan,) = told(game_after("set hand medic: ? ? ? ? ? ? ? ?").state, "")
    assert "`tell medic: CARD ...`" in str(plan.reasons[0])
