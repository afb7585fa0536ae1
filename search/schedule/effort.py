"""How many actions a cure takes, worked out without the solver."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Final

from advisor.rules.board import graph
from advisor.rules.pieces import City, Color, Role
from advisor.rules.powers import Power, any_can
from advisor.rules.state import State
from search.analysis.counting import fewest_needed, of_color

OUT_OF_REACH: Final = 99
_FLIGHT: Final = 4  # a walk any longer would be replaced by a flight or a shuttle

Travel = Callable[[City, City], int]


def at_least(origin: City, goal: City) -> int:
    """True whatever is flown with."""
    return int(origin != goal)


def likely(origin: City, goal: City) -> int:
    return min(_drives()[origin][goal], _FLIGHT)


@cache
def _drives() -> Mapping[City, Mapping[City, int]]:
    import networkx as nx

    return dict(nx.all_pairs_shortest_path_length(graph()))


def actions_for_cure(
    state: State,
    roles: Sequence[Collection[Role]],
    seat: int,
    color: Color,
    from_pile: int,
    travel: Travel = at_least,
) -> int:
    """The team's actions for this player's cure: its own, and those that bring the missing cards.

    `roles` are those that each player may come to have, and `from_pile` cards are had for nothing.
    With `at_least`, no schedule takes fewer, free actions counted and Airlift too.
    """
    curer = state.players[seat]
    needed = min(fewest_needed(state, role, color) for role in roles[seat])
    missing = needed - len(of_color(curer.hand, color)) - from_pile
    others = [player for player in state.players if player is not curer]

    def meeting(card: City) -> int:
        return travel(curer.city, card) + min(travel(other.city, card) for other in others)

    costs, consults = [], any_can(roles[seat], Power.CONSULT)
    for holder, player in enumerate(state.players):
        anywhere = consults or any_can(roles[holder], Power.GIVE_ANY_CARD)
        for card in of_color(player.hand, color) if holder != seat else ():
            costs.append(1 if anywhere else 1 + meeting(card))
    if any(any_can(own, Power.ARCHIVE) for own in roles):
        costs += [1 + travel(curer.city, card) for card in of_color(state.player_discard, color)]
    if missing > len(costs):
        return OUT_OF_REACH
    return 1 + sum(sorted(costs)[: max(missing, 0)])
