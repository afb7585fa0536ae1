"""Where the Bio-Terrorist can be during the turn: a filter over city and actions spent.

A trail is kept exactly when some legal play leads to it, so the set of cities is exact. The
weights are a guess at how people play, and never reach zero. A pass and a blocked Infect Locally
need no trails of their own: they go nowhere, and leave less of the turn than doing nothing does.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Final, TypeAlias

from advisor.rules.board import CITIES
from advisor.rules.pieces import City
from advisor.rules.state import Trail

Trails: TypeAlias = Mapping[Trail, float]

ACTIONS: Final = 2
_FREE_DRIVE_CHANCE: Final = 0.7
_PAID_DRIVE_CHANCE: Final = 0.25
_CHARTER_APPEAL: Final = 4.0  # against a direct flight, which gives the destination away


def merged(pairs: Iterable[tuple[Trail, float]]) -> Trails:
    trails: dict[Trail, float] = defaultdict(float)
    for trail, weight in pairs:
        trails[trail] += weight
    return trails


def by_city(trails: Trails) -> dict[City, float]:
    cities: dict[City, float] = defaultdict(float)
    for trail, weight in trails.items():
        cities[trail.city] += weight
    return cities


def within(trails: Trails, cities: Collection[City]) -> Trails:
    return {trail: weight for trail, weight in trails.items() if trail.city in cities}


def _urge_to_drive(trail: Trail) -> float:
    if not trail.drove:
        return _FREE_DRIVE_CHANCE
    return _PAID_DRIVE_CHANCE if trail.actions < ACTIONS else 0.0


def _drives(trail: Trail, weight: float) -> Iterator[tuple[Trail, float]]:
    """The free drive goes first, which never rules anything out."""
    if urge := _urge_to_drive(trail):
        links = CITIES[trail.city].links
        for link in links:
            yield Trail(link, trail.actions + trail.drove, True), weight * urge / len(links)


def drive(trails: Trails, into: Collection[City]) -> Trails:
    """After exactly one drive, which ends in one of these cities."""
    return within(merged(pair for item in trails.items() for pair in _drives(*item)), into)


def roam(trails: Trails, unwatched: Collection[City]) -> Trails:
    """After any number of drives that nobody saw."""
    stops: list[tuple[Trail, float]] = []
    trails = within(trails, unwatched)
    while trails:
        stops += [(trail, weight * (1 - _urge_to_drive(trail))) for trail, weight in trails.items()]
        trails = drive(trails, unwatched)
    return merged(stops)


def act(trails: Trails) -> Trails:
    """After an action on the spot."""
    return {
        trail._replace(actions=trail.actions + 1): weight
        for trail, weight in trails.items()
        if trail.actions < ACTIONS
    }


def land(trails: Trails, city: City) -> Trails:
    return merged((trail._replace(city=city), weight) for trail, weight in trails.items())


def fly(trails: Trails, card: City) -> Trails:
    """After a sighting: a direct flight to the card's city, or a charter out of it."""
    others = [city for city in CITIES if city != card]
    trails = act(trails)
    charters = [
        (trail._replace(city=city), weight * _CHARTER_APPEAL / len(others))
        for trail, weight in within(trails, [card]).items()
        for city in others
    ]
    return merged([*land(within(trails, set(others)), card).items(), *charters])
