"""In the Lab."""

import pytest

from advisor.rules.status import supply
from tests.advisor.rules.table import BLUE, boxed, dealt, fill, game


def virulent(roles, effect, lines="", strain="blue", challenges="virulent"):
    return boxed(roles, f"set strain {strain}; set strain-effects: {effect}; {lines}", challenges)


def test_the_field_director_treats_next_door():
    table = boxed("field-director medic", fill("blue", "chicago paris"))
    assert table("treat blue in=chicago").cubes["chicago blue"] == 2
    assert table("treat in Chicago").line == "treat blue in=chicago"
    table.refuses("treat blue in=paris", "not next to it")
    table("set turn medic").refuses("treat blue in=chicago", "cannot treat another city")


def test_the_field_director_escorts_once_and_for_free():
    """A24"""
    table = boxed("field-director medic pilot scientist", "set pawn scientist paris; pass")
    table("set pawn medic miami; set cubes bogota yellow 2; set disease yellow cured")
    table.refuses("escort chicago pawn=pilot", "never the Pilot")
    table.refuses("escort essen pawn=scientist", "in or next to")
    table.refuses("escort lima pawn=medic", "not next to")
    assert table("drive bogota pawn=medic").line == "escort bogota pawn=medic"
    assert not table.cubes
    table("set pawn medic miami").refuses("escort bogota pawn=medic", "once a turn")


def test_the_local_liaison():
    """A26"""
    table = boxed("local-liaison medic scientist", "set pawn medic paris; set pawn scientist lima")
    table("set hand local-liaison: atlanta essen milan cairo")
    table.refuses("give essen to=scientist", "not a blue city")
    table.refuses("give cairo to=medic", "not a blue one")
    assert (table("give essen").hand("medic"), table.actions) == ("essen", 3)
    table.refuses("give milan to=medic", "once a turn")
    table("set pawn medic atlanta; give atlanta to=medic; set turn medic")
    table.refuses("take milan from=local-liaison", "only the Atlanta card")


def test_the_pilot():
    table = boxed("pilot containment-specialist", "set hand pilot: atlanta paris london")
    table("set stations: cairo; " + fill("blue", "washington london"))
    for line in ("drive chicago", "direct paris", "charter lima"):
        table.refuses(line, "none of the four")
    table.refuses("build", "cannot build")
    table.refuses("pilot paris", "more than 3 links")
    table("pilot london with=containment-specialist")
    assert (table.cubes, table.actions) == ({"washington blue": 3, "london blue": 2}, 3)
    table("pilot cairo").refuses("pilot delhi with=containment-specialist", "not with")


def test_others_move_the_pilot_in_the_ordinary_ways():
    """A25"""
    table = boxed("dispatcher pilot", "drive miami pawn=pilot; dispatch atlanta pawn=pilot")
    table.refuses("pilot london", "Only the Pilot")
    table = boxed("medic pilot", "set hand medic: special-orders; play special-orders")
    assert table("drive miami pawn=pilot").player("pilot").city == "miami"


def test_the_virologist_cures_with_pairs():
    """A27"""
    table = boxed(
        "virologist medic", "set hand virologist: paris essen milan lima miami tokyo seoul"
    )
    assert table.legal("cure") == ["cure blue cards=essen,lima,miami,milan,paris,seoul,tokyo"]
    table.refuses("cure blue cards=paris,essen,milan,lima,tokyo", "two of one other colour")
    assert table("cure").state.diseases["blue"] == "eradicated"


def test_the_virologist_pays_for_a_cube():
    table = boxed("virologist medic", "set hand virologist: paris lima; set cubes tokyo blue 3")
    table("set running improved-sanitation medic")
    table.refuses("treat blue in=tokyo card=lima", "not a blue one")
    assert table("treat in=tokyo").line == "treat blue in=tokyo card=paris"
    assert (table.cubes, table.hand("virologist")) == ({"tokyo blue": 2}, "lima")


def test_infection_zone_ban_lasts_until_the_holders_turn():
    """A28"""
    table = boxed("scientist medic contingency-planner", fill("blue", "paris essen"))
    table("set hand contingency-planner: infection-zone-ban; play infection-zone-ban")
    table.infect("paris lima")
    assert (table.state.outbreaks, table.cubes["london blue"], table.turn) == (1, 1, "medic")
    assert table.state.running and not table.state.player_discard
    assert table.infect("tokyo cairo").state.player_discard == ("infection-zone-ban",)
    assert not table.state.running


def test_a_face_up_card_cannot_be_stored_and_a_stored_one_leaves_the_game():
    table = boxed("contingency-planner medic", "set hand medic: improved-sanitation")
    table("play improved-sanitation").refuses("retrieve improved-sanitation", "face up")
    table("set stored infection-zone-ban; play infection-zone-ban").infect("paris lima")
    assert table.infect("tokyo cairo").state.player_discard == ("improved-sanitation",)
    assert (table.state.player_removed, table.state.running) == (("infection-zone-ban",), {})


def test_improved_sanitation_helps_only_treatments():
    table = boxed("field-operative medic", fill("blue", "atlanta chicago"))
    table("set hand medic: improved-sanitation mobile-hospital; play improved-sanitation")
    table("treat; play mobile-hospital; drive chicago; sample")
    assert table.cubes == {"atlanta blue": 1, "chicago blue": 1}
    assert table("treat").cubes == {"atlanta blue": 1}


def test_sequencing_breakthrough_waits_for_one_cure():
    table = boxed(
        "medic scientist", "set hand scientist: sequencing-breakthrough paris essen milan"
    )
    table("play sequencing-breakthrough").infect("lima cairo")("cure blue")
    assert "sequencing-breakthrough" in table.state.player_discard
    table("set hand scientist: osaka seoul tokyo").refuses("cure red", "needs 4")


def test_highly_contagious():
    lines = "set cubes lima blue 3; set cubes santiago blue 1; set cubes bogota blue 2"
    table = virulent("medic scientist", "highly-contagious", lines, "yellow")
    table(lines.replace("blue", "yellow")).infect("lima")
    yellow = {k.split()[0]: n for k, n in table.cubes.items() if "yellow" in k}
    assert (yellow["santiago"], yellow["bogota"], yellow["miami"]) == (3, 3, 1)
    assert (yellow["mexico-city"], table.state.outbreaks) == (3, 2)


def test_resistant_to_treatment():
    table = virulent("medic scientist", "resistant-to-treatment", fill("blue", "atlanta chicago"))
    assert table("treat").actions == 2
    table("drive chicago").refuses("treat", "two actions")
    assert not table("set disease blue cured; treat").cubes


def test_the_new_virulent_cards_need_their_box():
    lines = "set drawn: epidemic"
    boxed(lines=lines, challenges="virulent")("epidemic lima effect=highly-contagious")
    table = game(lines=lines, options="brink=2013 challenges=virulent")
    table.refuses("epidemic lima effect=resistant-to-treatment", "not in this game")


def test_worldwide_panic_sets_up():
    table = dealt("medic scientist", "brink=2013 boxes=lab challenges=panic")
    purple = {key: count for key, count in table.cubes.items() if "purple" in key}
    assert purple == {"bogota purple": 1, "buenos-aires purple": 2, "mexico-city purple": 3}
    assert (sum(table.cubes.values()), supply(table.state, "purple")) == (24, 18)
    assert table.state.infection_discard.count("mutation") == 2


def test_worldwide_panics_card_and_cure():
    """A29"""
    table = boxed("medic scientist", f"set hand medic: {BLUE}", "panic")
    table("set infection-top: mutation; set step infect; infect mutation essen")
    assert (table.cubes, table.state.turn.infections_left) == ({"essen purple": 2}, 1)
    table("set turn medic").refuses("cure purple", "2 of the cards")
    table("set cubes milan purple 1; cure purple")


@pytest.mark.parametrize(("challenge", "strain"), [("panic", "purple"), ("mutation", "yellow")])
def test_purple_may_be_the_strain(challenge, strain):
    table = boxed(lines=fill("purple", "paris cairo"), challenges=f"virulent,{challenge}")
    assert table("set drawn: epidemic; epidemic lima effect=rate-effect").state.strain == strain


def test_the_strains_cards_for_purple():
    effects = "complex-molecular-structure rate-effect"
    table = virulent("scientist medic", effects, "", "purple", "virulent,panic")
    table(f"set hand scientist: {BLUE}; " + fill("purple", "essen milan", 1))
    table.refuses("cure purple", "3 of the cards")
    table("set infection-top: mutation; set step infect; infect mutation london")
    assert table.state.turn.infections_left == 2
    table("set turn scientist; cure purple; set cubes none; set disease purple eradicated")
    table("set drawn: epidemic; epidemic lima effect=hidden-pocket")
    assert table.state.diseases["purple"] == "eradicated"
