"""How wide the turn planner's beam is, for each use. `Tuning.sized` gives the search's own."""

from typing import Final

OUTLOOK: Final = 2  # hundreds of futures to the end of the game
QUICK: Final = 3  # the network alone: playouts, the coming round, and the obvious plan
PURPOSE: Final = 4  # the next round, in which a hand-over must not be missed
GLANCE: Final = 8  # whether there is a choice at all
RACE: Final = 10  # each later turn of a win that needs no card
# The positions kept between those turns. Only short advice keeps fewer: whatever prices a plan must
# find the line that the advice found, or a plan that wins would look like a blunder.
RACE_LINES: Final = 12
TIDY: Final = 12  # extra plans that are safer or neater, or that fail a goal
STAKES: Final = 16
PUZZLE: Final = 20
THOROUGH: Final = 24  # from here on, flights may go anywhere
ONE_PLAN: Final = 48  # the network's best turn, without the tree
