"""Inputs about the cubes: how dangerous each stack is, and who can treat it in time."""

import numpy as np

from search.kernel.bits import count, has, members, mix
from search.kernel.game.cubes import shielded
from search.kernel.game.pieces import CITIES_OF, LINKS, PURPLE
from search.kernel.game.position import Position
from search.kernel.jit import compiled
from search.kernel.network.infection_odds import LATER, NOW, SOON, Outlook
from search.kernel.network.inputs import STACKS, Inputs, Sickness, add_item
from search.kernel.network.rows import rows_of
from search.kernel.network.tables import Stack, shape_of
from search.kernel.vectors import blank, row, set_row

_RANKS = np.arange(256)  # as in `Reach.helper`


def _places(table: int, *counts: np.ndarray | int) -> np.ndarray:
    return np.ravel_multi_index(counts, shape_of(table), mode="clip").astype(np.uint16)


# How far the help that is on its way moves a stack's last three rows
_HELP = _places(Stack.FIRST_HELP, _RANKS >> 4, _RANKS >> 1 & 7, (_RANKS & 1) * 2)
_FLOWN = _places(Stack.FLOWN_HELP, 0, _RANKS[:128, None], _RANKS[None, :16])


@compiled
def describe_cubes(inputs: Inputs, position: Position, color: int) -> None:
    sickness, reach, stacks = inputs.sickness[color], inputs.reach, position.cubes[color]
    safe, cured = shielded(position, color) & stacks[0], has(position.cured, color)
    state = cured << 48 | (color == position.strain) << 49
    key = mix(inputs.outlook.key + stacks[0], stacks[1]) + mix(safe | state, stacks[2])
    if key != sickness.key:
        sickness.key = key
        _note_stacks(sickness, inputs.outlook, position, color, safe)
        _note_threat(sickness, inputs.outlook, position, color, safe)
    for city in members(stacks[0]):
        first, second = reach.helper[2 * cured, city] & 255, reach.helper[2 * cured + 1, city] & 255
        item = add_item(inputs, STACKS + color, row(sickness.rows, city))
        rows, still = inputs.item[item], sickness.rows[city]
        rows[5], rows[6] = still[5] + _HELP[first], still[6] + _HELP[second]
        rows[7] = still[7] + _FLOWN[reach.flown_help[0, city], first >> 4]


@compiled
def _note_stacks(
    sickness: Sickness, outlook: Outlook, position: Position, color: int, safe: int
) -> None:
    pairs, full = position.cubes[color, 1], position.cubes[color, 2]
    cured = has(position.cured, color)
    kind = 4 if color == PURPLE else 2 * (color == position.strain)
    # Only the city's own card adds to a stack, and only in its own colour or purple.
    region = CITIES_OF[color]
    for city in members(position.cubes[color, 0]):
        more, native = has(pairs, city) + has(full, city), has(region, city)
        exposed, links, grades = has(region & ~safe, city), LINKS[city], outlook.grade[city]
        picks = (
            (Stack.ODDS, more, exposed * grades[NOW], native * grades[LATER]),
            (Stack.PLACE, more, native * grades[SOON], native * outlook.place[city]),
            (Stack.NEIGHBOURS, more, count(links & full), count(links & pairs & ~full)),
            (Stack.CITY, more, city, 0),
            (Stack.DISEASE, more, 2 * cured + has(safe, city), kind + (not native)),
            (Stack.FIRST_HELP, 0, 0, more >> 1),
            (Stack.SECOND_HELP, 0, 0, more >> 1),
            (Stack.FLOWN_HELP, more, 0, 0),
        )
        set_row(sickness.rows, city, rows_of(picks))


@compiled
def _note_threat(
    sickness: Sickness, outlook: Outlook, position: Position, color: int, safe: int
) -> None:
    region, full = CITIES_OF[color], position.cubes[color, 2]
    now = later = 0.0
    for city in members(full & region):
        now += (not has(safe, city)) * outlook.drawn[city, NOW]
        later += outlook.drawn[city, LATER]
    sickness.threat[NOW], sickness.threat[LATER] = now, later
    set_row(sickness.heat, 0, blank(sickness.heat))
    for city in members(position.cubes[color, 1]):
        odds = 0.25 + has(region, city) * outlook.drawn[city, LATER]
        sickness.heat[0, city] = (1 + has(full, city)) * odds
