import pytest

from advisor.rules.boxes import BASE, ON_THE_BRINK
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
    assert [piece for box in (BASE, ON_THE_BRINK) for piece in getattr(box, part)] == list(pieces)


def test_the_boxes_set_the_limits():
    terrorist = Options(brink=2013, challenges=frozenset({Challenge.BIOTERRORIST}))
    games = Options(), Options(brink=2009), terrorist
    assert [(game.most_seats, game.most_epidemics) for game in games] == [(4, 6), (5, 7), (4, 7)]
