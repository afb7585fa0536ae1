import random

import numpy as np
import orjson
import pytest

from advisor.rules.options import Expansion
from advisor.rules.pieces import Challenge, Role
from advisor.rules.state import Result
from search.analysis.calibration import Correction, Horizon
from search.arena.games import AdvisedTurn, Deal, PlayedGame
from search.arena.settings import options_from
from search.kernel.jit import copy_of
from search.kernel.lookahead.root import evaluate
from search.kernel.network import storage
from search.kernel.network.manifest import MANIFEST, SPECIALIST, checksum, shipped_manifest
from search.kernel.packing import pack
from search.kernel.workspace import workspace
from search.training import calibrating, leg, schedule
from search.training.games import openings, random_deal, start_of
from search.training.replay import ReplayBuffer
from search.training.takeovers import let_weak_table_play
from search.training.trainer import Trainer
from tests.tui.cli.running import run

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def short_schedule(monkeypatch):
    """So that a few rounds pass through restarts, a renewal, averaging and a full ring."""
    monkeypatch.setattr(schedule, "LEG_GAMES", 192)
    monkeypatch.setattr(schedule, "WARM_UP_STEPS", 4)
    monkeypatch.setattr(schedule, "REWARD_GAMES", 64)
    monkeypatch.setattr(schedule, "AVERAGED_SHARE", 0.9)
    monkeypatch.setattr(schedule, "RENEWAL_ROUNDS", 2)
    monkeypatch.setattr(schedule, "MOST_EXAMPLES", 8000)
    monkeypatch.setattr(schedule, "FEWEST_EXAMPLES", 4000)


def test_training_meets_every_team_role_difficulty_and_challenge():
    chance = random.Random(0)
    starts = [start_of(random_deal(chance)) for _ in range(600)]
    assert {len(start.players) for start in starts} == {1, 2, 3, 4, 5, 6}
    assert {player.role for start in starts for player in start.players} == set(Role)
    assert {start.options.epidemics for start in starts} == {3, 4, 5, 6, 7}
    assert {box for start in starts for box in start.options.expansions} == set(Expansion)
    for rule in ("actions", "hand_limit", "start", "event_count"):
        assert len({getattr(start.options, rule) for start in starts}) > 2
    assert {kind for start in starts for kind in start.options.challenges} == set(Challenge)


@pytest.mark.parametrize("further", [False, True])
def test_the_rate_only_falls_and_a_run_ends_by_polishing(further):
    stages = [schedule.stage(played, 10**6, further) for played in range(0, 10**6 + 1, 10**4)]
    rates = [stage.rate for stage in stages]
    assert rates == sorted(rates, reverse=True)
    assert rates[-1] == schedule.LAST_RATE
    assert [stage.favours_early for stage in stages] == [further] * 42 + [True] * 59


def test_neither_threads_nor_resuming_change_a_run(tmp_path):
    whole = list(Trainer(tmp_path / "whole", 2, seed=5, games=400).train())

    for _ in whole:
        next(Trainer(tmp_path / "parts", 1, seed=5, games=400).train())
        (tmp_path / "parts" / "weights.npz").unlink()  # the checkpoint alone is carried on
    assert (tmp_path / "parts" / "progress.npz").stat().st_size < 5_000_000
    resumed = Trainer(tmp_path / "parts", 1, seed=None, games=None)
    assert (resumed.progress.reports, list(resumed.train())) == (whole, [])
    first, second = (storage.load(tmp_path / name / "weights.npz") for name in ("whole", "parts"))
    assert [report.played for report in whole] == [192, 384, 400]
    assert (storage.flat(first) == storage.flat(second)).all()

    # The first thing to learn is what a game looks like when it is about to be lost.
    untrained, trained = storage.for_play(storage.untrained(5)), storage.for_play(first)
    stage, unseen = schedule.stage(100, 400, further=False), openings("9", 32, False, 1)
    examples, _ = leg.play_games(untrained, stage, unseen, np.arange(32), np.zeros(32, bool))
    hopeless = examples["position"][examples["target"] < 0.1]
    with workspace() as memory:
        before, after = (
            np.mean([evaluate(memory.planner, weights, copy_of(each)) for each in hopeless])
            for weights in (untrained, trained)
        )
    assert after < before - 0.05


def test_the_command_writes_weights_and_a_manifest_and_keeps_to_its_seed(tmp_path):
    ran = run("train", tmp_path, "--games", 8, "--seed", 3, "--threads", 1)
    manifest = orjson.loads((tmp_path / MANIFEST).read_bytes())
    assert "8 of 8 games, in " in ran.out
    assert (manifest["seed"], manifest["games"]) == (3, 8)
    assert manifest["weights_sha256"] == checksum(tmp_path / "weights.npz")
    specialist = orjson.loads((tmp_path / SPECIALIST / MANIFEST).read_bytes())
    assert specialist["started_from_sha256"] == manifest["weights_sha256"]
    assert orjson.loads((tmp_path / "levels.json").read_bytes())["seed"] == 3
    refused = run("train", tmp_path, "--seed", 4)
    assert (refused.status, "seed 3" in refused.err) == (2, True)

    # Resuming repeats only what has no manifest of its weights yet.
    (tmp_path / SPECIALIST / MANIFEST).write_text("torn")
    resumed = run("train", tmp_path, "--threads", 1)
    assert (resumed.out.count("Calibrating"), "levels" in resumed.out) == (1, False)
    assert orjson.loads((tmp_path / SPECIALIST / MANIFEST).read_bytes()) == specialist


def test_the_shipped_weights_are_those_of_their_manifests():
    general, specialist = shipped_manifest(False), shipped_manifest(True)
    assert (
        general["weights_sha256"] == specialist["started_from_sha256"] == checksum(storage.SHIPPED)
    )
    assert specialist["weights_sha256"] == checksum(
        storage.SHIPPED.parent / SPECIALIST / "weights.npz"
    )


@pytest.mark.parametrize("specialist", [False, True])
def test_only_a_game_with_a_terrorist_asks_the_specialist(specialist):
    challenges = "challenges=bioterrorist" if specialist else ""
    start = pack(start_of(Deal(options_from(f"brink=2013 {challenges}"), 3, 0)))
    pair = storage.untrained(0), storage.untrained(1)
    with workspace() as memory:
        both, *alone = (
            evaluate(memory.planner, storage.for_play(*networks), start)
            for networks in (pair, pair[:1], pair[1:])
        )
    assert both == alone[specialist] != alone[not specialist]


def test_games_start_again_from_the_contested_positions():
    examples, replay = openings("0", 40, False, 1), ReplayBuffer(30)
    examples["target"] = [0.5, 0.9999] * 20
    replay.add(examples)
    chosen = replay.contested(np.random.default_rng(0), 50)
    assert (chosen["target"] == 0.5).mean() > 0.9


def test_a_takeover_is_an_open_game_that_a_table_has_played_some_turns_of():
    starts, weights = openings("0", 20, False, 1), storage.for_play(storage.untrained(0))
    dealt = starts["position"]["deck"].copy()
    for place in range(20):
        let_weak_table_play(weights, starts, place, seed=place)
    assert not starts["position"]["result"].any()
    assert np.median(dealt - starts["position"]["deck"]) >= 4


def test_calibration_finds_the_true_line_whatever_the_luck_and_the_line_of_the_forecasts():
    chance, games = random.Random(0), []
    old, true = Correction(1.2, (0.3, 0.1, 0, 0)), Correction(0.7, (-0.5, 0.2, 0.01, -0.1))
    for _ in range(2_000):
        score = chance.uniform(0.05, 0.95)
        horizon = Horizon(chance.randrange(50), chance.randrange(9), chance.random() < 0.2)
        shown, real = (1 / (1 + np.exp(-line.shown_odds(score, horizon))) for line in (old, true))
        won = chance.random() < real
        turn = AdvisedTurn(0, shown, horizon, luck=won - real)
        games.append(PlayedGame(Result.WON if won else Result.LOST_CARDS, (), (turn,), 0, 0))
    line = calibrating.fitted(games, old)
    assert (line.slope, *line.shifts) == pytest.approx((true.slope, *true.shifts), abs=0.02)


def test_a_few_lucky_games_that_were_all_lost_give_a_low_chance_and_no_absurd_one():
    turns = [AdvisedTurn(0, 0.02, Horizon(deck, 8, False), deck / 200) for deck in range(50)]
    games = [PlayedGame(Result.LOST_CUBES, (), tuple(turns), 0, 0)] * 2
    line = calibrating.fitted(games, Correction(1, (0, 0, 0, 0)))
    assert -30 < line.shown_odds(0.03, turns[-1].horizon) < -4


def test_a_damaged_checkpoint_is_refused_and_kept(tmp_path):
    (tmp_path / "progress.npz").write_text("torn")
    with pytest.raises(storage.WeightsError, match=r"\.npz"):
        Trainer(tmp_path, 1, None, None)
    assert (tmp_path / "progress.npz").read_text() == "torn"
