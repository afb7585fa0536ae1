"""Repairs to what In the Lab and State of Emergency put on the table."""

from advisor.rules import cubes, drawing, hands, infection_deck, repairs, running
from advisor.rules.emergency import cards as emergencies
from advisor.rules.emergency import quarantines
from advisor.rules.infection_deck import PLANNED_CARDS
from advisor.rules.moves import FRESH_MARKER
from advisor.rules.pieces import EPIDEMIC
from advisor.rules.player_deck import epidemics_left
from advisor.rules.refusal import Refusal
from advisor.rules.repairs.cards import check_in_game, fetch
from advisor.rules.table import Table, a_city
from advisor.words import Fact
from advisor.words.refusals_and_notes.boxes import OnBoxRepairs


def repair(table: Table, entry: repairs.Repair) -> Fact | None:
    """Returns what is now so, or None if the repair is not one of this module's."""
    state = table.state
    match entry:
        case repairs.SetRunning(event, role):
            if event not in running.LASTING:
                raise Refusal(OnBoxRepairs.NEVER_RUNS(cards=list(running.LASTING)))
            if role:
                check_in_game(table, event)
                running.start(table, event, table.seat_of(role))
            else:
                running.end(table, event)
            return OnBoxRepairs.RUNNING(event=event, role=role)
        case repairs.SetPlayerTop(cards):
            if len(cards) > PLANNED_CARDS:
                raise Refusal(OnBoxRepairs.TOP_RANGE(n=PLANNED_CARDS))
            drawing.check_top(state, cards)
            for card in cards:
                if card in state.options.instant_cards:
                    hands.lift(table, card)
                elif card != EPIDEMIC:
                    fetch(table, card)
            table.change(player_top=cards)
            return OnBoxRepairs.TOP(cards=cards)
        case repairs.SetQuarantine(city, count):
            quarantines.need_challenge(state)
            cubes.set_quarantine(table, a_city(city), count)
            too_many = len(table.state.quarantines) > quarantines.MOST_MARKERS
            if too_many or not 0 <= count <= FRESH_MARKER:
                raise Refusal(OnBoxRepairs.MARKER_RANGE(n=quarantines.MOST_MARKERS))
            return OnBoxRepairs.MARKER(city=city, n=count)
        case repairs.SetStruck(city):
            table.change(struck=city and a_city(city), responded=False)
            return OnBoxRepairs.STRUCK(city=city)
        case repairs.SetEmergencies(in_force):
            emergencies.need_challenge(state)
            if not set(in_force) <= (possible := emergencies.LASTING | emergencies.WAITING):
                raise Refusal(OnBoxRepairs.NEVER_IN_FORCE(cards=sorted(possible)))
            table.change(emergencies=frozenset(in_force))
            return OnBoxRepairs.IN_FORCE(cards=in_force)
        case repairs.SetPatientZero(city):
            emergencies.need_challenge(state)
            emergencies.release_patient_zero(table)
            if city:
                infection_deck.lift(table, a_city(city))
                table.change(patient_zero=city)
            return OnBoxRepairs.PATIENT_ZERO(city=city)
    return None


def fit_cards(table: Table) -> None:
    """A repair or an override may have moved a card that was known to be next, or was due."""
    state = table.state
    if state.player_top.count(EPIDEMIC) > epidemics_left(state):
        table.change(player_top=())
    due = [event for event in state.turn.mutations_due if event in state.player_discard]
    table.change_turn(mutations_due=tuple(due))
