"""Inputs about the Bio-Terrorist: where the team believes it is, and what it can do from there."""

import math

from search.kernel.bits import count, members
from search.kernel.game.cubes import secret_cards
from search.kernel.game.pieces import DRIVES, FAR, PURPLE
from search.kernel.game.position import CoverCode, Position, StepCode, occupied
from search.kernel.jit import compiled
from search.kernel.network.inputs import Inputs, add_fact
from search.kernel.network.tables import GameInput


@compiled
def describe_terrorist(inputs: Inputs, position: Position) -> None:
    cover, cards = position.cover, secret_cards(position)
    if cover not in (CoverCode.HIDDEN, CoverCode.SPOTTED):
        add_fact(inputs, GameInput.TERRORIST, cover, cards, 0)
        return
    hidden = cover == CoverCode.HIDDEN
    cities = position.suspects if hidden else 1 << position.spotted_in
    steps = nearest = FAR
    for city in members(cities):
        steps = min(steps, inputs.reach.steps[position.seat, city])
        for seat in range(position.seats):
            nearest = min(nearest, DRIVES[position.pawn[seat], city])
    actions = position.actions if position.step == StepCode.ACTIONS else 0
    purple = 0
    for level in range(3):
        purple += position.cubes[PURPLE, level] & cities != 0
    vagueness = int(math.sqrt(2 * count(cities))) - 1 if hidden else 0
    add_fact(inputs, GameInput.TERRORIST, cover, cards, 0 if hidden else steps)
    add_fact(inputs, GameInput.SUSPECTS, vagueness, steps, actions)
    add_fact(inputs, GameInput.TARGETS, count(position.stations & cities), purple, cards)
    add_fact(inputs, GameInput.PURPLE_LEFT, position.supply[PURPLE], cards, nearest)
    if hidden and cities & occupied(position):
        add_fact(inputs, GameInput.SPOTTING, count(cities) - 1, cards, actions)
