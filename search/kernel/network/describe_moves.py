"""The policy's inputs: what a move does, and what it brings a pawn nearer to."""

from enum import auto
from typing import Annotated, Any

import numpy as np

from advisor.rules.powers import Power
from search.kernel.bits import NONE, count, has, members
from search.kernel.game.moves import MoveKind, argument, is_travel, kind_of, subject_of
from search.kernel.game.pieces import (
    CITIES_OF,
    COLOR_OF,
    EVERYWHERE,
    FAR,
    FIRST_EVENT,
    LINKS,
    MAX_SEATS,
    STANDARD_COLORS,
)
from search.kernel.game.position import (
    CoverCode,
    Position,
    can,
    cards_for_cure,
    cubes_in,
    occupied,
    room_in_hand,
)
from search.kernel.jit import Array, Code, Int, Mask, compiled, inlined
from search.kernel.network.infection_odds import SOON, update_odds
from search.kernel.network.inputs import Inputs
from search.kernel.network.move_tables import FIRST_WAYS, NO_KIND, DeedInput, MoveInput, TravelInput
from search.kernel.network.rows import rows_of
from search.kernel.vectors import blank, lesser, row, set_row

_HOT_GRADE = 5  # about one chance in six


class Goal(Code):
    STATION = 0
    THREES = auto()
    TWOS = auto()
    HOT = auto()
    HANDOVER = auto()
    MEETING = auto()
    COMPANY = auto()


class Surroundings:
    """What all the moves from one position share."""

    steps: Annotated[Array, np.int8, len(Goal), 64]  # from each city to the nearest of a goal
    worth: Annotated[Array, np.int8, MAX_SEATS, 4]  # of one more card of a colour, from 0 to 8
    missing: Annotated[Array, np.int8, MAX_SEATS]  # for the nearest cure
    infected: Mask
    twos: Mask
    threes: Mask
    mover: Int  # whose goals they are
    last_move: Int  # NONE at the start of a plan
    city_before: Int  # where the last move's pawn came from


@compiled
def note_line(around: Surroundings, root: Position, line: Array) -> None:
    """The moves that have led from the start of the plan to the position in hand."""
    last = around.last_move = line[len(line) - 1] if len(line) else NONE
    if is_travel(_last_kind(around)):
        around.city_before = root.pawn[argument(last, 0)]
        for move in line[: len(line) - 1]:
            if is_travel(kind_of(move)) and argument(move, 0) == argument(last, 0):
                around.city_before = subject_of(move)


@compiled
def survey(around: Surroundings, inputs: Inputs, position: Position) -> None:
    update_odds(inputs.odds, position)
    around.infected = around.twos = around.threes = hot = 0
    for color in range(position.colors):
        around.infected |= position.cubes[color, 0]
        around.twos |= position.cubes[color, 1]
        around.threes |= position.cubes[color, 2]
    for city in members(around.twos):
        hot |= (inputs.odds.grade[city, SOON] >= _HOT_GRADE) << city
    set_row(around.steps, Goal.STATION, _drives_to(inputs, position.stations))
    _measure(around, inputs, Goal.THREES, around.threes)
    _measure(around, inputs, Goal.TWOS, around.twos)
    _measure(around, inputs, Goal.HOT, hot)
    _weigh_hands(around, position)
    around.mover = NONE


@inlined
def _drives_to(inputs: Inputs, cities: int) -> Any:
    drives = blank(inputs.reach.drives) + FAR
    for city in members(cities):
        drives = lesser(drives, row(inputs.reach.drives, city))
    return drives


@compiled
def _measure(around: Surroundings, inputs: Inputs, goal: int, cities: int) -> None:
    from_station = FAR
    for city in members(cities):
        from_station = min(from_station, around.steps[Goal.STATION, city])
    by_shuttle = row(around.steps, Goal.STATION) + (from_station + 1)
    set_row(around.steps, goal, lesser(_drives_to(inputs, cities), by_shuttle))


@compiled
def _weigh_hands(around: Surroundings, position: Position) -> None:
    """A cured colour is worth 0, and another the more the nearer its cure. Odd is for a leader."""
    for seat in range(position.seats):
        around.missing[seat] = FAR
    for color in range(4):
        most = 0
        for seat in range(position.seats):
            held = count(position.hand[seat] & CITIES_OF[color])
            missing = cards_for_cure(position, seat, color) - held
            is_open = not has(position.cured, color)
            around.worth[seat, color] = is_open * 2 * min(max(5 - missing, 1), 4)
            around.missing[seat] = min(around.missing[seat], missing if is_open else FAR)
            most = max(most, around.worth[seat, color])
        for seat in range(position.seats):
            around.worth[seat, color] -= most > 0 and around.worth[seat, color] == most


@compiled
def _find_goals(around: Surroundings, inputs: Inputs, position: Position, mover: int) -> None:
    handovers = meetings = 0
    for other in range(position.seats):
        if other == mover:
            continue
        gives = _wanted(around, position, other) & position.hand[mover]
        takes = _wanted(around, position, mover) & position.hand[other]
        handovers |= gives | takes
        is_ready = has(gives | takes, position.pawn[other])
        is_ready |= gives != 0 and can(position, mover, Power.GIVE_ANY_CARD)
        is_ready |= takes != 0 and can(position, other, Power.GIVE_ANY_CARD)
        is_ready |= takes != 0 and can(position, mover, Power.CONSULT)
        meetings |= is_ready << position.pawn[other]
    if position.cover == CoverCode.SPOTTED:
        meetings |= 1 << position.spotted_in
    elif count(position.suspects) <= 4:
        meetings |= position.suspects
    _measure(around, inputs, Goal.HANDOVER, handovers)
    _measure(around, inputs, Goal.MEETING, meetings)
    others = 0
    for other in range(position.seats):
        others |= (other != mover) << position.pawn[other]
    _measure(around, inputs, Goal.COMPANY, others)
    around.mover = mover


@compiled
def _wanted(around: Surroundings, position: Position, seat: int) -> int:
    cards = 0
    for color in members(STANDARD_COLORS & ~position.cured):
        worth = around.worth[seat, color]
        cards |= CITIES_OF[color] if worth & 1 and worth > 1 else 0
    return cards


@inlined
def _stack(around: Surroundings, position: Position, city: int) -> int:
    """The most cubes of a colour in a city, and four more if its own disease is cured."""
    cubes = has(around.infected, city) + has(around.twos, city) + has(around.threes, city)
    return cubes + 4 * has(position.cured, COLOR_OF[city])


@inlined
def _last_kind(around: Surroundings) -> int:
    return NO_KIND if around.last_move == NONE else kind_of(around.last_move)


@inlined
def describe_travel(
    around: Surroundings, inputs: Inputs, position: Position, move: int, earlier: int
) -> Any:
    """`earlier` is how the move did earlier in the turn, doubled, and odd if at this depth."""
    kind, city, mover, seat = kind_of(move), subject_of(move), argument(move, 0), position.seat
    if mover != around.mover:
        _find_goals(around, inputs, position, mover)
    here, role = position.pawn[mover], position.role[mover]
    steps, grades = around.steps, inputs.odds.grade
    actions = min(position.actions - 1, 3)
    left, stack = actions + 4 * (mover != seat), _stack(around, position, city)
    fare = city if kind == MoveKind.DIRECT else here
    fare = argument(move, 1) if kind == MoveKind.OPS_FLIGHT else fare
    is_free = kind not in (MoveKind.DIRECT, MoveKind.CHARTER, MoveKind.OPS_FLIGHT)
    way = kind if kind < FIRST_WAYS else kind - MoveKind.PILOT + FIRST_WAYS
    goes_on = is_travel(_last_kind(around)) and argument(around.last_move, 0) == mover
    detour = min(inputs.reach.drives[around.city_before, city], 2) if goes_on else 3
    cure = 3 * actions + min(max(around.missing[mover], 0), 2)
    near = count(LINKS[city] & around.twos) + count(LINKS[city] & around.infected)
    worth = 0 if is_free else around.worth[seat, COLOR_OF[fare]]
    picks = (
        (MoveInput.KIND, kind, left, 0),
        (MoveInput.AFTER, kind, _last_kind(around), goes_on + 0),
        (MoveInput.HISTORY, kind, earlier >> 1, earlier & 1),
        (TravelInput.THREES, left, steps[Goal.THREES, city], steps[Goal.THREES, here]),
        (TravelInput.TWOS, left, steps[Goal.TWOS, city], steps[Goal.TWOS, here]),
        (TravelInput.HOT, left, steps[Goal.HOT, city], steps[Goal.HOT, here]),
        (TravelInput.STATION, cure, steps[Goal.STATION, city], steps[Goal.STATION, here]),
        (TravelInput.HANDOVER, left, steps[Goal.HANDOVER, city], steps[Goal.HANDOVER, here]),
        (TravelInput.MEETING, left, steps[Goal.MEETING, city], steps[Goal.MEETING, here]),
        (TravelInput.ARRIVAL, left, stack, grades[city, SOON] // 2),
        (TravelInput.LEAVING, left, _stack(around, position, here), grades[here, SOON] // 2),
        (TravelInput.COMPANY, role, actions, steps[Goal.COMPANY, city]),
        (TravelInput.ROLE, role, stack, near),
        (TravelInput.FARE, way, worth, 0 if is_free else room_in_hand(position, seat)),
        (TravelInput.SHORTCUT, way, inputs.reach.drives[here, city] - 1, detour),
        (TravelInput.CITY, city, actions, has(position.hand[mover], city) + 0),
    )
    return rows_of(picks)


@inlined
def describe_deed(
    around: Surroundings, inputs: Inputs, position: Position, move: int, earlier: int
) -> Any:
    kind, subject, seat = kind_of(move), subject_of(move), position.seat + 0
    if seat != around.mover:
        _find_goals(around, inputs, position, seat)
    here, actions = position.pawn[seat], min(position.actions - 1, 3)
    unused: tuple[int, int, int, int] = (MoveInput.UNUSED, 0, 0, 0)
    room, to_station = room_in_hand(position, seat) + 0, around.steps[Goal.STATION, here] + 0
    first = second = unused
    overflows = False
    if kind in (MoveKind.TREAT, MoveKind.SAMPLE, MoveKind.TREAT_AFAR):
        city = argument(move, 0) if kind == MoveKind.TREAT_AFAR else here
        cubes = cubes_in(position, city, subject) + 4 * has(position.cured, subject)
        first = (DeedInput.CUBES, cubes, inputs.odds.grade[city, SOON] // 2, actions)
    elif kind == MoveKind.QUARANTINE:
        card, soon = argument(move, 0), inputs.odds.grade[subject, SOON] // 2
        price = 0 if card == NONE else around.worth[seat, COLOR_OF[card]]
        first = (DeedInput.MARKER, _stack(around, position, subject), soon, price)
    elif kind in (MoveKind.GIVE, MoveKind.TAKE, MoveKind.CONSULT):
        other, worth = argument(move, 0), around.worth
        giver, taker = (seat, other) if kind == MoveKind.GIVE else (other, seat)
        color, overflows = COLOR_OF[subject], room_in_hand(position, taker) <= 0
        given, taken = worth[giver, color] + 0, worth[taker, color] + 0
        first = (DeedInput.CARD, kind - MoveKind.GIVE, given, taken)
    elif kind == MoveKind.BUILD:
        price = 0 if can(position, seat, Power.BUILD_FREE) else around.worth[seat, COLOR_OF[here]]
        first = (DeedInput.BUILD, price, to_station - 1, around.missing[seat] + 0)
    elif kind == MoveKind.PASS:
        first = (DeedInput.WAITING, actions, around.steps[Goal.HANDOVER, here] + 0, to_station)
    elif kind == MoveKind.PLAY:
        event, city = subject - FIRST_EVENT, argument(move, 0)
        first = (DeedInput.EVENT, event, position.actions + 0, room)
        if city >= 0 and has(EVERYWHERE & ~occupied(position), city & 63):
            away = inputs.reach.drives[here, city & 63] - 1
            second = (DeedInput.EVENT_CITY, event, _stack(around, position, city & 63) & 3, away)
    repeats = around.last_move != NONE and subject_of(around.last_move) == subject
    picks = (
        (MoveInput.KIND, kind, actions, overflows + 0),
        (MoveInput.AFTER, kind, _last_kind(around), repeats + 0),
        (MoveInput.HISTORY, kind, earlier >> 1, earlier & 1),
        (DeedInput.ROLE, position.role[seat], kind, 0),
        first,
        second,
    )
    five = (unused, unused, unused, unused, unused)
    return rows_of(picks + five + five)
