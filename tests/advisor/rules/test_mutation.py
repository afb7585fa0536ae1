"""The purple disease, and the Mutation challenge."""

import pytest

from advisor.rules.player_deck import unseen_cards
from advisor.rules.status import supply
from tests.advisor.rules.table import both_printings, brink, dealt, fill

THREE_CURED = "set disease blue cured; set disease yellow cured; set disease black cured"
LAST_CURE = "set hand scientist: osaka seoul taipei tokyo; cure red"


def mutation(lines="", roles="scientist dispatcher", printing=2013):
    return brink(roles, lines, printing, "mutation")


def test_twelve_purple_cubes():
    """P1"""
    table = mutation()
    assert supply(table.state, "purple") == 12
    table(fill("purple", "atlanta lima tokyo cairo")).refuses("set cubes paris purple 1", "more")
    assert table("treat").cubes["atlanta purple"] == 2
    assert table.infect("lima").state.result == "lost-cubes"


@pytest.mark.parametrize(
    ("challenge", "city", "color"),
    [("mutation", "cairo", "black"), ("bioterrorist", "hong-kong", "red")],
)
def test_a_purple_city_gets_both_cubes(challenge, city, color):
    """P2 X6"""
    table = brink(lines=f"set cubes {city} purple 1", printing=2009, challenges=challenge)
    assert table.infect(city).cubes == {f"{city} purple": 2, f"{city} {color}": 1}
    table(f"set cubes {city} {color} 0; set disease {color} eradicated")
    assert table.infect(city).cubes == {f"{city} purple": 3}


def test_two_chains_from_one_card():
    """A17 M4"""
    table = mutation("set cubes santiago purple 3; set cubes santiago yellow 3")
    table.infect("santiago lima")
    assert [note.color for note in table.notes if note.kind == "outbreak"] == ["yellow", "purple"]
    assert (table.cubes["lima purple"], table.cubes["santiago purple"]) == (2, 3)


def test_an_epidemic_adds_no_purple():
    """P3"""
    table = mutation("set cubes lima purple 1; draw epidemic paris; epidemic lima")
    assert table.cubes == {"lima purple": 1, "lima yellow": 3}


@pytest.mark.parametrize(
    ("role", "cards"),
    [
        ("medic", "paris lima tokyo cairo essen"),
        ("scientist", "paris lima tokyo cairo"),
        ("field-operative", "paris lima tokyo"),
    ],
)
def test_curing_purple(role, cards):
    """P4"""
    table = mutation(f"set hand {role}: {cards}; set cubes osaka purple 1", f"{role} dispatcher")
    if role == "field-operative":
        table("set samples: purple purple purple")
    table.refuses(f"cure purple cards={cards.replace(' ', ',')}", "must name a city")
    assert table("set cubes lima purple 1; cure").state.diseases["purple"] == "cured"


def test_winning_with_purple():
    """P5 A12"""
    assert mutation(f"{THREE_CURED}; {LAST_CURE}").state.result == "won"
    table = mutation(f"{THREE_CURED}; set cubes atlanta purple 1; set cubes lima red 1")
    table(f"set hand dispatcher: rapid-vaccine-deployment; {LAST_CURE}")
    assert table("play rapid-vaccine-deployment lima").state.result is None
    assert table("treat").state.result == "won"
    table = mutation(f"{THREE_CURED}; set disease purple cured; set cubes lima purple 3")
    assert table(LAST_CURE).state.result == "won"


def test_the_set_up():
    """M1 M2"""
    table = dealt("medic scientist", "brink=2009 challenges=mutation")
    assert table.state.infection_discard.count("mutation") == 2
    assert len(unseen_cards(table.state)) == 51
    table.refuses("set hand medic: mutation-spreads", "never held")
    assert table("draw epidemic ?; epidemic lima").layers[0].count("mutation") == 2


@both_printings
def test_the_mutation_card(printing):
    """M-card"""
    table = mutation("set infection-top: mutation mutation; set step infect", printing=printing)
    table("set hand scientist: resilient-population; infect mutation")
    table.refuses("play resilient-population", "has to wait")
    table("infect lima").refuses("play resilient-population mutation", "cannot remove")
    assert (table.cubes, table.state.infection_discard) == (
        {"lima purple": 1},
        ("lima", "mutation"),
    )
    assert table("infect mutation").turn == "scientist"
    assert table("infect paris").turn == "dispatcher"


def test_mutation_cards_after_eradication():
    table = mutation("set disease purple eradicated").infect("mutation mutation")
    assert (table.turn, table.cubes) == ("dispatcher", {})
    table("draw mutation-spreads mutation-threatens")
    assert (table.awaiting, len(table.state.player_discard)) == ("infect", 2)


def test_a_mutation_event_goes_first():
    """M3 A18"""
    table = mutation("set hand contingency-planner: airlift", "scientist contingency-planner")
    table("draw epidemic mutation-intensifies").refuses("epidemic lima", "Mutation Intensifies")
    table.refuses("play airlift lima pawn=scientist", "has to wait")
    table("mutation; play airlift lima pawn=scientist; epidemic lima; set turn contingency-planner")
    assert (table.hand("scientist"), table.legal("retrieve")) == ("", ["retrieve airlift"])


def test_two_mutation_events_in_either_order():
    """M-intensifies M3"""
    drawn = (
        "set cubes lima purple 1; set cubes paris red 2; draw mutation-spreads mutation-intensifies"
    )
    spreads, intensifies = "mutation spreads lima tokyo cairo", "mutation intensifies"
    assert mutation(f"{drawn}; {intensifies}; {spreads}").cubes["lima purple"] == 2
    table = mutation(f"{drawn}; {spreads}; {intensifies}")
    assert table.cubes == {"lima purple": 3, "tokyo purple": 1, "cairo purple": 1, "paris red": 2}


@both_printings
def test_the_mutation_threatens(printing):
    """M-threatens M4"""
    table = mutation(
        "set cubes santiago purple 1; draw mutation-threatens paris", printing=printing
    )
    table.refuses("mutation spreads lima tokyo cairo", "not been drawn")
    table("mutation threatens santiago")
    assert (table.cubes, table.state.outbreaks) == ({"santiago purple": 3, "lima purple": 1}, 1)


@both_printings
def test_the_mutation_spreads(printing):
    """M-spreads A16 A18"""
    table = mutation("draw mutation-spreads paris", "quarantine-specialist medic", printing)
    table.refuses("mutation spreads lima mutation miami", "takes 3 city cards")
    table("mutation spreads lima mutation miami tokyo")
    assert table.cubes == {"lima purple": 1, "tokyo purple": 1}
    assert table.state.infection_discard == ("lima", "miami", "mutation", "tokyo")


def test_an_epidemic_that_finds_a_mutation_card():
    """A18"""
    table = mutation("draw epidemic paris; epidemic mutation")
    assert (table.awaiting, table.state.epidemics) == ("epidemic", 0)
    assert table("epidemic lima").layers[0] == "lima mutation"
