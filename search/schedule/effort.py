"""How many actions a cure takes, worked out without the solver."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Final

from advisor.rules.board import CITIES, graph
from advisor.rules.pieces import City, Color, Role
from advisor.rules.powers import Power, any_can, can
from advisor.rules.state import State
from search.analysis.counting import cards_needed, cards_toward, fewest_needed, of_color

OUT_OF_REACH: Final = 99
_FLIGHT: Final = 4  # a walk any longer would be replaced by a flight or a shuttle
_GIVE_AFAR: Final = (Power.GIVE_ANY_CARD, Power.LIAISE)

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


def mixes(role: Role) -> bool:
    """Whether the role can pay for a cure with cards of other colours."""
    return can(role, Power.PAIRED_CURE) or can(role, Power.MIXED_CURE)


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
    others = [player for player in state.players if player is not curer]
    may_ride = any(any_can(own, Power.JUMP) for own in roles)
    suit = Color.PURPLE if any(map(mixes, roles[seat])) else color

    def meeting(card: City) -> int:
        trips = travel(curer.city, card), min(travel(other.city, card) for other in others)
        return max(trips) if may_ride else sum(trips)

    costs, consults = [], any_can(roles[seat], Power.CONSULT)
    for holder, player in enumerate(state.players):
        anywhere = consults or any(any_can(roles[holder], power) for power in _GIVE_AFAR)
        for card in of_color(player.hand, suit) if holder != seat else ():
            costs.append((1 if anywhere else 1 + meeting(card), card))
    if any(any_can(own, Power.ARCHIVE) for own in roles):
        costs += [(1 + travel(curer.city, c), c) for c in of_color(state.player_discard, suit)]
    costs.sort()
    own_color = [cost for cost in costs if color in (CITIES[cost[1]].color, Color.PURPLE)]

    def as_role(role: Role) -> int:
        missing = fewest_needed(state, role, color) - len(of_color(curer.hand, color)) - from_pile
        brought = own_color[: max(missing, 0)]
        if len(brought) < missing:
            return OUT_OF_REACH
        if mixes(role):  # no card of any colour brings the cure more than one card closer
            held = cards_toward(state, replace(curer, role=role), color)
            missing = cards_needed(state, role, color) - held - from_pile
            brought += [c for c in costs if c not in brought][: max(missing - len(brought), 0)]
        return 1 + sum(cost for cost, _ in brought) if len(brought) >= missing else OUT_OF_REACH

    return min(map(as_role, roles[seat]))
