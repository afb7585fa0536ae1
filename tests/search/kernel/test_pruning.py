import numpy as np

from search.kernel.jit import dtype_of, zeros
from search.kernel.lookahead.root import Proposal, propose
from search.kernel.network import storage
from search.kernel.network.move_tables import POLICY_TABLES, MoveInput
from search.kernel.network.tables import POLICY_ROWS, span_of
from search.kernel.packing import pack
from search.kernel.workspace import weights, workspace
from search.training.fitting import Fitter
from tests.search.tables import cured, table
from tests.tables import game_after


def planned(state, network, learning):
    """The evaluations, the best plan and the policy's gradients."""
    found = zeros(dtype_of(Proposal), 1)
    with workspace() as memory:
        planner, pruner = memory.planner, memory.planner.pruner
        before, pruner.learning, pruner.gradients = planner.evaluator.evaluations, learning, 0
        propose(planner, network, pack(state), 4, False, found)
        pruner.learning = False
        return planner.evaluator.evaluations - before, found[0], pruner.gradients.copy()


def test_the_policy_has_room_for_its_tables():
    assert max(span_of(each)[1].stop for each in POLICY_TABLES) <= POLICY_ROWS


def test_pruning_saves_evaluations_and_keeps_the_plan_about_as_good():
    state = game_after().state
    (pruned, plan, gradients), (whole, best, _) = (
        planned(state, weights(), learning) for learning in (False, True)
    )
    assert pruned < 0.7 * whole
    assert plan.value > best.value - 0.01
    assert not gradients.any()


def test_a_cure_is_tried_whatever_the_policy_thinks():
    state = table(
        "medic atlanta: chicago essen london madrid milan",
        "scientist lima:",
        then=cured("red", "black", "yellow"),
    )
    network = storage.load()
    network.policy[:] = 0
    kinds = network.policy[0, span_of(MoveInput.KIND)[1]].reshape(-1, 16)
    kinds[0] = 20  # it likes nothing but drives
    assert planned(state, storage.for_play(network), False)[1].end.cured == 15


def test_the_policy_learns_which_moves_the_network_likes():
    state, fitter = game_after("set outbreaks 6").state, Fitter(storage.load())
    fitter.network.policy[:] = 0
    slopes = []
    for _ in range(30):
        *_, gradients = planned(state, storage.for_play(fitter.network), True)
        fitter.step_policy(*gradients)
        slopes.append(np.abs(gradients[0]).sum())
    assert slopes[-1] < 0.7 * slopes[0]
