"""How a budget is shared out, and what one search leaves for the next."""

from collections import deque

import pytest

from search.analysis.apply_entries import after
from search.kernel.lookahead.tree import MAX_VISITS
from search.mcts import rate
from search.mcts.advice import advise
from search.mcts.memory import SearchMemory
from search.mcts.proposals import completed, proposals
from search.mcts.root_search import RootSearch
from search.mcts.tuning import Tuning, expected_iterations
from search.results import MAX_ITERATIONS, Budget
from tests.tables import game_after

TUNING = Tuning().sized(100)


@pytest.fixture
def untimed(monkeypatch):
    monkeypatch.setattr(rate, "_latest", deque(maxlen=9))


def searched(state, plans, memory, futures=4, seed=0):
    search = RootSearch(state, plans, TUNING, seed, memory)
    steps = search.futures_played()
    for _ in range(futures):
        next(steps)
    steps.close()
    search.tally()
    return search


def test_more_thought_goes_deeper_and_wider():
    usual, longer, longest = (Tuning().sized(n) for n in (5_000, 80_000, MAX_ITERATIONS))
    assert usual.visits < longer.visits < longest.visits == MAX_VISITS
    assert usual.width < longer.width


def test_seconds_are_shared_out_at_the_usual_rate_of_this_computer(untimed):
    for seconds in (1, 1, 30):
        rate.note(400, seconds)
    assert expected_iterations(Budget(seconds=2), threads=3) == 2_400
    assert expected_iterations(Budget(iterations=70), threads=3) == 70


def test_each_search_is_timed(untimed):
    assumed = rate.iterations_a_second()
    advise(game_after().state, Budget(iterations=30, threads=1))
    assert rate.iterations_a_second() != assumed


def test_futures_are_not_played_again_after_the_first_action_of_a_plan():
    state, memory = game_after().state, SearchMemory()
    plan = proposals(state, TUNING)[0]
    first = searched(state, [plan], memory)
    later = after(state, plan.entries[:1])
    rest = completed(later, plan.entries[1:], TUNING)
    again = searched(later, [rest], memory)
    assert (again.futures, again.iterations) == (4, 0)
    assert again.score(0) == pytest.approx(first.score(0))
    assert searched(later, [rest], memory, futures=6).iterations == 2 * TUNING.visits


def test_other_futures_are_not_taken_from_the_memory():
    state, memory = game_after().state, SearchMemory()
    plans = proposals(state, TUNING)[:1]
    first = searched(state, plans, memory)
    assert searched(state, plans, memory, seed=1).iterations == first.iterations
