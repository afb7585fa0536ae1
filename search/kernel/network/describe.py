"""All the inputs of a position: the stacks and cards, then each colour, seat and the table."""

import math

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, first, has, members
from search.kernel.game.pieces import CITIES_OF, FAR, PURPLE, WITHIN_TWO_DRIVES, EffectCode
from search.kernel.game.position import (
    CoverCode,
    Position,
    StepCode,
    can,
    cubes_of,
    held_events,
    seats_with,
)
from search.kernel.jit import compiled
from search.kernel.network.describe_boxes import describe_boxes, look_ahead
from search.kernel.network.describe_cards import describe_cards, size_up_hands
from search.kernel.network.describe_cubes import describe_cubes
from search.kernel.network.describe_terrorist import describe_terrorist
from search.kernel.network.infection_odds import LATER, NOW, STEPS, grade, update_odds
from search.kernel.network.inputs import TEAM, Inputs, add_fact, add_item
from search.kernel.network.reach import ON_TURN_SLOTS, measure, turns_to_wait
from search.kernel.network.rows import rows_of
from search.kernel.network.tables import DiseaseInput, GameInput, SeatInput
from search.kernel.vectors import as_floats, dot, lesser, row, set_row

_CURED = 7  # in place of the cards missing


@compiled
def describe(inputs: Inputs, position: Position) -> None:
    inputs.item_count = inputs.table_count = 0
    inputs.color_count = position.colors
    dispatchers = seats_with(position, Power.MOVE_OTHERS)
    inputs.dispatcher = first(dispatchers) if dispatchers else NONE
    inputs.in_deck, inputs.epidemics_left = position.unseen, position.epidemics_left
    inputs.sequenced = NONE
    if position.extended:
        look_ahead(inputs, position)
    update_odds(inputs.odds, position)
    measure(inputs.reach, position)
    size_up_hands(inputs, position)
    for color in range(position.colors):
        describe_cubes(inputs, position, color)
        if has(position.cured, color):
            inputs.fewest_missing[color, 0] = inputs.fewest_missing[color, 1] = _CURED
            inputs.held_by_others[color] = 0
        else:
            describe_cards(inputs, position, color)
        _describe_disease(inputs, position, color)
    heat = row(inputs.stack_cache[0].heat, 0)
    for color in range(1, position.colors):
        heat += row(inputs.stack_cache[color].heat, 0)
    for seat in range(position.seats):
        nearness = as_floats(lesser(row(inputs.reach.steps, seat), 4), -0.25) + 1
        _describe_seat(inputs, position, seat, dot(heat, nearness))
    _describe_race(inputs, position)
    _describe_danger(inputs, position)
    _describe_events(inputs, position)
    if position.cover != CoverCode.ABSENT:
        describe_terrorist(inputs, position)
    if position.extended:
        describe_boxes(inputs, position)


@compiled
def _expected(outbreaks: float) -> int:
    return math.ceil(5 * math.sqrt(outbreaks))


@compiled
def _describe_disease(inputs: Inputs, position: Position, color: int) -> None:
    state = has(position.cured, color) + has(position.eradicated, color)
    missing, others = inputs.fewest_missing[color, 0], inputs.held_by_others[color]
    cities, region = count(position.cubes[color, 0]), CITIES_OF[color]
    cubes = cubes_of(position, color)
    in_deck = 0 if state else count(inputs.in_deck & region)
    returning = count(inputs.odds.recycled & region)
    threat = _expected(inputs.stack_cache[color].threat[LATER])
    picks = (
        (DiseaseInput.SUPPLY, state, position.supply[color], (color == PURPLE) + 0),
        (DiseaseInput.SPREAD, state, cubes, cities),
        (DiseaseInput.CARDS, missing, in_deck, others),
        (DiseaseInput.TIME, missing, _coarse(inputs.reach.turns_left), 0),
        (DiseaseInput.SPARE, missing, in_deck + others - missing + 1, 0),
        (DiseaseInput.THREAT, state, position.outbreaks, threat),
        (DiseaseInput.STRAIN, state, _virulence(position, color), 0),
        (DiseaseInput.RETURNING, state, returning, inputs.epidemics_left),
        (DiseaseInput.RIVALS, missing, inputs.fewest_missing[color, 1], position.seats - 2),
        (DiseaseInput.REGION, color, state, count(position.stations & region)),
    )
    set_row(inputs.color, color, rows_of(picks))


@compiled
def _coarse(turns: int) -> int:
    """Each of the last turns counts; early ones go in threes."""
    return min(turns, 6 + turns // 3)


@compiled
def _virulence(position: Position, color: int) -> int:
    if not position.virulent or position.strain not in (NONE + 0, color):
        return 0
    if position.strain == NONE:
        return 1
    effects = position.strain_effects
    lasting = 1 * has(effects, EffectCode.CHRONIC_EFFECT)
    lasting += 2 * has(effects, EffectCode.GOVERNMENT_INTERFERENCE)
    lasting += 4 * has(effects, EffectCode.RATE_EFFECT)
    lasting += 8 * has(effects, EffectCode.SLIPPERY_SLOPE)
    return 2 + lasting


@compiled
def _describe_seat(inputs: Inputs, position: Position, seat: int, heat: float) -> None:
    reach, role, city = inputs.reach, position.role[seat], position.pawn[seat]
    hand, slot = position.hand[seat], reach.slot[seat]
    soon = (slot >= ON_TURN_SLOTS) + (slot > ON_TURN_SLOTS)
    company = FAR
    for other in range(position.seats):
        company = min(company, FAR if other == seat else reach.steps[seat, position.pawn[other]])
    ability_used = soon == 0 and position.used != 0
    if can(position, seat, Power.ARCHIVE) and not ability_used:
        ability_used = not has(position.player_discard, city)
    missing = 5 - can(position, seat, Power.CHEAP_CURE) - inputs.most_held[seat, 0]
    picks = (
        (SeatInput.SLOT, role, slot, position.seats - 2),
        (SeatInput.CITY, role, city, 0),
        (SeatInput.STATION, role, reach.to_station[0, city], soon + 3 * min(max(missing, 0), 3)),
        (SeatInput.ROOM, role, inputs.room[seat] + 1, count(position.events[seat])),
        (SeatInput.COMPANY, role, company, soon),
        (SeatInput.TICKETS, role, inputs.spare[seat], has(hand, city) + 2 * ability_used),
        (SeatInput.HEAT, role, _expected(heat / 2), soon),
        (SeatInput.TURNS, role, reach.turns[seat], count(position.cured & 15)),
    )
    add_item(inputs, TEAM, rows_of(picks))
    add_fact(inputs, GameInput.ROLE, role, 0, 0)


@compiled
def _describe_race(inputs: Inputs, position: Position) -> None:
    turns, cures, team = inputs.reach.turns_left, count(position.cured & 15), position.seats - 2
    shortfall = covered = 0
    for color in members(15 & ~position.cured):
        shortfall += inputs.fewest_missing[color, 0] + 1
    for station in members(position.stations):
        covered |= WITHIN_TWO_DRIVES[station]
    moment = min(position.actions, 7) if position.step == StepCode.ACTIONS else 8
    for seat in range(position.seats):
        if inputs.room[seat] < 0:
            moment = 9 + (position.step == StepCode.ACTIONS) + (position.actions > 1)
    add_fact(inputs, GameInput.DECK, position.deck, 0, 0)
    add_fact(inputs, GameInput.PACE, turns, cures, 0)
    add_fact(inputs, GameInput.TEAM, team, cures, turns // 3)
    add_fact(inputs, GameInput.MOMENT, moment, team, 0)
    add_fact(inputs, GameInput.SHORTFALL, shortfall, _coarse(turns), 0)
    add_fact(inputs, GameInput.STATIONS, count(position.stations), turns // 3, 0)
    add_fact(inputs, GameInput.COVERAGE, count(covered) // 4, 0, 0)


@compiled
def _describe_danger(inputs: Inputs, position: Position) -> None:
    outbreaks, odds = position.outbreaks, inputs.odds
    now = later = epidemic = 0.0
    for color in range(position.colors):
        now += inputs.stack_cache[color].threat[NOW]
        later += inputs.stack_cache[color].threat[LATER]
    for step in range(STEPS):
        epidemic += odds.epidemic[step]
    add_fact(inputs, GameInput.OUTBREAKS, outbreaks, inputs.epidemics_left, 0)
    add_fact(inputs, GameInput.MARGIN, outbreaks, _coarse(inputs.reach.turns_left), 0)
    add_fact(inputs, GameInput.EPIDEMIC, grade(odds.epidemic[0]), grade(epidemic + 1e-4), 0)
    rate = position.epidemics + position.rate_advanced
    add_fact(inputs, GameInput.RATE, rate, count(position.infection_discard) // 2, 0)
    add_fact(inputs, GameInput.THREAT_NOW, outbreaks, _expected(3 * now), 0)
    add_fact(inputs, GameInput.THREAT_LATER, outbreaks, _expected(later), 0)


@compiled
def _describe_events(inputs: Inputs, position: Position) -> None:
    larger_pool = count(position.event_pool) > position.events_unseen
    mutations = count(position.mutations_unseen)
    add_fact(inputs, GameInput.EVENTS_TO_COME, position.events_unseen, larger_pool + 0, mutations)
    for event in members(held_events(position)):
        add_fact(inputs, GameInput.EVENT_HELD, event, inputs.reach.turns_left // 5, 0)
    if position.event_discard and seats_with(position, Power.STORE_EVENT):
        for event in members(position.event_discard):
            add_fact(inputs, GameInput.EVENT_DISCARDED, event, 0, 0)
    acting = position.actions if position.step == StepCode.ACTIONS else 0
    banned = turns_to_wait(position, position.ban_seat) if position.ban_seat != NONE else 0
    in_force = (
        position.quiet_night + 0,
        banned,
        (position.forecast and position.looking == NONE)
        * (1 + (position.looks_due == 0) + 2 * acting),
        position.hospital * acting,
        (position.ordered_seat != NONE) * acting,
        (position.stored != NONE) + 0,
        position.epidemics_due + 0,
        position.old_brink + 0,
    )
    for effect in range(len(in_force)):
        if in_force[effect]:
            add_fact(inputs, GameInput.IN_FORCE, effect, in_force[effect] - 1, 0)
