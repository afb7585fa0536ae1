"""Inputs about the cubes: how dangerous each stack is, and who can treat it in time."""

from search.kernel.bits import count, has, members
from search.kernel.game.cubes import shielded
from search.kernel.game.pieces import CITIES_OF, LINKS, PURPLE
from search.kernel.game.position import Position
from search.kernel.jit import compiled, inlined
from search.kernel.network.inputs import STACKS, Inputs, add_item
from search.kernel.network.outlook import LATER, NOW, SOON
from search.kernel.network.tables import Stack, at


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
        for seat in range(position.seats if more else 0):
            inputs.heat[seat] += heat * max(4 - reach.steps[seat, city], 0) / 4

        first = reach.helper[2 * cured, city] & 255
        second = reach.helper[2 * cured + 1, city] & 255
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
            at(Stack.FLOWN_HELP, more, reach.flown_help[0, city], first >> 4),
        )
        add_item(inputs, STACKS + color, rows)
    inputs.threat[color, NOW] = now
    inputs.threat[color, LATER] = later


@inlined
def _help(table: int, rank: int, more: int) -> int:
    return at(table, rank >> 4, rank >> 1 & 7, (rank & 1) * 2 + (more == 2))
