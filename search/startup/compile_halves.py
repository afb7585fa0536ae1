"""The two halves of the first compile. Run as a module, this compiles the half that is named.

They hand work to each other through the cache. One starts with the network and the other with the
rules, so that each finds the other's part there when it comes to the planner, which needs both.
"""

import gc
import os
import sys
from collections.abc import Callable

import numpy as np

from advisor.dealer import Dealer
from advisor.rules.entries import Pass
from advisor.rules.options import Options
from advisor.rules.state import State
from search.analysis.apply_entries import opening
from search.analysis.evaluation import chance_before_cards, playouts, win_chance
from search.analysis.risk import risk
from search.coach.shunning import ends_of, meeting
from search.coach.stakes import likely_plans
from search.kernel.compiling.progress import telling_when_compiled
from search.kernel.game.legal import list_legal
from search.kernel.game.position import Position
from search.kernel.game.simulator import apply_move, decide
from search.kernel.jit import compile_for, dtype_of, new, zeros
from search.kernel.lookahead.candidates import list_candidates
from search.kernel.lookahead.dominance import Rework, dominates, rework
from search.kernel.lookahead.pruning import rate_moves
from search.kernel.lookahead.race import line_wins, skip_cards
from search.kernel.lookahead.tree import try_future
from search.kernel.packing import pack, whereabouts
from search.kernel.workspace import weights, workspace
from search.levels.estimate import DEFAULT_LEVEL, TableLevel
from search.levels.leanings import leanings_of
from search.mcts.advice import advise
from search.mcts.playouts import PlayingOn
from search.mcts.proposals import proposals
from search.mcts.tuning import Tuning
from search.results import Budget, OwnTurn
from search.review.luck import value_of
from search.startup.first_compile import FIRST_PLAN_DONE


def _from_the_network(state: State, first_plan_done: Callable[[], object]) -> None:
    win_chance(state)
    proposals(state, Tuning().sized(0))
    first_plan_done()
    PlayingOn(state, ()).played(range(1), 1)
    value_of(state, 1, 0)
    playouts(state, 1)
    with workspace() as memory:
        room, position = (memory.future, memory.planner.moves), pack(state)
        compile_for(skip_cards, position, 0)
        compile_for(apply_move, position, 0)
        compile_for(list_legal, position, memory.planner.moves)
        compile_for(line_wins, *room, position, np.zeros(1, np.int64), whereabouts(state), 0)


def _from_the_rules(state: State, first_plan_done: Callable[[], object]) -> None:
    position, ends, values = pack(state), zeros(dtype_of(Position), 1), np.zeros(1)
    with workspace() as memory:
        compile_for(decide, position, 0)
        planner, moves = memory.planner, memory.planner.moves
        compile_for(list_candidates, position, moves, 0, True, True)
        rating = planner.pruner, weights().general, planner.evaluator.inputs
        compile_for(rate_moves, *rating, position, moves, 1)
        risk(state)
        compile_for(rework, new(Rework), position, np.zeros(1, np.int64), position)
        dominates(position, position)
        first_plan_done()
        searching = memory.tree, planner, weights()
        compile_for(try_future, *searching, ends, whereabouts(state), 0, 0, values)
    chance_before_cards(state)
    leanings_of([OwnTurn(state, (Pass(),))], TableLevel.named(DEFAULT_LEVEL))
    best, _ = likely_plans(state)
    meeting(state, (), ends_of([best[0].end]))


def load_everything() -> None:
    """Both halves in this process, which compiles whatever the cache lacks."""
    state = opening(Dealer(0).setup(Options()))
    _from_the_network(state, lambda: None)
    _from_the_rules(state, lambda: None)
    for iterations in (4, 24):  # the second is warm, and times the search
        advise(state, Budget(iterations=iterations, threads=1))


def main(half: int) -> None:
    def tell(news: str) -> None:
        # Writing fails once nobody waits for the work any more, and that ends it.
        os.write(sys.stdout.fileno(), f"{news}\n".encode())

    gc.set_threshold(200_000)  # the compiler makes millions of objects that last
    state = opening(Dealer(0).setup(Options()))
    with telling_when_compiled(tell):
        (_from_the_network, _from_the_rules)[half](state, lambda: tell(FIRST_PLAN_DONE))


if __name__ == "__main__":
    main(int(sys.argv[1]))
