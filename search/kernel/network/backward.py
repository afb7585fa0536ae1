"""Back-propagation. The inputs are so sparse that a dense library would be slower."""

import math
from typing import Any

from search.kernel.bits import members
from search.kernel.game.position import Position
from search.kernel.jit import Array, Int, Real, compiled, entry_point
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

_USUAL_DECK = 26


class Example:
    position: Position
    target: Real
    hideout: Int  # the Bio-Terrorist's true city, should a game start again from here


class GradientBuffers:
    gradients: Network
    layers: Layers
    deltas: Layers
    inputs: Inputs


@entry_point
def backward_pass(
    buffers: GradientBuffers, weights: Network, examples: Array, chosen: Array, favours_early: bool
) -> float:
    """Add up the gradients of the cross-entropy over some examples. Returns their squared error."""
    total = 0.0
    for index in chosen:
        describe(buffers.inputs, examples[index].position)
        odds = log_odds(weights, buffers.inputs, buffers.layers)
        low, high = score_range(examples[index].position)
        target = (examples[index].target - low) / (high - low)
        error = 1 / (1 + math.exp(-odds)) - target
        total += error * error
        weight = (examples[index].position.deck + 2) / _USUAL_DECK if favours_early else 1.0
        _back_propagate(buffers, weights, weight * error)
    return total


@compiled
def _back_through(
    matrix: Array, gradients: Array, layer: Array, deltas: Array, index: int, error: Any
) -> None:
    set_row(deltas, index, blank(deltas))
    for unit in members(positive_lanes(row(layer, index))):
        add_to_row(gradients, unit, error * layer[index, unit])
        deltas[index, unit] = dot(row(matrix, unit), error)


@compiled
def _back_propagate(buffers: GradientBuffers, weights: Network, error: float) -> None:
    gradients, inputs = buffers.gradients, buffers.inputs
    layers, deltas = buffers.layers, buffers.deltas
    add_to_row(gradients.head_to_odds, 0, row(layers.head, 0) * error)
    add_to_row(gradients.trunk_to_odds, 0, row(layers.trunk, 0) * error)
    head = where_positive(row(layers.head, 0), row(weights.head_to_odds, 0) * error)
    add_to_row(gradients.head_bias, 0, head)
    _back_through(
        weights.trunk_to_head, gradients.trunk_to_head, layers.trunk, deltas.trunk, 0, head
    )

    trunk = row(deltas.trunk, 0) + row(weights.trunk_to_odds, 0) * error
    trunk = where_positive(row(layers.trunk, 0), trunk)
    for fact in range(inputs.table_count):
        add_to_row(gradients.wide, inputs.table[fact], trunk)
    pools, pool_deltas = layers.pool, deltas.pool
    _back_through(weights.team_to_trunk, gradients.team_to_trunk, pools, pool_deltas, TEAM, trunk)
    _back_through(
        weights.colors_to_trunk, gradients.colors_to_trunk, layers.colors, deltas.colors, 0, trunk
    )

    for color in range(inputs.color_count):
        disease = where_positive(row(layers.color, color), row(deltas.colors, 0))
        for place in range(COLOR_ROWS):
            add_to_row(gradients.wide, inputs.color[color, place], disease)
        stacks, cards = STACKS + color, CARDS + color
        _back_through(
            weights.stacks_to_color, gradients.stacks_to_color, pools, pool_deltas, stacks, disease
        )
        _back_through(
            weights.cards_to_color, gradients.cards_to_color, pools, pool_deltas, cards, disease
        )

    for item in range(inputs.item_count):
        share = where_positive(row(layers.item, item), row(pool_deltas, inputs.pool[item]))
        for place in range(ITEM_ROWS):
            add_to_row(gradients.narrow, inputs.item[item, place], share)
