"""Tells a card that a plan should not have lost from one that it merely lost on the way.

Every plan that spends a card may be poor because of the actions that go with it. So the worse
plan's position is given the better one's cards, and the network says how much that repairs.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.pieces import Card
from advisor.rules.state import State
from advisor.rules.status import is_cured
from search.analysis.evaluation import win_chance
from search.results import Aim, Goal
from search.review import scale

_OF_CARDS: Final = (Aim.KEEP, Aim.HOLD, Aim.GET)
_A_GOOD_PART: Final = 1 / 3


def cause_test(better: State, worse: State, cost: float) -> Callable[[Goal], bool]:
    """For the positions after two plans, which the search puts so many points apart.

    Where only the tree sees the gap, the network cannot judge, and every goal passes.
    """
    low = win_chance(worse)
    gap = scale.change(low, win_chance(better))

    def is_cause(goal: Goal) -> bool:
        is_spent_on_cure = goal.color is not None and is_cured(worse, goal.color)
        if (
            goal.aim is Aim.TREAT
            and goal.color
            and is_cured(better, goal.color) != is_spent_on_cure
        ):
            return is_spent_on_cure  # otherwise the cubes go because of the cure
        if goal.aim not in _OF_CARDS or is_spent_on_cure or gap < cost * _A_GOOD_PART:
            return True
        cards = {*goal.cards, *(city for city in CITIES if CITIES[city].color is goal.color)}
        return scale.change(low, win_chance(_with(cards, better, worse))) >= gap * _A_GOOD_PART

    return is_cause


def _with(cards: set[Card], better: State, worse: State) -> State:
    """`worse`, with these cards where `better` has them."""

    def mixed(theirs: tuple[Card, ...], own: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(
            sorted([*(c for c in theirs if c in cards), *(c for c in own if c not in cards)])
        )

    players = (
        replace(own, hand=mixed(theirs.hand, own.hand))
        for theirs, own in zip(better.players, worse.players, strict=True)
    )
    discard = mixed(better.player_discard, worse.player_discard)
    return replace(worse, players=tuple(players), player_discard=discard)
