"""How a game ended, in words that follow "The team" or "Game"."""

from typing import Final

from advisor.rules.state import Result

RESULTS: Final = {
    Result.WON: "won",
    Result.LOST_OUTBREAKS: "lost to outbreaks",
    Result.LOST_CUBES: "lost when the cubes ran out",
    Result.LOST_CARDS: "lost when the cards ran out",
    Result.CONCEDED: "conceded",
}
