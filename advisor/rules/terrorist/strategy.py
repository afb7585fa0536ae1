"""How another Bio-Terrorist than the one of `lookahead` is lent to the dealer."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from advisor.rules.entries import SecretAction
from advisor.rules.pieces import City
from advisor.rules.state import State

Strategy: TypeAlias = Callable[
    [City, tuple[City, ...], State, Sequence[SecretAction]], SecretAction
]
"""From the true city, the hand, the state and the legal actions, choose one of those actions.

The dealer lists the actions in shuffled order, so ties may go to the first. A pass ends the turn.
"""
