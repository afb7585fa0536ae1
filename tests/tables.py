"""A set-up that many tests start from."""

from pathlib import Path

from advisor.record import from_lines

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"

SETUP = [
    "game edition=2013 epidemics=5",
    "player medic name=Ana: moscow riyadh beijing airlift",
    "player scientist name=Bo: tehran kolkata jakarta washington",
    "infected 3: bogota mumbai shanghai",
    "infected 2: buenos-aires chennai hong-kong",
    "infected 1: mexico-city st-petersburg ho-chi-minh-city",
    "first medic",
]
FIRST_TURN = [
    "drive miami",
    "drive bogota",
    "treat yellow",
    "draw paris lima",
    "infect essen cairo",
]


def game_after(*lines):
    return from_lines([*SETUP, *lines])


def lines_of(game):
    return [step.line for step in game.steps]
