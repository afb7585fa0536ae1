"""Taking the detours out of a schedule. The solver proves it soonest, but not shortest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Final, NamedTuple

from advisor.rules.board import CITIES, graph
from advisor.rules.entries import Build, Consult, Cure, Entry, Give, Move, Play, Take, Way
from advisor.rules.moves import jumps
from advisor.rules.pieces import Card, City, Event, Role
from advisor.rules.powers import Power, can
from advisor.rules.state import State
from search.analysis.counting import seat_at
from search.schedule.replay import replay
from search.schedule.steps import ScheduledStep

Schedule = list[ScheduledStep]
_Leg = tuple[Move, tuple[Card, ...]]  # with the card that it costs

_ACTIONS_FOR_A_CARD: Final = 2.5  # a spare action is worth little


class _Journey(NamedTuple):
    """One pawn's moves, from a city where it is needed to the next."""

    places: list[int]  # in the schedule
    role: Role
    origin: City
    stations: frozenset[City]  # those that stand throughout


def shortened(start: State, schedule: Schedule) -> Schedule:
    """The same cures in the same turns, with each pawn on its cheapest way."""
    outcome = _outcome(start, schedule)
    while outcome is not None:
        others = (o for journey in _journeys(start, schedule) for o in _rerouted(schedule, journey))
        better = next((other for other in others if _outcome(start, other) == outcome), None)
        if better is None:
            break
        schedule = better
    return schedule


def _outcome(start: State, schedule: Schedule) -> object:
    played, is_whole = replay(start, schedule)
    cures = [(step.offset, step.entry) for step in played if isinstance(step.entry, Cure)]
    return (cures, played[-1].after.result) if played and is_whole else None


def _journeys(start: State, schedule: Schedule) -> Iterator[_Journey]:
    cities, stations = [player.city for player in start.players], start.stations
    seats = {player.role: seat for seat, player in enumerate(start.players)}
    begun: dict[int, _Journey] = {}
    for place, step in enumerate(schedule):
        entry, active = step.entry, seat_at(start, step.offset)
        company = [seats[role] for role in _company(entry)]
        needed = [] if isinstance(entry, Move | Play) else [active]
        if isinstance(entry, Give) and entry.receiver:
            needed.append(seats[entry.receiver])
        elif isinstance(entry, Take | Consult) and entry.giver:
            needed.append(seats[entry.giver])
        elif isinstance(entry, Move) and entry.way is Way.DISPATCH:
            needed += [seat for seat, city in enumerate(cities) if city == entry.city]
        elif isinstance(entry, Play) and step.pawn is not None:
            needed.append(step.pawn)
        elif isinstance(entry, Move) and (entry.way is Way.ESCORT or company):
            needed.append(active)
        yield from (begun.pop(seat) for seat in (*needed, *company) if seat in begun)

        if company:
            city = entry.city if isinstance(entry, Move) else cities[company[0]]
            cities = [city if seat in company else old for seat, old in enumerate(cities)]
        if isinstance(entry, Move | Play) and step.pawn is not None and entry.city:
            if isinstance(entry, Move) and not company:
                journey = _Journey([], start.players[step.pawn].role, cities[step.pawn], stations)
                begun.setdefault(step.pawn, journey).places.append(place)
            cities[step.pawn] = entry.city
        elif isinstance(entry, Build):
            stations |= {cities[active]}
        elif isinstance(entry, Play) and entry.event is Event.GOVERNMENT_GRANT and entry.city:
            stations |= {entry.city}
    yield from begun.values()


def _company(entry: Entry) -> tuple[Role, ...]:
    """The Pilot's passenger, or the host and the guests of an Emergency Conference."""
    if isinstance(entry, Play) and entry.guests and entry.pawn:
        return (entry.pawn, *entry.guests)
    return (entry.passenger,) if isinstance(entry, Move) and entry.passenger else ()


def _rerouted(schedule: Schedule, journey: _Journey) -> Iterator[Schedule]:
    """Schedules in which the journey costs less, cheapest first. They may not be legal."""
    steps = [schedule[place] for place in journey.places]
    last = steps[-1].entry
    assert isinstance(last, Move)
    cards = [card for step in steps for card in step.cards if card in CITIES]
    cost = len(steps) + _ACTIONS_FOR_A_CARD * len(cards)
    ways = [[], *_ways(journey, last.city, cards)]  # the pawn may not be needed there at all
    for legs in sorted((legs for legs in ways if _cost(legs) < cost), key=_cost):
        # Further legs need spare actions, which any of the journey's turns may have.
        for roomy in range(len(steps)) if len(legs) > len(steps) else (0,):
            places = sorted(journey.places + [journey.places[roomy]] * (len(legs) - len(steps)))
            moves: dict[int, Schedule] = {place: [] for place in places}
            for place, (move, paid) in zip(places, legs, strict=False):
                moves[place].append(replace(schedule[place], entry=move, cards=paid))
            yield [new for place, old in enumerate(schedule) for new in moves.get(place, [old])]


def _cost(legs: Sequence[_Leg]) -> float:
    return sum(1 + _ACTIONS_FOR_A_CARD * len(paid) for _, paid in legs)


def _ways(journey: _Journey, goal: City, cards: list[City]) -> Iterator[list[_Leg]]:
    """Without a card, and with each one of those that the journey spends."""
    import networkx as nx

    board = nx.Graph(graph())
    board.add_edges_from(combinations(sorted(journey.stations), 2))

    def walk(origin: City, end: City) -> list[_Leg]:
        return [
            (Move(Way.DRIVE if there in CITIES[here].links else Way.SHUTTLE, there), ())
            for here, there in pairwise(nx.shortest_path(board, origin, end))
        ]

    yield walk(journey.origin, goal)
    if can(journey.role, Power.JUMP):
        flights = nx.Graph([(city, to) for city in CITIES for to in jumps(city)])
        stops = nx.shortest_path(flights, journey.origin, goal)
        yield [(Move(Way.PILOT, stop), ()) for stop in stops[1:]]
    for station in sorted(journey.stations) if can(journey.role, Power.RUSH) else ():
        yield [(Move(Way.RUSH, station), ()), *walk(station, goal)]
    for card in cards:
        yield [(Move(Way.DIRECT, card), (card,)), *walk(card, goal)]
        yield [*walk(journey.origin, card), (Move(Way.CHARTER, goal), (card,))]
