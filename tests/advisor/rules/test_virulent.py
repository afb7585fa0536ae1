import pytest

from advisor.rules.status import cards_for_cure, supply
from tests.advisor.rules.table import RED, both_printings, brink, fill

RED_21 = fill("red", "bangkok beijing jakarta manila seoul shanghai sydney")


def virulent(lines="", printing=2013, roles="scientist dispatcher"):
    return brink(roles, lines, printing, "virulent")


def under(effect, printing=2013, roles="scientist dispatcher"):
    """Red is the strain, and this card has been resolved."""
    table = virulent(f"draw epidemic paris; epidemic sydney effect={effect}", printing, roles)
    return table(f"set cubes none; set turn {roles.split()[0]}; set hand {roles.split()[0]}:")


def test_each_epidemic_is_a_different_card():
    """VS1"""
    table = virulent("draw epidemic epidemic")
    table.refuses("epidemic lima", "`effect=`")
    table("epidemic lima effect=rate-effect")
    table.refuses("epidemic paris effect=rate-effect", "drawn before")
    brink(lines="draw epidemic paris").refuses("epidemic lima effect=rate-effect", "no Virulent")


def test_the_strain():
    """VS2"""
    table = brink(lines="set cubes paris blue 3", challenges="virulent,mutation")
    table(f"{fill('purple', 'cairo delhi')}; draw epidemic epidemic")
    table.refuses("epidemic lima effect=rate-effect", "tie between blue and yellow")
    table.refuses("epidemic lima effect=rate-effect strain=red", "most cubes")
    table.refuses("epidemic lima effect=rate-effect strain=purple", "never")
    table("epidemic lima effect=unacceptable-loss strain=blue; epidemic miami effect=rate-effect")
    assert (table.state.strain, supply(table.state, "blue")) == ("blue", 17)


@both_printings
def test_lasting_effects_start_after_their_epidemic_and_add_up(printing):
    """VS3 VS-slippery A13"""
    table = under("chronic-effect", printing)("set cubes osaka red 1; draw epidemic paris")
    assert table("epidemic osaka effect=slippery-slope").state.outbreaks == 1
    assert table("set cubes santiago yellow 3").infect("santiago").state.outbreaks == 2
    assert table("set cubes tokyo red 3").infect("osaka").state.outbreaks == 6
    assert table.infect("jakarta").cubes["jakarta red"] == 2
    table("set outbreaks 7").infect("osaka")
    assert (table.state.result, table.state.outbreaks) == ("lost-outbreaks", 8)


@both_printings
def test_chronic_effect(printing):
    """VS-chronic A13"""
    table = under("chronic-effect", printing)("set cubes osaka red 3").infect("osaka tokyo")
    table.infect("manila paris")
    expected = {"osaka red": 3, "taipei red": 1, "tokyo red": 2, "manila red": 2, "paris blue": 1}
    assert table.cubes == expected


@both_printings
def test_complex_molecular_structure(printing):
    """VS-complex"""
    table = under("complex-molecular-structure", printing, "field-operative scientist")
    state = table.state
    costs = [cards_for_cure(state, p, color) for p in state.players for color in ("red", "blue")]
    assert costs == [6, 5, 5, 4]
    table(f"set hand field-operative: {RED}").refuses("cure red", "needs 6")
    table("set samples: red red red; cure cards=osaka,seoul,taipei,tokyo")
    assert table.line.endswith("samples=3")


@both_printings
def test_government_interference(printing):
    """VS-government A14"""
    table = under("government-interference", printing, "dispatcher field-operative")
    table("set cubes atlanta red 3; set cubes atlanta blue 1; set hand dispatcher: airlift lima")
    table("treat blue; set turn field-operative; sample; set used:").refuses("drive miami", "Gov")
    table("set turn dispatcher")
    for line in ("direct lima", "drive miami pawn=field-operative", "play airlift lima dispatcher"):
        table.refuses(line, "Government Interference")
    table("treat; drive miami; drive atlanta; drive miami pawn=field-operative")
    table("set turn dispatcher").refuses("drive miami", "Government Interference")


@pytest.mark.parametrize(
    ("role", "lines", "free"),
    [
        ("scientist", "play mobile-hospital; drive miami", True),
        ("containment-specialist", "drive miami", False),
        ("scientist", "drive miami; play remote-treatment miami miami", False),
        ("containment-specialist", "drive miami; play remote-treatment miami miami", True),
    ],
)
def test_what_lifts_government_interference(role, lines, free):
    table = under("government-interference", 2009, f"{role} medic")
    table(f"set hand medic: mobile-hospital remote-treatment; set cubes miami red 3; {lines}")
    assert bool(table.legal("drive")) == free


@both_printings
def test_hidden_pocket(printing):
    """VS-hidden A15"""
    table = under("rate-effect", printing)("set disease red eradicated")
    table("set infection-discard: tokyo osaka lima; set hand scientist: resilient-population")
    table("draw epidemic paris; epidemic manila effect=hidden-pocket")
    assert table.cubes == {"manila red": 1, "osaka red": 1, "tokyo red": 1}
    assert table("play resilient-population osaka").cubes == {"manila red": 1, "tokyo red": 1}
    assert (table.state.diseases["red"], table.layers[0]) == ("cured", "lima manila tokyo")


@pytest.mark.parametrize(
    ("lines", "city", "status"),
    [
        ("set disease red eradicated", "lima", "eradicated"),
        ("set infection-discard: tokyo", "lima", "active"),
        ("set disease red eradicated; set pawn medic tokyo", "tokyo", "eradicated"),
    ],
)
def test_hidden_pocket_without_effect(lines, city, status):
    table = under("rate-effect", roles="scientist medic")(f"{lines}; draw epidemic paris")
    table(f"epidemic {city} effect=hidden-pocket")
    assert (table.state.diseases["red"], supply(table.state, "red")) == (status, 24)


def test_resilient_population_can_avert_a_loss_by_hidden_pocket():
    table = under("rate-effect")("set disease red eradicated; set cubes-lost 24")
    table("draw epidemic resilient-population; epidemic manila effect=hidden-pocket")
    assert table.state.result == "lost-cubes"
    assert table("play resilient-population manila").awaiting == "infect"


@both_printings
def test_rate_effect(printing):
    """VS-rate A9"""
    table = under("rate-effect", printing, "scientist quarantine-specialist")
    assert table.infect("paris lima").awaiting == "action"
    assert table.infect("paris tokyo").awaiting == "infect"
    assert table("infect osaka").awaiting == "action"
    table("set pawn quarantine-specialist manila; set travel-ban scientist")
    assert table.infect("manila").state.turn.infections_left == 1
    assert table("set disease red eradicated").infect("manila").awaiting == "action"


def test_rate_effect_ignores_a_bottom_card_and_a_look():
    table = brink("scientist troubleshooter", challenges="virulent,mutation")
    table("set strain red; set strain-effects: rate-effect; set infection-top: mutation / lima")
    table("set step infect; infect mutation tokyo lima").refuses("see osaka seoul paris", "2 cards")


@both_printings
def test_unacceptable_loss(printing):
    """VS-loss Q8"""
    table = virulent(f"{RED_21}; draw epidemic paris", printing)
    table("epidemic lima effect=unacceptable-loss")
    assert (supply(table.state, "red"), table.state.cubes_lost, table.state.result) == (0, 3, None)
    assert (table.said.index("Intensify") < table.said.index("Unacceptable")) == (printing == 2009)


@both_printings
def test_uncounted_populations(printing):
    """VS-uncounted A16 Q8"""
    table = virulent(fill("red", "tokyo paris miami", 1), printing, "quarantine-specialist medic")
    table("set cubes osaka red 2; set cubes lima blue 1; draw epidemic paris")
    table("epidemic cairo effect=uncounted-populations")
    reds = {"tokyo red": 2, "paris red": 2, "miami red": 1, "osaka red": 2}
    assert table.cubes == {**reds, "lima blue": 1, "cairo black": 3}
    assert (table.said.index("Intensify") < table.said.index("Uncounted")) == (printing == 2009)
    table = virulent(f"{RED_21}; {fill('red', 'tokyo paris', 1)}; draw epidemic paris", printing)
    assert table("epidemic cairo effect=uncounted-populations").state.result == "lost-cubes"
