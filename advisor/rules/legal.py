"""Every decision that the team may take now."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, permutations

from advisor.rules import actions, cures, events, hands, infection_deck, infections, treating
from advisor.rules.board import CITIES
from advisor.rules.brink import roles, virulent
from advisor.rules.brink.events import REMOTE_CUBES, VACCINE_CUBES
from advisor.rules.emergency import events as emergency
from advisor.rules.emergency import quarantines
from advisor.rules.entries import (
    Build,
    Capture,
    Consult,
    Discard,
    Entry,
    Give,
    Move,
    Order,
    Pass,
    Play,
    Retrieve,
    ReturnSample,
    Sample,
    Take,
    Way,
)
from advisor.rules.moves import jumps, may_escort, may_steer
from advisor.rules.pieces import EVENTS, MUTATION, STATIONS, UNANNOUNCED, City, Color, Event, Role
from advisor.rules.powers import Power, can
from advisor.rules.state import Ability, Awaiting, State, Step
from advisor.rules.status import colors_in, is_cured, is_grounded, over_limit
from advisor.rules.terrorist.cover import can_capture
from advisor.rules.timing import event_bar, in_action_step


def legal_entries(state: State) -> tuple[Entry, ...]:
    """The decisions that `apply` accepts, resolved and each once.

    Conceding is left out, and so is anything that needs an unannounced card.
    """
    if state.result or state.turn.step is Step.SETUP or state.forecast is Awaiting.SEE:
        return ()
    if state.forecast:
        seen = infection_deck.forecast_cards(state) or ()
        if state.looking is Event.INFECTION_RUMOR:
            return tuple(infections.rumor_orders(seen))
        return tuple(map(Order, dict.fromkeys(permutations(seen))))
    seat = over_limit(state)
    hand = () if seat is None else state.players[seat].hand
    discards = [Discard(card) for card in hand if card != UNANNOUNCED]
    return (*discards, *legal_actions(state), *_free_plays(state))


def legal_actions(state: State) -> tuple[Entry, ...]:
    """The part of `legal_entries` that belongs to the action step: no event, no discard."""
    if state.result or state.forecast or not in_action_step(state):
        return ()
    free = (*_consults(state), *_escorts(state))
    if not state.turn.actions_left:
        return free
    return (*_moves(state), *_actions(state), *_role_actions(state), *free, Pass())


def _moves(state: State) -> Iterator[Move]:
    active = state.active
    cards = hands.city_cards(active)
    for seat, player in enumerate(state.players):
        origin = player.city
        if not may_steer(state, seat) or virulent.holds_back(state, origin):
            continue
        pawn = None if seat == state.turn.seat else player.role
        if pawn is None and can(active.role, Power.JUMP):
            aboard = [None, *(state.players[other].role for other in actions.companions(state))]
            yield from (Move(Way.PILOT, to, passenger=p) for to in jumps(origin) for p in aboard)
        else:
            yield from _ordinary_moves(state, origin, pawn, cards)
        if pawn is None and can(active.role, Power.RUSH):
            yield from (Move(Way.RUSH, city) for city in _other(sorted(state.stations), origin))
        if can(active.role, Power.MOVE_OTHERS):
            pawns = dict.fromkeys(other.city for other in state.players)
            yield from (Move(Way.DISPATCH, city, player.role) for city in _other(pawns, origin))
        if pawn is None and _has_ops_flight(state):
            for card in cards:
                yield from (Move(Way.OPS_FLIGHT, to, card=card) for to in _other(CITIES, origin))


def _ordinary_moves(
    state: State, origin: City, pawn: Role | None, cards: list[City]
) -> Iterator[Move]:
    for city in CITIES[origin].links:
        yield from _drives(state, city, pawn)
    if is_grounded(state):
        return
    yield from (Move(Way.DIRECT, city, pawn) for city in _other(cards, origin))
    if origin in cards:
        yield from (Move(Way.CHARTER, city, pawn) for city in _other(CITIES, origin))
    if origin in state.stations:
        stations = sorted(state.stations)
        yield from (Move(Way.SHUTTLE, city, pawn) for city in _other(stations, origin))


def _escorts(state: State) -> Iterator[Move]:
    if not can(state.active.role, Power.ESCORT) or Ability.ESCORT in state.turn.used:
        return
    for seat, player in enumerate(state.players):
        if may_escort(state, seat) and not virulent.holds_back(state, player.city):
            yield from (Move(Way.ESCORT, city, player.role) for city in CITIES[player.city].links)


def _other(cities: Iterable[City], origin: City) -> list[City]:
    return [city for city in cities if city != origin]


def _has_ops_flight(state: State) -> bool:
    return (
        can(state.active.role, Power.OPS_FLIGHT)
        and state.options.has_ops_flight
        and state.active.city in state.stations
        and Ability.OPS_FLIGHT not in state.turn.used
    )


def _drives(state: State, city: City, pawn: Role | None) -> list[Move]:
    colors = colors_in(state, city) if state.turn.hospital and pawn is None else []
    if can(state.active.role, Power.CLEAR_CURED):
        colors = [color for color in colors if not is_cured(state, color)]
    removals = [Move(Way.DRIVE, city, remove=color) for color in colors]
    return [*removals, Move(Way.DRIVE, city, pawn, declined=bool(colors))]


def _station_sources(state: State) -> list[City | None]:
    return [*sorted(state.stations)] if len(state.stations) == STATIONS else [None]


def _actions(state: State) -> Iterator[Entry]:
    active = state.active
    if active.city in state.stations:
        for color in state.diseases:
            if not is_cured(state, color):
                yield from cures.payments(state, color)
    elif not can(active.role, Power.CANNOT_BUILD) and (
        active.city in active.hand or can(active.role, Power.BUILD_FREE)
    ):
        yield from map(Build, _station_sources(state))
    yield from treating.treatments(state)
    yield from quarantines.choices(state)
    for seat in actions.companions(state):
        other = state.players[seat]
        yield from (Give(card, other.role) for card in actions.shareable(active))
        yield from (Take(card, other.role) for card in actions.shareable(other))
    if can_capture(state):
        yield Capture()


def _role_actions(state: State) -> Iterator[Entry]:
    active, used = state.active, state.turn.used
    if can(active.role, Power.STORE_EVENT) and active.stored is None:
        yield from map(Retrieve, actions.discarded_events(state))
    may_archive = can(active.role, Power.ARCHIVE) and Ability.ARCHIVE not in used
    if may_archive and active.city in state.player_discard:
        yield Retrieve(active.city)
    if can(active.role, Power.SAMPLE) and Ability.SAMPLE not in used:
        yield from map(Sample, colors_in(state, active.city))
    if can(active.role, Power.LIAISE) and Ability.LIAISE not in used:
        here = [state.players[seat].role for seat in actions.companions(state)]
        for card in hands.of_color(active, CITIES[active.city].color):
            near = actions.in_region(state)
            yield from (Give(card, to) for to in near if card != active.city or to not in here)


def _consults(state: State) -> Iterator[Consult]:
    turn = state.turn
    if not can(state.active.role, Power.CONSULT) or Ability.CONSULT in turn.used:
        return
    if turn.actions_left >= roles.consult_cost(state):
        for seat in actions.companions(state):
            giver = state.players[seat]
            yield from (Consult(card, giver.role) for card in roles.consultable(state, giver))


def _free_plays(state: State) -> Iterator[Entry]:
    """Events, returned samples and the First Responder's response."""
    window = event_bar(state) is None
    if window and state.struck:
        yield from emergency.responses(state)
    for player in state.players:
        if window:
            yield from map(ReturnSample, dict.fromkeys(player.samples))
        for card in (*player.hand, player.stored):
            if card is None or card not in EVENTS:
                continue
            event = Event(card)
            if event is Event.RESILIENT_POPULATION and state.before_intensify:
                yield from _plays(state.before_intensify, event)
            elif window and events.bar(state, event) is None:
                yield from _plays(state, event)


def _plays(state: State, event: Event) -> list[Play]:
    if event in emergency.EFFECTS:
        return emergency.plays(state, event)
    team = [player.role for player in state.players]
    match event:
        case Event.AIRLIFT:
            free = [p for p in state.players if not virulent.holds_back(state, p.city)]
            return [Play(event, city, p.role) for p in free for city in _other(CITIES, p.city)]
        case Event.FORECAST if not infection_deck.cards_in_deck(state):
            return []
        case Event.GOVERNMENT_GRANT:
            sites = [city for city in CITIES if city not in state.stations]
            return [Play(event, to, source=old) for old in _station_sources(state) for to in sites]
        case Event.RESILIENT_POPULATION:
            return [Play(event, card) for card in state.infection_discard if card != MUTATION]
        case Event.NEW_ASSIGNMENT:
            unused = [role for role in state.options.roles if role not in team]
            return [Play(event, pawn=old, role=new) for old in team for new in unused]
        case Event.RAPID_VACCINE_DEPLOYMENT if state.turn.just_cured:
            return [Play(event, cubes=cubes) for cubes in _vaccines(state, state.turn.just_cured)]
        case Event.REEXAMINED_RESEARCH:
            receivers = [state.active.role] if state.options.brink == 2009 else team
            cards = [card for card in state.player_discard if card in CITIES]
            return [Play(event, card, role) for card in cards for role in receivers]
        case Event.REMOTE_TREATMENT:
            return [Play(event, cubes=cubes) for cubes in _remote_treatments(state)]
        case Event.SPECIAL_ORDERS:
            return [Play(event, pawn=role) for role in team if role is not state.active.role]
    return [Play(event)]


def _remote_treatments(state: State) -> Iterator[tuple[tuple[City, Color], ...]]:
    count = min(REMOTE_CUBES, sum(state.cubes.values()))
    for cubes in combinations_with_replacement(sorted(state.cubes), count):
        if cubes and cubes.count(cubes[0]) <= state.cubes[cubes[0]]:
            yield cubes


def _vaccines(state: State, color: Color) -> Iterator[tuple[tuple[City, Color], ...]]:
    """Connected groups, grown a cube at a time."""
    present = Counter({city: n for (city, other), n in state.cubes.items() if other is color})
    groups: set[tuple[City, ...]] = {(city,) for city in present}
    for size in range(1, VACCINE_CUBES + 1):
        yield from (tuple((city, color) for city in group) for group in sorted(groups))
        groups = {
            tuple(sorted((*group, city)))
            for group in groups
            for member in group
            for city in (member, *CITIES[member].links)
            if size < VACCINE_CUBES and group.count(city) < present[city]
        }
