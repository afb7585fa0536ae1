from dataclasses import replace

import pytest

from advisor.rules.board import CITIES
from advisor.rules.pieces import Color, Role
from harness.schedule_replay import replay_plan
from search.schedule.planner import plan_team
from tests.search.tables import after, cured, entries, lines_of, said, table

BRINK = "brink=2013"
LAST = cured("blue", "yellow", "red")
THREE = "algiers baghdad delhi"
FOUR = f"{THREE} tehran"
FIVE = f"{FOUR} moscow"


def planned(state, *fixed, **options):
    plan = plan_team(state, entries(state, *fixed) if fixed else None, **options)
    replay_plan(state, plan)
    assert not plan.timed_out
    return plan


def steps(plan):
    return [lines_of(turn.entries) for turn in plan.turns]


def test_the_timeline_sets_up_an_appointment():
    state = table(
        "medic khartoum: cairo", f"scientist riyadh: {THREE}", then=["set stations: istanbul"]
    )
    assert said(planned(state, "drive cairo", "pass").lines)[:2] == (
        "Medic: be in Cairo by the end of this turn.",
        "Scientist, next turn: drive to Cairo, take Cairo from the Medic, drive to Istanbul, "
        "cure black there.",
    )


def test_the_shown_turn_is_kept_even_where_it_delays_the_cure():
    state = table(f"scientist chicago: {FOUR}", "medic paris")
    assert [cure.offset for cure in planned(state).cures] == [0]
    plan = planned(state, "drive montreal", "pass")
    assert lines_of(plan.after) == ["drive montreal", "pass"]
    assert plan.turns[0].entries == ()
    assert [cure.offset for cure in plan.cures] == [2]


def test_a_win_in_a_new_role_is_found_where_the_full_model_is_too_large():
    state = table(
        "contingency-planner sao-paulo: istanbul karachi los-angeles sao-paulo new-assignment",
        "researcher atlanta: kinshasa santiago",
        "scientist atlanta: bogota buenos-aires lima new-york",
        "containment-specialist algiers: atlanta government-grant milan osaka taipei washington",
        then=[*cured("blue", "black", "red"), "set player-discard: airlift special-orders cairo"],
        game=BRINK,
    )
    assert planned(state).wins_in == 1


WINS = {
    "a station is built with a spare card": (
        [f"medic lima: {FIVE} lima", "scientist paris"],
        ["set stations:"],
        1,
        "build",
    ),
    "the Researcher gives anywhere": (
        ["researcher miami: cairo", f"scientist miami: {THREE}"],
        [],
        2,
        "cairo",
    ),
    "the Dispatcher brings them together": (
        ["dispatcher sydney", f"scientist lima: {THREE}", "medic cairo: cairo"],
        ["set stations: istanbul"],
        2,
        "dispatch cairo pawn=scientist",
    ),
    "the Operations Expert builds for nothing": (
        ["operations-expert sydney", f"scientist sydney: {FOUR}"],
        [],
        2,
        "build",
    ),
    "the Archivist takes a card back": (
        [f"archivist cairo: {FOUR}", "medic lima"],
        ["set stations: istanbul", "set player-discard: cairo"],
        1,
        "retrieve cairo",
    ),
    "the Epidemiologist takes for free": (
        [f"epidemiologist santiago: {FOUR}", "medic santiago: cairo"],
        ["set stations: miami"],
        1,
        "consult cairo from=medic",
    ),
    "the Field Operative completes the samples": (
        [f"field-operative miami: {THREE}", "medic lima"],
        ["set samples: black black", "set cubes miami black 1"],
        1,
        "sample black",
    ),
    "the Generalist has a fifth action": (
        ["medic lima", f"generalist santiago: {FIVE}"],
        [],
        2,
        "drive atlanta",
    ),
    "the Troubleshooter keeps her ticket": (
        [f"troubleshooter lima: {FIVE}", "medic lima"],
        ["set stations: moscow"],
        1,
        "direct moscow",
    ),
    "the Contingency Planner plays Airlift again": (
        [f"contingency-planner sydney: {FIVE}", "medic lima"],
        ["set stations: cairo", "set player-discard: airlift"],
        1,
        "retrieve airlift",
    ),
    "Government Grant": (
        [f"scientist sydney: {FOUR}", "medic lima: government-grant"],
        ["set stations: cairo"],
        1,
        "government-grant",
    ),
    "Borrowed Time": (
        [f"scientist santiago: {FOUR} borrowed-time", "medic lima"],
        [],
        1,
        "borrowed-time",
    ),
    "New Assignment": (
        [f"medic atlanta: {FOUR} new-assignment", "researcher lima"],
        [],
        1,
        "new-assignment scientist",
    ),
    "Re-examined Research": (
        [f"scientist atlanta: {THREE}", "medic lima: re-examined-research"],
        ["set player-discard: cairo"],
        1,
        "re-examined-research cairo",
    ),
    "Special Orders": (
        ["medic lima: special-orders", f"scientist santiago: {FOUR}"],
        [],
        2,
        "pawn=scientist",
    ),
    "an eighth card forces a discard": (
        [f"scientist cairo: {THREE} paris lima tokyo essen", "medic cairo: cairo"],
        ["set stations: cairo"],
        1,
        "discard",
    ),
    "a seventh station moves one": (
        [f"operations-expert santiago: {FIVE}", "medic lima"],
        ["set stations: cairo paris essen milan tokyo osaka"],
        1,
        "build from=",
    ),
    "a card is handed over only to be flown with": (
        ["researcher sydney: paris", f"scientist sydney: {FOUR}"],
        ["set stations: london"],
        2,
        "direct paris",
    ),
}


@pytest.mark.parametrize(("seats", "then", "turns", "step"), WINS.values(), ids=WINS)
def test_wins_that_need_an_ability(seats, then, turns, step):
    plan = planned(table(*seats, then=[*LAST, *then], game=BRINK))
    assert plan.wins_in == turns
    assert step in " ".join(line for turn in steps(plan) for line in turn)


def test_the_epidemiologist_of_2009_pays_an_action():
    seats = (f"epidemiologist santiago: {FOUR}", "medic santiago: cairo")
    assert (
        planned(table(*seats, then=[*LAST, "set stations: miami"], game="brink=2009")).wins_in == 3
    )


def test_purple_is_cured_with_any_cards_and_a_purple_city():
    then = ["set cubes lima purple 1"]
    game = f"{BRINK} challenges=mutation"
    state = table("scientist atlanta: lima paris tokyo cairo", "medic paris", then=then, game=game)
    assert steps(planned(state)) == [["cure purple cards=cairo,lima,paris,tokyo"]]


def test_the_last_purple_cubes_are_part_of_the_win():
    then = [*LAST, "set cubes miami purple 2"]
    game = f"{BRINK} challenges=mutation"
    plan = planned(table(f"scientist atlanta: {FOUR}", "medic paris", then=then, game=game))
    assert plan.wins_in == 1
    assert steps(plan)[0][1:] == ["drive miami", "treat purple", "treat purple"]


@pytest.mark.parametrize(
    ("helper", "step"),
    [
        ("medic paris: mobile-hospital", "remove=purple"),
        ("medic paris: remote-treatment", "remote-treatment"),
    ],
)
def test_events_clear_the_last_purple(helper, step):
    then = [*LAST, "set cubes miami purple 1", "set cubes bogota purple 1"]
    game = f"{BRINK} challenges=mutation"
    plan = planned(table(f"scientist atlanta: {FOUR}", helper, then=then, game=game))
    assert plan.wins_in == 1
    assert step in " ".join(steps(plan)[0])


def test_the_strain_costs_a_treatment_and_a_card():
    effects = "set strain-effects: government-interference complex-molecular-structure"
    then = ["set strain black", effects, "set cubes miami black 2"]
    game = f"{BRINK} challenges=virulent"
    state = table(f"scientist miami: {FIVE}", "medic paris", then=then, game=game)
    assert steps(planned(state)) == [
        ["treat black", "drive atlanta", "cure black cards=algiers,baghdad,delhi,moscow,tehran"]
    ]


def test_nothing_is_scheduled_after_the_deck_runs_out():
    state = table("medic lima", f"scientist chicago: {FOUR}", then=LAST, game="events=none")
    assert planned(state).wins_in == 2
    rest = [city for city in CITIES if city not in FOUR.split()]
    state = after(state, f"set player-discard: {' '.join(rest)}", "set epidemics 5")
    assert planned(state).cures == ()


def test_out_of_reach_it_says_who_collects_and_what_is_missing():
    state = table("medic lima: tokyo cairo", "scientist paris: algiers delhi")
    assert (
        "Scientist: collect black (has 2 of 4 cards). The Medic holds Cairo; "
        "the team must still draw 1 of the 9 in the deck."
    ) in said(planned(state).lines)


def test_a_collection_is_not_flown_away_for_another_cure():
    state = table(f"scientist santiago: {FOUR} atlanta paris", "medic lima")
    plan = planned(state)
    assert plan.collectors[Color.BLUE] is Role.SCIENTIST
    assert "direct atlanta" not in steps(plan)[0]


def test_the_plan_stays_until_another_is_clearly_better():
    seats = (
        "dispatcher atlanta",
        f"scientist atlanta: {THREE}",
        "researcher atlanta: cairo tehran",
    )
    state = table(*seats)
    first = planned(state, "pass")
    (card,) = first.cures[0].received
    other = replace(first.cures[0], received=({"cairo", "tehran"} - {card}).pop().split())
    for promised in (first.cures[0], other):
        plan = planned(state, "pass", previous=replace(first, cures=(promised,)))
        assert list(plan.cures[0].received) == list(promised.received)
    drawn = after(
        state,
        f"set hand scientist: {THREE}",
        "set hand dispatcher: chennai karachi kolkata mumbai riyadh",
    )
    assert planned(drawn, previous=first).cures[0].role is Role.SCIENTIST  # one turn is not enough
    far = after(
        drawn,
        "set pawn scientist sydney",
        "set pawn researcher lagos",
        "set turn dispatcher actions=1",
    )
    assert planned(far, previous=first).cures[0].role is Role.DISPATCHER


def test_a_time_out_is_shown_as_such():
    state = table(f"scientist chicago: {FOUR}", "medic paris")
    plan = plan_team(state, seconds=0)
    assert plan.timed_out
    assert "best team plan found in the time" in str(plan.lines[-1])


def test_without_a_time_limit_the_plan_repeats():
    state = table(
        f"medic lima: {THREE} paris", "dispatcher tokyo: cairo", "researcher essen: moscow"
    )
    assert planned(state) == planned(state)
