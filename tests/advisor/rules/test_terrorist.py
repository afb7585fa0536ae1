"""The Bio-Terrorist, as the team sees it."""

import pytest

from advisor.rules.board import CITIES
from advisor.rules.infection_deck import cards_in_deck, secret_cards
from advisor.rules.player_deck import unseen_events
from advisor.rules.status import supply, terrorist_result
from tests.advisor.rules.table import both_printings, brink, dealt, fill

CAPTURE = "set terrorist spotted: atlanta; capture; terrorist reveals paris lima"


def team_turn(lines="", roles="scientist dispatcher", printing=2009):
    return brink(roles, lines, printing, "bioterrorist")


def at(city, lines="", **options):
    """The terrorist's turn, hidden in this city."""
    return team_turn(f"set terrorist hidden: {city}; {lines}; set step terrorist", **options)


def where(table):
    return set(table.state.terrorist.whereabouts)


def cover(table):
    return table.state.terrorist.cover


def test_the_set_up():
    """BT1 BT2 A19"""
    table = dealt("medic scientist", "brink=2009 challenges=bioterrorist")
    assert (unseen_events(table.state)[1], table.hand("medic")) == (6, "? ? ? ?")
    assert (secret_cards(table.state), cards_in_deck(table.state)) == (2, 37)
    assert (cover(table), where(table)) == ("hidden", set(CITIES))
    assert cover(table("terrorist spotted atlanta")) == "spotted"
    brink().refuses("terrorist done", "no Bio-Terrorist")


def test_a_turn_after_every_team_turn():
    """BT3 BT12"""
    table = team_turn("set hand scientist: one-quiet-night airlift")
    table.refuses("terrorist draw", "after a team turn")
    assert table("draw paris lima; infect paris lima").awaiting == "terrorist"
    table.refuses("drive miami", "Bio-Terrorist's turn")
    table("play one-quiet-night; terrorist draw")
    table.refuses("play airlift lima pawn=scientist", "has to wait")
    assert table("terrorist done").turn == "dispatcher"
    assert table("draw tokyo osaka").awaiting == "terrorist"


def test_two_actions_and_a_free_drive():
    """BT4"""
    table = at("santiago")("terrorist draw; terrorist draw")
    table.refuses("terrorist draw", "both actions")
    assert where(table("terrorist done")) == {"santiago", "lima"}
    near = {"santiago", "lima", "bogota", "mexico-city"}
    assert where(at("santiago")("terrorist draw; terrorist done")) == near
    far = {"miami", "chicago", "los-angeles", "buenos-aires", "sao-paulo"}
    assert where(at("santiago")("terrorist done")) == near | far


def test_spotted_and_hidden_again():
    """BT5 X10"""
    table = at("washington")("terrorist spotted atlanta")
    table.refuses("terrorist infect atlanta", "spotted")
    assert cover(table("terrorist done; drive miami")) == "spotted"
    table("drive chicago pawn=scientist")
    assert (cover(table), where(table)) == ("hidden", {"atlanta"})


def test_a_pawn_that_spots_nobody_rules_its_city_out():
    table = team_turn("set terrorist hidden: miami bogota lima; drive miami")
    table.refuses("terrorist spotted lima", "No team pawn")
    assert where(table("drive bogota")) == {"bogota", "lima"}
    assert where(table("pass")) == {"lima"}


def test_pawns_block_unseen_drives():
    assert where(at("santiago", "set pawn scientist lima")("terrorist done")) == {"santiago"}


def test_karachi_tehran_milan():
    """X8 BT6"""
    table = team_turn("set pawn scientist karachi; set terrorist spotted: karachi")
    table("set step terrorist; terrorist hidden; terrorist infect tehran; terrorist flight tehran")
    table("terrorist done")
    assert (table.cubes, table.state.infection_discard) == ({"tehran purple": 1}, ("tehran",))
    assert where(table) == set(CITIES) - {"tehran", "karachi", "atlanta"}


def test_a_direct_flight_from_under_a_pawn():
    """X10"""
    table = team_turn("set pawn scientist algiers; set pawn dispatcher algiers")
    table("set terrorist spotted: algiers; set step terrorist; terrorist flight atlanta")
    assert (cover(table), where(table("terrorist hidden"))) == ("hidden", {"atlanta"})


def test_a_charter_shows_only_its_start():
    """X10"""
    table = at("algiers")("terrorist flight algiers")
    assert (where(table), cover(table)) == (set(CITIES), "hidden")
    assert cover(table("terrorist spotted atlanta")) == "spotted"
    assert not any(note.kind == "warning" for note in table.notes)


def test_infecting():
    """X10 BT6 BT13"""
    table = at("los-angeles")("terrorist remote atlanta")
    assert (table.cubes, secret_cards(table.state)) == ({"atlanta purple": 1}, 1)
    table.refuses("terrorist remote lima", "once a turn")
    table = at("lima")("terrorist infect lima")
    table.refuses("terrorist infect lima", "once a turn")
    assert table("terrorist remote lima").cubes == {"lima purple": 2}
    at("miami").refuses("terrorist infect atlanta", "terrorist remote atlanta")


def test_shielding_stops_the_terrorist():
    """A16"""
    table = at("miami", roles="quarantine-specialist medic")
    table.refuses("terrorist infect miami", "takes no purple cube")
    assert (table("terrorist remote miami").cubes, secret_cards(table.state)) == ({}, 1)


def test_sabotage():
    """X10 A19"""
    table = at("mexico-city", "set stations: mexico-city")
    table.refuses("terrorist sabotage mexico-city card=paris", "a yellow card")
    table.refuses("terrorist sabotage lima card=bogota", "no research station")
    table("terrorist sabotage mexico-city card=bogota")
    assert (table.state.stations, table.state.infection_discard) == (set(), ("bogota",))


def test_secret_cards_come_from_known_layers():
    table = at("lima", "set infection-top: paris / tokyo osaka")
    table.refuses("terrorist remote paris", "cannot hold Paris")
    table("terrorist draw; terrorist draw; terrorist done; set step infect")
    table.refuses("infect paris", "in the Bio-Terrorist's hand")
    table("infect tokyo").refuses("infect osaka", "in the Bio-Terrorist's hand")
    assert table("infect cairo; terrorist remote osaka").layers[0] == "paris"


@both_printings
def test_the_eighth_card(printing):
    """BT7 Q9"""
    table = at("lima", "set terrorist-cards: 7", printing=printing)
    table.refuses("terrorist discard paris", "only an eighth")
    table("terrorist draw").refuses("terrorist done", "eighth card")
    table("terrorist discard paris; terrorist done")
    assert (secret_cards(table.state), table.cubes) == (7, {})


def test_capture():
    """BT8 BT13 X10"""
    table = team_turn("set pawn archivist taipei; drive manila", "archivist medic")
    table.refuses("capture", "not been spotted")
    table("terrorist spotted manila; capture")
    assert (cover(table), table.actions, table.awaiting) == ("captured", 2, "terrorist")
    table("drive sydney").refuses("draw paris lima", "terrorist reveals")
    table.refuses("terrorist reveals paris", "holds 2 cards")
    table("terrorist reveals paris lima")
    assert (cover(table), table.state.infection_discard) == ("captured", ("lima", "paris"))


def test_draw_escape_drive():
    """BT9 X10"""
    table = team_turn(f"{CAPTURE}; set step terrorist; terrorist done; set step terrorist")
    table.refuses("terrorist escape santiago", "the hand is empty")
    table("terrorist draw").refuses("terrorist remote santiago", "can only draw")
    table("terrorist escape santiago; terrorist done")
    assert (cover(table), where(table)) == ("hidden", {"santiago", "lima"})


def test_an_escape_to_a_pawn_is_spotted():
    table = team_turn(f"{CAPTURE}; set step terrorist; terrorist draw; terrorist escape atlanta")
    assert cover(table) == "spotted"


@pytest.mark.parametrize("line", ["set step infect; infect kinshasa", "terrorist infect kinshasa"])
def test_purple_outbreaks_flare_out(line):
    """BT10 X7"""
    table = at(
        "kinshasa", f"{fill('purple', 'kinshasa johannesburg')}; set disease yellow eradicated"
    )
    table(line)
    ends = {"kinshasa": 1, "johannesburg": 1, "lagos": 1, "khartoum": 2}
    assert table.cubes == {f"{city} purple": count for city, count in ends.items()}
    assert (table.state.outbreaks, supply(table.state, "purple")) == (2, 7)


@pytest.mark.parametrize(
    ("lines", "result"),
    [
        ("", None),
        ("; ".join(f"set disease {c} cured" for c in ("blue", "yellow", "black", "red")), "lost"),
        ("set cubes lima purple 1; set outbreaks 8", "won"),
        ("set outbreaks 8", "lost"),
    ],
)
def test_results(lines, result):
    """BT11"""
    assert terrorist_result(team_turn(lines).state) == result


def test_eradication_ends_the_terrorists_game():
    """BT11 A19"""
    table = team_turn("set disease purple cured; set cubes atlanta purple 2; treat")
    assert (cover(table), terrorist_result(table.state), table.state.result) == (
        "out",
        "lost",
        None,
    )
    assert table("terrorist reveals paris lima").infect("tokyo osaka").turn == "dispatcher"


@pytest.mark.parametrize(
    "lines", ["terrorist infect tokyo", "set pawn scientist santiago; terrorist done"]
)
def test_a_slip_widens_the_search(lines):
    table = at("santiago")(lines)
    assert "widened" in table.said
    assert where(table) - {"santiago"}
