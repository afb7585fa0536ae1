import pytest

from advisor.rules.boxes import BASE, IN_THE_LAB, ON_THE_BRINK, STATE_OF_EMERGENCY
from advisor.rules.options import Options
from advisor.rules.pieces import Challenge, Event, MutationEvent, Role, StrainEffect


@pytest.mark.parametrize(
    ("part", "pieces"),
    [
        ("roles", Role),
        ("events", Event),
        ("challenges", Challenge),
        ("strain_effects", StrainEffect),
        ("mutation_events", MutationEvent),
    ],
)
def test_every_piece_is_in_one_box(part, pieces):
    boxes = BASE, ON_THE_BRINK, IN_THE_LAB, STATE_OF_EMERGENCY
    assert [piece for box in boxes for piece in getattr(box, part)] == list(pieces)


def test_the_boxes_set_the_limits():
    terrorist = Options(brink=2013, challenges=frozenset({Challenge.BIOTERRORIST}))
    games = Options(), Options(brink=2009), terrorist
    assert [(game.most_seats, game.most_epidemics) for game in games] == [(4, 6), (5, 7), (4, 7)]
