"""Play a round of games while fitting the rounds before it, and again.

The weights follow from the seed and the number of games alone: neither the number of threads nor
stopping and resuming changes them.
"""

import io
import time
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Final

import numpy as np
import orjson

from advisor.record.atomic import write_atomically
from search.kernel.jit import Array, dtype_of, new, zeros
from search.kernel.lookahead.selfplay import SelfPlay, play_game
from search.kernel.network import storage
from search.kernel.network.backward import Example
from search.kernel.network.forward import Network, Weights
from search.kernel.network.manifest import checksum, shipped_manifest
from search.kernel.workspace import workspace
from search.training import held_out, schedule
from search.training.fitting import SHARDS, Fitter
from search.training.games import openings
from search.training.replay import ReplayBuffer, raw
from search.training.schedule import Stage

CHECKPOINT: Final = "progress.npz"
REPORTS: Final = 12
CHECKPOINT_SECONDS: Final = 240
_TASK_GAMES: Final = 4
_GAME_EXAMPLES: Final = 1024  # more than a game can write
_HELD_OUT_EXAMPLES: Final = 4000
_MOST_HELD_OUT_GAMES: Final = 800


@dataclass(frozen=True)
class TrainingReport:
    played: int
    error: float  # on the latest examples, before they were fitted
    win_rates: Mapping[str, float]


class Trainer:
    """`folder` gets `weights.npz`, and `progress.npz` to resume from.

    Given `general` weights, it trains on from them to the Bio-Terrorist specialist.
    A run that is resumed keeps its seed, and its length unless a greater one is given.
    """

    def __init__(
        self,
        folder: Path,
        threads: int,
        seed: int | None,
        games: int | None,
        general: Path | None = None,
    ) -> None:
        shipped = shipped_manifest(general is not None)
        self.folder, self.threads, self.weights = folder, threads, folder / "weights.npz"
        self.specialist = general is not None
        self.seed: int = shipped["seed"] if seed is None else seed
        self.games: int = games or shipped["games"]
        self.lengthened_at: list[int] = []  # each such change makes it another run
        self.played = self._rounds = self._fresh = self._averaged = 0
        self.reports: list[TrainingReport] = []
        learner, self._player = (
            storage.load(general) if general else storage.untrained(self.seed) for _ in range(2)
        )
        self._fitter, self._mean = Fitter(learner), new(Network)
        self._replay = ReplayBuffer(schedule.MOST_EXAMPLES)
        folder.mkdir(parents=True, exist_ok=True)
        self.origin = origin = general and checksum(general)
        if self._checkpoint.exists():
            self._resume()
        if self.origin != origin:
            raise storage.WeightsError(folder, "holds a run that started from other weights.")
        if seed not in (None, self.seed):
            raise storage.WeightsError(folder, f"holds a run from seed {self.seed}, not {seed}.")
        if games and games != self.games:
            if games < self.games:
                raise storage.WeightsError(
                    folder, f"holds a run of {self.games:,} games, which cannot be shortened."
                )
            self.games, self._averaged = games, 0
            self.lengthened_at.append(self.played)

    def train(self) -> Iterator[TrainingReport]:
        if self.played >= self.games:
            return
        count = 64 + self.games // schedule.GAMES_AN_OPENING
        starts = openings(self.seed, count, self.specialist, self.threads)
        saved = time.monotonic()
        with (
            ThreadPoolExecutor(self.threads) as players,
            ThreadPoolExecutor(min(self.threads, SHARDS)) as fitters,
        ):
            while self.played < self.games:
                before = self.played
                self._round(players, fitters, starts)
                reports = self.played * REPORTS // self.games > before * REPORTS // self.games
                if reports:
                    self.reports.append(self._report(players))
                if self.played == self.games or time.monotonic() > saved + CHECKPOINT_SECONDS:
                    self.save()
                    saved = time.monotonic()
                if reports:
                    yield self.reports[-1]

    def _round(self, players: Executor, fitters: Executor, starts: Array) -> None:
        stage = schedule.stage(self.played, self.games, self.specialist)
        chance, weights = (
            np.random.default_rng([self.seed, self.played]),
            storage.for_play(self._player),
        )
        begun = raw(starts)[chance.integers(0, len(starts), stage.games)].view(starts.dtype)
        if restarts := int(stage.restarts * stage.games):
            # They are the shorter games, so they come last and even out the threads' work.
            raw(begun)[-restarts:] = raw(self._replay.contested(chance, restarts))
        seeds = chance.integers(0, 1 << 60, stage.games)
        tasks = [slice(first, first + _TASK_GAMES) for first in range(0, stage.games, _TASK_GAMES)]
        games = [players.submit(play_games, weights, stage, begun[at], seeds[at]) for at in tasks]
        if self.threads == 1:
            wait(games)
        self._fit(fitters, stage, chance)
        before = self._replay.written
        played = [game.result() for game in games]
        for examples, _ in played:
            self._replay.add(examples)
        self._fitter.step_policy(*np.sum([gradients for _, gradients in played], axis=0))
        self._fresh = self._replay.written - before
        self.played += stage.games
        self._rounds += 1

    def _fit(self, fitters: Executor, stage: Stage, chance: np.random.Generator) -> None:
        replay, fitter = self._replay, self._fitter
        for _ in range(round(self._fresh * schedule.REUSE / stage.batch)):
            fitter.step(
                fitters,
                replay.examples,
                replay.runs(chance, stage.batch, stage.examples),
                stage.rate,
            )
        learnt, player, mean = map(storage.flat, (fitter.network, self._player, self._mean))
        player += np.float32(stage.follow) * (learnt - player)
        if stage.averages:
            self._averaged += 1
            mean += (learnt - mean) / np.float32(self._averaged)
        if stage.renews and (self._rounds + 1) % schedule.RENEWAL_ROUNDS == 0:
            chosen = replay.runs(chance, schedule.RENEWAL_EXAMPLES * schedule.RUN, stage.examples)
            fitter.renew(self._player, replay.examples, chosen[:: schedule.RUN].copy(), self.played)

    @property
    def _best(self) -> Network:
        return self._mean if self._averaged else self._player

    def _report(self, players: Executor) -> TrainingReport:
        unfitted = self._replay.runs(np.random.default_rng(0), _HELD_OUT_EXAMPLES, self._fresh)
        games = min(self.games // 500, _MOST_HELD_OUT_GAMES)
        return TrainingReport(
            self.played,
            self._fitter.error(self._best, self._replay.examples, unfitted),
            held_out.win_rates(players, storage.for_play(self._best), games, self.specialist),
        )

    @property
    def _checkpoint(self) -> Path:
        return self.folder / CHECKPOINT

    def _arrays(self) -> dict[str, Array]:
        return {
            "learner": storage.flat(self._fitter.network),
            "player": storage.flat(self._player),
            "mean": storage.flat(self._mean),
            **{f"moments{n}": each.moments for n, each in enumerate(self._fitter.optimisers)},
            "examples": self._replay.examples[: self._replay.written].view(np.uint8),
        }

    def save(self) -> None:
        """Only between rounds is there a state to resume from."""
        counts = [self.seed, self.games, self.played, self._rounds, self._fresh, self._averaged]
        notes = {
            "counts": counts,
            "written": self._replay.written,
            "lengthened_at": self.lengthened_at,
            "origin": self.origin,
            "reports": list(map(asdict, self.reports)),
        }
        archive = io.BytesIO()
        np.savez(archive, notes=np.array(orjson.dumps(notes)), **self._arrays())
        storage.save(self._best, self.weights)
        write_atomically(self._checkpoint, archive.getvalue())

    def _resume(self) -> None:
        try:
            with np.load(self._checkpoint) as saved:
                notes = orjson.loads(saved["notes"].item())
                counts, self._replay.written = notes["counts"], notes["written"]
                self.seed, self.games, self.played, self._rounds, self._fresh, self._averaged = (
                    counts
                )
                self.lengthened_at, self.origin = notes["lengthened_at"], notes["origin"]
                self.reports = [TrainingReport(**report) for report in notes["reports"]]
                for name, array in self._arrays().items():
                    array[:] = saved[name]
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile) as error:
            raise storage.WeightsError(
                self._checkpoint, f"cannot be resumed from ({error})"
            ) from error


def play_games(weights: Weights, stage: Stage, starts: Array, seeds: Array) -> tuple[Array, Array]:
    """Returns the examples, and the policy's slopes and curvatures."""
    play, examples = new(SelfPlay), zeros(dtype_of(Example), _GAME_EXAMPLES * len(starts))
    play.width, play.samples, play.stopping = stage.width, stage.samples, stage.stopping
    play.exploration, play.memory = stage.exploration, stage.memory
    play.unpruned = schedule.UNPRUNED_SHARE
    with workspace() as memory:
        gradients = memory.planner.pruner.gradients
        gradients[:] = 0
        memory.planner.evaluator.cure_reward = stage.cure_reward
        for start, seed in zip(starts, seeds, strict=True):
            play_game(play, memory.planner, weights, start, seed, examples)
        memory.planner.evaluator.cure_reward = 0
        return examples[: play.written], gradients.copy()
