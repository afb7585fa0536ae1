"""The team plan with In the Lab and State of Emergency."""

from dataclasses import replace

import pytest

from advisor.rules.board import CITIES
from advisor.rules.pieces import Color, Role
from harness.schedule_exhaustive import soonest_win
from search.schedule.collecting import collectors, describe, describe_purple
from tests.search.schedule.test_planner import FIVE, FOUR, LAST, THREE, planned, steps
from tests.search.tables import after, said, table

BOXES = "brink=2013 boxes=lab,emergency challenges=virulent,panic,quarantines,emergencies"
INTERFERENCE = "set strain-effects: government-interference"
HELD = ["set strain black", INTERFERENCE, "set cubes miami black 2"]
GROUNDED = "set emergencies: cdc-planes-grounded"

# The seats, the rest of the position, the turns to the win, and words of the plan.
WINS = {
    "the Pilot carries the curer": (
        ["pilot sydney", f"scientist sydney: {FOUR}"],
        ["set turn pilot actions=1"],
        2,
        "with the Scientist aboard",
    ),
    "the Pilot neither builds nor flies with a card": (
        [f"pilot lima: {FIVE} lima cairo", "medic lima"],
        ["set stations: delhi", "set turn pilot actions=2"],
        3,
        "in 2 turns: cure black in Delhi",
    ),
    "the Field Director drives a pawn after his last action": (
        ["field-director santiago", f"scientist santiago: {FOUR}"],
        ["set turn field-director actions=1"],
        2,
        "drive the Scientist to Lima for free",
    ),
    "the Local Liaison passes a card": (
        ["local-liaison moscow: cairo", f"scientist chennai: {THREE}"],
        ["set stations: chennai", "set turn local-liaison actions=1"],
        2,
        "pass Cairo to the Scientist",
    ),
    "the Virologist pays with pairs": (
        [f"virologist atlanta: {THREE} paris essen lima miami", "medic lima"],
        [],
        1,
        "cure black in Atlanta (adding Essen, Lima, Miami and Paris)",
    ),
    "the Virologist completes a pair": (
        [f"virologist paris: {FOUR} essen lima", "medic paris: paris"],
        ["set stations: paris"],
        1,
        "take Paris from the Medic",
    ),
    "the Gene Splicer needs a station of the cure's colour": (
        ["gene-splicer paris: cairo delhi essen lima tokyo", "medic lima"],
        ["set stations: paris istanbul"],
        1,
        "shuttle to Istanbul, cure black there (adding Essen, Lima and Tokyo)",
    ),
    "the First Responder rushes": (
        [f"first-responder sydney: {FIVE}", "medic lima"],
        [GROUNDED, "set turn first-responder actions=2"],
        1,
        "go straight to the station in Atlanta",
    ),
    "Sequencing Breakthrough is played": (
        [f"medic atlanta: {FOUR}", "pilot lima: sequencing-breakthrough"],
        [],
        1,
        "play Sequencing Breakthrough",
    ),
    "Sequencing Breakthrough serves one cure of two": (
        [f"scientist atlanta: {FOUR} paris essen milan", "medic lima"],
        ["set disease blue active", "set running sequencing-breakthrough medic"],
        1,
        "cure blue in Atlanta, cure black there",
    ),
    "Emergency Conference": (
        [
            f"scientist sydney: {THREE}",
            "researcher lima: cairo emergency-conference",
            "pilot atlanta",
        ],
        ["set turn scientist actions=2"],
        1,
        "to bring the Scientist and the Researcher to Atlanta",
    ),
    "Sample Delivery": (
        [f"scientist atlanta: {THREE}", "medic lima: cairo sample-delivery"],
        [],
        1,
        "play Sample Delivery to pass Cairo from the Medic to the Scientist",
    ),
    "no flight and no Airlift while planes are grounded": (
        [f"scientist johannesburg: {FOUR} atlanta airlift", "medic lima"],
        [GROUNDED],
        3,
        "drive through",
    ),
    "the Pharmacist treats the last purple": (
        [f"pharmacist atlanta: {FIVE} sydney", "medic paris"],
        ["set cubes sydney purple 2", "set turn pharmacist actions=3"],
        1,
        "treat purple in Sydney twice",
    ),
    "the Field Director treats next door, with Improved Sanitation": (
        [f"field-director atlanta: {FIVE} improved-sanitation", "medic sydney"],
        ["set cubes miami purple 2", "set turn field-director actions=2"],
        1,
        "treat purple in Miami",
    ),
    "Worldwide Panic's cure takes two purple cities": (
        ["scientist cairo: lima paris tokyo essen", "medic cairo: cairo"],
        ["set stations: cairo", "set disease black cured"]
        + [f"set cubes {city} purple 3" for city in ("lima", "cairo", "sydney")],
        1,
        "take Cairo from the Medic",
    ),
    "a marker frees a pawn": (
        [f"scientist miami: {FOUR}", "medic paris"],
        [*HELD, "set quarantine miami 1", "set turn scientist actions=2"],
        1,
        "this turn: drive to Atlanta",
    ),
    "a resistant strain costs two actions": (
        [f"scientist miami: {FOUR}", "medic paris"],
        [
            *HELD,
            f"{INTERFERENCE} resistant-to-treatment",
            "set turn scientist actions=3",
        ],
        3,
        "treat black",
    ),
}


def position(name):
    seats, then, *_ = WINS[name]
    return table(*seats, then=[*LAST, *then], game=BOXES)


@pytest.mark.parametrize("name", WINS)
def test_wins_with_the_new_roles_and_cards(name):
    *_, turns, words = WINS[name]
    plan = planned(position(name))
    assert plan.wins_in == turns
    assert words in " ".join(said(plan.lines))


@pytest.mark.slow
def test_exhaustive_search_finds_none_of_them_sooner():
    for name, (*_, turns, _) in WINS.items():
        assert soonest_win(position(name), turns, 3_000_000) == (turns, turns), name


def test_limited_options_leaves_no_room_for_two_pairs():
    seats = f"virologist miami: {THREE} paris essen lima", "medic miami: miami"
    state = table(*seats, then=LAST, game=BOXES)
    assert planned(state).wins_in == 1
    assert planned(after(state, "set emergencies: limited-options")).wins_in is None


def test_a_cure_under_sequencing_breakthrough_keeps_its_last_card():
    then = ["set running sequencing-breakthrough medic"]
    plan = planned(table(f"medic atlanta: {FIVE}", "pilot lima", then=then, game=BOXES))
    assert steps(plan)[0][0].count(",") == 3


def test_no_turn_is_planned_that_time_runs_out_takes_away():
    game = "boxes=emergency challenges=emergencies events=none epidemics=4"
    gone = " ".join(city for city in CITIES if city not in FOUR.split())
    then = [*LAST, f"set player-discard: {gone} time-runs-out patient-zero", "set epidemics 4"]
    state = table("medic lima", f"scientist chicago: {FOUR}", then=then, game=game)
    assert planned(state).wins_in == 2
    assert planned(after(state, "set emergencies: time-runs-out")).wins_in is None


def test_other_colours_count_for_one_of_a_collectors_cures():
    seats = "gene-splicer lima: cairo paris lima tokyo", "medic lima: essen milan osaka seoul"
    state = table(*seats, game=BOXES)
    seat = collectors(state, [Color.BLUE, Color.BLACK, Color.RED])
    assert seat == {Color.BLUE: 1, Color.BLACK: 0, Color.RED: 1}
    assert str(describe(state, Color.BLACK, 0)).startswith(
        "Gene Splicer: collect black (has 4 of 5 cards, counting other colours)."
    )
    state = replace(state, players=(replace(state.active, role=Role.PILOT), state.players[1]))
    assert "has 1 of 5 cards)" in str(describe(state, Color.BLACK, 0))


def test_worldwide_panics_cure_is_described():
    state = table("medic lima", "pilot lima", then=["set cubes lima purple 2"], game=BOXES)
    assert "A cure needs 2 cities" in str(describe_purple(state)[0])
    state = after(state, "set cubes cairo purple 1", "set cubes paris purple 1")
    assert str(describe_purple(state)[0]).endswith("include 2 of Cairo, Lima and Paris.")
