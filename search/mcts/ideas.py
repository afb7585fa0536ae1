"""Which plans are the same idea, and which are worth the search's time.

Plans are one idea if the pawns end in the same cities, with the same hand-overs, stations, cures
and events. A version that removes another cube or keeps a card for nothing takes the other's place,
except for a purple cube in a city whose card could help to cure purple.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Final

import numpy as np

from advisor.rules.drawing import CARDS_A_TURN
from advisor.rules.entries import Discard
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting, infection_rate
from search.analysis.counting import of_color, uncured
from search.kernel.game.moves import MoveKind, cards_in_row, fields_of
from search.kernel.game.position import ResultCode
from search.kernel.jit import copy_of, new
from search.kernel.lookahead.dominance import Rework, dominates, rework
from search.kernel.packing import CARDS, pack, pack_window
from search.mcts.proposals import CandidatePlan, prior_of
from search.mcts.tuning import Tuning

IDEAS_SHOWN: Final = 3
_OF_AN_IDEA: Final = ("pawn", "role", "events", "stations", "cured", "stored", "cover", "marked")
_VARIANTS: Final = 3  # of one idea: the search can still choose among its cubes and cards


def _choice(plan: CandidatePlan) -> Hashable:
    """Where the cards are the whole decision: the colours given up, or the next cards to infect."""
    moves = [fields_of(move) for move in plan.moves]
    cards = [CARDS[card] for kind, card, _, _ in moves if kind is MoveKind.DISCARD]
    cards += [entry.card for entry in plan.given if isinstance(entry, Discard)]
    soon = [
        frozenset(cards_in_row(row, length)[: infection_rate(plan.start)])
        for kind, length, _, row in moves
        if kind is MoveKind.ORDER
    ]
    soon += [frozenset(top[:CARDS_A_TURN]) for kind, _, top, _ in moves if kind is MoveKind.ARRANGE]
    return *(len(of_color(cards, color)) for color in uncured(plan.start)), *soon


class Field:
    """The plans to search: a few of each idea, and none that another plainly dominates."""

    def __init__(self, state: State, tuning: Tuning) -> None:
        self.plans: list[CandidatePlan] = []
        self.ideas: list[Hashable] = []
        self._root = pack(state)
        self._hands = self._root.hand.tolist()
        self._is_about_cards = awaiting(state) in (Awaiting.DISCARD, Awaiting.ORDER)
        self._tuning = tuning
        self._memory = new(Rework)
        self._moment = awaiting(state) if pack_window(state) is None else None

    def fill(self, found: Iterable[CandidatePlan], places: int, ideas: int) -> None:
        """In the order given. Beyond `places`, only new ideas, until there are so many."""
        for plan in found:
            taken = Counter(self.ideas)
            is_full = len(self.plans) >= places
            if is_full and len(taken) >= ideas:
                return
            if taken[self._idea_of(plan)] < (1 if is_full else _VARIANTS):
                self.admit(plan)

    def admit(self, plan: CandidatePlan) -> None:
        """Unless it is there already, or a plainly better one is."""
        plan = self._reworked(plan)
        alike = [other for other in self.plans if other.pawns == plan.pawns]
        if any(_is_same(other, plan) or dominates(other.end, plan.end) for other in alike):
            return
        for other in alike:
            if dominates(plan.end, other.end):
                at = self.plans.index(other)
                del self.plans[at], self.ideas[at]
        self._add(plan)

    def _add(self, plan: CandidatePlan) -> None:
        self.plans.append(plan)
        self.ideas.append(self._idea_of(plan))

    def insist(self, plan: CandidatePlan, taken: set[int]) -> int:
        """The place of a plan that was asked about, however poor. It replaces its own twin."""
        for at, other in enumerate(self.plans):
            if _same_end(other, plan) and (at not in taken or other.entries == plan.entries):
                self.plans[at] = plan
                return at
        self._add(plan)
        return len(self.plans) - 1

    def _idea_of(self, plan: CandidatePlan) -> Hashable:
        """Where the pawns end, with the hand-overs, stations, cures and events on the way.

        It is equal for plans that differ only in cubes, or in which spare card they pay.
        """
        hands = zip(self._hands, plan.end.hand.tolist(), strict=True)
        cards = tuple(held & ~before for before, held in hands)
        pieces = tuple(getattr(plan.end, field).tobytes() for field in _OF_AN_IDEA)
        return cards, pieces, _choice(plan) if self._is_about_cards else None

    def _reworked(self, plan: CandidatePlan) -> CandidatePlan:
        memory, line = self._memory, np.array(plan.moves, dtype=np.int64)
        is_whole_turn = self._moment is Awaiting.ACTION and not plan.end.actions
        may_spare_a_card = self._moment is Awaiting.DISCARD and len(line) > 1
        if plan.given or plan.result != ResultCode.OPEN or not (is_whole_turn or may_spare_a_card):
            return plan
        if not rework(memory, self._root, line, plan.end):
            return plan
        end = copy_of(memory.end)
        return replace(
            plan,
            moves=tuple(memory.line[: memory.length].tolist()),
            end=end,
            prior=max(plan.prior, prior_of(plan.start, end, self._tuning)),
            outcome=hash(plan.moves),
        )


def _is_same(one: CandidatePlan, other: CandidatePlan) -> bool:
    return one.outcome == other.outcome or _same_end(one, other)


def _same_end(one: CandidatePlan, other: CandidatePlan) -> bool:
    return one.pawns == other.pawns and one.key == other.key
