import subprocess
import sys
from collections import Counter

import pytest

from advisor.rules.board import CITIES, graph
from advisor.rules.player_deck import deck_size, piles_left, unseen_cards, unseen_events
from advisor.rules.status import infection_rate, supply
from advisor.words import Voice
from tests.advisor.rules.table import NINE, Table, both_printings, dealt, game

FIVE = "medic scientist dispatcher researcher generalist"


def team(size):
    return " ".join(FIVE.split()[:size])


def piles(table):
    left, approximate = piles_left(table.state)
    assert not approximate
    return [pile.size for pile in left]


def test_the_board():
    """B1.1 B1.7"""
    assert set(Counter(place.color for place in CITIES.values()).values()) == {12}
    assert (len(CITIES), graph().number_of_edges()) == (48, 93)
    assert all(city in CITIES[link].links for city in CITIES for link in CITIES[city].links)
    game(lines="set pawn scientist tokyo; drive san-francisco; drive manila; drive sydney")(
        "drive los-angeles"
    )
    assert CITIES["chicago"].population == CITIES["lima"].population == 9_121_000


def test_the_components():
    """B1.2 B1.3 B1.5 B1.6"""
    table = game()
    assert (len(unseen_cards(table.state)), unseen_events(table.state)[1]) == (48, 5)
    assert [supply(table.state, color) for color in table.state.diseases] == [24] * 4
    assert len(table.state.options.roles) == 7
    table("set cubes paris blue 3; set cubes paris red 3")
    table.refuses("set cubes paris blue 4", "0 to 3")
    table.refuses("set outbreaks 9", "0 to 8")
    table.refuses("set cubes paris purple 1", "no purple")


def test_the_infection_rate_track():
    """B1.4 O3"""
    table = game(options="brink=2013 epidemics=7")
    rates = [infection_rate(table(f"set epidemics {count}").state) for count in range(8)]
    assert rates == [2, 2, 2, 3, 3, 4, 4, 4]


def test_the_start():
    """B2.1 B2.2"""
    table = dealt("quarantine-specialist medic")
    state = table.state
    assert state.stations == {player.city for player in state.players} == {"atlanta"}
    assert (state.outbreaks, state.epidemics, set(state.diseases.values())) == (0, 0, {"active"})
    assert sum(table.cubes.values()) == 18
    assert (table.cubes["mumbai black"], table.cubes["st-petersburg blue"]) == (3, 1)
    assert (len(state.infection_discard), len(state.layers[0].cards)) == (9, 39)


def test_no_role_shields_the_set_up():
    table = Table("game; player quarantine-specialist: ? ? ? ?; player medic: ? ? ? ?")
    table("infected 3: atlanta miami; infected 3: chicago")
    assert table.cubes == {"atlanta blue": 3, "miami yellow": 3, "chicago blue": 3}
    assert table.awaiting == "setup"
    table.refuses("infected 3: paris", "Only three")
    table.refuses("infected 2: miami", "already infected")
    table.refuses("player scientist: ? ? ? ?", "seated before")
    table.refuses("drive chicago", "Finish the set-up")


def test_roles_and_hands():
    """B2.3 B2.4"""
    table = Table("game; player medic name=Ana: paris lima tokyo")
    table.refuses("player medic: cairo delhi essen", "already in play")
    table.refuses("player archivist: cairo delhi essen", "not in this edition")
    table.refuses("player scientist name=ana: cairo delhi essen", "already called")
    table.refuses("player scientist: paris delhi essen", "Ana's hand")
    table.refuses("player scientist: cairo delhi", "start with")
    table.refuses("player scientist: cairo delhi epidemic", "never held")
    table.refuses("infected 3: paris", "two players")
    table("player scientist: cairo delhi essen").refuses("infected 3: paris", "4 cards each")


@pytest.mark.parametrize(
    ("size", "epidemics", "expected"),
    [
        (2, 4, [13, 12, 12, 12]),
        (2, 5, [10] * 5),
        (4, 6, [9, 9, 9, 8, 8, 8]),
        (3, 4, [12] * 4),
        (3, 5, [10, 10, 10, 10, 9]),
        (3, 6, [9, 9, 8, 8, 8, 8]),
    ],
)
def test_the_piles(size, epidemics, expected):
    """B2.5 B2.6"""
    assert piles(dealt(team(size), f"epidemics={epidemics}")) == expected


def test_piles_built_another_way():
    assert piles(dealt(team(2), "epidemics=4 piles=12,12,12,13")) == [12, 12, 12, 13]
    assert piles(dealt(team(4), "epidemics=4 events=none")) == [11] * 4
    table = Table(
        "game epidemics=4 piles=1,2,3,4; player medic: ? ? ? ?; player scientist: ? ? ? ?"
    )
    table.refuses("infected 3: paris", "hold 10 cards")


@pytest.mark.parametrize(
    ("first", "second", "starts"),
    [
        ("essen paris ? ?", "sao-paulo ? ? ?", "scientist"),
        ("lima ? ? ?", "chicago ? ? ?", "medic"),
        ("chicago ? ? ?", "lima ? ? ?", "medic"),
        ("airlift forecast government-grant one-quiet-night", "essen ? ? ?", "scientist"),
    ],
)
def test_the_most_populous_city_starts(first, second, starts):
    """B2.7 A1"""
    table = Table(f"game; player medic: {first}; player scientist: {second}; {NINE}")
    assert table.turn == starts


def test_first_comes_before_play():
    table = dealt("medic scientist")("first scientist; drive chicago")
    assert table.turn == "scientist"
    table.refuses("first medic", "set turn")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("edition=2010", "2008 or 2013"),
        ("brink=2008", "2009 and 2013"),
        ("epidemics=2", "3 to 6"),
        ("epidemics=7", "7 with On the Brink"),
        ("brink=2013 epidemics=8", "3 to 6"),
        ("challenges=virulent", "needs On the Brink"),
        ("brink=2009 challenges=mutation,bioterrorist", "never combine"),
        ("brink=2009 challenges=bioterrorist events=base", "6 events or more"),
        ("event-count=6", "5 events"),
        ("piles=25,25", "5 sizes"),
    ],
)
def test_illegal_games(options, reason):
    """O6 A23"""
    Table().refuses(f"game {options}", reason)


def test_nothing_comes_before_the_game_line():
    Table().refuses("pass", "first line is `game`")


@both_printings
@pytest.mark.parametrize(
    ("challenges", "sizes"),
    [
        ("", {2: 44, 3: 45, 4: 48, 5: 48}),
        ("challenges=virulent", {2: 44, 3: 45, 4: 48, 5: 48}),
        ("challenges=mutation", {2: 47, 3: 48, 4: 51, 5: 51}),
        ("challenges=virulent,mutation", {2: 47}),
        ("challenges=bioterrorist", {2: 46, 3: 47, 4: 50}),
        ("challenges=virulent,bioterrorist", {2: 46}),
    ],
)
def test_on_the_brink_decks(printing, challenges, sizes):
    """O3 O4 O5 O6 M1"""
    for size, undealt in sizes.items():
        table = dealt(team(size), f"brink={printing} epidemics=7 {challenges}")
        assert (deck_size(table.state), len(piles(table))) == (undealt + 7, 7)


def test_five_players_need_on_the_brink():
    """O4 BT1"""
    seats = "; ".join(f"player {role}: ? ?" for role in team(4).split())
    Table(f"game; {seats}").refuses("player operations-expert: ? ?", "at most 4")
    table = Table(f"game brink=2013 challenges=bioterrorist; {seats}")
    table.refuses("player generalist: ? ?", "at most 4")


def test_on_the_brink_roles():
    """O1"""
    assert len(game(options="edition=2008 brink=2009").state.options.roles) == 11
    assert len(game(options="brink=2013").state.options.roles) == 13
    table = game("operations-expert medic", options="edition=2008 brink=2009")
    assert table("set hand operations-expert: paris; ops-flight lima").state.active.city == "lima"


def test_two_unseen_events_a_player():
    """O2"""
    table = game(options="brink=2013")
    pool, count = unseen_events(table.state)
    assert (len(pool), count) == (13, 4)
    table("set hand dispatcher: airlift borrowed-time forecast special-orders")
    table.refuses("draw paris mobile-hospital", "all of its events have been seen")


def test_challenges_with_the_base_events():
    """A23"""
    table = game(options="brink=2009 challenges=virulent,mutation events=base")
    assert unseen_events(table.state)[1] == 5


def test_2008_has_five_roles():
    """F1"""
    assert len(game(options="edition=2008").state.options.roles) == 5
    Table("game edition=2008").refuses("player quarantine-specialist: ? ?", "not in this edition")


def test_2008_operations_expert_only_builds():
    """F2"""
    table = game("operations-expert medic", "set hand operations-expert: paris", "edition=2008")
    table.refuses("ops-flight lima card=paris", "no special flight")
    assert "miami" in table("drive miami; build").state.stations


def test_2008_has_toronto():
    """F3"""
    table = game(lines="drive chicago; drive toronto", options="edition=2008")
    assert (table.line, table.said) == ("drive montreal", "The Scientist drives to Toronto.")
    table.refuses("drive paris", "not next to Toronto")
    assert (Voice().term("montreal"), Voice(toronto=True).term("montreal")) == (
        "Montreal",
        "Toronto",
    )


def test_2008_ignores_populations():
    """F4 F5"""
    seats = "player medic: essen ? ? ?; player scientist: sao-paulo ? ? ?"
    table = Table(f"game edition=2008; {seats}; {NINE}")
    assert (table.turn, table("pass").awaiting) == ("medic", "draw")


@pytest.mark.parametrize("epidemics", [4, 5, 6])
def test_2008_difficulties_with_closed_hands(epidemics):
    """F12 F14"""
    table = dealt("medic scientist", f"edition=2008 epidemics={epidemics}")
    assert len(piles(table)) == epidemics
    assert table("tell medic: paris").hand("medic") == "? ? ? paris"


def test_2008_gaps_follow_2013():
    """F6 F7 F8 F13 A6"""
    table = game("researcher medic", "set hand researcher: airlift", "edition=2008")
    table("set disease blue cured; set cubes paris blue 2; set cubes milan blue 1")
    table.refuses("give to=medic", "no city card")
    table("play airlift paris pawn=medic").infect("paris")
    assert (table.cubes, table.state.infection_discard) == ({"milan blue": 1}, ("paris",))
    table("set turn medic; drive milan")
    assert (table.state.diseases["blue"], supply(table.state, "blue")) == ("eradicated", 24)


def test_2008_events_and_epidemics():
    """F9 F10 F11"""
    table = game(options="edition=2008")
    table("set hand scientist: one-quiet-night resilient-population; draw epidemic paris")
    table.refuses("play one-quiet-night", "has to wait")
    table("epidemic lima; play resilient-population lima; play one-quiet-night")
    assert (table.turn, table.state.infection_removed) == ("dispatcher", ("lima",))
    assert table.state.player_discard == ("one-quiet-night", "resilient-population")


def test_the_referee_starts_without_networkx():
    code = "import sys, advisor.dealer, advisor.rules.legal; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
