"""Inputs about In the Lab, State of Emergency and the house rules."""

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, has, members
from search.kernel.game.cubes import shielded
from search.kernel.game.pieces import (
    CITIES_OF,
    COLOR_OF,
    EPIDEMIC,
    FIRST_EVENT,
    FIRST_MUTATION_EVENT,
    STANDARD_COLORS,
    EffectCode,
    EmergencyCode,
    EventCode,
)
from search.kernel.game.player_deck import cards_a_turn, emergency_chance, known_card
from search.kernel.game.position import (
    Position,
    StepCode,
    can,
    cards_for_cure,
    cubes_in,
    cubes_of,
    held_events,
    seats_with,
)
from search.kernel.game.running import FIRST_LASTING
from search.kernel.jit import compiled
from search.kernel.network.infection_odds import LATER, grade
from search.kernel.network.inputs import Inputs, add_fact
from search.kernel.network.reach import turns_to_wait
from search.kernel.network.tables import GameInput

_LATER_EFFECTS = 1 << EffectCode.HIGHLY_CONTAGIOUS | 1 << EffectCode.RESISTANT_TO_TREATMENT


@compiled
def look_ahead(inputs: Inputs, position: Position) -> None:
    """What the other inputs must allow for."""
    for place in range(position.top_known):
        card = known_card(position, place)
        inputs.in_deck |= 1 << card if card < FIRST_EVENT else 0
        inputs.epidemics_left += card == EPIDEMIC
    if has(position.running | held_events(position), EventCode.SEQUENCING_BREAKTHROUGH):
        fewest = 99
        for color in members(STANDARD_COLORS & ~position.cured):
            for seat in range(position.seats):
                held = count(position.hand[seat] & CITIES_OF[color])
                missing = cards_for_cure(position, seat, color) - held
                if missing < fewest:
                    inputs.sequenced, fewest = color, missing


@compiled
def describe_boxes(inputs: Inputs, position: Position) -> None:
    _describe_events(inputs, position)
    _describe_emergencies(inputs, position)
    for place in range(position.top_known):
        _describe_known_card(inputs, position, place)
    for seat in members(
        seats_with(position, Power.PAIRED_CURE) | seats_with(position, Power.MIXED_CURE)
    ):
        _describe_mixes(inputs, position, seat)
    turns = inputs.reach.turns_left
    if position.has_quarantines:
        markers, fresh = count(position.marked), count(position.fresh)
        add_fact(inputs, GameInput.MARKERS, markers, fresh, turns // 3)
    for city in members(position.marked):
        cubes, odds = cubes_in(position, city, COLOR_OF[city]), inputs.odds.grade[city, LATER]
        add_fact(inputs, GameInput.MARKER, cubes, has(position.fresh, city) + 0, odds // 2)
    for effect in members(
        position.strain_effects & _LATER_EFFECTS if position.strain != NONE else 0
    ):
        state, cubes = _state(position, position.strain), cubes_of(position, position.strain)
        add_fact(
            inputs, GameInput.LATER_STRAIN, effect - EffectCode.HIGHLY_CONTAGIOUS, state, cubes // 3
        )
    rules = (
        position.seats * (position.seats in (1, 6)),
        position.actions_a_turn * (position.actions_a_turn != 4),
        position.hand_limit * (position.hand_limit != 7),
        position.panic + 0,
    )
    for rule in range(len(rules)):
        if rules[rule]:
            add_fact(inputs, GameInput.RULE, rule, rules[rule], turns // 7)


@compiled
def _describe_mixes(inputs: Inputs, position: Position, seat: int) -> None:
    """The nearest cure with cards of several colours, and the way to a station that allows it."""
    hand, in_pairs = position.hand[seat], can(position, seat, Power.PAIRED_CURE)
    nearest = (9, 9)
    for color in members(STANDARD_COLORS & ~position.cured):
        own, steps = count(hand & CITIES_OF[color]), 9
        missing = cards_for_cure(position, seat, color) - (own if in_pairs else min(own, 2))
        for other in members(STANDARD_COLORS & ~(1 << color)):
            cards = count(hand & CITIES_OF[other])
            missing -= cards // 2 if in_pairs else min(cards, 1)
        for station in members(position.stations & (-1 if in_pairs else CITIES_OF[color])):
            steps = min(steps, inputs.reach.steps[seat, station])
        if (max(missing, 0), steps) < nearest:
            nearest = (max(missing, 0), steps)
    add_fact(inputs, GameInput.MIXES, in_pairs + 0, nearest[0], nearest[1])


@compiled
def _state(position: Position, color: int) -> int:
    return has(position.cured, color) + has(position.eradicated, color)


@compiled
def _describe_events(inputs: Inputs, position: Position) -> None:
    acting = position.actions if position.step == StepCode.ACTIONS else 0
    for event in members(position.running):
        turns = turns_to_wait(position, position.runs_until[event - FIRST_LASTING])
        turns *= event != EventCode.SEQUENCING_BREAKTHROUGH
        add_fact(inputs, GameInput.RUNNING, event - FIRST_LASTING, turns, acting)
    if position.looking != NONE:
        plans, is_seen = position.looking == EventCode.RESOURCE_PLANNING, position.looks_due == 0
        add_fact(inputs, GameInput.LOOK, plans + 0, is_seen + 0, acting)
    if position.struck != NONE:
        who = 2 * has(held_events(position), EventCode.EMERGENCY_RESPONSE)
        who += seats_with(position, Power.RESPOND) != 0 and not position.responded
        cubes = cubes_in(position, position.struck, COLOR_OF[position.struck])
        add_fact(inputs, GameInput.RESPONSE, who, cubes, 0)


@compiled
def _describe_emergencies(inputs: Inputs, position: Position) -> None:
    left, chance = position.emergencies_left, emergency_chance(position)
    if left:
        add_fact(inputs, GameInput.EMERGENCIES_TO_COME, left, grade(chance), 0)
    in_force = position.emergencies | position.second_step << EmergencyCode.LOGISTICS_FAILURE
    in_force |= position.rate_advanced << EmergencyCode.SANITATION_BREAKDOWN
    if position.patient_zero != NONE:
        city, color = position.patient_zero, COLOR_OF[position.patient_zero]
        is_safe = has(shielded(position, color) | position.marked, city)
        cubes = cubes_in(position, city, color)
        add_fact(inputs, GameInput.PATIENT_ZERO, cubes, is_safe + 0, _state(position, color))
        in_force |= 1 << EmergencyCode.PATIENT_ZERO
    for emergency in members(in_force):
        add_fact(inputs, GameInput.EMERGENCY, emergency, (left > 0) + (chance > 0), 0)


@compiled
def _describe_known_card(inputs: Inputs, position: Position, place: int) -> None:
    """A city's worth is how many of its colour the player holds who will draw it."""
    card = known_card(position, place)
    turn = place // cards_a_turn(position) + (position.step != StepCode.ACTIONS)
    if card >= FIRST_EVENT:
        worth = 5 + (card >= FIRST_MUTATION_EVENT) + (card == EPIDEMIC)
    else:
        hand, color = position.hand[(position.seat + turn) % position.seats], COLOR_OF[card]
        worth = 0 if has(position.cured, color) else min(count(hand & CITIES_OF[color]), 4)
    add_fact(inputs, GameInput.KNOWN_CARD, place, turn, worth)
