"""How a simulated Bio-Terrorist chooses."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from advisor.rules.board import CITIES
from advisor.rules.entries import Deed, SecretAction
from advisor.rules.pieces import City, Color
from advisor.rules.state import State
from advisor.rules.status import pawn_cities, shield

Strategy: TypeAlias = Callable[
    [City, tuple[City, ...], State, Sequence[SecretAction]], SecretAction
]
"""From the true city, the hand, the state and the legal actions, choose one of those actions.

The dealer lists the actions in shuffled order, so ties may go to the first. A pass ends the turn.
"""


def plausible(
    city: City, hand: tuple[City, ...], state: State, legal: Sequence[SecretAction]
) -> SecretAction:
    """Escape, keep away from the pawns, sabotage, pile up purple, and draw when idle."""
    pawns = pawn_cities(state)

    def danger(place: City) -> float:
        return 4.0 * (place in pawns) + 1.5 * (not pawns.isdisjoint(CITIES[place].links))

    def harm(place: City) -> float:
        if shield(state, place, Color.PURPLE):
            return -5.0
        return 0.7 * state.cubes.get((place, Color.PURPLE), 0)

    def appeal(action: SecretAction) -> float:
        target = action.city or city
        flight = danger(city) - danger(target)
        match action.deed:
            case Deed.ESCAPE:
                return 9.0 - danger(target)
            case Deed.SABOTAGE:
                return 6.0
            case Deed.INFECT:
                return 3.0 + harm(city)
            case Deed.REMOTE:
                return 0.5 + 0.5 * len(hand) + harm(target)
            case Deed.DRAW:
                return 2.2 - 0.3 * len(hand)
            case Deed.DRIVE:
                return 0.5 + flight
            case Deed.DIRECT | Deed.CHARTER:
                return flight - 1.0 + (target in state.stations) + (action.deed is Deed.CHARTER)
        return 0.0

    return max(legal, key=appeal)
