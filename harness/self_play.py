"""Self-play through the referee, for the team plan's benchmarks and tests."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Final, TypeAlias

from advisor.dealer import Dealer
from advisor.rules.entries import Entry
from advisor.rules.options import Options
from advisor.rules.pieces import Challenge
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting, held_events
from harness.random_games import E, P, Q, V, with_boxes
from search.analysis.apply_entries import opening
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import Budget

Policy: TypeAlias = Callable[[State], Sequence[Entry]]

_BRINK: Final = 2013
TABLES: Final = (
    (Options(), 4),
    (Options(brink=_BRINK), 4),
    (Options(), 2),
    (Options(brink=_BRINK, challenges=frozenset({Challenge.MUTATION})), 3),
    (Options(epidemics=4), 4),
    (Options(brink=2009, challenges=frozenset({Challenge.VIRULENT})), 5),
    (Options(), 3),
    (Options(brink=_BRINK, challenges=frozenset({Challenge.BIOTERRORIST})), 3),
)
BOX_TABLES: Final = (
    (with_boxes("lab emergency", brink=_BRINK), 4),
    (with_boxes("emergency", Q), 3),
    (with_boxes("lab", brink=_BRINK), 3),
    (with_boxes("emergency", E), 4),
    (with_boxes("lab emergency", V, P, Q, E, brink=_BRINK, epidemics=4), 4),
    (with_boxes("lab emergency", brink=_BRINK), 2),
)
Tables: TypeAlias = Sequence[tuple[Options, int]]
_DECISIONS: Final = (Awaiting.ACTION, Awaiting.DISCARD, Awaiting.ORDER)


def network_alone(state: State) -> Sequence[Entry]:
    return decide(state, Budget(iterations=0, threads=1), Tuning()).plans[0].entries


def new_game(seed: int, tables: Tables = TABLES) -> tuple[Dealer, State]:
    dealer = Dealer(seed)
    return dealer, opening(dealer.setup(*tables[seed % len(tables)]))


def play(dealer: Dealer, state: State, policy: Policy = network_alone) -> Iterator[State]:
    """The position at the start of each turn, and the last one of the game."""
    seat = None
    while state.result is None:
        if dealer.is_due(state):
            state = apply(state, dealer.deal(state)).state
            continue
        if state.turn.seat != seat and awaiting(state) is Awaiting.ACTION:
            seat = state.turn.seat
            yield state
        must_ask = awaiting(state) in _DECISIONS or held_events(state)
        entries = policy(state) if must_ask else ()
        for entry in entries or (dealer.deal(state),):
            state = apply(state, entry).state
            if dealer.declaration(state):
                break
    yield state


def games(first_seed: int = 0, tables: Tables = TABLES) -> Iterator[list[State]]:
    """For one seed after another, the start of each turn."""
    for seed in count(first_seed):
        yield list(play(*new_game(seed, tables)))[:-1]
