import numba
import numpy as np
import pytest

from advisor.dealer import Dealer
from advisor.rules.options import Options
from search.analysis.apply_entries import opening
from search.kernel.game.moves import MoveKind, make_move
from search.kernel.game.position import Position
from search.kernel.jit import dtype_of, new, zeros
from search.kernel.lookahead.killers import KillerTable
from search.kernel.lookahead.planner import begin_turn, try_line
from search.kernel.lookahead.tree import BRANCHES, try_future
from search.kernel.packing import number_of, pack, whereabouts
from search.kernel.workspace import weights, workspace
from tests.search.tables import after, table

pytestmark = pytest.mark.slow


def search(state, seed, visits, futures=1, width=3, killer_lines=8):
    """Each future's value, and the tree that grew beneath the last."""
    ends, values = zeros(dtype_of(Position), 1), np.zeros((futures, 1))
    ends[0] = pack(state)
    with workspace() as memory:
        tree = memory.tree
        tree.visits, tree.width, tree.wide_width = visits, width, 32
        tree.killer_lines, tree.luck_samples, tree.widening = killer_lines, 4, 0.5
        tree.prior_weight, tree.exploration_constant = 0.3, 0.1
        tree.killers = new(KillerTable)
        for number, value in enumerate(values):
            try_future(
                tree, memory.planner, weights(), ends, whereabouts(state), seed, number, value
            )
        return values.ravel(), tree.decisions[: tree.decision_count].copy(), tree.branches.copy()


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
        _, _, branches = search(known_infections, seed, visits=2)
        for decision, plans in enumerate((first_turns, later_turns)):
            best = branches[1 + BRANCHES * decision]["position"]
            plans.add(tuple(best[name].tobytes() for name in ("pawn", "hand", "cubes")))
    assert len(first_turns) == 1
    assert len(later_turns) > 6  # so the futures did differ in what came after


def test_more_visits_grow_the_tree_both_down_and_across(known_infections):
    _, decisions, branches = search(known_infections, seed=0, visits=24)
    parents = decisions["parent"].tolist()
    decks = {int(branches[parent]["position"]["deck"]) for parent in parents}
    assert len(decks) >= 3
    assert len(set(parents)) < len(parents)
    assert parents.count(0) == 1


def test_killer_lines_keep_what_a_wide_beam_found_for_the_narrow_ones_after_it():
    gains = []
    for seed in range(6):
        state = after(opening(Dealer(seed).setup(Options(), 4)), "pass")
        recalled, forgotten = (
            search(state, 0, 1, 16, 1, killer_lines)[0] for killer_lines in (8, 0)
        )
        assert recalled[0] == forgotten[0]  # a future draws only on those before it
        gains += list((recalled - forgotten)[9:])
    assert min(gains) > -1e-9
    assert max(gains) > 0.001


@numba.njit(_nrt=False)
def takes_line(planner, network, root, line):
    begin_turn(planner, network, root, 1, 1, False)
    try_line(planner, network, root, line)
    return planner.plan_count == 1


@pytest.mark.parametrize(
    ("hand", "kinds", "taken"),
    [
        ("lima", (MoveKind.DIRECT, MoveKind.PASS), True),
        ("paris", (MoveKind.DIRECT, MoveKind.PASS), False),
        ("lima", (MoveKind.DIRECT, MoveKind.TREAT, MoveKind.PASS), False),
        ("lima", (MoveKind.DIRECT,), False),
    ],
)
def test_a_remembered_line_counts_only_where_it_is_a_whole_legal_turn(hand, kinds, taken):
    subjects = {
        MoveKind.DIRECT: (number_of("lima"), 0),
        MoveKind.TREAT: (1, -1),
        MoveKind.PASS: (-1, -1),
    }
    line = np.array([move(kind.value, *subjects[kind]) for kind in kinds])
    root = pack(table(f"medic atlanta: {hand}", "scientist cairo"))
    with workspace() as memory:
        assert takes_line(memory.planner, weights(), root, line) == taken


@numba.njit(_nrt=False)
def move(kind, subject, seat):
    return make_move(kind, subject, seat)
