import numpy as np
import pytest

from search.desk import desk, weights
from search.kernel.game.position import Position
from search.kernel.jit import dtype_of, zeros
from search.kernel.lookahead.tree import BRANCHES, try_futures
from search.kernel.packing import pack, whereabouts
from tests.search.tables import after, table


def search_one_future(state, seed, visits):
    """The tree that grows beneath one future: each fork with the plans made there."""
    ends, value = zeros(dtype_of(Position), 1), np.zeros((1, 1))
    ends[0] = pack(state)
    with desk() as at:
        tree = at.tree
        tree.width, tree.spread, tree.doubt, tree.curiosity, tree.widening = 3, 4, 0.3, 0.1, 0.5
        try_futures(tree, at.planner, weights(), ends, whereabouts(state), seed, 0, visits, value)
        return tree.forks[: tree.fork_count].copy(), tree.branches.copy()


@pytest.fixture
def known_infections():
    """The next infections are known, so every future shows the team the same thing at first."""
    state = table(
        "medic atlanta: paris",
        "scientist cairo: lima",
        then=[
            "set cubes delhi black 3",
            "set cubes tokyo red 3",
            "set infection-top: essen / milan",
        ],
    )
    return after(state, "draw miami osaka")


def test_a_choice_in_the_tree_ignores_the_sampled_cards_not_yet_revealed(known_infections):
    first_turns, later_turns = set(), set()
    for seed in range(12):
        _, branches = search_one_future(known_infections, seed, visits=2)
        for fork, plans in enumerate((first_turns, later_turns)):
            best = branches[1 + BRANCHES * fork]["position"]
            plans.add(tuple(best[name].tobytes() for name in ("pawn", "hand", "cubes")))
    assert len(first_turns) == 1
    assert len(later_turns) > 6  # so the futures did differ in what came after


def test_more_visits_grow_the_tree_both_down_and_across(known_infections):
    forks, branches = search_one_future(known_infections, seed=0, visits=24)
    parents = forks["parent"].tolist()
    decks = {int(branches[parent]["position"]["deck"]) for parent in parents}
    assert len(decks) >= 3
    assert len(set(parents)) < len(parents)
    assert parents.count(0) == 1
