"""Back-propagation. The inputs are so sparse that a dense library would be slower."""

import math
from typing import Any

from search.kernel.bits import members
from search.kernel.game.position import Position
from search.kernel.jit import Array, Real, compiled, entry_point
from search.kernel.network.describe import describe
from search.kernel.network.forward import Layers, Network, log_odds
from search.kernel.network.inputs import CARDS, STACKS, TEAM, Inputs
from search.kernel.network.scores import score_range
from search.kernel.network.tables import COLOR_ROWS, ITEM_ROWS
from search.kernel.vectors import (
    add_to_row,
    blank,
    dot,
    positive_lanes,
    row,
    set_row,
    where_positive,
)


class Lesson:
    position: Position
    target: Real


class Pupil:
    slopes: Network
    layers: Layers
    blame: Layers
    inputs: Inputs


@entry_point
def study(pupil: Pupil, weights: Network, lessons: Array, chosen: Array) -> float:
    """Add up the slopes of the cross-entropy over some lessons. Returns their squared error."""
    total = 0.0
    for index in chosen:
        describe(pupil.inputs, lessons[index].position)
        odds = log_odds(weights, pupil.inputs, pupil.layers)
        low, high = score_range(lessons[index].position)
        target = (lessons[index].target - low) / (high - low)
        error = 1 / (1 + math.exp(-odds)) - target
        total += error * error
        _assign_blame(pupil, weights, error)
    return total


@compiled
def _back_through(
    matrix: Array, slopes: Array, layer: Array, blame: Array, index: int, error: Any
) -> None:
    set_row(blame, index, blank(blame))
    for unit in members(positive_lanes(row(layer, index))):
        add_to_row(slopes, unit, error * layer[index, unit])
        blame[index, unit] = dot(row(matrix, unit), error)


@compiled
def _assign_blame(pupil: Pupil, weights: Network, error: float) -> None:
    slopes, layers, blame, inputs = pupil.slopes, pupil.layers, pupil.blame, pupil.inputs
    add_to_row(slopes.head_to_odds, 0, row(layers.head, 0) * error)
    add_to_row(slopes.trunk_to_odds, 0, row(layers.trunk, 0) * error)
    head = where_positive(row(layers.head, 0), row(weights.head_to_odds, 0) * error)
    add_to_row(slopes.head_bias, 0, head)
    _back_through(weights.trunk_to_head, slopes.trunk_to_head, layers.trunk, blame.trunk, 0, head)

    trunk = row(blame.trunk, 0) + row(weights.trunk_to_odds, 0) * error
    trunk = where_positive(row(layers.trunk, 0), trunk)
    for fact in range(inputs.table_count):
        add_to_row(slopes.wide, inputs.table[fact], trunk)
    pools, pool_blame = layers.pool, blame.pool
    _back_through(weights.team_to_trunk, slopes.team_to_trunk, pools, pool_blame, TEAM, trunk)
    _back_through(
        weights.colors_to_trunk, slopes.colors_to_trunk, layers.colors, blame.colors, 0, trunk
    )

    for color in range(inputs.color_count):
        disease = where_positive(row(layers.color, color), row(blame.colors, 0))
        for place in range(COLOR_ROWS):
            add_to_row(slopes.wide, inputs.color[color, place], disease)
        stacks, cards = STACKS + color, CARDS + color
        _back_through(
            weights.stacks_to_color, slopes.stacks_to_color, pools, pool_blame, stacks, disease
        )
        _back_through(
            weights.cards_to_color, slopes.cards_to_color, pools, pool_blame, cards, disease
        )

    for item in range(inputs.item_count):
        share = where_positive(row(layers.item, item), row(pool_blame, inputs.pool[item]))
        for place in range(ITEM_ROWS):
            add_to_row(slopes.narrow, inputs.item[item, place], share)
