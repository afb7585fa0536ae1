"""Inputs about the cubes: how dangerous each stack is, and who can treat it in time."""

import numpy as np

from search.kernel.bits import count, has, members
from search.kernel.game.cubes import shielded
from search.kernel.game.pieces import CITIES_OF, FAR, LINKS, PURPLE, Role
from search.kernel.game.position import Position
from search.kernel.jit import compiled
from search.kernel.network.inputs import STACKS, Inputs, add_item
from search.kernel.network.outlook import LATER, NOW, SOON
from search.kernel.network.reach import turns_until
from search.kernel.network.tables import Stack, at

_NEARNESS = np.maximum(1 - np.arange(FAR + 1) / 4, 0).astype(np.float32)
_NEVER = 1 << 20


@compiled
def describe_cubes(inputs: Inputs, position: Position, color: int) -> None:
    outlook, reach = inputs.outlook, inputs.reach
    safe, cured = shielded(position, color), has(position.cured, color)
    pairs, full = position.cubes[color, 1], position.cubes[color, 2]
    kind = 4 if color == PURPLE else 2 * (color == position.strain)
    now = later = 0.0
    for city in members(position.cubes[color, 0]):
        more = has(pairs, city) + has(full, city)
        # Only the city's own card adds to a stack, and only in its own colour or purple.
        native = has(CITIES_OF[color], city)
        exposed = native and not has(safe, city)
        now += (more == 2) * exposed * outlook.drawn[city, NOW]
        later += (more == 2) * native * outlook.drawn[city, LATER]
        heat = more * (0.25 + native * outlook.drawn[city, LATER])

        first = second = flown = _NEVER
        for seat in range(position.seats):
            steps = reach.steps[seat, city]
            inputs.heat[seat] += heat * _NEARNESS[steps]
            medic = position.role[seat] == Role.MEDIC
            treating = not (medic and cured and steps > 0)
            rank = turns_until(reach, position, seat, steps + treating) << 8 | steps << 1 | medic
            first, second = min(first, rank), min(second, max(first, rank))
            flown = min(flown, turns_until(reach, position, seat, reach.flights[seat, city] + 1))

        links = LINKS[city]
        grades = outlook.grade[city]
        rows = (
            at(Stack.ODDS, more, exposed * grades[NOW], native * grades[LATER]),
            at(Stack.PLACE, more, native * grades[SOON], native * outlook.place[city]),
            at(Stack.NEIGHBOURS, more, count(links & full), count(links & pairs & ~full)),
            at(Stack.CITY, more, city, 0),
            at(Stack.DISEASE, more, 2 * cured + has(safe, city), kind + (not native)),
            _help(Stack.FIRST_HELP, first, more),
            _help(Stack.SECOND_HELP, second, more),
            at(Stack.FLOWN_HELP, more, flown, first >> 8),
        )
        add_item(inputs, STACKS + color, rows)
    inputs.threat[color, NOW] = now
    inputs.threat[color, LATER] = later


@compiled
def _help(table: int, rank: int, more: int) -> int:
    return at(table, rank >> 8, rank >> 1 & 127, (rank & 1) * 2 + (more == 2))
