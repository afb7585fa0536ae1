"""Playing an event (B11), and the five events of the base game."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from advisor.rules import actions, epidemics, hands, infection_deck, moves, running
from advisor.rules.brink import events as brink
from advisor.rules.emergency import events as emergency
from advisor.rules.entries import Play
from advisor.rules.infections import cards_to_see
from advisor.rules.pieces import MUTATION, Event
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State
from advisor.rules.status import is_grounded
from advisor.rules.table import Table, a_city, minus, only, plus
from advisor.rules.timing import event_bar
from advisor.words import Fact
from advisor.words.refusals_and_notes.boxes import OnEmergency
from advisor.words.refusals_and_notes.events import OnEvents
from advisor.words.refusals_and_notes.infection import OnInfection
from advisor.words.refusals_and_notes.lines import OnLines


def goes_back(state: State, entry: Play) -> bool:
    """Whether this is Resilient Population in its window inside the Epidemic just entered."""
    return entry.event is Event.RESILIENT_POPULATION and state.before_intensify is not None


def play(table: Table, entry: Play) -> Play:
    window = table.before.before_intensify if goes_back(table.before, entry) else None
    if window:
        table.state = window
        table.say(OnEvents.BEFORE_INTENSIFY())
    elif reason := event_bar(table.state) or bar(table.before, entry.event):
        table.breach(reason)

    seat = _holder(table, entry)
    player = table.state.players[seat]
    table.say(OnEvents.PLAYS(who=player, event=entry.event))
    _spend(table, seat, entry.event)
    if entry.event in running.LASTING:
        resolved = running.play(table, entry.event, seat)
    else:
        resolved = _EFFECTS[entry.event](table, entry)
    if window:
        epidemics.finish(table)
    announced = entry.event in (*player.hand, player.stored)
    return resolved if announced else replace(resolved, holder=player.role)


def bar(state: State, event: Event) -> Fact | None:
    """Why this event in particular cannot be played now, or None."""
    if event is Event.ONE_QUIET_NIGHT and state.quiet_night:
        return OnEvents.ALREADY_QUIET()
    if event is Event.AIRLIFT and is_grounded(state):
        return OnEmergency.GROUNDED()
    return brink.bar(state, event) or emergency.bar(state, event)


def _holder(table: Table, entry: Play) -> int:
    state, event = table.state, entry.event
    if entry.holder:
        return table.seat_of(entry.holder)
    seats = [
        seat
        for seat, player in enumerate(state.players)
        if player.stored == event or hands.may_hold(state, seat, event)
    ]
    if not seats:
        table.misplaced(OnEvents.NOT_HELD(event=event, where=hands.place_of(state, event)))
        return table.seat
    return table.seat_of(only([state.players[seat].role for seat in seats], OnEvents.WHO_PLAYS()))


def _spend(table: Table, seat: int, event: Event) -> None:
    if table.state.players[seat].stored == event:
        table.change_player(seat, stored=None)
        table.change(player_removed=plus(table.state.player_removed, event))
        table.say(OnEvents.WAS_STORED(event=event))
    else:
        hands.pay(table, seat, event)


def _airlift(table: Table, entry: Play) -> Play:
    city = a_city(entry.city, OnEvents.AIRLIFT_WHERE())
    if entry.pawn is None:
        raise Refusal(OnEvents.AIRLIFT_WHOM())
    seat = table.seat_of(entry.pawn)
    moves.check_departure(table, seat, city)
    table.say(OnEvents.AIRLIFTED(who=table.state.players[seat], city=city))
    moves.arrive(table, seat, city)
    return Play(entry.event, city, entry.pawn)


def _forecast(table: Table, entry: Play) -> Play:
    table.change(forecast=Awaiting.SEE)
    count = cards_to_see(table.state)
    if not count:
        raise Refusal(OnEvents.NOTHING_TO_FORECAST())
    table.say(OnEvents.FORECAST(n=count))
    return Play(entry.event)


def _government_grant(table: Table, entry: Play) -> Play:
    city = a_city(entry.city, OnEvents.GRANT_WHERE())
    actions.check_site(table, city)
    actions.put_station(table, city, entry.source)
    return Play(entry.event, city, source=entry.source)


def _one_quiet_night(table: Table, entry: Play) -> Play:
    table.change(quiet_night=True)
    if table.state.turn.revealed and table.state.turn.infections_left:
        table.say(OnEvents.QUIET_LATER())
    else:
        table.say(OnEvents.QUIET_NEXT())
    return Play(entry.event)


def _resilient_population(table: Table, entry: Play) -> Play:
    pile = table.state.infection_discard
    if entry.city == MUTATION:
        raise Refusal(OnEvents.RESILIENT_MUTATION())
    cities = [card for card in pile if card != MUTATION]
    city = a_city(entry.city or only(cities, OnLines.WHICH_CARD(), OnEvents.RESILIENT_NO_CARD()))
    if city in pile:
        table.change(infection_discard=minus(pile, city))
    else:
        table.misplaced(OnInfection.NOT_DISCARDED(card=city))
        infection_deck.lift(table, city)
    table.change(infection_removed=plus(table.state.infection_removed, city))
    table.say(OnEvents.RESILIENT(city=city))
    return Play(entry.event, city)


_EFFECTS: Final[dict[Event, Callable[[Table, Play], Play]]] = {
    Event.AIRLIFT: _airlift,
    Event.FORECAST: _forecast,
    Event.GOVERNMENT_GRANT: _government_grant,
    Event.ONE_QUIET_NIGHT: _one_quiet_night,
    Event.RESILIENT_POPULATION: _resilient_population,
    **brink.EFFECTS,
    **emergency.EFFECTS,
}
