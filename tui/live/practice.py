"""A practice game: the app turns the cards."""

import secrets
from typing import Final

from advisor.dealer import Dealer
from advisor.record import Game, GameStep
from advisor.rules.entries import See
from advisor.rules.powers import Power, roles_with
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from advisor.words.refusals_and_notes.actions import OnRoles
from advisor.words.refusals_and_notes.turns import OnTurns

SEED: Final = "practice-seed"  # a key of the game's `meta`

_DEALT: Final = (
    *(Awaiting.DRAW, Awaiting.MUTATION, Awaiting.EPIDEMIC, Awaiting.EMERGENCY),
    *(Awaiting.INFECT, Awaiting.SEE, Awaiting.TERRORIST),
)


def new_seed() -> int:
    return secrets.randbits(31)


class Practice:
    def __init__(self, game: Game, seed: int) -> None:
        self._dealer = Dealer(seed)
        self._game = game
        self.rewind()

    @classmethod
    def of(cls, game: Game) -> "Practice | None":
        seed = game.meta.get(SEED)
        return cls(game, seed) if isinstance(seed, int) else None

    @staticmethod
    def deals_now(state: State) -> bool:
        return awaiting(state) in _DEALT

    def deal(self) -> tuple[GameStep, ...]:
        state = self._game.board
        if not (state and self.deals_now(state)):
            raise Refusal(OnTurns.NO_CARD_DUE())
        return self._game.enter(self._dealer.deal(state))

    def peek(self) -> See:
        if not (self._game.board and self._game.board.turn.may_look):
            raise Refusal(OnRoles.CANNOT_LOOK(roles=roles_with(Power.SEE_INFECTIONS)))
        return self._dealer.look(self._game.board)

    def carry_on(self) -> tuple[GameStep, ...]:
        """Deals what leaves the team nothing to decide."""
        steps: tuple[GameStep, ...] = ()
        while (state := self._game.board) and awaiting(state) is not Awaiting.SETUP:
            if not self._dealer.is_due(state):
                break
            steps += self._game.enter(self._dealer.deal(state))
        return steps

    def rewind(self) -> None:
        """After an undo or an edit, the Bio-Terrorist must be where the record left off."""
        if self._game.board and self._game.board.terrorist:
            self._dealer.catch_up(step.entry for step in self._game.steps if not step.conflict)
