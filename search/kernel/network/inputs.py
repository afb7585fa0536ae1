"""A position as the network sees it: lists of table rows."""

from typing import Annotated, Any

import numpy as np

from search.kernel.game.pieces import MAX_SEATS
from search.kernel.jit import Array, Int, Mask, inlined
from search.kernel.network.infection_odds import InfectionOdds
from search.kernel.network.reach import Reach
from search.kernel.network.rows import row_of
from search.kernel.network.tables import COLOR_ROWS, ITEM_ROWS
from search.kernel.vectors import set_row

MAX_ITEMS = 192
MAX_TABLE_ROWS = 128

# Items are summed in pools: a colour's stacks, a colour's cards, and the team.
STACKS, CARDS, TEAM, POOLS = 0, 5, 10, 11


class StackCache:
    """What is known of a colour's stacks wherever the pawns are. Most moves leave it as it is."""

    key: Int
    threat: Annotated[Array, np.float32, 3]  # outbreaks expected, by horizon
    heat: Annotated[Array, np.float32, 1, 64]  # the danger in each city
    rows: Annotated[Array, np.uint16, 48, ITEM_ROWS]  # each stack's, as far as they go


class Inputs:
    reach: Reach
    odds: InfectionOdds
    item_count: Int
    table_count: Int
    color_count: Int
    item: Annotated[Array, np.uint16, MAX_ITEMS, ITEM_ROWS]
    pool: Annotated[Array, np.uint8, MAX_ITEMS]
    color: Annotated[Array, np.uint16, 5, COLOR_ROWS]
    table: Annotated[Array, np.uint16, MAX_TABLE_ROWS]

    # Worked out on the way
    stack_cache: Annotated[Array, StackCache, 5]
    dispatcher: Int  # the seat
    in_deck: Mask  # city cards, with those that are known
    epidemics_left: Int  # likewise
    sequenced: Int  # the colour that Sequencing Breakthrough is likely to cure
    missing: Annotated[Array, np.int64, MAX_SEATS]  # for the colour in hand
    fewest_missing: Annotated[Array, np.int64, 5, 2]  # the best two collectors', by colour
    held_by_others: Annotated[Array, np.int64, 5]
    to_cure: Annotated[Array, np.int64, MAX_SEATS]  # actions to be at a station, spending cards
    cure_turn: Annotated[Array, np.int64, MAX_SEATS]  # the first with an action there
    room: Annotated[Array, np.int64, MAX_SEATS]  # in the hand
    spare: Annotated[Array, np.int64, MAX_SEATS]  # cards that no cure needs
    most_held: Annotated[Array, np.int64, MAX_SEATS, 2]  # of the two likeliest uncured colours


@inlined
def add_item(inputs: Inputs, pool: int, rows: Any) -> int:
    """Returns the item's place."""
    item = min(inputs.item_count, MAX_ITEMS - 1)
    inputs.item_count = item + 1
    inputs.pool[item] = pool
    set_row(inputs.item, item, rows)
    return item


@inlined
def add_fact(inputs: Inputs, table: int, first: int, second: int, third: int) -> None:
    inputs.table[inputs.table_count] = row_of(table, first, second, third)
    inputs.table_count += 1
