"""Games of a weakened player who takes the advice in some turns."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from advisor.dealer import Dealer
from advisor.rules.emergency.events import responses
from advisor.rules.options import Options
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting, held_events
from search.analysis.apply_entries import DECIDING, after, opening
from search.coach.stakes import tried_by
from search.levels.players import Weakness
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import Budget, Decisions


class Turn(NamedTuple):
    state: State  # before its actions
    played: Decisions
    is_advised: bool


def advice(state: State, iterations: int = 24) -> Decisions:
    budget = Budget(iterations=iterations if awaiting(state) in DECIDING else 0, threads=1)
    return decide(state, budget, Tuning()).plans[0].entries


def weak_game(
    seed: int, weakness: Weakness, takes_advice: Callable[[State], bool], options: Options
) -> Iterator[Turn | State]:
    """Each turn's actions, and then the last position. An advised turn is so to its end."""
    dealer, chance = Dealer(seed), Random(seed)
    state, is_advised, is_fresh, has_chosen = opening(dealer.setup(options, 4)), False, True, False
    while not state.result:
        awaited = awaiting(state)
        may_choose = awaited is Awaiting.INFECT and not state.turn.revealed and not has_chosen
        is_asked = awaited in DECIDING or (
            may_choose and (held_events(state) or [*responses(state)])
        )
        if dealer.is_due(state) or not is_asked:
            state, has_chosen = apply(state, dealer.deal(state)).state, False
            is_fresh |= awaited is Awaiting.DRAW
            continue
        begins = is_fresh and awaited is Awaiting.ACTION
        is_advised = takes_advice(state) if begins else is_advised
        own = (
            None if is_advised else tried_by(state, weakness, chance.getrandbits(40), 1)[0].entries
        )
        played = advice(state) if own is None or (awaited in DECIDING and not own) else own
        if begins:
            yield Turn(state, played, is_advised)
        state, is_fresh, has_chosen = after(state, played), is_fresh and not begins, True
    yield state
