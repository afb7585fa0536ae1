"""Inputs about the cubes: how dangerous each stack is, and who can treat it in time."""

import numpy as np

from search.kernel.bits import count, has, members, mix
from search.kernel.game.cubes import shielded
from search.kernel.game.pieces import CITIES_OF, LINKS, PURPLE
from search.kernel.game.position import Position
from search.kernel.jit import compiled
from search.kernel.network.infection_odds import LATER, NOW, SOON, InfectionOdds
from search.kernel.network.inputs import STACKS, Inputs, StackCache, add_item
from search.kernel.network.rows import rows_of
from search.kernel.network.tables import StackInput, shape_of
from search.kernel.vectors import blank, row, set_row

_RANKS = np.arange(256)  # as in `Reach.helper`


def _places(table: int, *counts: np.ndarray | int) -> np.ndarray:
    return np.ravel_multi_index(counts, shape_of(table), mode="clip").astype(np.uint16)


# How far the help that is on its way moves a stack's last three rows
_HELP = _places(StackInput.FIRST_HELP, _RANKS >> 4, _RANKS >> 1 & 7, (_RANKS & 1) * 2)
_FLOWN = _places(StackInput.FLOWN_HELP, 0, _RANKS[:128, None], _RANKS[None, :16])


@compiled
def describe_cubes(inputs: Inputs, position: Position, color: int) -> None:
    stack_cache, reach, stacks = inputs.stack_cache[color], inputs.reach, position.cubes[color]
    safe = (shielded(position, color) | position.marked) & stacks[0]
    cured = has(position.cured, color)
    key = mix(inputs.odds.key + stacks[0], stacks[1]) + mix(safe, stacks[2])
    key += cured + 2 * (color == position.strain)
    if key != stack_cache.key:
        stack_cache.key = key
        _note_stacks(stack_cache, inputs.odds, position, color, safe)
        _note_threat(stack_cache, inputs.odds, position, color, safe)
    for city in members(stacks[0]):
        first, second = reach.helper[2 * cured, city] & 255, reach.helper[2 * cured + 1, city] & 255
        item = add_item(inputs, STACKS + color, row(stack_cache.rows, city))
        rows, still = inputs.item[item], stack_cache.rows[city]
        rows[5], rows[6] = still[5] + _HELP[first], still[6] + _HELP[second]
        rows[7] = still[7] + _FLOWN[reach.flown_help[0, city], first >> 4]


@compiled
def _note_stacks(
    stack_cache: StackCache, odds: InfectionOdds, position: Position, color: int, safe: int
) -> None:
    pairs, full = position.cubes[color, 1], position.cubes[color, 2]
    cured = has(position.cured, color)
    kind = 4 if color == PURPLE else 2 * (color == position.strain)
    # Only the city's own card adds to a stack, and only in its own colour or purple.
    region = CITIES_OF[color]
    for city in members(position.cubes[color, 0]):
        more, native = has(pairs, city) + has(full, city), has(region, city)
        exposed, links, grades = has(region & ~safe, city), LINKS[city], odds.grade[city]
        picks = (
            (StackInput.ODDS, more, exposed * grades[NOW], native * grades[LATER]),
            (StackInput.PLACE, more, native * grades[SOON], native * odds.place[city]),
            (StackInput.NEIGHBOURS, more, count(links & full), count(links & pairs & ~full)),
            (StackInput.CITY, more, city, 0),
            (StackInput.DISEASE, more, 2 * cured + has(safe, city), kind + (not native)),
            (StackInput.FIRST_HELP, 0, 0, more >> 1),
            (StackInput.SECOND_HELP, 0, 0, more >> 1),
            (StackInput.FLOWN_HELP, more, 0, 0),
        )
        set_row(stack_cache.rows, city, rows_of(picks))


@compiled
def _note_threat(
    stack_cache: StackCache, odds: InfectionOdds, position: Position, color: int, safe: int
) -> None:
    region, full = CITIES_OF[color], position.cubes[color, 2]
    now = later = 0.0
    for city in members(full & region):
        now += (not has(safe, city)) * odds.drawn[city, NOW]
        later += odds.drawn[city, LATER]
    stack_cache.threat[NOW], stack_cache.threat[LATER] = now, later
    set_row(stack_cache.heat, 0, blank(stack_cache.heat))
    for city in members(position.cubes[color, 1]):
        chance = 0.25 + has(region, city) * odds.drawn[city, LATER]
        stack_cache.heat[0, city] = (1 + has(full, city)) * chance
