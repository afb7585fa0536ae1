"""The network: from a position's inputs to the log-odds of winning.

Each item (a stack, a holding, a hand-over, a seat) is a small layer of its own. Items are summed
by colour, every colour passes through the same second layer, and the sums meet in the trunk.
"""

from typing import Annotated, Any, get_args, get_type_hints

import numpy as np

from search.kernel.bits import members
from search.kernel.jit import Array, compiled, inlined
from search.kernel.network.inputs import CARDS, MAX_ITEMS, POOLS, STACKS, TEAM, Inputs
from search.kernel.network.tables import (
    COLOR_ROWS,
    ITEM_ROWS,
    NARROW,
    NARROW_ROWS,
    POLICY_ROWS,
    WIDE,
    WIDE_ROWS,
)
from search.kernel.vectors import (
    add_to_row,
    as_floats,
    blank,
    dot,
    positive_lanes,
    row,
    set_row,
    weighed,
    where_positive,
)

STEPS_IN_ONE = 1024  # of a table's numbers and a layer's units in play, which may reach 32


class Network:
    """The form in which it learns and is saved."""

    narrow: Annotated[Array, np.float32, NARROW_ROWS, NARROW]
    wide: Annotated[Array, np.float32, WIDE_ROWS, WIDE]
    head_bias: Annotated[Array, np.float32, 1, NARROW]
    stacks_to_color: Annotated[Array, np.float32, NARROW, WIDE]
    cards_to_color: Annotated[Array, np.float32, NARROW, WIDE]
    colors_to_trunk: Annotated[Array, np.float32, WIDE, WIDE]
    team_to_trunk: Annotated[Array, np.float32, NARROW, WIDE]
    trunk_to_head: Annotated[Array, np.float32, WIDE, NARROW]
    head_to_odds: Annotated[Array, np.float32, 1, NARROW]
    trunk_to_odds: Annotated[Array, np.float32, 1, WIDE]
    policy: Annotated[Array, np.float32, 1, POLICY_ROWS]  # rates moves, for pruning


class Layers:
    """What the last position left in each layer. Learning works back through it."""

    item: Annotated[Array, np.float32, MAX_ITEMS, NARROW]
    pool: Annotated[Array, np.float32, POOLS, NARROW]
    color: Annotated[Array, np.float32, 5, WIDE]
    colors: Annotated[Array, np.float32, 1, WIDE]
    trunk: Annotated[Array, np.float32, 1, WIDE]
    head: Annotated[Array, np.float32, 1, NARROW]


MATRICES = tuple(name for name in get_type_hints(Network) if "_to_" in name and "odds" not in name)
"""In play their weights are fractions, so learning keeps them between -1 and 1."""


def _in_integers(record: type) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {name: Annotated[(Array, np.int16, *get_args(hint)[2:])] for name, hint in hints.items()}


class QuickNetwork(Network):
    """The form in which it plays. Time goes to fetching rows, and small integers halve it."""

    __annotations__ = _in_integers(Network)


class Weights:
    """A game against the Bio-Terrorist is so unlike the others that it has its own network."""

    general: QuickNetwork
    specialist: QuickNetwork


class QuickLayers(Layers):
    __annotations__ = _in_integers(Layers)


@inlined
def _relu(vector: Any) -> Any:
    return where_positive(vector, vector)


@inlined
def _through(matrix: Array, layer: Array, index: int) -> Any:
    # Most units are off, and are passed over.
    total = blank(matrix)
    for unit in members(positive_lanes(row(layer, index))):
        total += weighed(row(matrix, unit), layer[index, unit])
    return total


@inlined
def _sum_of(table: Array, rows: Array, count: int) -> Any:
    total = blank(table)
    for place in range(count):
        total += row(table, rows[place])
    return total


@inlined
def _read_out(weights: Array, units: Any) -> float:
    return dot(as_floats(row(weights, 0), 1 / STEPS_IN_ONE), as_floats(units, 1 / STEPS_IN_ONE))


@compiled
def log_odds(weights: Network, inputs: Inputs, layers: Layers) -> float:
    for pool in range(POOLS):
        set_row(layers.pool, pool, blank(layers.pool))
    for item in range(inputs.item_count):
        total = _relu(_sum_of(weights.narrow, inputs.item[item], ITEM_ROWS))
        set_row(layers.item, item, total)
        add_to_row(layers.pool, inputs.pool[item], total)

    colors = blank(layers.colors)
    for color in range(inputs.color_count):
        disease = _sum_of(weights.wide, inputs.color[color], COLOR_ROWS)
        disease += _through(weights.stacks_to_color, layers.pool, STACKS + color)
        disease += _through(weights.cards_to_color, layers.pool, CARDS + color)
        set_row(layers.color, color, disease)
        colors += _relu(disease)
    set_row(layers.colors, 0, colors)

    trunk = _sum_of(weights.wide, inputs.table, inputs.table_count)
    trunk += _through(weights.team_to_trunk, layers.pool, TEAM)
    trunk = _relu(trunk + _through(weights.colors_to_trunk, layers.colors, 0))
    set_row(layers.trunk, 0, trunk)
    head = _relu(_through(weights.trunk_to_head, layers.trunk, 0) + row(weights.head_bias, 0))
    set_row(layers.head, 0, head)
    return _read_out(weights.head_to_odds, head) + _read_out(weights.trunk_to_odds, trunk)
