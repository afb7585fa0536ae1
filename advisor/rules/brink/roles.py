"""The actions of the Archivist, the Epidemiologist and the Field Operative."""

from advisor.rules import actions, cubes, hands
from advisor.rules.entries import Consult, Entry, Retrieve, ReturnSample, Sample, Take
from advisor.rules.pieces import EVENTS, City
from advisor.rules.powers import Power, can, roles_with
from advisor.rules.refusal import Refusal
from advisor.rules.state import Ability, Player, State
from advisor.rules.table import Table, a_city, minus, only, plus
from advisor.rules.timing import event_bar, need_power, spend_action, use_once
from advisor.words import Who
from advisor.words.refusals_and_notes.actions import OnRoles
from advisor.words.refusals_and_notes.cards import OnCards
from advisor.words.refusals_and_notes.lines import OnLines


def retrieve(table: Table, entry: Retrieve) -> Retrieve:
    """One line serves the Archivist and the Contingency Planner."""
    if entry.card in EVENTS or can(table.active.role, Power.STORE_EVENT):
        return actions.store_event(table, entry)
    spend_action(table)
    player = table.active
    if not can(player.role, Power.ARCHIVE):
        able = [*map(Who, roles_with(Power.STORE_EVENT) + roles_with(Power.ARCHIVE))]
        table.breach(OnRoles.CANNOT_RETRIEVE(able=able))
    use_once(table, Ability.ARCHIVE, OnRoles.TO_RETRIEVE())
    card = a_city(entry.card or player.city)
    if card != player.city:
        table.breach(OnRoles.ONLY_CITYS_CARD(city=player.city, roles=roles_with(Power.ARCHIVE)))
    actions.take_discarded(table, card)
    hands.receive(table, table.seat, card)
    table.say(OnCards.TAKES_BACK(who=player, card=card))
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
    need_power(table, Power.CONSULT, OnRoles.TO_CONSULT())
    use_once(table, Ability.CONSULT, OnRoles.TO_CONSULT_AGAIN())
    seat = actions.giver_of(table, Take(card, entry.giver))
    giver = state.players[seat]
    none = OnRoles.NOTHING_TO_CONSULT(who=giver)
    card = card or only(consultable(state, giver), OnLines.WHICH_CARD(), none)
    if card == giver.city and consult_cost(state):
        table.breach(OnRoles.SHARE_INSTEAD(card=card))
    actions.hand_over(table, seat, table.seat, card)
    return Consult(card, giver.role)


def take(table: Table, entry: Take) -> Entry:
    """An Epidemiologist who "takes" what Share Knowledge cannot pass is using her ability."""
    if can(table.active.role, Power.CONSULT):
        giver = table.state.players[actions.giver_of(table, entry)]
        if entry.card not in (None, giver.city) and not can(giver.role, Power.GIVE_ANY_CARD):
            return consult(table, Consult(entry.card, entry.giver))
    return actions.take(table, entry)


def sample(table: Table, entry: Sample) -> Sample:
    spend_action(table)
    player = table.active
    if not can(player.role, Power.SAMPLE):
        raise Refusal(OnRoles.CANNOT_SAMPLE(roles=roles_with(Power.SAMPLE), who=player))
    use_once(table, Ability.SAMPLE, OnRoles.TO_SAMPLE())
    color = actions.cube_in(table, player.city, entry.color)
    table.change_player(table.seat, samples=plus(player.samples, color))
    cubes.remove(table, player.city, color, 1, OnRoles.SAMPLES())
    return Sample(color)


def return_sample(table: Table, entry: ReturnSample) -> ReturnSample:
    if reason := event_bar(table.state):
        table.breach(reason)
    seat = table.seat_with(Power.SAMPLE)
    player = table.state.players[seat]
    none = OnRoles.NO_SAMPLES(who=player)
    color = entry.color or only(sorted(set(player.samples)), OnRoles.WHICH_SAMPLE(), none)
    if color not in player.samples:
        raise Refusal(OnRoles.NO_SUCH_SAMPLE(who=player, color=color))
    table.change_player(seat, samples=minus(player.samples, color))
    table.say(OnRoles.RETURNS_SAMPLE(who=player, color=color))
    return ReturnSample(color)
