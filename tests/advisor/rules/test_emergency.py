"""State of Emergency."""

import pytest

from advisor.dealer import Dealer
from advisor.documents import position_document
from advisor.rules.player_deck import deck_size, epidemics_possible, piles_left
from advisor.rules.status import infection_rate
from tests.advisor.rules.table import boxed, dealt, fill

HELD = "set strain blue; set strain-effects: government-interference; set cubes atlanta blue 2"
EPIDEMIC = "set drawn: epidemic; epidemic lima"


def emergency(cards, lines="", roles="scientist dispatcher", challenges="quarantines"):
    return boxed(roles, f"{lines}; set drawn: {cards}", f"emergencies,{challenges}")


def playing(event, lines="", roles="scientist medic", challenges="quarantines"):
    return boxed(roles, f"set hand {roles.split()[0]}: {event}; {lines}", challenges)


def test_the_colonel():
    table = boxed("colonel dispatcher", "set hand colonel: paris; set quarantine miami 1")
    assert table("quarantine tokyo").line == "quarantine tokyo card=paris"
    table("set turn dispatcher; drive miami pawn=colonel")
    assert table.state.quarantines == {"miami": 2, "tokyo": 2}
    table.refuses("quarantine lima card=essen", "Only the Colonel")
    table("set quarantine lima 1; set quarantine cairo 1; set quarantine delhi 1; quarantine")
    table("drive chicago").refuses("quarantine", "All markers are out")


def test_the_first_responder():
    """A30"""
    table = boxed("medic first-responder", "set stations: cairo; set turn first-responder")
    table.refuses("rush paris", "no research station")
    table("rush cairo; set turn medic").refuses("respond", "after an Epidemic")
    assert table(f"{EPIDEMIC}; respond").cubes == {"lima yellow": 2}
    table.refuses("respond", "only once")
    table("set drawn: epidemic; epidemic tokyo; infect tokyo").refuses(
        "respond", "before the first"
    )


def test_a_response_outlasts_a_quiet_night():
    table = boxed("medic first-responder", f"set quiet-night on; {EPIDEMIC}; respond")
    assert (table.turn, table.actions, table.cubes) == ("first-responder", 4, {"lima yellow": 2})


def test_one_free_treatment_is_too_little_for_a_resistant_strain():
    table = boxed("medic first-responder", "set drawn: epidemic", "virulent")
    table("epidemic lima effect=resistant-to-treatment").refuses("respond yellow", "two actions")
    assert (table("respond").player("first-responder").city, table.line) == ("lima", "respond")


def test_the_gene_splicer():
    table = boxed("gene-splicer medic", "set hand gene-splicer: paris essen lima cairo tokyo")
    assert table.legal("cure") == ["cure blue cards=cairo,essen,lima,paris,tokyo"]
    assert len(table("set running sequencing-breakthrough medic").legal("cure")) == 5
    table("set running sequencing-breakthrough none; set stations: miami; drive miami")
    table.refuses("cure blue cards=cairo,essen,lima,paris,tokyo", "in a blue city")


def test_the_gene_splicer_and_complex_molecular_structure():
    lines = "set strain blue; set strain-effects: complex-molecular-structure"
    table = boxed("gene-splicer medic", lines, "virulent,mutation")
    assert not table("set hand gene-splicer: paris essen lima miami cairo tokyo").legal("cure")
    assert (
        len(table("set hand gene-splicer: paris essen milan lima cairo tokyo").legal("cure")) == 1
    )


def test_the_pharmacist():
    table = boxed("pharmacist medic", "set hand pharmacist: paris; " + fill("blue", "paris essen"))
    table("treat blue in=paris").refuses("treat blue in=essen", "does not hold")
    assert (table.hand("pharmacist"), table.cubes["paris blue"]) == ("paris", 2)
    table("set disease blue cured; treat in=essen; treat in=paris")
    assert table.cubes == {"essen blue": 2}


def test_advance_team():
    """A31"""
    table = playing("advance-team", "set cubes lima yellow 1; play advance-team")
    assert (table(EPIDEMIC).cubes, table.state.outbreaks) == ({"lima yellow": 3}, 0)
    assert table("infect lima").state.outbreaks == 1
    table = playing("advance-team", "set turn medic; play advance-team").infect("lima cairo")
    assert table.state.running and not table.infect("paris tokyo").state.running


def test_emergency_conference():
    lines = f"{HELD}; set pawn medic lima; set pawn pilot cairo; set pawn colonel delhi"
    table = playing(
        "emergency-conference", lines, "scientist medic pilot colonel", "virulent,quarantines"
    )
    table.refuses("play emergency-conference scientist to=medic", "Government Interference")
    assert table("emergency conference to medic").line.endswith(" pilot colonel to=medic")
    assert [player.city for player in table.state.players] == ["atlanta", *["lima"] * 3]


def test_emergency_response():
    table = playing("emergency-response")
    table.refuses("play emergency-response pawn=medic", "after an Epidemic")
    table(f"{EPIDEMIC}; play emergency-response pawn=medic")
    assert (table.cubes, table.player("medic").city) == ({}, "lima")


def test_infection_rumor():
    """A32"""
    table = playing("infection-rumor", "set epidemics 3")
    table.refuses("play infection-rumor", "just before")
    table("set step infect; play infection-rumor; see lima cairo tokyo")
    table.refuses("order tokyo lima", "in the order")
    assert table("discard cairo").line == "order lima tokyo"
    assert table("infect lima tokyo").turn == "medic"
    assert table.cubes == {"lima yellow": 1, "tokyo red": 1}


def test_a_rumor_under_a_travel_ban_leaves_no_card():
    table = playing("infection-rumor", "set travel-ban scientist; set step infect")
    assert (table("play infection-rumor; see lima; order").turn, table.cubes) == ("medic", {})


def test_local_initiative():
    table = playing("local-initiative", "set quarantine lima 1")
    table.refuses("play local-initiative lima", "already has")
    assert table("play local-initiative cairo").state.quarantines == {"lima": 1, "cairo": 2}
    assert "local-initiative" not in boxed(challenges="none").state.options.event_pool


def test_resource_planning():
    table = dealt("medic scientist", "boxes=emergency")
    size = deck_size(table.state)
    table("play resource-planning by=medic").refuses("see epidemic epidemic lima paris", "second")
    table("see epidemic lima paris airlift; order lima airlift paris epidemic")
    assert (deck_size(table.state), list(epidemics_possible(table.state, 2))) == (size, [0])
    table.refuses("draw lima paris", "known to start")
    table.refuses("direct paris", "has not been drawn")
    assert table("draw ? lima").line == "draw airlift lima"
    assert Dealer(1).deal(table("set turn scientist").state).cards == ("paris", "epidemic")
    assert not piles_left(table("draw epidemic paris").state)[1]


def test_a_known_card_that_was_forced_is_drawn_without_force():
    table = dealt("medic scientist")("force set player-top: advance-team lima")
    assert table("draw lima advance-team").state.player_top == ()


def test_sample_delivery_and_the_hand_limit():
    lines = "set hand medic: essen milan london madrid osaka seoul tokyo; set pawn medic cairo"
    table = playing("sample-delivery lima", lines)
    assert table("sample delivery lima").line.endswith("lima to=medic from=scientist")
    assert table.awaiting == "discard"


def test_markers_are_placed_and_moved():
    table = boxed(lines="quarantine; set quarantine lima 1; set quarantine cairo 2")
    table.refuses("quarantine", "already has")
    table("drive miami").refuses("quarantine from=lima", "only when none is left")
    table("set quarantine delhi 1; quarantine from=lima")
    markers = {"atlanta": 2, "cairo": 2, "delhi": 1, "miami": 2}
    assert position_document(table.state)["quarantines"] == markers
    boxed(challenges="none").refuses("quarantine", "no Quarantines")


def test_a_marker_absorbs_two_placements_of_any_size():
    table = boxed(lines=f"set quarantine lima 2; {EPIDEMIC}")
    assert (table.cubes, table.state.quarantines) == ({}, {"lima": 1})
    table("set cubes lima yellow 3; infect lima")
    assert (table.state.outbreaks, table.state.quarantines) == (0, {})


def test_a_chain_and_two_colours_wear_a_marker_once():
    """A33"""
    table = boxed(lines="set quarantine london 1; " + fill("blue", "paris essen")).infect("paris")
    assert (table.state.outbreaks, "london blue" in table.cubes) == (2, False)
    table = boxed(
        lines="set quarantine lima 2; set cubes lima purple 1", challenges="quarantines,mutation"
    )
    assert (table.infect("lima").cubes, table.state.quarantines) == (
        {"lima purple": 1},
        {"lima": 1},
    )


def test_the_specialist_spares_a_marker_and_a_marker_frees_a_pawn():
    table = boxed("quarantine-specialist medic", HELD, "virulent,quarantines")
    table("quarantine; drive miami").infect("atlanta")
    assert table.state.quarantines == {"atlanta": 2}


def test_each_pile_has_one_emergency_event():
    table = dealt("medic scientist", "boxes=emergency challenges=emergencies epidemics=4")
    assert [pile.size for pile in piles_left(table.state)[0]] == [13] * 4
    table.refuses("draw limited-options logistics-failure", "each has one")
    table("draw limited-options paris")
    assert (table.hand("medic").count(" "), deck_size(table.state)) == (4, 50)
    dealt("medic scientist", "boxes=emergency").refuses("draw patient-zero lima", "no Emergency")


def test_they_come_first_in_the_order_named():
    """A35"""
    table = emergency("epidemic mutation-spreads disease-hot-spot", challenges="mutation")
    assert table.awaiting == "emergency"
    table.refuses("epidemic lima", "bottom infection card first")
    assert table("emergency lima").awaiting == "mutation"
    assert emergency("limited-options cdc-planes-grounded").state.emergencies == {
        "cdc-planes-grounded"
    }
    assert emergency("cdc-planes-grounded limited-options").state.emergencies == {"limited-options"}


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        (
            "logistics-failure limited-options",
            "If Limited Options came first, it would end at once",
        ),
        ("widespread-panic disease-hot-spot", "undo and name Disease Hot Spot first"),
        ("cdc-planes-grounded limited-options", "stays in force: Limited Options"),
        ("limited-options logistics-failure", None),
        ("widespread-panic logistics-failure", None),
    ],
)
def test_the_drawer_of_two_is_told_when_their_order_matters(cards, said):
    table = dealt("medic scientist", "boxes=emergency challenges=emergencies")
    table(f"force draw {cards}")
    assert said in table.said if said else "You choose" not in table.said


def test_the_dealer_puts_two_in_the_kinder_order():
    table = dealt("medic scientist", "boxes=emergency challenges=emergencies")
    table("force set player-top: logistics-failure patient-zero")
    assert Dealer(1).deal(table.state).cards == ("patient-zero", "logistics-failure")


def test_cdc_planes_grounded():
    lines = "set hand operations-expert: atlanta paris airlift; set stations: atlanta cairo"
    table = emergency("cdc-planes-grounded", lines, "operations-expert dispatcher pilot")
    table("set turn operations-expert")
    for line in ("direct paris", "charter lima", "shuttle cairo", "play airlift lima pawn=pilot"):
        table.refuses(line, "Grounded")
    table("ops-flight lima card=paris; set turn dispatcher; dispatch lima pawn=pilot")
    table("set turn pilot; pilot atlanta")


@pytest.mark.parametrize("effects", ["", "highly-contagious"])
def test_containment_failure(effects):
    """A36"""
    lines = f"set strain yellow; set strain-effects: {effects}; set cubes santiago yellow 3"
    table = emergency("containment-failure logistics-failure", lines, challenges="virulent")
    assert (table.infect("santiago").cubes["lima yellow"], table.state.emergencies) == (2, set())
    assert table.infect("santiago").state.outbreaks == (3 if effects else 2)


def test_disease_hot_spot():
    table = emergency("disease-hot-spot")("lima")
    assert (table.cubes, table.state.infection_discard) == ({"lima yellow": 3}, ("lima",))
    assert (table.state.epidemics, table.awaiting) == (0, "infect")
    assert not emergency("disease-hot-spot", "set disease yellow eradicated")(
        "emergency lima"
    ).cubes


def test_disease_zones_expand():
    lines = "set cubes santiago red 3; set cubes paris purple 1; set cubes paris blue 1; "
    lines += "set cubes paris black 1; set cubes cairo red 1; set cubes cairo blue 1"
    table = emergency(
        "disease-zones-expand",
        f"{lines}; set quarantine cairo 2",
        challenges="mutation,quarantines",
    )
    assert [table.cubes[f"paris {color}"] for color in ("purple", "blue", "black")] == [1, 1, 2]
    assert (table.state.outbreaks, table.cubes["lima red"], table.cubes["cairo red"]) == (1, 1, 1)
    assert table.state.quarantines == {"cairo": 1}


@pytest.mark.parametrize(("role", "awaiting"), [("medic", "discard"), ("archivist", "infect")])
def test_limited_options(role, awaiting):
    lines = f"set hand {role}: essen milan london madrid osaka seoul tokyo"
    assert emergency("limited-options", lines, f"scientist {role}").awaiting == awaiting


def test_logistics_failure():
    table = emergency("logistics-failure")
    assert table("infect lima cairo").turn == "scientist"
    assert table("infect paris tokyo").turn == "dispatcher"
    assert emergency("logistics-failure")("infect lima cairo paris tokyo").turn == "dispatcher"
    table = emergency("logistics-failure", "set quiet-night on")
    assert (table.turn, table("infect lima cairo").turn) == ("scientist", "dispatcher")


def test_patient_zero():
    """A37"""
    table = emergency("patient-zero", "set disease yellow eradicated")("emergency lima")
    assert table("infect paris cairo").cubes["lima yellow"] == 1
    assert (table.state.diseases["yellow"], "lima" in table.state.infection_discard) == (
        "cured",
        False,
    )
    table("set quiet-night on; set step infect").infect("tokyo essen")
    assert table.cubes["lima yellow"] == 2
    table("set drawn: widespread-panic")
    assert (table.state.patient_zero, "lima" in table.state.infection_discard) == (None, True)


@pytest.mark.parametrize(("epidemics", "rate"), [(1, 2), (2, 3), (7, 4)])
def test_sanitation_breakdown(epidemics, rate):
    table = emergency("sanitation-breakdown", f"set epidemics {epidemics}")
    assert infection_rate(table.state) == rate


def test_time_runs_out():
    table = dealt("medic scientist", "boxes=emergency challenges=emergencies")
    assert table("draw time-runs-out paris").awaiting == "draw"
    table.refuses("draw lima cairo", "one more card")
    table("draw lima; infect essen tokyo").refuses("draw cairo delhi", "3 cards")
    assert table("drew Cairo, Delhi and Osaka").line == "draw cairo delhi osaka"


def test_widespread_panic_adds_to_slippery_slope():
    lines = "set strain yellow; set strain-effects: slippery-slope; set cubes santiago yellow 3"
    table = emergency("widespread-panic", lines, challenges="virulent")
    assert table.infect("santiago").state.outbreaks == 3
    assert table.infect("santiago").state.outbreaks == 5
