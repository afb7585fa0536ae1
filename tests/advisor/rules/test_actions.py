import pytest

from advisor.rules.status import supply
from tests.advisor.rules.table import BLUE, RED, fill, game

SIX = "set stations: atlanta paris lima tokyo cairo delhi"


def test_a_turn_has_three_steps():
    """B3.1 B3.2"""
    table = game(lines="drive chicago; drive atlanta; drive chicago; drive atlanta")
    assert table.awaiting == "draw"
    table.refuses("drive miami", "no action left")
    table.refuses("pass", "no action left")
    table.refuses("infect paris", "not drawn yet")
    table("draw paris lima").refuses("drive miami", "infect step, with 2 cards")
    table("infect paris lima; draw tokyo osaka; infect tokyo osaka")
    assert (table.turn, table.actions) == ("scientist", 4)


def test_opening_turn():
    """X1 B3.3"""
    table = game(lines="set cubes san-francisco blue 3")
    table.refuses("drive paris", "Paris is not next to Atlanta")
    table.refuses("drive atlanta", "already in Atlanta")
    table("drive chicago; drive san-francisco; treat blue; treat blue")
    assert (table.cubes, table.actions) == ({"san-francisco blue": 1}, 0)


def test_flights_cost_cards():
    """B3.4 B3.5"""
    table = game(lines="set hand scientist: paris lima; set hand dispatcher: tokyo")
    table.refuses("direct tokyo", "does not hold Tokyo: it is in the Dispatcher's hand")
    table.refuses("charter tokyo", "does not hold Atlanta")
    table("direct paris; set pawn scientist lima; charter osaka")
    assert (table.state.active.city, table.state.player_discard) == ("osaka", ("lima", "paris"))


def test_shuttle():
    """B3.6"""
    table = game(lines="set stations: atlanta paris")
    table.refuses("shuttle lima", "Lima has no research station")
    table("shuttle paris; drive london").refuses("shuttle atlanta", "London has no")


def test_build():
    """B3.7 A2"""
    table = game(lines="set hand scientist: atlanta miami chicago")
    table.refuses("build", "already has")
    table("drive miami").refuses("build from=atlanta", "only when all six")
    assert table("build").state.stations == {"atlanta", "miami"}
    table(f"{SIX}; set pawn scientist chicago").refuses("build", "`from=`")
    table.refuses("build from=osaka", "no research station to move")
    assert table("build from=lima").state.stations >= {"chicago"}
    assert (len(table.state.stations), table.hand("scientist")) == (6, "atlanta")


def test_treat():
    """B3.8 A3"""
    table = game(lines="set cubes atlanta red 3; set cubes atlanta black 1; set cubes lima red 1")
    table.refuses("treat", "black or red")
    table.refuses("treat blue", "no blue cube")
    table("treat black; treat")
    assert (table.line, table.cubes["atlanta red"]) == ("treat red", 2)
    assert table("set disease red cured; treat").cubes == {"lima red": 1}
    assert supply(table.state, "red") == 23


def test_sharing():
    """B3.9 X5"""
    table = game(lines="set hand dispatcher: moscow paris airlift; set pawn scientist moscow")
    table.refuses("take moscow from=dispatcher", "is in Atlanta, not with")
    table("set pawn dispatcher moscow").refuses("take paris", "only the Moscow card")
    table.refuses("give moscow to=scientist", "own turn")
    assert table("take").line == "take moscow from=dispatcher"
    assert table("give").line == "give moscow to=dispatcher"
    assert (table.hand("dispatcher"), table.actions) == ("airlift moscow paris", 2)


def test_cure():
    """B3.10 B9.1"""
    table = game("dispatcher researcher", f"set hand dispatcher: {RED} manila paris")
    table("set cubes lima red 1; set pawn dispatcher miami")
    table.refuses(f"cure red cards={RED.replace(' ', ',')}", "Miami has no research station")
    table("drive atlanta").refuses("cure", "which cards pay")
    table.refuses("cure blue", "needs 5 blue cards, not 1")
    table.refuses("cure red cards=osaka,seoul,sydney,taipei,paris", "Paris is a blue card")
    table.refuses("cure red cards=osaka,seoul,sydney,taipei,taipei", "named twice")
    assert len(table.legal("cure")) == 6
    table("cure cards=tokyo,taipei,sydney,seoul,osaka")
    assert table.line == "cure red cards=osaka,seoul,sydney,taipei,tokyo"
    table.refuses("cure red", "already cured")
    assert table.infect("tokyo").cubes == {"lima red": 1, "tokyo red": 1}


def test_eradication_in_either_order():
    """B9.2 B9.3"""
    table = game("dispatcher researcher", f"set hand dispatcher: {BLUE}; set cubes atlanta blue 1")
    assert table("treat").state.diseases["blue"] == "active"
    assert table("cure").state.diseases["blue"] == "eradicated"
    table("set disease red cured; set cubes atlanta red 2; treat").infect("paris tokyo")
    assert (table.cubes, table.state.infection_discard) == ({}, ("paris", "tokyo"))
    assert "Tokyo: no cube, red is eradicated." in table.said


def test_the_fourth_cure_wins_at_once():
    """B10.1"""
    table = game("dispatcher researcher", f"set hand dispatcher: {BLUE}; set cubes paris blue 3")
    table("set disease red cured; set disease black cured; set disease yellow cured; cure")
    assert (table.state.result, table.awaiting, table.legal()) == ("won", "over", [])
    table.refuses("drive miami", "game is over")


def test_manila_chennai_and_the_chain():
    """X2 X3"""
    table = game("scientist operations-expert", fill("black", "algiers cairo"))
    table("set disease red cured; set cubes manila red 3; set cubes paris blue 1; set epidemics 3")
    table("set pawn scientist manila; set pawn operations-expert chennai; set stations: chennai")
    table("set hand scientist: manila mumbai tehran riyadh; set hand operations-expert: chennai")
    assert table("treat red").state.diseases["red"] == "eradicated"
    table("charter chennai; take chennai; cure black")
    assert (table.state.diseases["black"], table.actions) == ("cured", 0)
    assert table.state.player_discard == ("chennai", "manila", "mumbai", "riyadh", "tehran")

    table("draw lima miami; infect seoul paris algiers")
    gains = {f"{city} black": 1 for city in ["madrid", "paris", "baghdad", "riyadh", "khartoum"]}
    full = {"algiers black": 3, "cairo black": 3}
    assert table.cubes == {**gains, **full, "istanbul black": 2, "paris blue": 2}
    assert (table.state.outbreaks, supply(table.state, "black")) == (2, 24 - 6 - 7)
    assert sum(note.cubes for note in table.notes if note.kind == "place") == 8


def test_contingency_planner():
    """R-contingency"""
    table = game("contingency-planner medic", "set player-discard: airlift forecast paris")
    table(f"set hand contingency-planner: {RED} lima miami").refuses("retrieve", "Which event")
    table.refuses("retrieve paris", "an event, not Paris")
    table.refuses("retrieve one-quiet-night", "not in the player discard pile")
    assert (table("retrieve airlift").awaiting, table.actions) == ("action", 3)
    table.refuses("retrieve forecast", "already stores Airlift")
    table("set turn medic").refuses("retrieve forecast", "Only the Contingency Planner")
    table("play airlift lima pawn=medic")
    assert table.state.player_removed == ("airlift",)
    assert table.state.player_discard == ("forecast", "paris")


def test_dispatcher():
    """R-dispatcher"""
    table = game("dispatcher operations-expert", "set hand dispatcher: miami paris")
    table("set hand operations-expert: lima").refuses("direct lima pawn=operations-expert", "hold")
    table.refuses("dispatch tokyo pawn=operations-expert", "No pawn stands")
    table("drive miami pawn=operations-expert; charter tokyo pawn=operations-expert")
    assert table("dispatch tokyo").line == "dispatch tokyo pawn=dispatcher"
    table("direct paris pawn=operations-expert")
    assert [player.city for player in table.state.players] == ["tokyo", "paris"]
    table("set turn operations-expert").refuses("drive osaka pawn=dispatcher", "Only the Disp")
    table.refuses("dispatch tokyo pawn=operations-expert", "Only the Dispatcher")


def test_medic_treats_a_whole_colour():
    """R-medic"""
    table = game("medic scientist", "set cubes atlanta blue 3; set cubes atlanta red 1; treat blue")
    assert table.cubes == {"atlanta red": 1}


def test_medic_clears_cured_cubes():
    """R-medic"""
    table = game("dispatcher medic", f"set hand dispatcher: {BLUE}")
    table(f"{fill('blue', 'atlanta chicago paris')}; set cubes chicago red 1; cure")
    assert "atlanta blue" not in table.cubes
    table("drive chicago pawn=medic").infect("chicago")
    assert table.cubes == {"chicago red": 1, "paris blue": 3}
    assert table.said == "Chicago: no cube, the Medic is there and blue is cured."


def test_operations_expert():
    """R-operations A2"""
    table = game("operations-expert medic", "set hand operations-expert: paris lima airlift")
    assert len(table.legal("ops-flight")) == 2 * 47
    table.refuses("ops-flight osaka", "Lima or Paris")
    table("ops-flight osaka card=lima; build").refuses("ops-flight lima", "once a turn")
    table(f"{SIX}; build from=paris; set turn operations-expert; drive taipei")
    table.refuses("ops-flight lima", "Taipei has no research station")
    assert table.hand("operations-expert") == "airlift paris"


def test_quarantine_specialist():
    """R-quarantine B8.1"""
    table = game("quarantine-specialist medic", fill("yellow", "miami bogota"))
    table("draw epidemic paris; epidemic chicago").infect("miami")
    assert table.said == "Miami: no cube, the Quarantine Specialist is next door."
    table.infect("bogota")
    assert (table.state.outbreaks, table.cubes["miami yellow"]) == (1, 3)
    assert "chicago blue" not in table.cubes


def test_researcher():
    """R-researcher"""
    table = game("researcher medic", "set hand researcher: paris lima; set hand medic: tokyo")
    table.refuses("take tokyo", "only the Atlanta card")
    table.refuses("give", "Lima or Paris")
    assert table("give paris; set turn medic; take").hand("medic") == "lima paris tokyo"


def test_scientist():
    """R-scientist"""
    table = game(lines="set hand scientist: osaka seoul taipei tokyo; cure")
    assert table.state.diseases["red"] == "eradicated"


@pytest.mark.parametrize("line", ["concede", "draw epidemic paris; concede"])
def test_conceding(line):
    assert game(lines=line).state.result == "conceded"
