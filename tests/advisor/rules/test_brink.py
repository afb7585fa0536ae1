"""On the Brink's roles and events, in both printings."""

import pytest

from advisor.rules.status import infection_rate, supply
from tests.advisor.rules.table import BLUE, RED, both_printings, brink, fill

ORDERS = "set hand scientist: special-orders; play special-orders"


def holding(cards, printing=2013, roles="scientist dispatcher"):
    return brink(roles, f"set hand {roles.split()[1]}: {cards}", printing)


@both_printings
def test_archivist(printing):
    """R-archivist"""
    table = brink("archivist medic", "set player-discard: atlanta miami", printing)
    table(f"set hand archivist: {BLUE} lima tokyo").refuses("retrieve miami", "only the Atlanta")
    assert (table("retrieve").line, table.awaiting, table.actions) == (
        "retrieve atlanta",
        "action",
        3,
    )
    table("drive miami").refuses("retrieve", "once a turn")
    assert table("set turn archivist; retrieve").awaiting == "discard"


@both_printings
def test_containment_specialist(printing):
    """R-containment"""
    table = brink("dispatcher containment-specialist", "set cubes miami yellow 3", printing)
    table("set cubes miami red 2; set cubes miami blue 1; set cubes atlanta blue 3")
    table("set disease yellow cured; drive miami pawn=containment-specialist; drive miami")
    assert table.cubes == {"miami yellow": 2, "miami red": 1, "miami blue": 1, "atlanta blue": 3}


@pytest.mark.parametrize(("printing", "left"), [(2009, 3), (2013, 4)])
def test_epidemiologist(printing, left):
    """R-epidemiologist Q1"""
    table = brink("epidemiologist medic", "set hand medic: atlanta paris lima", printing)
    assert (table("take paris").line, table.actions) == ("consult paris from=medic", left)
    table.refuses("consult lima", "once a turn")
    assert table("take atlanta").hand("epidemiologist") == "atlanta paris"


def test_epidemiologist_and_the_matching_card():
    """A7"""
    old = brink("epidemiologist medic", "set hand medic: atlanta paris", 2009)
    old.refuses("consult atlanta", "share knowledge")
    old("pass").refuses("consult paris", "no action left")
    new = brink("epidemiologist medic", "set hand medic: atlanta paris; pass; consult atlanta")
    new("set used:; draw lima tokyo").refuses("consult paris", "infect step")


@both_printings
def test_field_operative(printing):
    """R-field"""
    table = brink(
        "field-operative scientist", "set cubes atlanta red 3; set samples: red red", printing
    )
    table("set hand field-operative: osaka seoul tokyo").refuses("cure red", "needs 5 red cards")
    table("sample").refuses("sample", "once a turn")
    assert supply(table.state, "red") == 19
    assert table("cure").line == "cure red cards=osaka,seoul,tokyo samples=3"
    assert supply(table.state, "red") == 22
    table(f"set hand field-operative: {BLUE}; set samples: blue blue blue")
    assert len(table.legal("cure")) == 10 + 1


@both_printings
def test_samples_are_neither_on_the_board_nor_in_the_supply(printing):
    """A8 Q2"""
    table = brink("field-operative medic", "set cubes atlanta red 2", printing)
    assert table("set disease red cured; sample").cubes == {"atlanta red": 1}
    assert table("set used:; sample").state.diseases["red"] == "eradicated"
    table("set turn medic; return-sample; draw epidemic lima")
    assert supply(table.state, "red") == 23
    table.refuses("return-sample red", "has to wait")


@both_printings
def test_generalist(printing):
    """R-generalist"""
    table = brink("generalist medic", printing=printing)
    assert (table.actions, table.infect("paris lima").actions) == (5, 4)
    assert table.infect("paris lima").actions == 5


@both_printings
def test_troubleshooter(printing):
    """R-troubleshooter A22"""
    table = brink("medic troubleshooter", "set hand troubleshooter: paris", printing)
    table.infect("osaka tokyo").refuses("see lima", "Name 2 cards")
    assert (table.awaiting, table("see lima cairo").layers[:2]) == ("action", ["lima", "cairo"])
    assert table("direct paris").hand("troubleshooter") == "paris"
    table.refuses("see lima cairo", "as her turn starts")
    assert table("charter lima").hand("troubleshooter") == ""


@both_printings
def test_troubleshooter_and_other_pawns(printing):
    table = brink("troubleshooter scientist dispatcher", "set hand troubleshooter: paris", printing)
    assert table(f"{ORDERS} pawn=scientist; direct paris pawn=scientist").hand("troubleshooter")
    table("set turn dispatcher; set hand dispatcher: lima; direct lima pawn=troubleshooter")
    assert table.hand("dispatcher") == ""


@both_printings
def test_borrowed_time(printing):
    """E-borrowed"""
    assert holding("borrowed-time", printing)("drive miami; play borrowed-time").actions == 5
    assert holding("borrowed-time", printing)("pass; play borrowed-time").awaiting == "action"
    holding("borrowed-time", printing)("draw paris lima").refuses("play borrowed-time", "before")


@pytest.mark.parametrize(("printing", "discarded"), [(2009, True), (2013, False)])
def test_commercial_travel_ban(printing, discarded):
    """E-ban Q6"""
    table = holding("commercial-travel-ban", printing)("play commercial-travel-ban")
    assert ("commercial-travel-ban" in table.state.player_discard) == discarded
    table("draw epidemic paris; epidemic lima; infect lima; draw tokyo osaka")
    assert (table.state.epidemics, infection_rate(table.state)) == (1, 1)
    assert (table("infect cairo").turn, infection_rate(table.state)) == ("scientist", 2)
    assert table.state.player_discard == ("commercial-travel-ban",)


def test_a_ban_and_the_contingency_planner():
    roles = "contingency-planner medic"
    table = holding("commercial-travel-ban", 2013, roles)("play commercial-travel-ban")
    table.refuses("retrieve commercial-travel-ban", "face up")
    table = holding("commercial-travel-ban", 2009, roles)("play commercial-travel-ban; retrieve")
    table.refuses("play commercial-travel-ban", "already running")
    table = brink(roles, "set stored commercial-travel-ban; play commercial-travel-ban")
    assert table("set travel-ban none").state.player_discard == ()


def test_a_ban_in_mid_step_and_a_skipped_step():
    """A4 A9"""
    table = holding("commercial-travel-ban one-quiet-night", roles="troubleshooter medic")
    table("draw paris lima; infect paris; play commercial-travel-ban; infect lima")
    table("play one-quiet-night; draw tokyo osaka; see cairo delhi")
    assert table("set travel-ban medic; set turn troubleshooter; see cairo").state.ban_seat == 1


@both_printings
def test_mobile_hospital(printing):
    """E-hospital A10 Q5"""
    table = holding("mobile-hospital", printing, "dispatcher scientist")
    table("set cubes miami yellow 3; set cubes miami red 1; set disease yellow cured")
    table.refuses("drive miami remove=red", "Mobile Hospital")
    table("play mobile-hospital").refuses("drive miami", "yellow or red")
    assert len(table.legal("drive miami remove")) == 3
    table("drive miami pawn=scientist; drive miami remove=red; drive atlanta; drive miami")
    assert (table.line, table.cubes) == ("drive miami remove=yellow", {"miami yellow": 2})
    table("set actions 4; drive atlanta; drive miami remove=none; drive atlanta; dispatch miami")
    assert table.cubes == {"miami yellow": 2}
    assert not table.infect("paris lima").state.turn.hospital


@pytest.mark.parametrize(("role", "left"), [("medic", 2), ("containment-specialist", 1)])
def test_mobile_hospital_after_a_role(role, left):
    table = holding("mobile-hospital", 2009, f"{role} scientist")("set cubes miami yellow 3")
    assert table("play mobile-hospital; drive miami").cubes == {"miami yellow": left}


@both_printings
def test_new_assignment(printing):
    """E-assignment"""
    table = holding("new-assignment", printing)("drive miami")
    table.refuses("play new-assignment dispatcher pawn=scientist", "already in play")
    assert table("play new-assignment generalist pawn=scientist").actions == 4
    table("set hand dispatcher: new-assignment; play new-assignment scientist pawn=generalist")
    table("set hand dispatcher: new-assignment; play new-assignment generalist pawn=scientist")
    assert (table.actions, table.state.active.city) == (4, "miami")


def test_what_a_new_assignment_leaves_behind():
    """A11"""

    def change(old, new, lines):
        table = holding("new-assignment", roles=f"{old} dispatcher")(lines)
        return table(f"play new-assignment {new} pawn={old}")

    assert supply(change("field-operative", "medic", "set samples: red").state, "red") == 24
    table = change("contingency-planner", "medic", "set stored airlift")
    assert table.state.player_discard == ("airlift", "new-assignment")
    table = change("archivist", "medic", f"set hand archivist: {RED} lima paris cairo")
    assert table.awaiting == "discard"
    cured = "set disease red cured; set cubes atlanta red 2"
    assert change("scientist", "medic", cured).cubes == {}
    assert change("scientist", "containment-specialist", cured).cubes == {"atlanta red": 2}
    change("scientist", "troubleshooter", "").refuses("see paris lima", "as her turn starts")


@both_printings
def test_rapid_vaccine_deployment(printing):
    """E-vaccine X9 A12 Q7"""
    play = "play rapid-vaccine-deployment"
    table = holding("rapid-vaccine-deployment", printing)("set cubes lima red 1")
    table(fill("yellow", "mexico-city lima santiago lagos kinshasa", 2))
    table.refuses(f"{play} lima:yellow", "straight after a cure")
    table("set hand scientist: bogota miami khartoum sao-paulo; cure")
    table.refuses(f"{play} mexico-city santiago", "linked")
    table.refuses(f"{play} lima santiago lagos kinshasa", "linked")
    table.refuses(f"{play} lima:red", "just cured")
    table.refuses(f"{play} lima lima lima", "only 2")
    table.refuses(f"{play} lima lima santiago santiago mexico-city mexico-city", "at most 5")
    assert len(table.legal(play)) == (6 + 8 + 7) + (4 + 4)
    table(f"{play} santiago mexico-city lima lima")
    assert table.line == f"{play} lima:yellow lima:yellow mexico-city:yellow santiago:yellow"


def test_the_vaccine_comes_after_the_medic_and_at_once():
    table = holding("rapid-vaccine-deployment", roles="scientist medic")
    table(f"{fill('red', 'atlanta lima')}; set hand scientist: osaka seoul taipei tokyo; cure")
    table.refuses("play rapid-vaccine-deployment atlanta", "no red cube")
    table("drive miami").refuses("play rapid-vaccine-deployment lima", "straight after")


def test_reexamined_research():
    """E-research Q3"""
    play = "play re-examined-research"
    old = holding("re-examined-research", 2009)("set player-discard: paris airlift")
    old.refuses(f"{play} paris to=dispatcher", "active player")
    assert old(play).hand("scientist") == "paris"
    new = holding("re-examined-research")("set player-discard: paris")
    new.refuses(f"{play} paris", "who receives")
    new.refuses(f"{play} lima to=scientist", "not in the player discard pile")
    assert new(f"{play} paris to=dispatcher").hand("dispatcher") == "paris"


@both_printings
def test_remote_treatment(printing):
    """E-remote A3"""
    table = holding("remote-treatment", printing)
    table.refuses("play remote-treatment paris", "no cubes")
    assert table("set cubes lima red 1").legal("play") == ["play remote-treatment lima:red"]
    table("set cubes paris blue 3; set disease blue cured")
    table.refuses("play remote-treatment paris", "removes 2 cubes")
    assert len(table.legal("play")) == 2
    assert table("draw paris lima; play remote-treatment paris lima").cubes == {"paris blue": 2}


def test_remote_treatment_between_infection_cards():
    """Q4"""
    lines, play = "draw paris lima; infect paris", "play remote-treatment paris"
    holding("remote-treatment", 2009)(lines).refuses(play, "before the infect step")
    assert holding("remote-treatment", 2013)(lines)(play).cubes == {}


@both_printings
def test_special_orders(printing):
    """E-orders A10"""
    table = brink("scientist medic researcher", "set disease red cured", printing)
    table("set hand scientist: special-orders lima; set cubes lima red 3")
    table.refuses("play special-orders pawn=scientist", "another pawn")
    table("play special-orders pawn=medic").refuses("drive miami pawn=researcher", "Only the")
    assert table("direct lima pawn=medic").state.diseases["red"] == "eradicated"
    table.refuses("dispatch atlanta pawn=medic", "Only the Dispatcher")
    table.infect("paris lima").refuses("drive miami pawn=scientist", "Only the")
