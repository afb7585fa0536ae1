import pickle

import pytest

from advisor.rules.pieces import Color, Role
from advisor.rules.state import Player
from advisor.words import Voice, Words

MEDIC = Player(Role.MEDIC, hand=("lima",))


class Sample(Words):
    GOES = "{Who} goes to {city}{paid:?, for {paid}}."
    HAS = "{who} has {n:# {color} cube}"
    TASK = "{who}{colon} cure {color}"
    OPENS = "{What}."
    LISTS = "{cards}/{cards:or}/{cards:*; }/{cards:is|are}"
    FIGURES = "{chance:%} {mean:.1f} {n:# city|# cities}"
    ASKS = "Name it{typed:? with {console:?a line|a key}| with a tap}: {name:text}, {airlift}."


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        (Sample.GOES(who=MEDIC, city="sao-paulo", paid=None), "The Medic goes to Sao Paulo."),
        (Sample.GOES(who=MEDIC, city="lima", paid="lima"), "The Medic goes to Lima, for Lima."),
        (
            Sample.OPENS(what=Sample.HAS(who=MEDIC, n=1, color=Color.RED)),
            "The Medic has 1 red cube.",
        ),
        (Sample.HAS(who=MEDIC, n=0, color=Color.RED), "the Medic has 0 red cubes"),
        (Sample.OPENS(what=Color.RED), "Red."),
        (Sample.LISTS(cards=["lima", "cairo"]), "Lima and Cairo/Lima or Cairo/Lima; Cairo/are"),
        (Sample.FIGURES(chance=0.999, mean=1.26, n=2), "over 99% 1.3 2 cities"),
    ],
)
def test_a_fact_in_plain_english(fact, text):
    assert str(fact) == text


@pytest.mark.parametrize("name", ["Montreal", "montreal", "the {boss}", "#1|2"])
def test_a_players_name_is_left_alone(name):
    fact = Sample.GOES(who=Player(Role.MEDIC, name), city="montreal", paid=None)
    assert Voice(toronto=True).say(fact) == f"{name} goes to Toronto."


@pytest.mark.parametrize(
    ("controls", "means"), [("lines", "line"), ("keys", "key"), ("buttons", "tap")]
)
def test_each_front_end_is_told_of_its_own_controls(controls, means):
    said = Voice(controls=controls).say(Sample.ASKS(name="medic"))
    assert said == f"Name it with a {means}: medic, Airlift."


def test_a_fact_is_a_value_that_holds_no_hand():
    fact = Sample.OPENS(what=[MEDIC])
    assert {pickle.loads(pickle.dumps(fact))} == {fact}
    assert "lima" not in repr(fact)


def test_a_lead_in_ends_at_its_own_colon_and_not_at_one_in_a_name():
    task = Sample.OPENS(what=Sample.TASK(who=Player(Role.MEDIC, "Dr: No"), color=Color.RED))
    assert (Voice().lead_in(task), str(task)) == ("Dr: No", "Dr: No: cure red.")
    assert Voice().lead_in(Sample.OPENS(what=Color.RED)) == ""
