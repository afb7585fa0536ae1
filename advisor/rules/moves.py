"""Pawns on the move (B3.3 to B3.6), and what happens where they arrive."""

from advisor.rules import cubes, hands
from advisor.rules.board import CITIES
from advisor.rules.brink import virulent
from advisor.rules.entries import Move, Way
from advisor.rules.names import card_name, card_names, player_name
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import City, Color, Role
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.state import Ability, State
from advisor.rules.status import colors_in, is_cured, pawn_cities
from advisor.rules.table import Table, a_city, only, plus
from advisor.rules.terrorist import cover
from advisor.rules.timing import need_role, spend_action, use_once

_VERBS = {
    Way.DRIVE: "drives",
    Way.DIRECT: "flies direct",
    Way.CHARTER: "charters a flight",
    Way.SHUTTLE: "takes the shuttle",
    Way.DISPATCH: "is dispatched",
    Way.OPS_FLIGHT: "flies from the station",
}


def may_steer(state: State, seat: int) -> bool:
    """Whether the active player may use the four ordinary moves on this pawn."""
    turn = state.turn
    return seat in (turn.seat, turn.ordered_seat) or state.active.role is Role.DISPATCHER


def move(table: Table, entry: Move) -> Move:
    spend_action(table)
    seat = table.seat if entry.pawn is None else table.seat_of(entry.pawn)
    mover, city, own = table.state.players[seat], a_city(entry.city), seat == table.seat
    check_departure(table, seat, city)
    if entry.way is not Way.DISPATCH and not may_steer(table.state, seat):
        table.breach("Only the Dispatcher, or Special Orders, can move another player's pawn.")

    card = _take_way(table, entry, seat)
    paid = f", for the {card_name(card)} card" if card else ""
    table.say(f"{player_name(mover)} {_VERBS[entry.way]} to {card_name(city)}{paid}.", city=city)
    arrive(table, seat, city)
    removed, declined = _run_hospital(table, entry, own)
    return Move(
        entry.way,
        city,
        pawn=None if own and entry.way is not Way.DISPATCH else mover.role,
        card=card if entry.way is Way.OPS_FLIGHT else None,
        remove=removed,
        declined=declined,
    )


def check_departure(table: Table, seat: int, city: City) -> None:
    mover = table.state.players[seat]
    if mover.city == city:
        raise Refusal(f"{player_name(mover)} is already in {card_name(city)}.")
    if virulent.holds_back(table.state, mover.city):
        table.breach(
            f"Government Interference: nobody leaves {card_name(mover.city)} "
            f"until a {table.state.strain} cube has been treated there this turn."
        )


def _take_way(table: Table, entry: Move, seat: int) -> City | None:
    """Check what this kind of move needs. Returns the card that it cost."""
    origin, city = table.state.players[seat].city, entry.city
    match entry.way:
        case Way.DRIVE if city not in CITIES[origin].links:
            table.breach(
                f"{card_name(city)} is not next to {card_name(origin)}, "
                f"whose neighbours are {card_names(CITIES[origin].links)}."
            )
        case Way.DIRECT if can(table.active.role, Power.KEEP_FLIGHT_CARD):
            hands.take_from_hand(table, table.seat, city)
            table.change_player(table.seat, hand=plus(table.active.hand, city))
            table.say(f"The Troubleshooter shows {card_name(city)} and keeps it.")
        case Way.DIRECT | Way.CHARTER:
            card = city if entry.way is Way.DIRECT else origin
            hands.pay(table, table.seat, card)
            return card
        case Way.SHUTTLE:
            need_station(table, origin)
            need_station(table, city)
        case Way.DISPATCH:
            need_role(table, Role.DISPATCHER, "send a pawn to another pawn")
            if city not in pawn_cities(table.state):
                table.breach(f"No pawn stands in {card_name(city)}.")
        case Way.OPS_FLIGHT:
            return _fly_from_station(table, entry.card, seat)
    return None


def need_station(table: Table, city: City) -> None:
    if city not in table.state.stations:
        table.breach(f"{card_name(city)} has no research station.")


def _fly_from_station(table: Table, card: City | None, seat: int) -> City:
    need_role(table, Role.OPERATIONS_EXPERT, "fly from a station with any card")
    if not table.state.options.has_ops_flight:
        table.breach("The 2008 Operations Expert has no special flight.")
    if seat != table.seat:
        table.breach("The Operations Expert's flight moves no other pawn.")
    need_station(table, table.state.players[seat].city)
    use_once(table, Ability.OPS_FLIGHT, "take this flight")
    held = hands.city_cards(table.active)
    card = a_city(
        card or only(held, "Which card pays", "That flight costs a city card.", card_name)
    )
    hands.pay(table, table.seat, card)
    return card


def arrive(table: Table, seat: int, city: City) -> None:
    """Put the pawn down, however it came."""
    table.change_player(seat, city=city)
    role = table.state.players[seat].role
    if role is Role.MEDIC:
        clear_cured(table, city)
    elif can(role, Power.CONTAIN):
        for color in colors_in(table.state, city):
            if table.state.cubes[city, color] > 1:
                cubes.remove(table, city, color, 1, "the Containment Specialist arrives")
    if table.state.terrorist:
        cover.after_team_move(table, city)


def clear_cured(table: Table, city: City) -> None:
    """The Medic's free removal."""
    for color in colors_in(table.state, city):
        if is_cured(table.state, color):
            count = table.state.cubes[city, color]
            cubes.remove(table, city, color, count, "the Medic clears a cured disease")


def _run_hospital(table: Table, entry: Move, own: bool) -> tuple[Color | None, bool]:
    """E-hospital. Returns the colour removed, and whether a removal was declined."""
    city, running = entry.city, table.state.turn.hospital and own and entry.way is Way.DRIVE
    if not running and entry.remove is None:
        return None, False
    if not running:
        table.breach("Only the active player's own drive with the Mobile Hospital removes a cube.")
    present = colors_in(table.state, city)
    if entry.remove and entry.remove not in present:
        raise Refusal(f"{card_name(city)} has no {entry.remove} cube for the Mobile Hospital.")
    if not present or (entry.declined and not entry.remove):
        table.say(f"{card_name(city)}: the Mobile Hospital removes nothing.", NoteKind.NO_EFFECT)
        return None, bool(present)
    color = entry.remove or only(present, "Which cube does the Mobile Hospital `remove=`", "")
    virulent.record_treatment(table, city, color)
    cubes.remove(table, city, color, 1, "Mobile Hospital")
    return color, False
