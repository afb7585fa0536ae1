"""Pawns on the move (B3.3 to B3.6), and what happens where they arrive."""

from dataclasses import replace
from functools import cache
from typing import Final

from advisor.rules import cubes, hands
from advisor.rules.board import CITIES
from advisor.rules.brink import virulent
from advisor.rules.entries import Move, Way
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import City, Color, Event, Role
from advisor.rules.powers import Power, can, roles_with
from advisor.rules.refusal import Refusal
from advisor.rules.state import Ability, State
from advisor.rules.status import colors_in, is_cured, is_grounded, pawn_cities, seat_of
from advisor.rules.table import Table, a_city, only
from advisor.rules.terrorist import cover
from advisor.rules.timing import need_power, spend_action, use_once
from advisor.words.refusals_and_notes.actions import OnActions, OnMoves, OnRoles
from advisor.words.refusals_and_notes.boxes import OnEmergency, OnPowers, OnQuarantine
from advisor.words.refusals_and_notes.challenges import OnStrain
from advisor.words.refusals_and_notes.events import OnEvents

_VERBS = {
    Way.DRIVE: OnMoves.DRIVES(),
    Way.DIRECT: OnMoves.FLIES_DIRECT(),
    Way.CHARTER: OnMoves.CHARTERS(),
    Way.SHUTTLE: OnMoves.SHUTTLES(),
    Way.DISPATCH: OnMoves.IS_DISPATCHED(),
    Way.OPS_FLIGHT: OnMoves.FLIES_FROM_STATION(),
    Way.PILOT: OnPowers.PILOTS(),
    Way.ESCORT: OnPowers.IS_ESCORTED(),
    Way.RUSH: OnPowers.RUSHES(),
}
FLIGHTS: Final = (Way.DIRECT, Way.CHARTER, Way.SHUTTLE)
ORDINARY: Final = (Way.DRIVE, *FLIGHTS)
FRESH_MARKER: Final = 2
_JUMP: Final = 3  # links


@cache
def jumps(origin: City) -> tuple[City, ...]:
    """Where the Pilot can land."""
    near = {origin}
    for _ in range(_JUMP):
        near |= {link for city in near for link in CITIES[city].links}
    return tuple(city for city in CITIES if city in near and city != origin)


def may_escort(state: State, seat: int) -> bool:
    """Whether this pawn is one that a Field Director whose turn it is could drive."""
    player, here = state.players[seat], state.active.city
    is_near = player.city == here or player.city in CITIES[here].links
    return is_near and seat != state.turn.seat and not can(player.role, Power.JUMP)


def may_steer(state: State, seat: int) -> bool:
    """Whether the active player may use the four ordinary moves on this pawn."""
    turn = state.turn
    return seat in (turn.seat, turn.ordered_seat) or can(state.active.role, Power.MOVE_OTHERS)


def move(table: Table, entry: Move) -> Move:
    if entry.way is Way.DRIVE and entry.pawn and can(table.active.role, Power.ESCORT):
        other = seat_of(table.state, entry.pawn)
        if other is not None and not may_steer(table.state, other):
            entry = replace(entry, way=Way.ESCORT)
    spend_action(table, 0 if entry.way is Way.ESCORT else 1)
    seat = table.seat if entry.pawn is None else table.seat_of(entry.pawn)
    mover, city, own = table.state.players[seat], a_city(entry.city), seat == table.seat
    check_departure(table, seat, city)
    _check_way(table, entry.way, seat)

    card = _take_way(table, entry, seat)
    table.say(OnMoves.MOVES(who=mover, how=_VERBS[entry.way], city=city, card=card))
    passenger = entry.passenger if entry.way is Way.PILOT else None
    arrive(table, seat, city)
    if passenger:
        _carry(table, passenger, mover.city, city)
    removed, declined = _run_hospital(table, entry, own)
    return Move(
        entry.way,
        city,
        pawn=None if own and entry.way is not Way.DISPATCH else mover.role,
        card=card if entry.way is Way.OPS_FLIGHT else None,
        remove=removed,
        declined=declined,
        passenger=passenger,
    )


def _check_way(table: Table, way: Way, seat: int) -> None:
    """Whether the active player may move this pawn in this way at all."""
    own, role = seat == table.seat, table.active.role
    if way in (Way.PILOT, Way.RUSH) and not own:
        raise Refusal(OnPowers.OWN_PAWN_ONLY())
    if way is Way.ESCORT and own:
        raise Refusal(OnPowers.ESCORT_WHOM())
    if way not in (Way.DISPATCH, Way.ESCORT) and not may_steer(table.state, seat):
        table.breach(OnMoves.NOT_OWN_PAWN(roles=roles_with(Power.MOVE_OTHERS)))
    if way in ORDINARY and own and can(role, Power.JUMP):
        table.breach(OnPowers.ONLY_JUMPS(role=role))
    if way in FLIGHTS and is_grounded(table.state):
        table.breach(OnEmergency.GROUNDED())


def _carry(table: Table, passenger: Role, origin: City, city: City) -> None:
    seat = table.seat_of(passenger)
    other = table.state.players[seat]
    if seat == table.seat:
        raise Refusal(OnActions.OWN_TURN(who=other))
    if other.city != origin:
        table.breach(OnActions.APART(other=other, there=other.city, who=table.active, here=origin))
    table.say(OnPowers.COMES_ALONG(who=other))
    arrive(table, seat, city)


def check_departure(table: Table, seat: int, city: City) -> None:
    mover = table.state.players[seat]
    if mover.city == city:
        raise Refusal(OnMoves.ALREADY_THERE(who=mover, city=city))
    if virulent.holds_back(table.state, mover.city):
        table.breach(OnStrain.HOLDS_BACK(city=mover.city, strain=table.state.strain))


def _take_way(table: Table, entry: Move, seat: int) -> City | None:
    """Check what this kind of move needs. Returns the card that it cost."""
    origin, city = table.state.players[seat].city, entry.city
    if entry.way is Way.ESCORT:
        need_power(table, Power.ESCORT, OnPowers.TO_ESCORT())
        use_once(table, Ability.ESCORT, OnPowers.TO_ESCORT())
        if not may_escort(table.state, seat):
            table.breach(OnPowers.NO_ESCORT(who=table.active, roles=roles_with(Power.JUMP)))
    match entry.way:
        case Way.DRIVE | Way.ESCORT if city not in CITIES[origin].links:
            table.breach(OnMoves.NOT_NEXT_TO(city=city, origin=origin, cards=CITIES[origin].links))
        case Way.DIRECT if can(table.active.role, Power.KEEP_FLIGHT_CARD):
            hands.show(table, table.seat, city)
            table.say(OnRoles.KEEPS_CARD(role=table.active.role, city=city))
        case Way.DIRECT | Way.CHARTER:
            card = city if entry.way is Way.DIRECT else origin
            hands.pay(table, table.seat, card)
            return card
        case Way.SHUTTLE:
            need_station(table, origin)
            need_station(table, city)
        case Way.DISPATCH:
            need_power(table, Power.MOVE_OTHERS, OnRoles.TO_DISPATCH())
            if city not in pawn_cities(table.state):
                table.breach(OnMoves.NO_PAWN(city=city))
        case Way.OPS_FLIGHT:
            return _fly_from_station(table, entry.card, seat)
        case Way.PILOT:
            need_power(table, Power.JUMP, OnPowers.TO_JUMP())
            if city not in jumps(origin):
                table.breach(OnPowers.TOO_FAR(city=city, origin=origin, n=_JUMP))
        case Way.RUSH:
            need_power(table, Power.RUSH, OnPowers.TO_RUSH())
            need_station(table, city)
    return None


def need_station(table: Table, city: City) -> None:
    if city not in table.state.stations:
        table.breach(OnMoves.NO_STATION(city=city))


def _fly_from_station(table: Table, card: City | None, seat: int) -> City:
    need_power(table, Power.OPS_FLIGHT, OnRoles.TO_FLY())
    if not table.state.options.has_ops_flight:
        table.breach(OnRoles.NO_FLIGHT_IN_2008())
    if seat != table.seat:
        table.breach(OnRoles.OWN_FLIGHT())
    need_station(table, table.state.players[seat].city)
    use_once(table, Ability.OPS_FLIGHT, OnRoles.TO_FLY_AGAIN())
    held = hands.city_cards(table.active)
    card = a_city(card or only(held, OnRoles.WHICH_FARE(), OnRoles.NO_FARE()))
    hands.pay(table, table.seat, card)
    return card


def arrive(table: Table, seat: int, city: City) -> None:
    """Put the pawn down, however it came."""
    table.change_player(seat, city=city)
    role = table.state.players[seat].role
    clear_cured(table, seat)
    if can(role, Power.CONTAIN):
        for color in colors_in(table.state, city):
            if table.state.cubes[city, color] > 1:
                cubes.remove(table, city, color, 1, OnRoles.CONTAINS(role=role))
    if can(role, Power.KEEP_QUARANTINES) and table.state.quarantines.get(city) == 1:
        cubes.set_quarantine(table, city, FRESH_MARKER)
        table.say(OnQuarantine.RENEWED(role=role, city=city))
    if table.state.terrorist:
        cover.after_team_move(table, city)


def clear_cured(table: Table, seat: int) -> None:
    """The free removal of cured diseases, if this player has that power."""
    role, city = table.state.players[seat].role, table.state.players[seat].city
    for color in colors_in(table.state, city) if can(role, Power.CLEAR_CURED) else ():
        if is_cured(table.state, color):
            count = table.state.cubes[city, color]
            cubes.remove(table, city, color, count, OnRoles.CLEARS(role=role))


def _run_hospital(table: Table, entry: Move, own: bool) -> tuple[Color | None, bool]:
    """E-hospital. Returns the colour removed, and whether a removal was declined."""
    city, running = entry.city, table.state.turn.hospital and own and entry.way is Way.DRIVE
    if not running and entry.remove is None:
        return None, False
    if not running:
        table.breach(OnEvents.HOSPITAL_NOT_RUNNING())
    present = colors_in(table.state, city)
    if entry.remove and entry.remove not in present:
        raise Refusal(OnEvents.HOSPITAL_NO_CUBE(city=city, color=entry.remove))
    if not present or (entry.declined and not entry.remove):
        table.say(OnEvents.HOSPITAL_IDLE(city=city), NoteKind.NO_EFFECT)
        return None, bool(present)
    color = entry.remove or only(present, OnEvents.HOSPITAL_WHICH())
    virulent.record_treatment(table, city, color)
    cubes.remove(table, city, color, 1, Event.MOBILE_HOSPITAL)
    return color, False
