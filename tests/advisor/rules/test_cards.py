"""The draw, Epidemics, the hand limit and the infect step."""

import pytest

from advisor.rules.board import CITIES
from advisor.rules.boxes import BASE
from advisor.rules.player_deck import deck_size, piles_left
from advisor.rules.status import supply
from tests.advisor.rules.table import BLUE, RED, brink, dealt, fill, game

SEVEN = f"{BLUE} lima miami"
YELLOW_21 = fill("yellow", "bogota buenos-aires johannesburg khartoum kinshasa lagos sao-paulo")


def down_to(table, *left):
    gone = [card for card in (*CITIES, *BASE.events) if card not in left]
    return table(f"set epidemics 5; set player-discard: {' '.join(gone)}")


def test_the_last_action_step():
    """B4.1 B10.2"""
    table = down_to(game(), "paris", "lima", "tokyo")
    table.refuses("draw", "still has 3")
    table("draw paris lima").infect("paris lima tokyo osaka")("drive miami")
    table.refuses("draw tokyo", "bare `draw` ends the game")
    assert table("draw").state.result == "lost-cards"


def test_drawing():
    """B4.2"""
    table = game(lines="set hand dispatcher: lima; set player-discard: tokyo")
    size = deck_size(table.state)
    table.refuses("draw lima paris", "Lima is in the Dispatcher's hand.*`force`")
    table.refuses("draw tokyo paris", "discard pile")
    table.refuses("draw paris paris", "named twice")
    table.refuses("draw paris", "two cards")
    table.refuses("draw paris borrowed-time", "not in this game")
    table("draw airlift epidemic")
    assert (table.hand("scientist"), deck_size(table.state)) == ("airlift", size - 2)
    assert table.awaiting == "epidemic"


def test_one_epidemic_a_pile():
    table = dealt("medic scientist")
    table.refuses("draw epidemic epidemic", "second Epidemic.*`force`")
    table(f"set player-discard: {SEVEN} tokyo").refuses("draw ? ?", "must hold an Epidemic")
    table(f"set player-discard: {SEVEN} tokyo osaka; draw epidemic epidemic")
    assert piles_left(table.state) == (((9, False), *[(10, True)] * 3), False)


def test_an_epidemic():
    """B5.1 B5.2 B5.3"""
    table = game(lines="set epidemics 2; set infection-discard: paris; set infection-top: tokyo")
    table("set cubes santiago yellow 2").refuses("epidemic santiago", "No Epidemic")
    table("draw epidemic lima").refuses("infect tokyo", "Resolve the Epidemic")
    table.refuses("epidemic tokyo", "cannot be the bottom infection card")
    table("epidemic santiago")
    assert (table.cubes, table.state.outbreaks) == ({"santiago yellow": 3, "lima yellow": 1}, 1)
    assert (table.layers[:2], table.state.infection_discard) == (["paris santiago", "tokyo"], ())
    table.refuses("infect tokyo", "should be Paris or Santiago.*`force`")
    assert table("infect paris santiago").awaiting == "infect"
    assert table("infect tokyo").turn == "dispatcher"


def test_two_epidemics():
    """B5.4"""
    table = game(lines="set infection-discard: paris; draw epidemic epidemic")
    assert table("epidemic lima; epidemic tokyo").layers[:2] == ["tokyo", "lima paris"]
    assert table("infect tokyo").state.outbreaks == 1


def test_the_hand_limit_waits_for_epidemics():
    """B6.1 B6.2"""
    table = game(lines=f"set hand scientist: {SEVEN}; draw epidemic airlift")
    table.refuses("discard lima", "drawn cards first")
    assert table("epidemic osaka").awaiting == "discard"
    table.refuses("infect osaka", "must first discard")
    assert len(table.legal("discard")) == 8
    assert table("play airlift lima pawn=dispatcher").awaiting == "infect"


def test_an_eighth_card_stops_play():
    """B6.2 B6.3"""
    table = game(lines=f"set hand dispatcher: {SEVEN}; set hand scientist: atlanta tokyo")
    table.refuses("discard tokyo", "Only a player who is over")
    table("give").refuses("drive miami", "The Dispatcher holds 8 cards")
    table.refuses("discard tokyo", "The Dispatcher has to discard")
    assert (table.turn, table("discard atlanta").awaiting) == ("scientist", "action")


def test_discards_go_in_turn_order():
    table = game("medic scientist dispatcher", f"set hand medic: {SEVEN} paris")
    table(f"set hand dispatcher: {RED} cairo delhi manila; set turn scientist")
    table.refuses("discard paris", "The Dispatcher has to discard")
    assert table("discard cairo; discard paris").awaiting == "action"


def test_the_infect_step():
    """B7.1 B12.2"""
    table = game(lines="set disease red eradicated; draw paris lima")
    table.refuses("infect tokyo paris lima", "only 2 cards")
    table("infect tokyo").refuses("infect tokyo", "discard pile")
    assert (table("infect paris").turn, table.cubes) == ("dispatcher", {"paris blue": 1})
    assert table.state.infection_discard == ("paris", "tokyo")


def test_chains():
    """B8.2 B8.3 A20"""
    table = game(lines=f"{fill('red', 'tokyo osaka')}; set cubes seoul red 2")
    table("set cubes shanghai red 3").infect("tokyo")
    outbreaks = [note.city for note in table.notes if note.kind == "outbreak"]
    assert outbreaks == ["tokyo", "osaka", "shanghai", "seoul"]
    assert (table.cubes["san-francisco red"], table.cubes["taipei red"]) == (1, 2)
    assert table("set cubes none; set cubes osaka red 3").infect("osaka").state.outbreaks == 5


def test_an_empty_supply_is_no_loss_until_a_cube_is_needed():
    """B8.4 B10.2"""
    table = game(lines=f"{YELLOW_21}; set cubes santiago yellow 2; set pawn dispatcher lima")
    table("set role dispatcher quarantine-specialist; set cubes none")(YELLOW_21)
    table("set cubes miami yellow 2").infect("miami santiago")
    assert (supply(table.state, "yellow"), table.state.result) == (0, None)
    assert table.infect("los-angeles").state.result == "lost-cubes"


def test_the_eighth_outbreak():
    """B10.2"""
    table = game(lines=f"set outbreaks 6; {fill('red', 'tokyo osaka seoul')}").infect("osaka lima")
    assert (table.state.result, table.state.outbreaks) == ("lost-outbreaks", 8)
    assert table.line == "infect osaka"


def test_an_empty_infection_deck_is_made_anew():
    """A21"""
    others = " ".join(city for city in CITIES if city != "paris")
    table = brink(lines=f"set infection-discard: {others}; set step infect; infect paris")
    assert table.layers == []
    assert table("infect lima").state.infection_discard == ("lima",)


@pytest.mark.parametrize(
    ("line", "hand"),
    [
        ("direct paris", "? ? ?"),
        ("give atlanta", "? ? ?"),
        ("cure red cards=osaka,seoul,taipei,tokyo", ""),
        ("play forecast by=scientist", "? ? ?"),
        ("tell scientist: paris airlift", "? ? airlift paris"),
    ],
)
def test_an_unannounced_card_is_named_when_played(line, hand):
    """B12.1"""
    table = dealt("scientist medic")
    assert table.legal() == ["drive chicago", "drive miami", "drive washington", "pass"]
    assert (table(line).hand("scientist"), deck_size(table.state)) == (hand, 50)


def test_an_unannounced_card_is_no_card_seen_elsewhere():
    table = dealt("scientist medic")("tell medic: paris")
    table.refuses("direct paris", "in the Medic's hand")
    table.refuses("tell scientist: paris", "in the Medic's hand")
    table.refuses("play forecast", "`by=`")
    table("tell medic: lima tokyo osaka").refuses("tell medic: cairo", "no unannounced card")
    assert table("play one-quiet-night").line == "play one-quiet-night by=scientist"
    table("set hand scientist: ? ? ? ? ? ? ?; draw ? ?").refuses("discard ?", "Name the card")
    assert table("discard cairo").state.player_discard == ("cairo", "one-quiet-night")
