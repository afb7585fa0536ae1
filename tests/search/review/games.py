"""Short games whose verdicts no network can get wrong."""

from advisor.record import from_lines
from advisor.rules.player_deck import unseen_cards
from search.review.analysis import analyse
from search.review.findings import Effort

LIGHT = Effort(choosing=24, futures=2, most_futures=3, needs=24, deals=6, threads=1)
GLANCE = Effort(choosing=0, futures=0, most_futures=0, needs=0, deals=2, threads=1)
NAME = "<b>[red]x"

# Three cures, and the cards for the fourth at a station. The deck is empty.
LAST_TURN = [
    "game epidemics=4 events=none",
    f"player scientist name={NAME}: paris essen milan london",
    "player medic: lima tokyo cairo delhi",
    "set turn scientist",
    *(f"set disease {color} cured" for color in ("yellow", "black", "red")),
    "set epidemics 4",
    "set cubes lima yellow 1",
]
CURE = "cure blue cards=essen,london,milan,paris"


def last_turn(*lines):
    game = from_lines(LAST_TURN)
    game.enter(f"set player-discard: {' '.join(unseen_cards(game.state))}", *lines)
    return game


def thrown_away():
    return last_turn("drive miami", "draw")


def reviewed(game, effort=LIGHT):
    *_, review = analyse(game.steps, effort)
    return review
