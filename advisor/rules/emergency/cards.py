"""The Emergency Events (A35 to A37)."""

from typing import Final

from advisor.rules import cubes, infection_deck
from advisor.rules.board import CITIES
from advisor.rules.brink import mutation
from advisor.rules.entries import EmergencyCard
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import EMERGENCIES, Card, City, Color, Disease, Emergency
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State, Step
from advisor.rules.status import colors_in, on_board
from advisor.rules.table import Table, minus
from advisor.rules.timing import expect
from advisor.words.powers import describe
from advisor.words.refusals_and_notes.boxes import OnEmergency

LASTING: Final = frozenset(
    {Emergency.CDC_PLANES_GROUNDED, Emergency.LIMITED_OPTIONS, Emergency.TIME_RUNS_OUT}
)
"""Until the next one. So does Patient Zero, which has a field of its own."""
WAITING: Final = frozenset({Emergency.CONTAINMENT_FAILURE, Emergency.WIDESPREAD_PANIC})
NEED_A_CARD: Final = frozenset({Emergency.DISEASE_HOT_SPOT, Emergency.PATIENT_ZERO})
_ADD_CUBES: Final = frozenset({Emergency.DISEASE_HOT_SPOT, Emergency.DISEASE_ZONES_EXPAND})
_END_EARLY: Final = LASTING | {Emergency.PATIENT_ZERO}


def need_challenge(state: State) -> None:
    if not state.options.emergency_count:
        raise Refusal(OnEmergency.NONE())


def in_kindest_order(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Drawn cards, with the Emergency Events in the order that usually does least harm.

    One that lasts comes first, to be ended at once. One that waits for an outbreak comes last, so
    that the other's cubes do not set it off.
    """

    def place(card: Card) -> int:
        return (card in WAITING and not _ADD_CUBES.isdisjoint(cards)) - (card in _END_EARLY)

    ordered = iter(sorted((card for card in cards if card in EMERGENCIES), key=place))
    return tuple(next(ordered) if card in EMERGENCIES else card for card in cards)


def _tell_choice(table: Table) -> None:
    """The player who has just drawn two of them may choose their order."""
    due = table.state.turn.emergencies_due
    if len(due) < 2 or table.before.turn.step is not Step.ACTIONS:
        return
    if (best := in_kindest_order(due)[0]) != due[0]:
        table.warn(OnEmergency.BETTER_ORDER(card=best, other=due[0], ends=best in _END_EARLY))
    elif _END_EARLY.issuperset(due):
        table.say(OnEmergency.LAST_STAYS(card=due[-1], other=due[0]))


def resolve_due(table: Table) -> None:
    """Those that need no line, up to the first that does."""
    _tell_choice(table)
    while (due := table.state.turn.emergencies_due) and due[0] not in NEED_A_CARD:
        if table.state.turn.draw_due or table.state.result:
            return
        _resolve(table, None)


def turn_bottom(table: Table, entry: EmergencyCard) -> EmergencyCard:
    due = table.state.turn.emergencies_due
    if not due or due[0] not in NEED_A_CARD:
        raise Refusal(OnEmergency.NONE_DUE())
    expect(table, Awaiting.EMERGENCY)
    table.change_turn(between_cards=False)
    if mutation.draw_bottom(table, entry.card):
        _resolve(table, entry.card)
    return entry


def _resolve(table: Table, city: City | None) -> None:
    card, *later = table.state.turn.emergencies_due
    table.change_turn(emergencies_due=tuple(later), between_cards=True)
    table.worn.clear()
    _end_lasting(table)
    table.say(OnEmergency.CARD(card=card, rule=describe(card)), NoteKind.EPIDEMIC)
    if card in LASTING | WAITING:
        table.change(emergencies=table.state.emergencies | {card})
    match card:
        case Emergency.DISEASE_HOT_SPOT if city:
            cubes.add(table, city, CITIES[city].color, cubes.FULL)
        case Emergency.PATIENT_ZERO if city:
            pile = minus(table.state.infection_discard, city)
            table.change(infection_discard=pile, patient_zero=city)
            table.say(OnEmergency.ZERO_IS(city=city))
        case Emergency.DISEASE_ZONES_EXPAND:
            _expand_zones(table)
        case Emergency.LOGISTICS_FAILURE:
            table.change_turn(second_step=True)
        case Emergency.SANITATION_BREAKDOWN:
            table.change(rate_advanced=True)
        case Emergency.TIME_RUNS_OUT:
            table.change_turn(draw_due=True, between_cards=False)


def _end_lasting(table: Table) -> None:
    for card in sorted(table.state.emergencies & LASTING):
        table.say(OnEmergency.IS_OVER(card=card))
    table.change(emergencies=table.state.emergencies - LASTING)
    if city := table.state.patient_zero:
        table.say(OnEmergency.ZERO_IS_OVER(city=city))
        release_patient_zero(table)


def release_patient_zero(table: Table) -> None:
    if city := table.state.patient_zero:
        table.change(patient_zero=None)
        infection_deck.to_discard(table, city)


def _expand_zones(table: Table) -> None:
    state = table.state
    for city, place in CITIES.items():
        for color in colors_in(state, city):
            if color not in (place.color, Color.PURPLE):
                cubes.add(table, city, color, 1)


def infect_patient_zero(table: Table) -> None:
    """As an infect step begins. A cube that lands brings an eradicated disease back."""
    if (city := table.state.patient_zero) is None:
        return
    color = CITIES[city].color
    was_gone = table.state.diseases[color] is Disease.ERADICATED
    table.say(OnEmergency.ZERO_INFECTS(city=city))
    if was_gone:
        cubes.set_disease(table, color, Disease.CURED)
    cubes.add(table, city, color, 1)
    table.worn.clear()
    if was_gone and on_board(table.state, color):
        table.say(OnEmergency.IS_BACK(color=color), NoteKind.EPIDEMIC)
    elif was_gone:
        cubes.set_disease(table, color, Disease.ERADICATED)
