"""The actions of the Archivist, the Epidemiologist and the Field Operative."""

from advisor.rules import actions, cubes, hands
from advisor.rules.entries import Consult, Entry, Retrieve, ReturnSample, Sample, Take
from advisor.rules.names import card_name, player_name
from advisor.rules.pieces import EVENTS, City, Role
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.state import Ability, Player, State
from advisor.rules.table import Table, a_city, minus, only, plus
from advisor.rules.timing import event_bar, need_role, spend_action, use_once


def retrieve(table: Table, entry: Retrieve) -> Retrieve:
    """One line serves the Archivist and the Contingency Planner."""
    if entry.card in EVENTS or table.active.role is Role.CONTINGENCY_PLANNER:
        return actions.store_event(table, entry)
    spend_action(table)
    player = table.active
    if player.role is not Role.ARCHIVIST:
        table.breach("Only the Contingency Planner and the Archivist retrieve discarded cards.")
    use_once(table, Ability.ARCHIVE, "retrieve a card")
    card = a_city(entry.card or player.city)
    if card != player.city:
        here = card_name(player.city)
        table.breach(f"In {here}, the Archivist retrieves only the {here} card.")
    actions.take_discarded(table, card)
    hands.receive(table, table.seat, card)
    table.say(f"{player_name(player)} takes {card_name(card)} from the discard pile.")
    return Retrieve(card)


def consult_cost(state: State) -> int:
    return 1 if state.options.brink == 2009 else 0


def consultable(state: State, giver: Player) -> list[City]:
    """The 2009 card is only for cards that Share Knowledge could not pass."""
    cards = hands.city_cards(giver)
    return [card for card in cards if card != giver.city] if consult_cost(state) else cards


def consult(table: Table, entry: Consult) -> Consult:
    state, card = table.state, entry.card
    spend_action(table, consult_cost(state))
    need_role(table, Role.EPIDEMIOLOGIST, "take any card from another player")
    use_once(table, Ability.CONSULT, "take any card")
    seat = actions.giver_of(table, Take(card, entry.giver))
    giver = state.players[seat]
    none = f"{player_name(giver)} has no card that she can take."
    card = card or only(consultable(state, giver), "Which card", none, card_name)
    if card == giver.city and consult_cost(state):
        table.breach(f"For the city's own card, share knowledge: `take {card}`.")
    actions.hand_over(table, seat, table.seat, card)
    return Consult(card, giver.role)


def take(table: Table, entry: Take) -> Entry:
    """An Epidemiologist who "takes" what Share Knowledge cannot pass is using her ability."""
    if table.active.role is Role.EPIDEMIOLOGIST:
        giver = table.state.players[actions.giver_of(table, entry)]
        if entry.card not in (None, giver.city) and not can(giver.role, Power.GIVE_ANY_CARD):
            return consult(table, Consult(entry.card, entry.giver))
    return actions.take(table, entry)


def sample(table: Table, entry: Sample) -> Sample:
    spend_action(table)
    player = table.active
    if player.role is not Role.FIELD_OPERATIVE:
        raise Refusal(f"Only the Field Operative takes samples, and not {player_name(player)}.")
    use_once(table, Ability.SAMPLE, "take a sample")
    color = actions.cube_in(table, player.city, entry.color)
    table.change_player(table.seat, samples=plus(player.samples, color))
    cubes.remove(table, player.city, color, 1, "a sample for the role card")
    return Sample(color)


def return_sample(table: Table, entry: ReturnSample) -> ReturnSample:
    if reason := event_bar(table.state):
        table.breach(reason)
    seat = table.seat_of(Role.FIELD_OPERATIVE)
    player = table.state.players[seat]
    none = f"{player_name(player)} has no samples."
    color = entry.color or only(sorted(set(player.samples)), "Which sample", none)
    if color not in player.samples:
        raise Refusal(f"{player_name(player)} has no {color} sample.")
    table.change_player(seat, samples=minus(player.samples, color))
    table.say(f"{player_name(player)} returns a {color} sample to the supply.")
    return ReturnSample(color)
