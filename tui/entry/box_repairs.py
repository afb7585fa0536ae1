"""The position editor's topics for In the Lab and State of Emergency."""

from collections.abc import Callable

from advisor.rules import repairs, running
from advisor.rules.board import CITIES
from advisor.rules.emergency.cards import LASTING, WAITING
from advisor.rules.infection_deck import PLANNED_CARDS
from advisor.rules.moves import FRESH_MARKER
from advisor.rules.pieces import EPIDEMIC, Card, Challenge, Emergency, Event
from advisor.rules.state import State
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries
from tui.entry.picks import by_name, card_choices, pick_city, pick_many, pick_player
from tui.entry.questions import Choice, Dialogue, Question, ask, menu, number


def topics(state: State) -> dict[str, Callable[[State, PieceStyle], Dialogue[Entries]]]:
    options = state.options
    possible = (
        (Challenge.QUARANTINES in options.challenges, "quarantines", _quarantines),
        (running.LASTING.keys() & options.event_pool, "running events", _running),
        (options.emergency_count, "emergency events", _emergencies),
        (Event.RESOURCE_PLANNING in options.event_pool, "known player cards", _player_top),
    )
    return {name: topic for applies, name, topic in possible if applies}


def _quarantines(state: State, style: PieceStyle) -> Dialogue[Entries]:
    old = state.quarantines
    cities = yield from pick_many("Cities with a quarantine marker", style, CITIES, sorted(old))
    changes = [repairs.SetQuarantine(city, 0) for city in old if city not in cities]
    for city in cities:
        prompt, sides = f"The marker in {style.name(city)}", range(1, FRESH_MARKER + 1)
        if (side := (yield from number(prompt, sides, old.get(city, sides[-1])))) != old.get(city):
            changes.append(repairs.SetQuarantine(city, side))
    return tuple(changes)


def _running(state: State, style: PieceStyle) -> Dialogue[Entries]:
    old, among = state.running, running.LASTING.keys() & state.options.event_pool
    events = yield from pick_many("Events that lie face up", style, among, sorted(old))
    changes = [repairs.SetRunning(event, None) for event in old if event not in events]
    for event in map(Event, events):
        role = usual = state.players[old.get(event, state.turn.seat)].role
        if event is not Event.SEQUENCING_BREAKTHROUGH:
            prompt = f"Whose turn ends {style.name(event)}?"
            role = yield from pick_player(prompt, style, state.players, usual)
        if event not in old or role is not usual:
            changes.append(repairs.SetRunning(event, role))
    return tuple(changes)


def _emergencies(state: State, style: PieceStyle) -> Dialogue[Entries]:
    zero, among = Emergency.PATIENT_ZERO, {*LASTING, *WAITING, Emergency.PATIENT_ZERO}
    old = [*sorted(state.emergencies), *[zero] * bool(state.patient_zero)]
    cards = yield from pick_many("Emergency Events in force", style, among, old)
    changes: list[repairs.Repair] = []
    if (in_force := {Emergency(card) for card in cards} - {zero}) != state.emergencies:
        changes.append(repairs.SetEmergencies(tuple(sorted(in_force))))
    city = None
    if zero in cards:
        city = yield from pick_city("Patient Zero's city", style, default=state.patient_zero)
    if city != state.patient_zero:
        changes.append(repairs.SetPatientZero(city))
    prompt = "Has Sanitation Breakdown moved the rate marker?"
    moved = yield from menu(prompt, [Choice(False, "No"), Choice(True, "Yes")], state.rate_advanced)
    if moved != state.rate_advanced:
        changes.append(repairs.SetSwitch(repairs.Switch.RATE_ADVANCED, moved))
    return tuple(changes)


def _player_top(state: State, style: PieceStyle) -> Dialogue[Entries]:
    among = [EPIDEMIC, *by_name(CITIES, style), *state.options.event_pool]
    cards: list[Card] = []
    while len(cards) < PLANNED_CARDS:
        choices: list[Choice[Card | None]] = [
            *card_choices(style, [*among, *state.options.instant_cards])
        ]
        choices += [Choice("", "none is known")] * (not cards)
        prompt = f"Known card {len(cards) + 1} from the top of the player deck"
        enough = Choice("", "no more") if cards else Choice(None, "as they are")
        card = yield from ask(Question(prompt, choices, enough, several=True, quiet=True))
        if card is None:
            return ()
        if not card:
            break
        cards.append(card)
    return (repairs.SetPlayerTop(tuple(cards)),)
