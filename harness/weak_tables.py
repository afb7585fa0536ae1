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
from search.analysis.calibration import log_odds
from search.levels.players import FITTED, HELD_OUT, Weakness
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.mcts.weakened_plans import tried_by
from search.results import Budget, Decisions, OwnTurn

Table = Callable[[State, int], Decisions | None]  # what it plays by itself, with a seed
TakesAdvice = Callable[[State, tuple[OwnTurn, ...]], bool]


class Turn(NamedTuple):
    state: State  # before its actions
    played: Decisions
    is_advised: bool
    own_turns: tuple[OwnTurn, ...]  # before this one


def advice(state: State, iterations: int) -> Decisions:
    budget = Budget(iterations=iterations if awaiting(state) in DECIDING else 0, threads=1)
    return decide(state, budget, Tuning()).plans[0].entries


def weakened(weakness: Weakness) -> Table:
    return lambda state, seed: tried_by(state, [weakness], seed)[0].entries


def debating(state: State, seed: int) -> Decisions | None:
    """Three friends propose a turn each, and the table misjudges them. No weakness is like it."""
    chance = Random(seed)
    proposed = tried_by(state, chance.sample([*FITTED.values(), *HELD_OUT.values()], 3), seed)
    return max(proposed, key=lambda plan: log_odds(plan.prior) + chance.gauss(0, 0.5)).entries


def weak_game(
    seed: int,
    table: Table,
    takes_advice: TakesAdvice,
    options: Options,
    iterations: Callable[[], int] = lambda: 24,
) -> Iterator[Turn | State]:
    """Each turn's actions, and then the last position. An advised turn is so to its end."""
    dealer, chance = Dealer(seed), Random(seed)
    state, is_advised, is_fresh, has_chosen = opening(dealer.setup(options, 4)), False, True, False
    own_turns: tuple[OwnTurn, ...] = ()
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
        is_advised = takes_advice(state, own_turns) if begins else is_advised
        own = None if is_advised else table(state, chance.getrandbits(40))
        played = (
            advice(state, iterations()) if own is None or (awaited in DECIDING and not own) else own
        )
        if begins:
            yield Turn(state, played, is_advised, own_turns)
            own_turns += (OwnTurn(state, played),) * (not is_advised)
        state, is_fresh, has_chosen = after(state, played), is_fresh and not begins, True
    yield state
