"""How fast the search is, on positions that do not depend on its weights."""

import hashlib
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Final

from advisor.dealer import Dealer
from advisor.notation import canonical
from advisor.rules.legal import legal_actions, legal_entries
from advisor.rules.options import Options
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.analysis.apply_entries import opening
from search.kernel.game.position import Position
from search.kernel.jit import dtype_of, zeros
from search.kernel.lookahead.workloads import plan_turns, play_at_random
from search.kernel.packing import pack
from search.kernel.workspace import weights, workspace
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import Advice, Budget

_GAMES: Final = 8
_TURNS_IN: Final = 5


@dataclass(frozen=True)
class Speeds:
    """Each a second."""

    referee_actions: float
    kernel_actions: float
    positions_evaluated: float
    iterations_one_core: float
    iterations_all_cores: float
    cores: int
    signature: str


def measure(options: Options, seconds: float, cores: int) -> Speeds:
    """Each figure takes about `seconds`."""
    starts = [opening(Dealer(seed).setup(options, 4)) for seed in range(_GAMES)]
    middles = [_some_turns_in(start, seed) for seed, start in enumerate(starts)]
    packed_starts, packed_middles = (zeros(dtype_of(Position), _GAMES) for _ in range(2))
    for place in range(_GAMES):
        packed_starts[place], packed_middles[place] = pack(starts[place]), pack(middles[place])
    seeds = cycle(range(_GAMES))

    def referee_game() -> int:
        seed = next(seeds)
        return sum(awaiting(s) is Awaiting.ACTION for s in _random_game(starts[seed], seed))

    with workspace() as memory:
        planner, future = memory.planner, memory.future
        actions = _rate(lambda: play_at_random(planner, future, packed_starts, 1000), seconds)
        positions = _rate(
            lambda: plan_turns(planner, weights(), future, packed_middles, 8), seconds
        )
    one_core, all_cores = _search_rates(middles, max(int(1000 * seconds), 50), (1, cores))
    return Speeds(
        referee_actions=_rate(referee_game, seconds),
        kernel_actions=actions,
        positions_evaluated=positions,
        iterations_one_core=one_core,
        iterations_all_cores=all_cores,
        cores=cores,
        signature=_signature(middles),
    )


def _rate(work: Callable[[], int], seconds: float) -> float:
    work()  # so that loading the code is not timed
    done, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        done += work()
    return done / spent


def _search_rates(states: list[State], iterations: int, threads: tuple[int, ...]) -> list[float]:
    """The thread counts take turns on each position, so that a busy moment slows them alike."""

    def search(state: State, count: int) -> Advice:
        budget = Budget(iterations=iterations, threads=count)
        return decide(state, budget, Tuning(root_width=8), shown=3)

    search(states[0], max(threads))
    rounds = [[search(state, count) for count in threads] for state in states]
    return [
        sum(each.iterations for each in column) / sum(each.seconds for each in column)
        for column in zip(*rounds, strict=True)
    ]


def _random_game(state: State, seed: int) -> Iterator[State]:
    dealer, chance = Dealer(seed), random.Random(seed)
    while not state.result:
        yield state
        moment = awaiting(state)
        if dealer.declaration(state) or moment not in (Awaiting.ACTION, Awaiting.DISCARD):
            entry = dealer.deal(state)
        else:
            choices = legal_actions(state) if moment is Awaiting.ACTION else legal_entries(state)
            entry = chance.choice(list(choices))
        state = apply(state, entry).state


def _some_turns_in(start: State, seed: int) -> State:
    """Reached by drawing without acting, so that no move order can change it."""
    state, latest, dealer, turns = start, start, Dealer(seed), 0
    while turns < _TURNS_IN and not state.result and awaiting(state) is not Awaiting.DISCARD:
        state = apply(state, dealer.deal(state)).state
        if awaiting(state) is Awaiting.ACTION:
            latest, turns = state, turns + 1
    return latest


def _signature(states: list[State]) -> str:
    """A digest of the advice on a fixed budget. It changes only when the search plays otherwise."""
    digest = hashlib.sha256()
    for state in states:
        for plan in decide(state, Budget(iterations=200, threads=1), Tuning(), shown=3).plans:
            digest.update(f"{[canonical(e) for e in plan.entries]} {plan.win:.3f}".encode())
    return digest.hexdigest()[:12]
