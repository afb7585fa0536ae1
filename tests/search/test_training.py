import random

import pytest

from advisor.rules.pieces import Challenge, Role
from search.kernel.lookahead.root import evaluate
from search.kernel.network import storage
from search.kernel.packing import pack
from search.kernel.workspace import workspace
from search.training import schedule
from search.training.games import random_start
from search.training.trainer import Trainer


def test_training_meets_every_team_role_difficulty_and_challenge():
    chance = random.Random(0)
    starts = [random_start(chance) for _ in range(300)]
    assert {len(start.players) for start in starts} == {2, 3, 4, 5}
    assert {player.role for start in starts for player in start.players} == set(Role)
    assert {start.options.epidemics for start in starts} == {4, 5, 6, 7}
    assert {kind for start in starts for kind in start.options.challenges} == set(Challenge)


def test_training_learns_and_resumes_where_it_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(schedule, "FEWEST_LESSONS", 1000)
    assert len(list(Trainer(tmp_path, threads=2).train(100))) == 1
    # An untrained team loses, and the first thing to learn is that it will.
    start = pack(random_start(random.Random(1)))
    with workspace() as memory:
        before = evaluate(memory.planner, storage.for_play(storage.untrained(0)), start)
        learnt = storage.for_play(storage.load(tmp_path / "learner.npz"))
        assert evaluate(memory.planner, learnt, start) < before - 0.005

    resumed = Trainer(tmp_path, threads=1)
    assert resumed.played == 100
    assert list(resumed.train(100)) == []


def test_training_settles_twice():
    rates = [schedule.stage(played, 100_000).rate for played in (20_000, 79_980, 80_000, 99_980)]
    assert rates == pytest.approx([1.3e-3, 3e-5, 6e-4, 3e-5], rel=0.03)


def test_training_ends_on_the_mean_of_its_two_networks(tmp_path, monkeypatch):
    # Without examples the second network is the untrained one.
    monkeypatch.setattr(Trainer, "_study", lambda *_: None)
    list(Trainer(tmp_path, threads=1).train(40))
    untrained, other = storage.untrained(0), storage.untrained(1)
    assert storage.load(tmp_path / "settled.npz").wide == pytest.approx(untrained.wide, abs=1e-4)

    storage.save(other, tmp_path / "settled.npz")
    monkeypatch.setattr(schedule, "first_settling", lambda _: 10)
    list(Trainer(tmp_path, threads=1).train(60))
    mean = (untrained.wide + other.wide) / 2
    assert storage.load(tmp_path / "weights.npz").wide == pytest.approx(mean, abs=1e-4)


def test_a_damaged_checkpoint_is_refused_and_kept(tmp_path):
    (tmp_path / "progress.npz").write_text("torn")
    with pytest.raises(storage.WeightsError, match=r"\.npz"):
        Trainer(tmp_path, threads=1)
    assert (tmp_path / "progress.npz").read_text() == "torn"
