"""A game's luck, as a sum whose mean is zero. Taking it out makes a match far less noisy."""

from pathlib import Path
from typing import Final

from advisor.rules.state import State
from search.analysis.evaluation import at_decision, mean_score, score_of
from search.kernel.game.position import Position
from search.kernel.lookahead.root import is_decision
from search.kernel.packing import pack

_SAMPLES: Final = 64
_SEEDS: Final = 1 << 51  # far from those of the deals and of the search


class LuckMeter:
    """Adds up what each run of cards was worth beyond the mean of what could have come."""

    def __init__(self, weights_file: Path | None, seed: int, shuffled: bool) -> None:
        self.total, self._shuffled = 0.0, shuffled
        self._file, self._seed = weights_file, _SEEDS + (seed << 10)
        self._expected: float | None = None

    def before_card(self, state: State) -> None:
        # The mean would be biased: a fixed deal is no fair sample, and a terrorist's
        # whereabouts are only guessed.
        if self._expected is None and self._shuffled and state.terrorist is None:
            self._expected = self._mean(state, pack(state))

    def at_rest(self, state: State) -> None:
        """The team is about to decide, or the game is over."""
        if self._expected is None:
            return
        position = at_decision(state)
        is_due = not is_decision(position)
        value = self._mean(state, position) if is_due else score_of(position, self._file)
        self.total += value - self._expected
        self._expected, self._seed = None, self._seed + 1

    def _mean(self, state: State, position: Position) -> float:
        return mean_score(state, position, _SAMPLES, self._seed, self._file)
