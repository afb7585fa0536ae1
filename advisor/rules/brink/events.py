"""The eight events of On the Brink."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Final

from advisor.rules import actions, cubes, hands, moves
from advisor.rules.board import CITIES
from advisor.rules.entries import Play
from advisor.rules.pieces import MOST_ACTIONS, City, Color, Event, Role
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.setup import check_role
from advisor.rules.state import Ability, State, Step
from advisor.rules.table import Table, a_city, only
from advisor.words import Fact
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.events import OnEvents
from advisor.words.refusals_and_notes.lines import OnLines

REMOTE_CUBES: Final = 2
VACCINE_CUBES: Final = 5
_FOR_ACTIONS: Final = (Event.BORROWED_TIME, Event.MOBILE_HOSPITAL, Event.SPECIAL_ORDERS)


def bar(state: State, event: Event) -> Fact | None:
    """Why this event cannot be played now, though others could."""
    turn = state.turn
    if event in _FOR_ACTIONS and turn.step is not Step.ACTIONS:
        return OnEvents.AFTER_ACTIONS(event=event)
    if event is Event.COMMERCIAL_TRAVEL_BAN and state.ban_seat is not None:
        return OnEvents.ALREADY_BANNED()
    if event is Event.RAPID_VACCINE_DEPLOYMENT and turn.just_cured is None:
        return OnEvents.VACCINE_TOO_LATE()
    begun = turn.revealed or turn.step is Step.TERRORIST
    if event is Event.REMOTE_TREATMENT and state.options.brink == 2009 and begun:
        return OnEvents.REMOTE_TOO_LATE()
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
        raise Refusal(OnEvents.TIME_TOO_LATE())
    left = min(MOST_ACTIONS, table.state.turn.actions_left + 2)
    table.change_turn(actions_left=left)
    table.say(OnEvents.MORE_ACTIONS(who=table.active, left=left))
    return Play(entry.event)


def _travel_ban(table: Table, entry: Play) -> Play:
    table.change(ban_seat=table.seat)
    table.say(OnEvents.BAN(who=table.active))
    if table.state.options.brink != 2009 and entry.event in table.state.player_discard:
        hands.lift(table, entry.event)
        table.change(ban_face_up=True)
    return Play(entry.event)


def _mobile_hospital(table: Table, entry: Play) -> Play:
    table.change_turn(hospital=True)
    table.say(OnEvents.HOSPITAL(who=table.active))
    return Play(entry.event)


def _new_assignment(table: Table, entry: Play) -> Play:
    if entry.role is None or entry.pawn is None:
        raise Refusal(OnEvents.ASSIGN_WHOM())
    seat, turn = table.seat_of(entry.pawn), table.state.turn
    player = table.state.players[seat]
    table.say(OnEvents.ASSIGNED(who=player, role=entry.role))
    change_role(table, seat, entry.role)
    moves.clear_cured(table, seat)
    gains_action = can(entry.role, Power.FIFTH_ACTION) and Ability.FIFTH_ACTION not in turn.used
    if gains_action and seat == turn.seat and turn.step is Step.ACTIONS:
        used = turn.used | {Ability.FIFTH_ACTION}
        table.change_turn(actions_left=min(MOST_ACTIONS, turn.actions_left + 1), used=used)
        table.say(OnEvents.FIFTH_ACTION(role=entry.role))
    return Play(entry.event, pawn=entry.pawn, role=entry.role)


def change_role(table: Table, seat: int, role: Role) -> None:
    """A11: whatever lay on the old role card is given up."""
    check_role(table, role)
    player = table.state.players[seat]
    table.change_player(seat, role=role, stored=None, samples=())
    if player.stored:
        hands.to_discard(table, player.stored)
        table.say(OnEvents.STORED_DISCARDED(stored=player.stored))
    if player.samples:
        table.say(OnEvents.SAMPLES_RETURNED(n=len(player.samples)))


def _rapid_vaccine(table: Table, entry: Play) -> Play:
    cured = table.before.turn.just_cured
    named = [(city, color or cured) for city, color in entry.cubes]
    chosen = _remove_cubes(table, entry.event, named)
    if any(color is not cured for _, color in chosen):
        table.breach(OnEvents.VACCINE_COLOR(cured=cured))
    if len(chosen) > VACCINE_CUBES:
        table.breach(OnEvents.VACCINE_CUBES(n=VACCINE_CUBES))
    if not is_connected([city for city, _ in chosen]):
        table.breach(OnEvents.VACCINE_APART())
    return Play(entry.event, cubes=chosen)


def _remote_treatment(table: Table, entry: Play) -> Play:
    due = min(REMOTE_CUBES, sum(table.state.cubes.values()))
    chosen = _remove_cubes(table, entry.event, entry.cubes)
    if len(chosen) != due:
        table.breach(OnEvents.REMOTE_CUBES(n=due))
    return Play(entry.event, cubes=chosen)


def _remove_cubes(
    table: Table, event: Event, named: Collection[tuple[City, Color | None]]
) -> tuple[tuple[City, Color], ...]:
    if not named:
        raise Refusal(OnEvents.NAME_CUBES(event=event))
    chosen = sorted((city, actions.cube_in(table, a_city(city), color)) for city, color in named)
    for (city, color), count in Counter(chosen).items():
        present = table.state.cubes[city, color]
        if count > present:
            raise Refusal(OnEvents.TOO_FEW_CUBES(city=city, n=present, color=color))
        cubes.remove(table, city, color, count, event)
    return tuple(chosen)


def _reexamined_research(table: Table, entry: Play) -> Play:
    state = table.state
    cities = [card for card in state.player_discard if card in CITIES]
    card = a_city(entry.city or only(cities, OnLines.WHICH_CARD(), OnEvents.RESEARCH_NO_CARD()))
    if entry.pawn is None and state.options.brink != 2009:
        raise Refusal(OnEvents.RESEARCH_FOR_WHOM())
    seat = table.seat_of(entry.pawn) if entry.pawn else table.seat
    if seat != table.seat and state.options.brink == 2009:
        table.breach(OnEvents.RESEARCH_IN_2009())
    actions.take_discarded(table, card)
    hands.receive(table, seat, card)
    table.say(OnCards.TAKES_BACK(who=state.players[seat], card=card))
    return Play(entry.event, card, state.players[seat].role)


def _special_orders(table: Table, entry: Play) -> Play:
    others = [player.role for player in table.state.players if player is not table.active]
    role = entry.pawn or only(others, OnEvents.ORDERS_FOR_WHOM())
    give_orders(table, role)
    other = table.state.players[table.seat_of(role)]
    table.say(OnEvents.ORDERS(who=table.active, other=other))
    return Play(entry.event, pawn=role)


def give_orders(table: Table, role: Role) -> None:
    seat = table.seat_of(role)
    if seat == table.seat:
        raise Refusal(OnEvents.OWN_ORDERS())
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
