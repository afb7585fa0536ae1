"""The events of State of Emergency, and the First Responder, who works like one of them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import Final

from advisor.rules import actions, hands, moves, treating
from advisor.rules.brink import virulent
from advisor.rules.emergency import quarantines
from advisor.rules.entries import Play, Respond
from advisor.rules.infection_deck import look_size
from advisor.rules.pieces import City, Color, Event, Role
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Player, State, Step
from advisor.rules.status import colors_in, is_cured
from advisor.rules.table import Table, a_city, each_once, only
from advisor.rules.timing import event_bar
from advisor.words import Fact
from advisor.words.refusals_and_notes.actions import OnActions
from advisor.words.refusals_and_notes.boxes import OnLook, OnResponse
from advisor.words.refusals_and_notes.challenges import OnStrain


def bar(state: State, event: Event) -> Fact | None:
    """Why this event cannot be played now, though others could."""
    turn = state.turn
    if event is Event.INFECTION_RUMOR and (
        turn.step is not Step.INFECT or turn.revealed or turn.rumor
    ):
        return OnLook.RUMOR_TOO_LATE()
    return None


def _treatable(state: State, player: Player, city: City) -> list[Color]:
    """What a pawn can treat there with one action, once it has arrived."""
    clears = can(player.role, Power.CLEAR_CURED) and player.city != city
    return [
        color
        for color in colors_in(state, city)
        if treating.cost(state, color) == 1 and not (clears and is_cured(state, color))
    ]


def _responses(state: State, player: Player) -> list[Color | None]:
    if state.struck is None:
        return []
    colors: list[Color | None] = [*_treatable(state, player, state.struck)]
    if player.city == state.struck:
        return colors
    return [] if virulent.holds_back(state, player.city) else colors or [None]


def responses(state: State) -> Iterator[Respond]:
    for player in state.players:
        if can(player.role, Power.RESPOND) and not state.responded:
            yield from map(Respond, _responses(state, player))


def respond(table: Table, entry: Respond) -> Respond:
    seat = table.seat_with(Power.RESPOND)
    if reason := event_bar(table.state):
        table.breach(reason)
    if table.state.responded:
        table.breach(OnResponse.ONCE(who=table.state.players[seat]))
    table.change(responded=True)
    return Respond(_respond(table, seat, entry.color))


def _respond(table: Table, seat: int, color: Color | None) -> Color | None:
    city, player = table.state.struck, table.state.players[seat]
    if city is None:
        raise Refusal(OnResponse.TOO_LATE())
    colors = _treatable(table.state, player, city)
    if player.city != city:
        _bring(table, seat, city)
    elif not (colors or color):
        raise Refusal(OnResponse.NOTHING_TO_DO(who=player, city=city))
    if colors or color:
        color = actions.cube_in(
            table, city, color or only(colors, OnActions.WHICH_COLOR(city=city))
        )
        if color not in colors:
            table.breach(OnStrain.RESISTS(strain=color))
        treating.take_effect(table, seat, city, color)
    return color


def _bring(table: Table, seat: int, city: City) -> None:
    moves.check_departure(table, seat, city)
    table.say(OnResponse.GOES(who=table.state.players[seat], city=city))
    moves.arrive(table, seat, city)


def _emergency_response(table: Table, entry: Play) -> Play:
    role = entry.pawn or only([player.role for player in table.state.players], OnResponse.WHO())
    return Play(entry.event, pawn=role, color=_respond(table, table.seat_of(role), entry.color))


def _free_to_join(state: State, host: Player) -> list[Role]:
    away = [player for player in state.players if player.city != host.city]
    return [player.role for player in away if not virulent.holds_back(state, player.city)]


def _conference(table: Table, entry: Play) -> Play:
    """Without guests, everybody comes who can."""
    if entry.pawn is None:
        raise Refusal(OnResponse.HOST())
    state = table.state
    host = state.players[table.seat_of(entry.pawn)]
    each_once(entry.guests)
    seats = sorted(map(table.seat_of, entry.guests or _free_to_join(state, host)))
    if not seats:
        raise Refusal(OnResponse.NO_GUEST(who=host))
    for seat in seats:
        _bring(table, seat, host.city)
    return Play(entry.event, pawn=host.role, guests=tuple(state.players[at].role for at in seats))


def _look(table: Table, entry: Play) -> Play:
    table.change(forecast=Awaiting.SEE, looking=entry.event)
    if not (count := look_size(table.state)):
        raise Refusal(OnLook.EMPTY(event=entry.event))
    table.say(OnLook.LOOK(n=count, player=entry.event is Event.RESOURCE_PLANNING))
    return Play(entry.event)


def _local_initiative(table: Table, entry: Play) -> Play:
    quarantines.put_marker(table, a_city(entry.city), entry.source)
    return Play(entry.event, entry.city, source=entry.source)


def _sample_delivery(table: Table, entry: Play) -> Play:
    state, card = table.state, a_city(entry.city)
    holders = [p.role for at, p in enumerate(state.players) if hands.may_hold(state, at, card)]
    nobody = OnResponse.NOT_HELD(card=card, where=hands.place_of(state, card))
    giver = entry.giver or only(
        [r for r in holders if r is not entry.pawn] or holders, OnResponse.FROM_WHOM(), nobody
    )
    others = [player.role for player in state.players if player.role is not giver]
    receiver = entry.pawn or only(others, OnResponse.TO_WHOM(), OnResponse.TWO_PLAYERS())
    if receiver is giver:
        raise Refusal(OnResponse.TWO_PLAYERS())
    actions.hand_over(table, table.seat_of(giver), table.seat_of(receiver), card)
    return Play(entry.event, card, receiver, giver=giver)


def plays(state: State, event: Event) -> list[Play]:
    """Every way to play one of `EFFECTS`."""
    team = state.players
    match event:
        case Event.EMERGENCY_CONFERENCE:
            return [
                Play(event, pawn=host.role, guests=guests)
                for host in team
                for size in range(1, len(team))
                for guests in combinations(_free_to_join(state, host), size)
            ]
        case Event.EMERGENCY_RESPONSE:
            return [Play(event, pawn=p.role, color=c) for p in team for c in _responses(state, p)]
        case Event.LOCAL_INITIATIVE:
            return [Play(event, city, source=old) for city, old in quarantines.placings(state)]
        case Event.SAMPLE_DELIVERY:
            return [
                Play(event, card, other.role, giver=giver.role)
                for giver in team
                for card in hands.city_cards(giver)
                for other in team
                if other is not giver
            ]
    return [Play(event)] if look_size(replace(state, looking=event)) else []


EFFECTS: Final[dict[Event, Callable[[Table, Play], Play]]] = {
    Event.EMERGENCY_CONFERENCE: _conference,
    Event.EMERGENCY_RESPONSE: _emergency_response,
    Event.INFECTION_RUMOR: _look,
    Event.LOCAL_INITIATIVE: _local_initiative,
    Event.RESOURCE_PLANNING: _look,
    Event.SAMPLE_DELIVERY: _sample_delivery,
}
