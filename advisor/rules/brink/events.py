"""The eight events of On the Brink."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Final

from advisor.rules import actions, cubes, hands, moves
from advisor.rules.board import CITIES
from advisor.rules.entries import Play
from advisor.rules.names import card_name, counted, player_name, role_name
from advisor.rules.pieces import MOST_ACTIONS, City, Color, Event, Role
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.setup import check_role
from advisor.rules.state import Ability, State, Step
from advisor.rules.table import Table, a_city, only

REMOTE_CUBES: Final = 2
VACCINE_CUBES: Final = 5
_FOR_ACTIONS: Final = (Event.BORROWED_TIME, Event.MOBILE_HOSPITAL, Event.SPECIAL_ORDERS)


def bar(state: State, event: Event) -> str | None:
    """Why this event cannot be played now, though others could."""
    turn = state.turn
    if event in _FOR_ACTIONS and turn.step is not Step.ACTIONS:
        return f"{card_name(event)} is played before the draw: this turn's actions are over."
    if event is Event.COMMERCIAL_TRAVEL_BAN and state.ban_seat is not None:
        return "A Commercial Travel Ban is already running."
    if event is Event.RAPID_VACCINE_DEPLOYMENT and turn.just_cured is None:
        return "Rapid Vaccine Deployment is played straight after a cure."
    begun = turn.revealed or turn.step is Step.TERRORIST
    if event is Event.REMOTE_TREATMENT and state.options.brink == 2009 and begun:
        return "The 2009 Remote Treatment is played before the infect step begins."
    return None


def is_connected(cities: Collection[City]) -> bool:
    """Whether links inside the group join all of its cities (A12)."""
    apart = set(cities)
    reached = [apart.pop()]
    for city in reached:
        near = apart.intersection(CITIES[city].links)
        apart -= near
        reached += near
    return not apart


def _borrowed_time(table: Table, entry: Play) -> Play:
    if table.state.turn.step is not Step.ACTIONS:
        raise Refusal("The action step is over. `set step actions` opens it again.")
    left = min(MOST_ACTIONS, table.state.turn.actions_left + 2)
    table.change_turn(actions_left=left)
    table.say(f"{player_name(table.active)} has 2 more actions, so {left} are left.")
    return Play(entry.event)


def _travel_ban(table: Table, entry: Play) -> Play:
    table.change(ban_seat=table.seat)
    table.say(f"The infection rate is 1 until {player_name(table.active)}'s next turn.")
    if table.state.options.brink != 2009 and entry.event in table.state.player_discard:
        hands.lift(table, entry.event)
        table.change(ban_face_up=True)
    return Play(entry.event)


def _mobile_hospital(table: Table, entry: Play) -> Play:
    table.change_turn(hospital=True)
    table.say(f"This turn, {player_name(table.active)} removes a cube with every drive.")
    return Play(entry.event)


def _new_assignment(table: Table, entry: Play) -> Play:
    if entry.role is None or entry.pawn is None:
        raise Refusal("Name the new role and who takes it: `play new-assignment ROLE pawn=ROLE`.")
    seat, turn = table.seat_of(entry.pawn), table.state.turn
    player = table.state.players[seat]
    table.say(f"{player_name(player)} becomes the {role_name(entry.role)}.")
    change_role(table, seat, entry.role)
    if entry.role is Role.MEDIC:
        moves.clear_cured(table, player.city)
    gains_action = can(entry.role, Power.FIFTH_ACTION) and Ability.FIFTH_ACTION not in turn.used
    if gains_action and seat == turn.seat and turn.step is Step.ACTIONS:
        used = turn.used | {Ability.FIFTH_ACTION}
        table.change_turn(actions_left=min(MOST_ACTIONS, turn.actions_left + 1), used=used)
        table.say("The Generalist has a fifth action this turn.")
    return Play(entry.event, pawn=entry.pawn, role=entry.role)


def change_role(table: Table, seat: int, role: Role) -> None:
    """A11: whatever lay on the old role card is given up."""
    check_role(table, role)
    player = table.state.players[seat]
    table.change_player(seat, role=role, stored=None, samples=())
    if player.stored:
        hands.to_discard(table, player.stored)
        table.say(f"The stored {card_name(player.stored)} is discarded.")
    if player.samples:
        table.say(f"Return {counted(len(player.samples), 'sample')} to the supply.")


def _rapid_vaccine(table: Table, entry: Play) -> Play:
    cured = table.before.turn.just_cured
    named = [(city, color or cured) for city, color in entry.cubes]
    chosen = _remove_cubes(table, entry.event, named)
    if any(color is not cured for _, color in chosen):
        table.breach(f"Rapid Vaccine Deployment removes only the disease just cured: {cured}.")
    if len(chosen) > VACCINE_CUBES:
        table.breach(f"Rapid Vaccine Deployment removes at most {VACCINE_CUBES} cubes.")
    if not is_connected([city for city, _ in chosen]):
        table.breach("The cities must be linked to one another, through cities that lose a cube.")
    return Play(entry.event, cubes=chosen)


def _remote_treatment(table: Table, entry: Play) -> Play:
    due = min(REMOTE_CUBES, sum(table.state.cubes.values()))
    chosen = _remove_cubes(table, entry.event, entry.cubes)
    if len(chosen) != due:
        table.breach(f"Remote Treatment removes {counted(due, 'cube')}: name the city of each.")
    return Play(entry.event, cubes=chosen)


def _remove_cubes(
    table: Table, event: Event, named: Collection[tuple[City, Color | None]]
) -> tuple[tuple[City, Color], ...]:
    if not named:
        raise Refusal(f"Name the cubes that {card_name(event)} removes: `CITY:COLOR` for each.")
    chosen = sorted((city, actions.cube_in(table, a_city(city), color)) for city, color in named)
    for (city, color), count in Counter(chosen).items():
        present = table.state.cubes[city, color]
        if count > present:
            raise Refusal(f"{card_name(city)} has only {counted(present, f'{color} cube')}.")
        cubes.remove(table, city, color, count, card_name(event))
    return tuple(chosen)


def _reexamined_research(table: Table, entry: Play) -> Play:
    state = table.state
    cities = [card for card in state.player_discard if card in CITIES]
    none = "The player discard pile has no city card."
    card = a_city(entry.city or only(cities, "Which card", none, card_name))
    if entry.pawn is None and state.options.brink != 2009:
        raise Refusal("Say who receives the card, with `to=ROLE`.")
    seat = table.seat_of(entry.pawn) if entry.pawn else table.seat
    if seat != table.seat and state.options.brink == 2009:
        table.breach("With the 2009 Re-examined Research, the active player receives the card.")
    actions.take_discarded(table, card)
    hands.receive(table, seat, card)
    table.say(f"{player_name(state.players[seat])} takes {card_name(card)} from the discard pile.")
    return Play(entry.event, card, state.players[seat].role)


def _special_orders(table: Table, entry: Play) -> Play:
    others = [player.role for player in table.state.players if player is not table.active]
    role = entry.pawn or only(others, "Say whose pawn with `pawn=`", "", role_name)
    give_orders(table, role)
    other = table.state.players[table.seat_of(role)]
    table.say(f"This turn, {player_name(table.active)} may move {player_name(other)}'s pawn.")
    return Play(entry.event, pawn=role)


def give_orders(table: Table, role: Role) -> None:
    seat = table.seat_of(role)
    if seat == table.seat:
        raise Refusal("Special Orders is for another pawn than the active player's.")
    table.change_turn(ordered_seat=seat)


EFFECTS: Final[dict[Event, Callable[[Table, Play], Play]]] = {
    Event.BORROWED_TIME: _borrowed_time,
    Event.COMMERCIAL_TRAVEL_BAN: _travel_ban,
    Event.MOBILE_HOSPITAL: _mobile_hospital,
    Event.NEW_ASSIGNMENT: _new_assignment,
    Event.RAPID_VACCINE_DEPLOYMENT: _rapid_vaccine,
    Event.REEXAMINED_RESEARCH: _reexamined_research,
    Event.REMOTE_TREATMENT: _remote_treatment,
    Event.SPECIAL_ORDERS: _special_orders,
}
