"""A practice game: the app turns the cards."""

from typing import Final

from advisor.dealer import Dealer
from advisor.record import Game
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting

SEED: Final = "practice-seed"  # a key of the game's `meta`

_DEALT: Final = (
    *(Awaiting.DRAW, Awaiting.MUTATION, Awaiting.EPIDEMIC),
    *(Awaiting.INFECT, Awaiting.SEE, Awaiting.TERRORIST),
)


class Practice:
    def __init__(self, game: Game, seed: int) -> None:
        self.dealer = Dealer(seed)
        self._game = game
        self.rewind()

    @classmethod
    def of(cls, game: Game) -> "Practice | None":
        seed = game.meta.get(SEED)
        return cls(game, seed) if isinstance(seed, int) else None

    @staticmethod
    def deals_now(state: State) -> bool:
        return awaiting(state) in _DEALT

    @property
    def is_due(self) -> bool:
        state = self._game.state
        return bool(state and state.players and self.dealer.is_due(state))

    def deal(self) -> None:
        if self._game.state:
            self._game.enter(self.dealer.deal(self._game.state))

    def carry_on(self) -> bool:
        """Deals what leaves the team nothing to decide, and tells whether there was any."""
        due = self.is_due
        while self.is_due:
            self.deal()
        return due

    def rewind(self) -> None:
        """After an undo or an edit, the Bio-Terrorist must be where the record left off."""
        if self._game.state and self._game.state.terrorist:
            self.dealer.catch_up(step.entry for step in self._game.steps if not step.conflict)
