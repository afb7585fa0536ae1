import re
from dataclasses import replace

import pytest

from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from harness.self_play import network_alone, new_game, play
from search.analysis.risk import risk, risk_after
from search.briefing.reasons import explain
from search.mcts.advice import advise
from search.results import Budget, Plan
from search.schedule.planner import plan_team
from tests.search import figures
from tests.search.tables import after, cured, entries, said, table
from tests.tables import game_after
from tui.display.facts import plan_danger

pytestmark = pytest.mark.slow

CAIRO_IS_NEXT = ["set cubes cairo black 3", "set infection-top: cairo lima tokyo paris"]
SEVEN_BLACK = "set player-discard: algiers baghdad chennai delhi istanbul karachi kolkata"
FULL_BLACK = [f"set cubes {city} black 3" for city in ("cairo", "moscow", "kolkata")]


def explained(state, *turns, wins=(0.7, 0.6), gap_margin=0.02):
    """The reasons of plans given as lines, every number in them checked."""
    plans = []
    for lines, win in zip(turns, wins, strict=False):
        steps = entries(state, *filter(None, lines.split(";")))
        plans.append(Plan(steps, win, 0.02, gap_margin * bool(plans), risk_after(state, steps)))
    following = plan_team(state, plans[0].entries)
    plans = explain(state, risk(state), plans, following)
    cases = [figures.Case(state, plan, plans, following) for plan in plans]
    return plans, set().union(*map(figures.check_numbers, cases))


# A position, its plans, and a sentence that the last of them must have.
EXAMPLES = [
    (
        ["medic lima", "scientist lima"],
        [
            "set cubes lima purple 1",
            "set cubes paris purple 2",
            *cured("blue", "yellow", "black", "red"),
        ],
        ["treat; pass"],
        "That leaves 2 purple cubes to remove for the win.",
    ),
    (
        ["medic lima: one-quiet-night", "scientist lima"],
        [*CAIRO_IS_NEXT, "draw essen milan"],
        ["play one-quiet-night"],
        "One Quiet Night cuts this turn's outbreak risk from 50% to 0%.",
    ),
    (
        ["medic cairo", "scientist lima"],
        [*CAIRO_IS_NEXT, "set epidemics 5"],
        ["treat; pass"],
        "Treating Cairo cuts this turn's outbreak risk from 100% to 0%.",
    ),
    (
        ["medic cairo", "scientist lima"],
        [*CAIRO_IS_NEXT, "set epidemics 5", "set outbreaks 7"],
        ["treat; pass"],
        "Treating Cairo cuts the risk of losing this turn from",
    ),
    (
        ["medic cairo", "scientist lima"],
        [*FULL_BLACK, "set infection-top: cairo moscow"],
        ["treat; pass"],
        "cuts this turn's expected outbreaks from",
    ),
    (
        ["quarantine-specialist cairo", "scientist lima"],
        CAIRO_IS_NEXT,
        ["drive algiers; drive paris; pass"],
        "It accepts a 52% outbreak risk in Cairo.",
    ),
    (
        ["quarantine-specialist paris", "scientist lima"],
        CAIRO_IS_NEXT,
        ["drive algiers; pass"],
        "Posting the Quarantine Specialist in Algiers cuts",
    ),
    (
        ["scientist cairo", "medic lima"],
        [*CAIRO_IS_NEXT, "set cubes cairo black 2"],
        ["treat; pass"],
        "Cairo goes from 2 black cubes to 1, and the chance of drawing it this turn is",
    ),
    (
        ["medic cairo", "scientist lima"],
        ["set cubes cairo black 2", "set cubes riyadh black 1", "set infection-discard: cairo"],
        ["treat; drive riyadh; treat; pass"],
        "Cairo goes from 2 black cubes to none before the next Epidemic brings its card back; "
        "the plan also takes 1 more cube off Riyadh.",
    ),
    (
        ["medic cairo", "scientist lima"],
        [*FULL_BLACK, *(f"set cubes {c} black 3" for c in ("delhi", "tehran", "mumbai"))],
        ["treat; pass"],
        "The black supply goes from 6 to 9 cubes.",
    ),
    (
        ["medic cairo: cairo", "scientist cairo: delhi tehran"],
        [],
        ["give cairo; pass"],
        "With Cairo, the Scientist holds 3 of the 4 cards for the black cure.",
    ),
    (
        ["medic cairo: cairo", "dispatcher lima", "scientist cairo: delhi tehran moscow"],
        ["set stations: istanbul"],
        ["give cairo; pass"],
        "The Scientist can then cure black in 2 turns.",
    ),
    (
        ["field-operative cairo", "medic lima"],
        ["set cubes cairo black 1"],
        ["sample; pass"],
        "The Field Operative then has 1 of the 3 black samples",
    ),
    (
        ["medic santiago: santiago", "scientist lima"],
        [],
        ["build; pass"],
        "A station in Santiago puts 2 more cities within two drives of one.",
    ),
    (
        ["medic cairo: cairo", "dispatcher lima"],
        [SEVEN_BLACK],
        ["build; pass"],
        "Without Cairo, black cannot be cured",
    ),
    (
        ["medic lima: cairo paris essen london madrid milan lima tokyo", "dispatcher lima"],
        [],
        ["discard tokyo"],
        "Without Tokyo, 11 red cards can still be had, and the cure needs 5.",
    ),
    (
        ["medic lima: resilient-population", "scientist lima"],
        ["set cubes paris blue 2", "set infection-discard: paris"],
        ["play resilient-population paris"],
        "With Resilient Population, Paris (2 cubes) is never drawn again.",
    ),
    (
        ["medic lima: airlift", "scientist lima"],
        ["pass"],
        [""],
        "It keeps Airlift for a better moment; this turn's outbreak risk is",
    ),
    (
        ["scientist atlanta: cairo delhi tehran moscow", "medic lima"],
        cured("blue", "yellow", "red"),
        ["cure"],
        "Curing black wins the game.",
    ),
    (
        ["medic cairo", "scientist lima"],
        CAIRO_IS_NEXT,
        ["treat; pass", "drive riyadh; pass"],
        "Against plan 1, this turn's outbreak risk is 53% against 11%. "
        "It ends in Riyadh, where plan 1 takes 3 cubes off Cairo. It wins 60% against 70%.",
    ),
    (
        ["medic cairo: riyadh", "scientist baghdad: delhi tehran"],
        [*CAIRO_IS_NEXT, "set pawn scientist riyadh"],
        ["drive riyadh; give riyadh; pass", "treat; pass"],
        "It takes 3 cubes off Cairo, where plan 1 gets Riyadh to the Scientist.",
    ),
    (
        ["medic cairo", "scientist lima"],
        [*FULL_BLACK, "set infection-top: cairo moscow"],
        ["treat; pass", "pass"],
        "Against plan 1, this turn's outbreaks come to",
    ),
    (
        ["medic cairo", "scientist lima"],
        [*CAIRO_IS_NEXT, "set epidemics 5", "set outbreaks 7"],
        ["treat; pass", "pass"],
        "Against plan 1, the risk of losing this turn is 100% against 0%.",
    ),
    (
        ["medic cairo", "scientist lima"],
        [*CAIRO_IS_NEXT, "set epidemics 5", "set outbreaks 7"],
        ["pass"],
        "It accepts a certain outbreak in Cairo (100% to lose this turn).",
    ),
    (
        ["medic lima: cairo", "scientist lima"],
        [],
        ["direct cairo; pass"],
        "The Cairo card pays for the flight to Cairo; 11 black cards can still be had",
    ),
]


def test_the_examples_say_what_a_player_would_and_quote_every_kind_of_number():
    checked = set()
    for seats, then, turns, expected in EXAMPLES:
        plans, used = explained(
            table(*seats, then=then, game="brink=2013 challenges=mutation"), *turns
        )
        assert expected in " ".join(said(plans[-1].reasons))
        checked |= used
    assert checked == set(figures.CHECKS.values()) - {figures.same_win}


def test_close_plans_are_called_so():
    state = table("medic cairo", "scientist lima")
    turns = ("drive algiers; pass", "drive riyadh; pass")
    first, second = explained(state, *turns, wins=(0.702, 0.698))[0]
    assert str(first.reasons[0]).startswith("The search cannot tell it from plan 2")
    assert said(second.reasons)[:2] == (
        "It ends in Riyadh, where plan 1 ends in Algiers.",
        "Too close to call: both win 70%.",
    )
    assert not first.claims and not second.claims


def test_the_first_plan_names_the_outbreak_that_it_accepts_and_what_that_buys():
    state = table("medic cairo: riyadh", "scientist riyadh: delhi tehran", then=CAIRO_IS_NEXT)
    (first, second), _ = explained(state, "drive riyadh; give riyadh; pass", "treat; pass")
    assert str(first.reasons[0]) == (
        "It accepts a 59% outbreak risk in Cairo, where plan 2 risks 18%. "
        "In return it gets Riyadh to the Scientist."
    )
    assert (str(first.title), str(second.title)) == ("Set up the black cure", "Treat Cairo")
    (claim,) = first.claims
    assert (claim.measure, claim.rival, claim.is_gain) == ("outbreak-now", second.entries, False)


def test_a_cure_that_is_put_off_is_explained_against_the_plan_that_makes_it():
    state = table("scientist atlanta: cairo delhi tehran moscow", "medic lima")
    turns = ("drive miami; pass", "drive chicago; pass", "cure; pass")
    (first, *_), _ = explained(state, *turns, wins=(0.7, 0.6, 0.5))
    assert "puts off the black cure, which plan 3 makes now." in str(first.reasons[0])


@pytest.mark.parametrize("wins", [(0.7, 0.6), (0.991, 0.988), (0.012, 0.009)])
def test_a_wide_gap_within_a_wide_error_is_not_called_level(wins):
    state = table("medic cairo", "scientist lima")
    (first, _), _ = explained(state, "drive algiers; pass", "pass", wins=wins, gap_margin=0.2)
    assert str(first.reasons[0]).startswith("The search is not yet sure that it beats plan 2.")


def test_a_risk_that_an_event_could_avert_says_so():
    then = [*CAIRO_IS_NEXT, "set epidemics 5", "set outbreaks 7"]
    state = table("medic lima: forecast", "scientist lima", then=then)
    (waiting,), _ = explained(state, "pass")
    assert "100% to lose this turn if no event is played" in str(waiting.reasons[0])
    (looking,), _ = explained(after(state, "draw essen milan"), "play forecast")
    assert "accepts" not in " ".join(said(looking.reasons))


def test_plans_with_one_main_deed_get_different_titles():
    state = table("scientist atlanta: cairo delhi tehran moscow", "medic lima")
    plans, _ = explained(state, "cure; pass", "cure; drive miami; pass")
    assert [str(plan.title) for plan in plans] == ["Cure black", "Cure black, go to Miami"]


def test_a_named_player_is_called_by_name_as_it_was_spelt():
    state = table("medic cairo: cairo", "scientist cairo: delhi tehran moscow")
    named = replace(state, players=tuple(replace(p, name=f"de {p.role[0]}") for p in state.players))
    plans = [Plan(entries(named, *lines), 0.7, 0.0) for lines in (["give cairo", "pass"], ["pass"])]
    following = plan_team(named, plans[0].entries)
    told = [
        reason
        for plan in explain(named, risk(named), plans, following)
        for reason in said(plan.reasons)
    ]
    text = " ".join([*told, *said(following.lines)])
    assert "gets Cairo to de s" in text and "de s can then cure black" in text
    assert not re.search("Medic|Scientist|De ", text)


def test_a_hand_over_is_told_once_however_many_could_use_the_card():
    state = table(
        "medic miami: bogota", "scientist paris: lima lagos", "dispatcher paris: santiago khartoum"
    )
    (plan,), _ = explained(state, "drive bogota; pass")
    assert sum("can pass Bogota" in reason for reason in said(plan.reasons)) == 1


def test_the_2008_board_says_toronto():
    state = table("medic chicago", "scientist lima", game="edition=2008")
    (plan,), _ = explained(state, "drive montreal; pass")
    assert "Toronto" in str(plan.title)


@pytest.mark.parametrize("seed", [0, 3, 5, 7])
def test_whole_games_have_one_to_three_true_and_distinct_reasons(seed):
    def policy(state):
        if awaiting(state) is not Awaiting.INFECT or network_alone(state):
            plans = explain(state, risk(state), advise(state, Budget(iterations=0)).plans)
            for plan in plans:
                assert 1 <= len(set(said(plan.reasons))) == len(said(plan.reasons)) <= 3
                figures.check_numbers(figures.Case(state, plan, plans))
        return network_alone(state)

    assert list(play(*new_game(seed), policy))[-1].result


def test_advice_at_a_discard_asks_for_unannounced_cards():
    state = game_after("set hand medic: ? ? ? ? ? ? ? ?").state
    (plan,) = explain(state, risk(state), [Plan((), 0.5, 0.01)])
    assert "`tell medic: CARD ...`" in str(plan.reasons[0])


def test_a_forecast_is_not_compared_by_the_risk_of_cards_that_it_has_yet_to_order():
    then = [*CAIRO_IS_NEXT, "pass", "draw essen milan"]
    state = table("medic lima: forecast one-quiet-night", "scientist lima", then=then)
    plans, _ = explained(state, "play forecast", "play one-quiet-night")
    assert [claim.measure for claim in plans[0].differences] == ["win"]
    assert [plan_danger(plan, plans)[1] for plan in plans] == ["≤50%", "0%"]


def test_a_player_called_montreal_keeps_the_name_on_the_2008_board():
    state = table("medic montreal: montreal", "scientist montreal: paris", game="edition=2008")
    state = replace(state, players=(state.players[0], replace(state.players[1], name="Montreal")))
    (plan,) = explain(state, risk(state), [Plan(entries(state, "give montreal"), 0.7, 0.0)])
    assert str(plan.title) == "Get Toronto to Montreal"
