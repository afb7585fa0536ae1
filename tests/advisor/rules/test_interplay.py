"""In the Lab and State of Emergency beside the older roles, events and challenges."""

import pytest

from advisor.rules.player_deck import deck_size, unseen_cards
from advisor.rules.status import hand_limit, infection_rate, supply
from tests.advisor.rules.table import BLUE, boxed, dealt, fill
from tests.advisor.rules.test_emergency import EPIDEMIC, HELD, emergency, playing
from tests.advisor.rules.test_lab import virulent


@pytest.mark.parametrize(
    ("roles", "options", "events"),
    [
        ("medic scientist", "brink=2013 boxes=lab", 4),
        ("medic scientist pilot virologist", "brink=2013 boxes=lab,emergency", 8),
    ],
)
def test_two_events_a_player_come_from_all_the_boxes(roles, options, events):
    game = dealt(roles, options).state.options
    assert game.events_in_game(len(roles.split())) == events
    assert {"airlift", "borrowed-time", "infection-zone-ban"} <= {*game.event_pool}


def test_government_interference_holds_the_new_moves_back():
    table = boxed(
        "pilot first-responder field-director", f"{HELD}; set stations: cairo", "virulent"
    )
    table.refuses("pilot london", "Government Interference")
    table("set turn first-responder").refuses("rush cairo", "Government Interference")
    table(EPIDEMIC + " effect=rate-effect").refuses("respond", "Government Interference")
    table("set turn field-director; set pawn field-director miami")
    table.refuses("escort chicago pawn=first-responder", "Government Interference")
    table("treat blue in=atlanta; escort chicago pawn=first-responder")


def test_only_a_treatment_from_afar_satisfies_government_interference():
    """A27"""
    table = boxed("virologist pharmacist", f"{HELD}; set cubes atlanta blue 3", "virulent")
    table("set hand virologist: paris; treat blue in=atlanta card=paris")
    table.refuses("drive miami", "Government Interference")
    table("set turn pharmacist; set pawn pharmacist lima; set hand pharmacist: atlanta")
    assert table("treat in=atlanta").state.turn.treated == {"atlanta"}


def test_the_medic_clears_only_where_the_pilot_lands():
    table = boxed("pilot medic", "set disease blue cured; " + fill("blue", "washington london"))
    assert table("pilot london with=medic").cubes == {"washington blue": 3}


def test_the_pilots_jump_is_no_drive_for_the_mobile_hospital():
    table = playing("mobile-hospital", fill("blue", "chicago"), "pilot medic")
    assert table("play mobile-hospital; pilot chicago").cubes == {"chicago blue": 3}


def test_the_pilot_may_be_airlifted_and_may_grant_a_station():
    table = playing("airlift government-grant", roles="pilot medic")
    table("play airlift cairo pawn=pilot; play government-grant cairo")
    assert "cairo" in table.state.stations


def test_the_liaisons_card_brings_the_hand_limit_and_the_researchers_does_not_use_her_power():
    lines = f"set hand local-liaison: paris; set hand researcher: {BLUE} lima osaka"
    table = boxed("local-liaison researcher", lines)
    assert table("give paris").awaiting == "discard"
    assert table("discard lima; take osaka").hand("local-liaison") == "osaka"


def test_the_virologists_pairs_under_complex_molecular_structure_and_for_purple():
    hand = "set hand virologist: paris essen milan london lima miami"
    table = virulent("virologist medic", "complex-molecular-structure", hand)
    assert not table.legal("cure")
    assert len(table(f"{hand} madrid").legal("cure")) == 1
    table = boxed("virologist medic", f"{hand}; set cubes lima purple 1", "mutation")
    assert {line.count(",") for line in table.legal("cure purple")} == {4}
    table.refuses("treat purple in=lima card=paris", "not a purple one")


def test_the_gene_splicer_cures_purple_as_anybody_does():
    hand = "set hand gene-splicer: paris essen lima cairo tokyo; set cubes osaka purple 1"
    assert not boxed("gene-splicer medic", hand, "mutation").legal("cure purple")


def test_sequencing_breakthrough_with_samples_and_with_purple():
    lines = "set running sequencing-breakthrough medic; set hand field-operative: paris essen"
    table = boxed("field-operative medic", f"{lines}; set samples: blue blue blue", "panic")
    assert table.legal("cure") == ["cure blue cards=essen,paris samples=3"]
    table("set hand field-operative: paris essen lima cairo; set cubes lima purple 1")
    assert not table.legal("cure purple")
    assert len(table("set cubes cairo purple 1").legal("cure purple")) == 1


def test_a_face_up_event_is_outside_the_hand_limit():
    table = playing(f"infection-zone-ban {BLUE} lima", "set hand medic: atlanta")
    assert table("play infection-zone-ban; take atlanta").awaiting == "action"


def test_infection_zone_ban_comes_too_late_for_a_drawn_epidemic():
    table = playing("infection-zone-ban", "set drawn: epidemic")
    table.refuses("play infection-zone-ban", "Epidemic")


def test_infection_zone_ban_stops_the_chain_that_highly_contagious_would_start():
    lines = (
        "set cubes santiago yellow 3; set cubes lima yellow 2; set running infection-zone-ban medic"
    )
    table = virulent("medic scientist", "highly-contagious", lines, "yellow").infect("santiago")
    assert (table.state.outbreaks, table.cubes["lima yellow"]) == (1, 3)


def test_highly_contagious_spares_the_other_colours():
    table = virulent("medic scientist", "highly-contagious", "set cubes santiago yellow 3")
    assert table.infect("santiago").cubes["lima yellow"] == 1


@pytest.mark.parametrize("role", ["field-director", "pharmacist"])
def test_a_treatment_from_afar_is_a_treatment(role):
    lines = f"set hand {role}: miami; set cubes miami blue 3; set running improved-sanitation medic"
    table = virulent(f"{role} medic", "resistant-to-treatment", lines)("treat in=miami")
    assert (table.actions, table.cubes) == (2, {"miami blue": 1})


def test_a_resistant_strain_can_still_be_removed_in_other_ways():
    lines = "set hand virologist: paris remote-treatment; set cubes miami blue 3"
    table = virulent("virologist medic", "resistant-to-treatment", lines)
    table("treat in=miami; play remote-treatment miami:blue miami:blue")
    assert (table.actions, table.cubes) == (3, {})


def test_worldwide_panic_has_24_purple_cubes_and_keeps_the_mutation_events():
    """A29"""
    table = boxed(challenges="panic")
    assert supply(table.state, "purple") == 24
    table("set drawn: mutation-threatens; mutation threatens lima")
    assert table.cubes == {"lima purple": 3}


def test_advance_team_spends_no_emergency_event():
    """A31"""
    lines = "set cubes santiago yellow 3; set running advance-team scientist"
    table = emergency("widespread-panic", lines).infect("santiago")
    assert (table.state.outbreaks, table.state.emergencies) == (0, {"widespread-panic"})


def test_powers_act_on_arrival_at_a_conference_and_at_a_response():
    roles, lines = "scientist containment-specialist colonel", "set pawn scientist paris"
    table = playing("emergency-conference emergency-response", lines, roles)
    table("set cubes paris blue 3; set quarantine paris 1; play emergency-conference to=scientist")
    assert (table.cubes, table.state.quarantines) == ({"paris blue": 2}, {"paris": 2})
    table(f"{EPIDEMIC}; play emergency-response pawn=containment-specialist")
    assert table.cubes["lima yellow"] == 1


def test_a_stored_event_of_the_later_boxes_is_played_once_more():
    table = playing("local-initiative", roles="contingency-planner medic")
    table("play local-initiative lima; retrieve local-initiative; play local-initiative cairo")
    assert table.state.player_removed == ("local-initiative",)


def test_the_colonels_markers_stay_when_he_is_reassigned():
    """A33"""
    markers = (f"set quarantine {city} 2" for city in ("lima", "cairo", "paris", "delhi", "osaka"))
    table = playing("new-assignment", "; ".join(markers), "colonel medic")
    table("play new-assignment scientist pawn=colonel").refuses("quarantine", "All markers are out")
    assert len(table("quarantine from=lima").state.quarantines) == 5


@pytest.mark.parametrize(
    ("challenge", "lines"),
    [
        ("mutation", "set drawn: mutation-threatens; mutation threatens lima"),
        ("panic", "set infection-top: mutation; set step infect; infect mutation lima"),
        ("emergencies", "set drawn: disease-hot-spot; emergency lima"),
        ("emergencies", "set patient-zero lima; set step infect; infect paris"),
        (
            "virulent",
            "set cubes lima yellow 1; set strain yellow; set drawn: epidemic; "
            "epidemic paris effect=uncounted-populations",
        ),
    ],
)
def test_a_marker_absorbs_cubes_from_any_source(challenge, lines):
    table = boxed(lines=f"set quarantine lima 2; {lines}", challenges=f"quarantines,{challenge}")
    on_lima = sum(count for place, count in table.cubes.items() if place.startswith("lima"))
    assert (on_lima, table.state.quarantines) == (challenge == "virulent", {"lima": 1})


def test_a_lasting_emergency_event_ends_with_the_next_and_a_waiting_one_does_not():
    """A36"""
    table = emergency("containment-failure")("set drawn: time-runs-out; draw paris")
    assert table.state.emergencies == {"containment-failure", "time-runs-out"}
    assert table("set drawn: sanitation-breakdown").state.emergencies == {"containment-failure"}


def test_grounded_planes_stop_the_dispatchers_flights_but_not_the_first_responder():
    """A35"""
    lines = "set hand dispatcher: paris; set stations: atlanta cairo"
    table = emergency("cdc-planes-grounded", lines, "dispatcher first-responder")
    table("set turn dispatcher").refuses("direct paris pawn=first-responder", "Grounded")
    table("set turn first-responder; rush cairo")


def test_the_bio_terrorist_flies_while_planes_are_grounded():
    table = emergency("cdc-planes-grounded", challenges="bioterrorist")
    assert table("infect lima cairo; terrorist flight paris").state.terrorist.acted


def test_limited_options_takes_one_off_a_house_limit():
    """A34"""
    options = "brink=2013 boxes=emergency challenges=emergencies hand-limit=5"
    table = dealt("medic archivist", options)("draw limited-options ?")
    assert [hand_limit(table.state, player) for player in table.state.players] == [4, 5]


def test_disease_hot_spot_breaks_out_where_there_are_cubes():
    table = emergency("disease-hot-spot", "set cubes santiago yellow 1")("emergency santiago")
    assert (table.cubes, table.state.outbreaks) == ({"santiago yellow": 3, "lima yellow": 1}, 1)


def test_patient_zero_is_shielded_by_the_quarantine_specialist():
    table = emergency("patient-zero", roles="quarantine-specialist medic")("emergency miami")
    assert table("infect paris").cubes == {"paris blue": 1}


def test_a_travel_ban_outweighs_sanitation_breakdown_and_lasts_through_both_steps():
    table = emergency("sanitation-breakdown logistics-failure", "set travel-ban scientist")
    assert infection_rate(table.state) == 1
    assert (table("infect lima").turn, table("infect cairo").turn) == ("scientist", "dispatcher")


def test_time_runs_out_loses_the_game_with_two_cards_left():
    table = dealt(
        "medic scientist", "boxes=emergency challenges=emergencies events=none epidemics=4"
    )
    gone = [*unseen_cards(table.state)[:38]]
    gone += ["time-runs-out", "patient-zero", "limited-options", "disease-hot-spot"]
    table(f"set epidemics 4; set player-discard: {' '.join(gone)}; set emergencies: time-runs-out")
    assert (deck_size(table.state), table("draw").state.result) == (2, "lost-cards")
