"""What the coach says of plans that are given to it."""

import re
from dataclasses import replace

import pytest

from advisor.rules.pieces import Color
from harness.why_truth import Why
from search.coach.because import because
from search.coach.coach import Coach
from search.coach.goals import deeds, goals_of
from search.coach.prices import left_alone
from search.coach.reasons import Telling, leading
from search.coach.story import Story
from search.coach.telling import headline, task
from search.results import Aim, Budget, Gap, Goal, Need, Plan, Stake, Stakes
from search.words.coach import AtStake, Because, SoThat, Task
from tests.search.coach.figures import Case, check_claims
from tests.search.review.games import last_turn
from tests.search.tables import after, cured, entries, said, table
from tests.tables import game_after
from tui.display.facts import plan_danger

pytestmark = pytest.mark.slow

CAIRO_IS_NEXT = ["set cubes cairo black 3", "set infection-top: cairo lima tokyo paris"]
LAST_OUTBREAK = [*CAIRO_IS_NEXT, "set epidemics 5", "set outbreaks 7"]
AFFORDED = "Cairo's outbreak risk is 100%, which the team can afford with"
FAR = "; the city is 6 actions away without a card."
ALL_CURED = cured("blue", "yellow", "black", "red")
SEVEN_BLACK = "set player-discard: algiers baghdad chennai delhi istanbul karachi kolkata"
FULL = [f"set cubes {c} black 3" for c in ("cairo", "moscow", "kolkata", "delhi", "tehran")]


def told(state, *turns, wins=(0.7, 0.6, 0.5), gap_margin=0.02, is_safest=None):
    """The plans that these lines give, with every claim in their reasons checked."""
    plans = [
        Plan(steps, win, 0.02, gap_margin * bool(place), is_safest=is_safest)
        for place, (lines, win) in enumerate(zip(turns, wins, strict=False))
        for steps in [entries(state, *filter(None, lines.split(";")))]
    ]
    plans = Coach(state).tell(plans)
    for plan in plans:
        check_claims(Case(state, plan))
    return plans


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
            "The plan plays One Quiet Night, which skips the next infect step.",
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
            "The plan builds in Santiago, which brings 2 more cities near a station.",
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
            ["set cubes bogota yellow 2"],
            "build; pass",
            "builds in Miami, next to the 2 cubes in Bogota.",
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
            ["medic miami: bogota", "scientist paris: lima lagos"],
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


def test_moves_that_matter_little_are_said_to_in_one_sentence():
    state = table("dispatcher atlanta", "scientist lima")
    steps = entries(state, "drive santiago pawn=scientist", "drive miami", "pass")
    story = Story.of(state, steps)
    telling = Telling(story, Plan(steps, 0.5, 0), None, lambda _: None, optional=deeds(story))
    assert said(leading(telling, (), is_free=True)) == (
        "The plan ends in Miami and places the Scientist in Santiago, though other places are "
        "about as good.",
    )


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


def test_resilient_population_is_no_defence_against_a_card_in_the_deck():
    then = [*CAIRO_IS_NEXT, "set epidemics 5", "set outbreaks 4"]
    state = table("medic santiago: resilient-population", "scientist lima", then=then)
    assert "Resilient" not in " ".join(said(told(state, "drive lima; pass")[0].reasons))


def test_one_of_two_cures_is_not_said_to_leave_what_both_leave():
    hand = "cairo delhi tehran moscow paris essen milan london"
    state = table(f"scientist atlanta: {hand}", "medic lima", game="hand-limit=8")
    assert "leaves" not in " ".join(said(told(state, "cure black; cure blue; pass")[0].reasons))


def test_a_pawn_that_stays_while_others_are_moved_is_not_explained():
    state = table("dispatcher atlanta", "scientist lima", then=["set cubes miami yellow 2"])
    reasons = said(told(state, "drive santiago pawn=scientist; pass")[0].reasons)
    assert "Atlanta" not in " ".join(reasons) and "Santiago" in reasons[0]


def test_a_station_is_not_credited_with_the_reach_of_another():
    state = table("medic santiago: santiago sydney", "scientist lima: airlift")
    story = Story.of(
        state, entries(state, "build", "play airlift sydney pawn=medic", "build", "pass")
    )
    why = because(story, Goal(Aim.BUILD, ("santiago",)), None)
    assert str(why) == ", which brings 2 more cities near a station"


def test_a_price_names_the_citys_own_risk_and_not_the_total():
    then = [*CAIRO_IS_NEXT, "set cubes lima yellow 3", "set outbreaks 3"]
    state = table("medic cairo: riyadh", "scientist riyadh: delhi tehran", then=then)
    (plan,) = told(state, "drive riyadh; give riyadh; pass", is_safest=False)
    (price,) = (reason for reason in plan.reasons if "city" in reason.values)
    assert str(price).startswith("The price:")
    assert (
        price.values["chance"] == plan.risk.outbreak_in(price.values["city"]) < plan.risk.outbreak
    )


def test_a_shield_that_stood_already_is_not_the_plans_doing():
    state = table("medic lima", "quarantine-specialist algiers", then=CAIRO_IS_NEXT)
    assert "Cairo" not in " ".join(said(told(state, "drive bogota; pass")[0].reasons))


def test_a_full_city_that_another_plan_treats_is_said_to_wait():
    then = ["set cubes cairo black 3", "set cubes riyadh black 2", "set epidemics 5"]
    state = table("scientist riyadh", "medic lima", then=[*then, "set infection-discard: cairo"])
    first, _ = told(state, "treat; pass", "drive cairo; treat; pass")
    assert str(first.reasons[-1]) == "Cairo can wait: its outbreak risk this turn is nil."
    far = table("scientist lima: cairo", "medic lima", then=[*then, "set infection-discard: cairo"])
    first, _ = told(far, "pass", "direct cairo; treat; pass")
    assert str(first.reasons[-1]).endswith("is nil; the city is 5 actions away without a card.")


def test_no_city_is_said_to_wait_while_another_is_in_danger():
    then = ["set cubes cairo black 3", "set cubes riyadh black 2", "set epidemics 5"]
    then += ["set infection-discard: cairo", "set cubes paris blue 3", "set infection-top: paris"]
    state = table("scientist riyadh", "medic lima", then=then)
    first, _ = told(state, "treat; pass", "drive cairo; treat; pass")
    assert "Paris's outbreak risk is 100%" in said(first.reasons)[-1]
    stories = [Story.of(state, entries(state, "drive cairo", "treat", "pass"))]
    assert "wait" not in str(left_alone(Story.of(state, first.decisions), first, stories))


def test_a_city_that_a_need_offers_is_not_said_to_wait():
    then = ["set cubes cairo black 3", "set cubes riyadh black 2", "set epidemics 5"]
    state = table("scientist riyadh", "medic lima", then=[*then, "set infection-discard: cairo"])
    (plan,) = told(state, "treat; pass")
    goals = tuple(Goal(Aim.TREAT, (city,), Color.BLACK) for city in ("riyadh", "cairo"))
    need = Need(goals, 1, 0.7, 0.5, (), True, task(state, goals), task(state, goals))
    own, other = (
        Story.of(state, entries(state, *lines)) for lines in (["treat"], ["drive cairo", "treat"])
    )
    assert left_alone(own, plan, [other])
    assert not left_alone(own, replace(plan, needs=(need,)), [other])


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


def test_a_risk_that_an_event_or_an_order_can_lower_is_shown_as_a_ceiling():
    then = [*CAIRO_IS_NEXT, "pass"]
    state = table("medic lima: forecast one-quiet-night", "scientist lima", then=then)
    plans = told(after(state, "draw essen milan"), "play forecast", "play one-quiet-night", "")
    assert {claim.measure for claim in plans[0].differences} == {"win"}
    assert [plan_danger(plan, plans)[1] for plan in plans] == ["≤50%", "0%", "≤50%"]
