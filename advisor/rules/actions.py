"""The actions that are no move, treatment or cure (B3.7, B3.9)."""

from collections.abc import Callable

from advisor.rules import cubes, hands
from advisor.rules.board import CITIES
from advisor.rules.entries import Build, Concede, Give, Pass, Retrieve, Take
from advisor.rules.pieces import EVENTS, STATIONS, UNANNOUNCED, Card, City, Color, Event, Role
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.state import Ability, Player, Result, State
from advisor.rules.status import colors_in
from advisor.rules.table import Table, a_city, only
from advisor.rules.timing import in_action_step, need_power, spend_action, use_once, why_no_action
from advisor.words.refusals_and_notes.actions import OnActions, OnRoles
from advisor.words.refusals_and_notes.boxes import OnPowers
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.infection import OnCubes
from advisor.words.refusals_and_notes.lines import OnLines
from advisor.words.refusals_and_notes.turns import OnTurns


def build(table: Table, entry: Build) -> Build:
    spend_action(table)
    city = table.active.city
    if can(table.active.role, Power.CANNOT_BUILD):
        table.breach(OnPowers.CANNOT_BUILD(role=table.active.role))
    check_site(table, city)
    if not can(table.active.role, Power.BUILD_FREE):
        hands.pay(table, table.seat, city)
    put_station(table, city, entry.source)
    return entry


def check_site(table: Table, city: City) -> None:
    if city in table.state.stations:
        raise Refusal(OnActions.HAS_STATION(city=city))


def put_station(table: Table, city: City, source: City | None) -> None:
    stations = table.state.stations
    if source is None and len(stations) == STATIONS:
        raise Refusal(OnActions.ALL_STATIONS_OUT(cities=sorted(stations)))
    if source is not None and source not in stations:
        raise Refusal(OnActions.NO_STATION_TO_MOVE(source=source))
    if source is not None and len(stations) < STATIONS:
        table.breach(OnActions.STATIONS_LEFT())
    table.change(stations=(stations - {source}) | {city})
    table.say(OnActions.BUILT(city=city, source=source))


def cube_in(table: Table, city: City, color: Color | None) -> Color:
    """The colour of the cube that a line means."""
    present = colors_in(table.state, city)
    if color is None:
        return only(present, OnActions.WHICH_COLOR(city=city), OnActions.NO_CUBES(city=city))
    if color not in present:
        raise Refusal(OnActions.NO_SUCH_CUBE(city=city, color=color))
    return color


def shareable(giver: Player) -> list[City]:
    """The known cards that Share Knowledge can take out of this hand."""
    if can(giver.role, Power.GIVE_ANY_CARD):
        return hands.city_cards(giver)
    return [giver.city] if giver.city in giver.hand else []


def companions(state: State) -> list[int]:
    """The other seats in the active player's city."""
    return [
        seat
        for seat, player in enumerate(state.players)
        if player.city == state.active.city and seat != state.turn.seat
    ]


def partner(table: Table, role: Role | None, fits: Callable[[int], bool] | None = None) -> int:
    """The other player in a hand-over. If unnamed, the one who is here and `fits`."""
    state = table.state
    here = companions(state)
    if role is None:
        likely = list(filter(fits, here)) if fits else []
        alone = OnActions.ALONE(city=state.active.city)
        roles = [state.players[seat].role for seat in likely or here]
        role = only(roles, OnActions.WITH_WHOM(), alone)
    seat = table.seat_of(role)
    if seat == table.seat:
        raise Refusal(OnActions.OWN_TURN(who=state.active))
    if seat not in here:
        other, who = state.players[seat], state.active
        table.breach(OnActions.APART(other=other, there=other.city, who=who, here=who.city))
    return seat


def give(table: Table, entry: Give) -> Give:
    spend_action(table)
    if can(table.active.role, Power.LIAISE):
        return _liaise(table, entry)
    receiver = partner(table, entry.receiver)
    card = _share(table, table.seat, receiver, entry.card)
    return Give(card, table.state.players[receiver].role)


def in_region(state: State) -> list[Role]:
    """The other players in cities of the same colour as the active player's."""
    color = CITIES[state.active.city].color
    return [
        p.role for p in state.players if p is not state.active and CITIES[p.city].color is color
    ]


def _liaise(table: Table, entry: Give) -> Give:
    """A26. What Share Knowledge can pass as well does not use the ability up."""
    player, near = table.active, in_region(table.state)
    color = CITIES[player.city].color
    role = entry.receiver or only(near, OnActions.WITH_WHOM(), OnPowers.NOBODY_IN(color=color))
    none = OnPowers.NO_CARD_OF(who=player, color=color)
    card = a_city(entry.card or only(hands.of_color(player, color), OnLines.WHICH_CARD(), none))
    seat = table.seat_of(role)
    other = table.state.players[seat]
    if seat == table.seat:
        raise Refusal(OnActions.OWN_TURN(who=player))
    if not card == player.city == other.city:
        use_once(table, Ability.LIAISE, OnPowers.TO_LIAISE())
        if role not in near:
            table.breach(OnPowers.OTHER_REGION(other=other, there=other.city, color=color))
        if CITIES[card].color is not color:
            table.breach(OnActions.WRONG_COLOR(card=card, own=CITIES[card].color, color=color))
    hand_over(table, table.seat, seat, card)
    return Give(card, role)


def giver_of(table: Table, entry: Take) -> int:
    state, card = table.state, entry.card
    if card is None:
        return partner(table, entry.giver, lambda seat: bool(shareable(state.players[seat])))
    return partner(table, entry.giver, lambda seat: hands.may_hold(state, seat, card))


def take(table: Table, entry: Take) -> Take:
    spend_action(table)
    giver = giver_of(table, entry)
    card = _share(table, giver, table.seat, entry.card)
    return Take(card, table.state.players[giver].role)


def _share(table: Table, giver: int, receiver: int, card: Card | None) -> Card:
    player = table.state.players[giver]
    if card is None and can(player.role, Power.GIVE_ANY_CARD):
        card = only(
            shareable(player), OnLines.WHICH_CARD(), OnActions.NO_CITY_CARD(role=player.role)
        )
    card = card or player.city
    if card != player.city and not can(player.role, Power.GIVE_ANY_CARD):
        table.breach(OnActions.ONLY_CITYS_CARD(city=player.city, who=player))
    hand_over(table, giver, receiver, card)
    return card


def hand_over(table: Table, giver: int, receiver: int, card: Card) -> None:
    players = table.state.players
    if card in EVENTS:
        table.breach(OnActions.EVENTS_STAY())
    elif card != UNANNOUNCED or card not in players[giver].hand:
        a_city(card)
    hands.take_from_hand(table, giver, card)
    hands.receive(table, receiver, card)
    table.say(OnActions.HANDS_OVER(who=players[giver], card=card, other=players[receiver]))


def discarded_events(state: State) -> list[Event]:
    return [Event(card) for card in state.player_discard if card in EVENTS]


def store_event(table: Table, entry: Retrieve) -> Retrieve:
    """R-contingency"""
    spend_action(table)
    need_power(table, Power.STORE_EVENT, OnRoles.TO_STORE())
    state, seat = table.state, table.seat_with(Power.STORE_EVENT)
    player = state.players[seat]
    if player.stored:
        raise Refusal(OnRoles.ALREADY_STORES(role=player.role, card=player.stored))
    card = entry.card or only(discarded_events(state), OnRoles.WHICH_EVENT(), OnRoles.NO_EVENT())
    if card not in EVENTS:
        raise Refusal(OnRoles.NOT_AN_EVENT(role=player.role, card=card))
    take_discarded(table, card)
    table.change_player(seat, stored=Event(card))
    table.say(OnRoles.STORES(who=player, card=card))
    return Retrieve(card)


def take_discarded(table: Table, card: Card) -> None:
    if card not in table.state.player_discard:
        table.misplaced(OnCards.NOT_DISCARDED(card=card, where=hands.place_of(table.state, card)))
    hands.lift(table, card)


def pass_actions(table: Table, entry: Pass) -> Pass:
    left = table.state.turn.actions_left
    if not in_action_step(table.state):
        raise Refusal(why_no_action(table.state))
    if not left:
        raise Refusal(OnTurns.NO_ACTION_LEFT(who=table.active))
    table.change_turn(actions_left=0)
    table.say(OnActions.PASSES(who=table.active, n=left))
    return entry


def concede(table: Table, entry: Concede) -> Concede:
    cubes.end_game(table, Result.CONCEDED, OnCubes.CONCEDED())
    return entry
