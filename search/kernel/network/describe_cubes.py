"""Inputs about the cubes: how dangerous each stack is, and who can treat it in time."""

from search.kernel.bits import count, has, members
from search.kernel.game.cubes import shielded
from search.kernel.game.pieces import CITIES_OF, LINKS, MAX_SEATS, PURPLE
from search.kernel.game.position import Position
from search.kernel.jit import compiled, inlined
from search.kernel.network.inputs import STACKS, Inputs, add_item
from search.kernel.network.outlook import LATER, NOW, SOON
from search.kernel.network.rows import Pick
from search.kernel.network.tables import Stack


@compiled
def describe_cubes(inputs: Inputs, position: Position, color: int) -> None:
    outlook, reach = inputs.outlook, inputs.reach
    safe, cured = shielded(position, color), has(position.cured, color)
    pairs, full = position.cubes[color, 1], position.cubes[color, 2]
    kind = 4 if color == PURPLE else 2 * (color == position.strain)
    # Only the city's own card adds to a stack, and only in its own colour or purple.
    region = CITIES_OF[color]
    for city in members(position.cubes[color, 0]):
        more, native = has(pairs, city) + has(full, city), has(region, city)
        exposed, links, grades = has(region & ~safe, city), LINKS[city], outlook.grade[city]
        first, second = reach.helper[2 * cured, city], reach.helper[2 * cured + 1, city]
        picks = (
            (Stack.ODDS, more, exposed * grades[NOW], native * grades[LATER]),
            (Stack.PLACE, more, native * grades[SOON], native * outlook.place[city]),
            (Stack.NEIGHBOURS, more, count(links & full), count(links & pairs & ~full)),
            (Stack.CITY, more, city, 0),
            (Stack.DISEASE, more, 2 * cured + has(safe, city), kind + (not native)),
            _help(Stack.FIRST_HELP, first, more),
            _help(Stack.SECOND_HELP, second, more),
            (Stack.FLOWN_HELP, more, reach.flown_help[0, city], first >> 4 & 15),
        )
        add_item(inputs, STACKS + color, picks)

    now = later = 0.0
    for city in members(full & region):
        now += (not has(safe, city)) * outlook.drawn[city, NOW]
        later += outlook.drawn[city, LATER]
    inputs.threat[color, NOW], inputs.threat[color, LATER] = now, later
    for city in members(pairs):
        heat = (1 + has(full, city)) * (0.25 + has(region, city) * outlook.drawn[city, LATER])
        for seat in range(MAX_SEATS):
            inputs.heat[seat] += heat * max(4 - reach.steps[seat, city], 0) / 4


@inlined
def _help(table: int, rank: int, more: int) -> Pick:
    return table, rank >> 4 & 15, rank >> 1 & 7, (rank & 1) * 2 + (more == 2)
