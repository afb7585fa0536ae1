"""Ways from a pawn's city to another, as shortest paths over (city, cards spent)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import TYPE_CHECKING, Final, TypeAlias

from advisor.notation import Go, canonical
from advisor.rules import treating
from advisor.rules.actions import companions
from advisor.rules.board import CITIES
from advisor.rules.entries import Entry, Move, Play, Treat, Way
from advisor.rules.moves import FLIGHTS, ORDINARY, jumps, may_escort, may_steer
from advisor.rules.pieces import Card, City, Disease, Event, Role, StrainEffect
from advisor.rules.powers import Power, can
from advisor.rules.referee import accepts, apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Ability, AnyState, Awaiting, State, Step
from advisor.rules.status import awaiting, held_events, is_grounded
from advisor.words import Fact
from advisor.words.refusals_and_notes.actions import OnMoves
from advisor.words.refusals_and_notes.routes import OnRoutes

if TYPE_CHECKING:
    import networkx as nx

_Stop: TypeAlias = tuple[City, tuple[City, ...]]  # a city, and the cards spent on the way there
_START: Final[_Stop] = ("", ())  # before the Field Director's free drive
_ESCORT: Final = 0.5  # its weight, so that it is used only where it saves an action


@dataclass(frozen=True)
class Route:
    moves: tuple[Entry, ...]  # with a treatment wherever Government Interference asks for one
    cards: tuple[Card, ...]  # spent
    text: Fact
    mover: Role  # whose actions and cards these are
    actions: int = 0


class WhichRoute(Refusal):
    """`go` could mean several things, or something that costs a card."""

    def __init__(self, question: Fact, options: Sequence[Route] = ()) -> None:
        super().__init__(question)
        self.options = tuple(options)


def routes(state: State, city: City, pawn: Role | None = None) -> tuple[Route, ...]:
    """The fewest actions with no card spent, then each faster way, slowest first.

    A way is left out if another is as fast with only some of its cards. A pawn travels on its
    owner's turn; if the active player may move it now, those ways come first. The Field
    Director's free drive begins a way wherever it saves an action.
    """
    seat = _seat_of(state, pawn)
    _refuse_if_there(state, seat, city)
    movers = dict.fromkeys((state.turn.seat, seat) if _may_move(state, seat) else (seat,))
    trips = [_Trip(state, mover, seat) for mover in movers]
    if _may_ride(state, seat):
        trips.insert(0, _Trip(state, state.turn.seat, seat, rides=True))
    found = [route for trip in trips for route in trip.best(city)]
    if Event.AIRLIFT in held_events(state):
        airlift = Play(Event.AIRLIFT, city, pawn=state.players[seat].role)
        if accepts(state, airlift):
            text = OnRoutes.ROUTE(
                actions=0, who=None, cards=Event.AIRLIFT, lines=canonical(airlift)
            )
            found.append(Route((airlift,), (Event.AIRLIFT,), text, state.players[seat].role))
    return tuple(found)


def go(
    state: State, city: City, via: tuple[City, ...] = (), pawn: Role | None = None
) -> tuple[Entry, ...]:
    """The shortest walk to `city` within this turn's actions. It never spends a card unasked."""
    seat = _seat_of(state, pawn)
    steers = _may_move(state, seat)
    if not steers and seat != state.turn.seat and can(state.active.role, Power.ESCORT):
        escorts = tuple(Move(Way.ESCORT, stop, pawn) for stop in (*via, city))
        _after(state, escorts)  # which refuses any but a single drive
        return escorts
    rides = not steers and _may_ride(state, seat)
    if awaiting(state) is not Awaiting.ACTION or not (steers or rides):
        # The referee knows best why this pawn cannot move now.
        apply(state, Move(Way.DRIVE, CITIES[state.players[seat].city].links[0], pawn))
    if not via:
        _refuse_if_there(state, seat, city)
    trip = _Trip(state, state.turn.seat, seat, rides)
    walks = trip.walks((*via, city))
    if not walks or trip.cost(walks[0]) > state.turn.actions_left:
        raise _too_far(trip, city, walks, may_fly=not via)
    by_effect: list[tuple[State, tuple[Entry, ...]]] = []
    for walk in walks:
        after = _after(state, walk)
        if all(after != other for other, _ in by_effect):
            by_effect.append((after, walk))
    if len(by_effect) > 1:
        raise _which_way(trip, city, by_effect, walks, via)
    walk = by_effect[0][1]
    if any(isinstance(entry, Treat) for entry in walk):
        raise WhichRoute(OnRoutes.TOLL(way=_typed(walk)), [trip.route(walk)])
    return walk


def as_moves(state: AnyState | None, line: Entry | Go) -> Sequence[Entry]:
    if not isinstance(line, Go):
        return [line]
    if state is None:
        raise Refusal(OnRoutes.NO_GAME())
    return go(state.board, line.city, line.via, line.pawn)


class _Trip:
    """One pawn's moves, made with one player's actions and cards, or as the Pilot's passenger."""

    def __init__(self, state: State, mover: int, pawn: int, rides: bool = False) -> None:
        self.state = state
        self.mover = state.players[mover]
        self.pawn = state.players[pawn]
        self.is_own = mover == pawn
        self.is_now = mover == state.turn.seat and state.turn.step is Step.ACTIONS
        self.rides = rides
        self.hand = [card for card in self.mover.hand if card in CITIES]
        self.escorts = _escorts(state, pawn)

    def best(self, goal: City) -> list[Route]:
        import networkx as nx

        graph = self._graph(goal)
        costs, paths = nx.single_source_dijkstra(graph, _START)
        assert isinstance(costs, dict) and isinstance(paths, dict)
        ends = sorted(
            (len(cards), costs[city, cards], cards) for city, cards in costs if city == goal
        )
        kept: list[Route] = []
        for _, actions, cards in ends:
            if not any(r.actions <= actions and set(r.cards) <= set(cards) for r in kept):
                kept.append(self.route(_entries(graph, paths[goal, cards]), cards))
        return sorted(kept, key=lambda route: (-route.actions, len(route.cards)))

    def walks(self, stops: Sequence[City]) -> list[tuple[Entry, ...]]:
        """Every shortest way through `stops` that spends no card."""
        import networkx as nx

        graph = self._graph(None)
        try:
            legs = [
                [
                    _entries(graph, path)
                    for path in nx.all_shortest_paths(graph, start, end, "weight")
                ]
                for start, end in pairwise((_START, *((stop, ()) for stop in stops)))
            ]
        except nx.NetworkXNoPath:
            return []
        if sum(self.cost(leg[0]) for leg in legs) > self.state.turn.actions_left:
            legs = [leg[:1] for leg in legs]  # only its length will be of use
        return sorted((sum(parts, ()) for parts in product(*legs)), key=_flights)

    def route(self, moves: tuple[Entry, ...], cards: tuple[City, ...] = ()) -> Route:
        needs_naming = self.cost(moves) and not (self.is_own and self.is_now)
        who, lines = self.mover if needs_naming else None, map(canonical, moves)
        text = OnRoutes.ROUTE(
            actions=self.cost(moves), who=who, cards=cards, lines="; ".join(lines)
        )
        return Route(moves, cards, text.on(self.state), self.mover.role, self.cost(moves))

    def cost(self, entries: Iterable[Entry]) -> int:
        """In actions."""
        paid = (e for e in entries if not (isinstance(e, Move) and e.way is Way.ESCORT))
        colors = (entry.color if isinstance(entry, Treat) else None for entry in paid)
        return sum(treating.cost(self.state, color) if color else 1 for color in colors)

    def _graph(self, goal: City | None) -> "nx.DiGraph[_Stop]":
        """Without a goal, no card is spent."""
        import networkx as nx

        graph: nx.DiGraph[_Stop] = nx.DiGraph()
        # A direct flight can be made from anywhere, so a second one never helps.
        layers: list[tuple[City, ...]] = [(), *((card,) for card in self.hand if goal)]
        barred: tuple[Way, ...] = FLIGHTS if is_grounded(self.state) else ()
        if self._is_flown:
            barred, layers = ORDINARY, [()]
        graph.add_edge(_START, (self.pawn.city, ()), weight=0, entries=())
        for escort in self.escorts:
            graph.add_edge(_START, (escort.city, ()), weight=_ESCORT, entries=(escort,))
        for spent in layers:
            for city in CITIES:
                graph.add_node((city, spent))
                toll = self._toll(city)
                if toll is None or city == goal:
                    continue
                for move, card in self._moves(city, spent, goal):
                    edge = (city, spent), (move.city, tuple(sorted((*spent, *card))))
                    if move.city != city and move.way not in barred and not graph.has_edge(*edge):
                        graph.add_edge(*edge, weight=self.cost(toll) + 1, entries=(*toll, move))
        return graph

    @property
    def _is_flown(self) -> bool:
        return self.rides or (self.is_own and can(self.mover.role, Power.JUMP))

    def _moves(
        self, city: City, spent: tuple[City, ...], goal: City | None
    ) -> Iterator[tuple[Move, tuple[City, ...]]]:
        state, role = self.state, self.mover.role
        pawn = None if self.is_own else self.pawn.role
        hand = [card for card in self.hand if card not in spent]
        for link in CITIES[city].links:
            yield Move(Way.DRIVE, link, pawn), ()
        for station in sorted(state.stations) if city in state.stations else ():
            yield Move(Way.SHUTTLE, station, pawn), ()
        if self._is_flown:
            yield from ((Move(Way.PILOT, to, passenger=pawn), ()) for to in jumps(city))
        if self.is_own and can(role, Power.RUSH):
            yield from ((Move(Way.RUSH, to), ()) for to in sorted(state.stations))
        for player in state.players if can(role, Power.MOVE_OTHERS) else ():
            if player is not self.pawn:
                yield Move(Way.DISPATCH, player.city, self.pawn.role), ()
        if city == self.pawn.city and not spent:
            keeps_card = can(role, Power.KEEP_FLIGHT_CARD)
            for card in hand if keeps_card or goal else ():
                yield Move(Way.DIRECT, card, pawn), () if keeps_card else (card,)
        if goal is None:
            return
        # A flight that can land anywhere is best made straight to the goal.
        if city in hand:
            yield Move(Way.CHARTER, goal, pawn), (city,)
        if city in state.stations and self._has_ops_flight():
            for card in hand:
                yield Move(Way.OPS_FLIGHT, goal, card=card), (card,)

    def _has_ops_flight(self) -> bool:
        used = self.is_now and Ability.OPS_FLIGHT in self.state.turn.used
        is_expert = self.is_own and can(self.mover.role, Power.OPS_FLIGHT)
        return is_expert and self.state.options.has_ops_flight and not used

    def _toll(self, city: City) -> tuple[Entry, ...] | None:
        """What Government Interference asks before the pawn leaves. None: it cannot."""
        state, strain = self.state, self.state.strain
        if StrainEffect.GOVERNMENT_INTERFERENCE not in state.strain_effects or strain is None:
            return ()
        if (city, strain) not in state.cubes or (self.is_now and city in state.turn.treated):
            return ()
        if city in state.quarantines:
            return ()
        if can(self.pawn.role, Power.CLEAR_CURED) and state.diseases[strain] is not Disease.ACTIVE:
            return ()
        return (Treat(strain),) if self.is_own or self.rides or self.mover.city == city else None


def _entries(graph: "nx.DiGraph[_Stop]", path: Sequence[_Stop]) -> tuple[Entry, ...]:
    return tuple(entry for edge in pairwise(path) for entry in graph.edges[edge]["entries"])


def _typed(moves: Iterable[Entry]) -> Fact:
    return OnRoutes.LINES(lines=[OnRoutes.LINE(line=canonical(move), cubes=0) for move in moves])


def _flights(walk: Iterable[Entry]) -> int:
    return sum(isinstance(move, Move) and move.way is not Way.DRIVE for move in walk)


def _passed(walk: Iterable[Entry]) -> list[City]:
    return [move.city for move in walk if isinstance(move, Move)][:-1]


def _seat_of(state: State, pawn: Role | None) -> int:
    if state.turn.step is Step.SETUP:
        raise Refusal(OnRoutes.NO_SETUP())
    roles = [player.role for player in state.players]
    if pawn is not None and pawn not in roles:
        raise Refusal(OnRoutes.NOBODY(role=pawn))
    return state.turn.seat if pawn is None else roles.index(pawn)


def _refuse_if_there(state: State, seat: int, city: City) -> None:
    if state.players[seat].city == city:
        raise Refusal(OnMoves.ALREADY_THERE(who=state.players[seat], city=city).on(state))


def _may_move(state: State, seat: int) -> bool:
    return state.turn.step is Step.ACTIONS and may_steer(state, seat)


def _may_ride(state: State, seat: int) -> bool:
    """Whether the pawn stands with a Pilot whose turn it is."""
    flies = state.turn.step is Step.ACTIONS and can(state.active.role, Power.JUMP)
    return flies and seat in companions(state)


def _escorts(state: State, seat: int) -> list[Move]:
    if not (can(state.active.role, Power.ESCORT) and may_escort(state, seat)):
        return []
    player = state.players[seat]
    drives = (Move(Way.ESCORT, link, player.role) for link in CITIES[player.city].links)
    return [drive for drive in drives if accepts(state, drive)]


def _after(state: State, entries: Iterable[Entry]) -> State:
    for entry in entries:
        state = apply(state, entry).state
    return state


def _too_far(trip: _Trip, city: City, walks: list[tuple[Entry, ...]], may_fly: bool) -> Refusal:
    left = trip.state.turn.actions_left
    flights = [route for route in trip.best(city) if may_fly and route.actions <= left]
    ways = OnRoutes.FLIGHTS(ways=[_typed(route.moves) for route in flights]) if flights else None
    far = OnRoutes.BARRED(city=city, ways=ways)
    if walks:
        far = OnRoutes.FAR(
            city=city, actions=trip.cost(walks[0]), who=trip.mover, left=left, ways=ways
        )
    return WhichRoute(far.on(trip.state), flights) if flights else Refusal(far.on(trip.state))


def _which_way(
    trip: _Trip,
    city: City,
    by_effect: list[tuple[State, tuple[Entry, ...]]],
    walks: list[tuple[Entry, ...]],
    via: tuple[City, ...],
) -> WhichRoute:
    options = []
    for after, walk in by_effect:
        others = {stop for other in walks if other != walk for stop in _passed(other)}
        telling = [stop for stop in _passed(walk) if stop not in others][:1]
        stops = [s for s in _passed(walk) if s in (*telling, *via)] if telling else _passed(walk)
        line = " via ".join((f"go {city}", *stops))
        if not trip.is_own:
            line += f" pawn={trip.pawn.role}"
        cleared = sum(trip.state.cubes.values()) - sum(after.cubes.values())
        options.append(replace(trip.route(walk), text=OnRoutes.LINE(line=line, cubes=cleared)))
    question = OnRoutes.DIFFER(city=city, ways=[option.text for option in options])
    return WhichRoute(question.on(trip.state), options)
