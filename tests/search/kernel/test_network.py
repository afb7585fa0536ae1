import numba
import numpy as np
import pytest

from advisor.record import Game
from advisor.rules.pieces import Role
from advisor.rules.status import awaiting
from search.arena.games import Contestant, Deal, play_game
from search.arena.settings import options_from
from search.kernel import vectors
from search.kernel.game.moves import MoveKind
from search.kernel.jit import dtype_of, new, zeros
from search.kernel.lookahead.planner import Planner
from search.kernel.lookahead.root import evaluate
from search.kernel.network import reach, storage
from search.kernel.network.backward import Example, GradientBuffers, backward_pass
from search.kernel.network.forward import QuickLayers
from search.kernel.network.inputs import Inputs, add_item
from search.kernel.network.move_tables import DeedInput, MoveInput
from search.kernel.network.rows import row_of, rows_of
from search.kernel.network.scores import score_range
from search.kernel.network.tables import (
    AXES,
    TABLES,
    GameInput,
    SeatInput,
    StackInput,
    shape_of,
    span_of,
)
from search.kernel.packing import pack
from search.kernel.workspace import weights, workspace
from search.results import Budget
from search.training import checkpoint
from search.training.renewal import renew_idle_units
from tests.tables import game_after

EVERYTHING = (
    "brink=2013 boxes=lab,emergency event-count=23 challenges=panic,quarantines,emergencies"
)


@numba.njit(_nrt=False)
def range_of(position):
    return score_range(position)


@pytest.fixture
def examples():
    """One position, taught as a certain loss."""
    examples = zeros(dtype_of(Example), 1)
    examples["position"][0] = pack(game_after().state)
    examples["target"] = range_of(pack(game_after().state))[0]
    return examples


def test_the_gradients_are_those_of_the_cross_entropy(examples):
    weights, buffers = storage.untrained(1), new(GradientBuffers)
    reach.prepare(buffers.inputs.reach)
    values, gradients = storage.flat(weights), storage.flat(buffers.gradients)

    def loss():  # the squared error is the squared chance
        return -np.log(1 - np.sqrt(backward_pass(buffers, weights, examples, np.arange(1), False)))

    loss()
    found = gradients.copy()
    direction = np.sign(found) * np.random.default_rng(0).random(len(found), np.float32) * 2e-5
    values += direction
    above = loss()
    values -= 2 * direction
    assert (above - loss()) / 2 == pytest.approx(float(found @ direction), rel=0.02)


def opinion(network, examples, favours_early=False):
    """The network's win chance for a lone example, and the gradients that it leaves."""
    buffers = new(GradientBuffers)
    reach.prepare(buffers.inputs.reach)
    error = backward_pass(buffers, network, examples, np.arange(1), favours_early)
    return np.sqrt(error), buffers.gradients


@pytest.mark.parametrize(("deck", "weight"), [(50, 2), (24, 1), (11, 0.5)])
def test_in_polishing_an_example_weighs_as_much_as_its_deck(examples, deck, weight):
    examples["position"]["deck"] = deck
    even, early = (opinion(storage.load(), examples, favours) for favours in (False, True))
    assert early[0] == even[0]
    assert early[1].wide == pytest.approx(weight * even[1].wide, rel=1e-3, abs=1e-7)


def test_the_weights_that_play_agree_with_the_network_that_learnt(examples):
    network, position = storage.load(), pack(game_after().state)
    with workspace() as memory:
        played = evaluate(memory.planner, storage.for_play(network), position)
    low, high = range_of(position)
    assert (played - low) / (high - low) == pytest.approx(opinion(network, examples)[0], abs=0.001)


@pytest.mark.parametrize("game", ["", "brink=2013 challenges=virulent,mutation", EVERYTHING])
def test_a_value_does_not_depend_on_the_positions_evaluated_before_it(game):
    """Parts of a description are kept from one position to the next."""
    deal = Deal(options_from(game), 4, seed=3)
    entries = play_game(deal, Contestant(Budget(iterations=0))).entries
    states = [step.state for step in Game().enter(*entries) if awaiting(step.state) != "setup"]
    used = new(Planner)
    reach.prepare(used.evaluator.inputs.reach)
    for position in map(pack, states):
        fresh = new(Planner)
        reach.prepare(fresh.evaluator.inputs.reach)
        assert evaluate(used, weights(), position) == evaluate(fresh, weights(), position)


def test_integer_weights_round_alike_on_every_processor():
    portable = vectors._lanewise(None, vectors._fractions_of)

    @numba.njit(_nrt=False)
    def both_ways(layers, number):
        vectors.set_row(layers.color, 1, vectors.weighed(vectors.row(layers.color, 0), number))
        vectors.set_row(layers.color, 2, portable(vectors.row(layers.color, 0), number))

    layers = new(QuickLayers)
    layers.color[0] = np.random.default_rng(0).integers(-32767, 32768, 64)
    for number in (1, 777, 32767):
        both_ways(layers, number)
        expected = np.floor(layers.color[0].astype(int) * number / vectors.WHOLE + 0.5)
        assert layers.color[1].tolist() == layers.color[2].tolist() == expected.tolist()


def test_renewing_idle_units_changes_no_opinion_and_lets_them_learn(examples):
    network = storage.load()
    before, gradients = opinion(network, examples)
    assert renew_idle_units(network, gradients, seed=0) > 0
    after, new_gradients = opinion(network, examples)
    assert after == pytest.approx(before)
    assert np.count_nonzero(new_gradients.head_to_odds) > np.count_nonzero(gradients.head_to_odds)


def test_a_count_off_its_axis_stands_for_the_nearest_end():
    @numba.njit(_nrt=False)
    def both_ways(inputs, first, second, third):
        pick = (StackInput.ODDS, first, second, third)
        last = (StackInput.CITY, 1, third, 0)
        add_item(inputs, 0, rows_of((pick, pick, pick, pick, pick, pick, pick, last)))
        return row_of(*pick)

    inputs, odds, city = new(Inputs), span_of(StackInput.ODDS)[1], span_of(StackInput.CITY)[1]
    assert both_ways(inputs, -3, 99, 5) == odds.start + 11 * 12 + 5
    assert inputs["item"][0].tolist() == [odds.start + 11 * 12 + 5] * 7 + [city.start + 48 + 5]


def test_weights_survive_saving(tmp_path):
    weights = storage.untrained(2)
    storage.save(weights, tmp_path / "weights.npz", np.float32)
    assert (storage.flat(storage.load(tmp_path / "weights.npz")) == storage.flat(weights)).all()


@pytest.mark.parametrize("content", [b"", b"weights", b"PK\x03\x04 torn"])
def test_a_file_that_is_not_weights_is_refused_by_name(tmp_path, content):
    (tmp_path / "odd.npz").write_bytes(content)
    with pytest.raises(storage.WeightsError, match=r"odd\.npz"):
        storage.load(tmp_path / "odd.npz")


def test_the_shipped_weights_stay_under_five_megabytes():
    assert storage.SHIPPED.stat().st_size < 5_000_000


@pytest.mark.parametrize("rows", [None, 1, -1])
def test_weights_for_another_list_of_roles_are_refused(tmp_path, rows):
    parts = storage.parts(storage.untrained(0))
    table = parts.pop("table.role")
    np.savez(tmp_path / "old.npz", **parts, **({"table.role": table[:rows]} if rows else {}))
    with pytest.raises(storage.WeightsError, match=r"table\.role"):
        storage.load(tmp_path / "old.npz")


def test_every_role_has_rows_of_its_own():
    assert {shape_of(table)[0] for table in (*SeatInput, GameInput.ROLE)} == {len(Role)}


@pytest.fixture
def older():
    """Arrays in the shapes from before In the Lab and State of Emergency."""
    arrays = storage.parts(storage.untrained(0))
    for name, group in TABLES.items():
        for table in group:
            key, shape = (
                f"{name}.{table.name}".lower(),
                [getattr(a, "older", a) for a in AXES[table]],
            )
            rows = arrays.pop(key).reshape(*shape_of(table), -1)[tuple(map(slice, shape))]
            arrays |= {key: rows.reshape(-1, rows.shape[-1])} if rows.size else {}
    return arrays | {"policy": np.arange(8192, dtype=np.float32)[None]}


def test_older_weights_keep_their_rows_and_grow_the_rest(tmp_path, older):
    np.savez(tmp_path / "older.npz", **older)
    network = storage.load(tmp_path / "older.npz")
    parts = storage.parts(network)
    roles, had = parts["holding.role"].reshape(7, len(Role), 5, -1), older["holding.role"]
    assert (roles[:, :13].reshape(had.shape) == had).all()
    assert roles[:, -1] == pytest.approx(roles[:, :13].mean(axis=1), abs=1e-6)
    assert (parts["table.event_held"][:52] == older["table.event_held"]).all()
    assert not parts["table.event_held"][52:].any()
    assert not parts["table.running"].any()

    after = network.policy[0, span_of(MoveInput.AFTER)[1]].reshape(shape_of(MoveInput.AFTER))
    assert after[:22, :22].ravel().tolist() == list(range(353, 353 + 22 * 22 * 2))
    assert (after[MoveKind.RUSH, :22] == after[MoveKind.SHUTTLE, :22]).all()
    assert not network.policy[0, span_of(DeedInput.MARKER)[1]].any()


def test_older_weights_that_lack_a_table_are_refused(tmp_path, older):
    del older["table.role"]
    np.savez(tmp_path / "older.npz", **older)
    with pytest.raises(storage.WeightsError, match=r"table\.role"):
        storage.load(tmp_path / "older.npz")


def test_an_older_checkpoint_grows_in_the_same_way(tmp_path, older):
    notes = np.array(b'{"seed": 1, "games": 9, "origin": null, "reports": []}')
    np.savez(tmp_path / "run.npz", notes=notes, **{f"mean/{name}": older[name] for name in older})
    np.savez(tmp_path / "older.npz", **older)
    network = storage.untrained(1)
    assert checkpoint.load(tmp_path / "run.npz", {"mean": network}).games == 9
    assert (storage.flat(network) == storage.flat(storage.load(tmp_path / "older.npz"))).all()
