"""The actions that are neither a move nor a cure (B3.7 to B3.9)."""

from collections.abc import Callable

from advisor.rules import cubes, hands
from advisor.rules.brink import virulent
from advisor.rules.entries import Build, Concede, Give, Pass, Retrieve, Take, Treat
from advisor.rules.names import card_name, card_names, counted, player_name, role_name
from advisor.rules.pieces import EVENTS, STATIONS, UNANNOUNCED, Card, City, Color, Event, Role
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.state import Player, Result, State
from advisor.rules.status import colors_in, is_cured
from advisor.rules.table import Table, a_city, only
from advisor.rules.timing import in_action_step, need_role, spend_action, why_no_action


def build(table: Table, entry: Build) -> Build:
    spend_action(table)
    city = table.active.city
    check_site(table, city)
    if not can(table.active.role, Power.BUILD_FREE):
        hands.pay(table, table.seat, city)
    put_station(table, city, entry.source)
    return entry


def check_site(table: Table, city: City) -> None:
    if city in table.state.stations:
        raise Refusal(f"{card_name(city)} already has a research station.")


def put_station(table: Table, city: City, source: City | None) -> None:
    stations = table.state.stations
    if source is None and len(stations) == STATIONS:
        choices = card_names(sorted(stations), "or")
        raise Refusal(f"All six stations are out. Name the one to move with `from=`: {choices}.")
    if source is not None and source not in stations:
        raise Refusal(f"{card_name(source)} has no research station to move.")
    if source is not None and len(stations) < STATIONS:
        table.breach("A station is moved only when all six are out.")
    table.change(stations=(stations - {source}) | {city})
    moved = f", moved from {card_name(source)}" if source else ""
    table.say(f"{card_name(city)} gets a research station{moved}.", city=city)


def cube_in(table: Table, city: City, color: Color | None) -> Color:
    """The colour of the cube that a line means."""
    present = colors_in(table.state, city)
    if color is None:
        name = card_name(city)
        return only(present, f"Which colour in {name}", f"{name} has no cubes.")
    if color not in present:
        raise Refusal(f"{card_name(city)} has no {color} cube.")
    return color


def treat(table: Table, entry: Treat) -> Treat:
    spend_action(table)
    player = table.active
    color = cube_in(table, player.city, entry.color)
    whole = can(player.role, Power.TREAT_ALL) or is_cured(table.state, color)
    count = table.state.cubes[player.city, color] if whole else 1
    virulent.record_treatment(table, player.city, color)
    cubes.remove(table, player.city, color, count, f"{player_name(player)} treats")
    return Treat(color)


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
        alone = f"No other player is in {card_name(state.active.city)}."
        return only(likely or here, "With whom", alone, lambda s: role_name(state.players[s].role))
    seat = table.seat_of(role)
    if seat == table.seat:
        raise Refusal(f"It is {player_name(state.active)}'s own turn: name the other player.")
    if seat not in here:
        other = state.players[seat]
        table.breach(
            f"{player_name(other)} is in {card_name(other.city)}, "
            f"not with {player_name(state.active)} in {card_name(state.active.city)}."
        )
    return seat


def give(table: Table, entry: Give) -> Give:
    spend_action(table)
    receiver = partner(table, entry.receiver)
    card = _share(table, table.seat, receiver, entry.card)
    return Give(card, table.state.players[receiver].role)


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
        card = only(shareable(player), "Which card", "The Researcher has no city card.", card_name)
    card = card or player.city
    if card != player.city and not can(player.role, Power.GIVE_ANY_CARD):
        here = card_name(player.city)
        table.breach(f"In {here}, only the {here} card can leave {player_name(player)}'s hand.")
    hand_over(table, giver, receiver, card)
    return card


def hand_over(table: Table, giver: int, receiver: int, card: Card) -> None:
    players = table.state.players
    if card in EVENTS:
        table.breach("Events never change hands.")
    elif card != UNANNOUNCED or card not in players[giver].hand:
        a_city(card)
    hands.take_from_hand(table, giver, card)
    hands.receive(table, receiver, card)
    names = player_name(players[giver]), player_name(players[receiver])
    table.say(f"{names[0]} hands {card_name(card)} to {names[1]}.")


def discarded_events(state: State) -> list[Event]:
    return [Event(card) for card in state.player_discard if card in EVENTS]


def store_event(table: Table, entry: Retrieve) -> Retrieve:
    """R-contingency"""
    spend_action(table)
    need_role(table, Role.CONTINGENCY_PLANNER, "retrieve an event")
    state, seat = table.state, table.seat_of(Role.CONTINGENCY_PLANNER)
    if stored := state.players[seat].stored:
        raise Refusal(f"The Contingency Planner already stores {card_name(stored)}.")
    none = "The player discard pile has no event."
    card = entry.card or only(discarded_events(state), "Which event", none, card_name)
    if card not in EVENTS:
        raise Refusal(f"The Contingency Planner retrieves an event, not {card_name(card)}.")
    take_discarded(table, card)
    table.change_player(seat, stored=Event(card))
    table.say(f"{player_name(state.players[seat])} stores {card_name(card)} on the role card.")
    return Retrieve(card)


def take_discarded(table: Table, card: Card) -> None:
    if card not in table.state.player_discard:
        where = hands.place_of(table.state, card)
        table.misplaced(f"{card_name(card)} is not in the player discard pile: it {where}.")
    hands.lift(table, card)


def pass_actions(table: Table, entry: Pass) -> Pass:
    left = table.state.turn.actions_left
    if not in_action_step(table.state):
        raise Refusal(why_no_action(table.state))
    if not left:
        raise Refusal(f"{player_name(table.active)} has no action left: draw two cards.")
    table.change_turn(actions_left=0)
    table.say(f"{player_name(table.active)} gives up {counted(left, 'action')}.")
    return entry


def concede(table: Table, entry: Concede) -> Concede:
    cubes.end_game(table, Result.CONCEDED, "The team gives up.")
    return entry
