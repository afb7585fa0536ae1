"""Play a round of games, fit them, and again. It can stop and resume at any checkpoint."""

import random
import zipfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Final

import numpy as np

from search.kernel.game.position import Position, ResultCode
from search.kernel.jit import dtype_of, new, zeros
from search.kernel.lookahead.selfplay import SelfPlay, play_game
from search.kernel.network import reach, storage
from search.kernel.network.backward import Example, GradientBuffers, backward_pass
from search.kernel.network.forward import Network, Weights
from search.kernel.network.optimiser import Optimiser
from search.kernel.packing import pack
from search.kernel.workspace import workspace
from search.training import schedule
from search.training.games import random_start
from search.training.renewal import renew_idle_units
from search.training.schedule import Stage

CHECKPOINT_GAMES: Final = 2_000
_SHUFFLES: Final = 2  # games on each set-up, which the referee is slow to make
_DEAL_EXAMPLES: Final = 2048  # more than those games can write


class Trainer:
    """`folder` holds `weights.npz`, ready to play with, and what is needed to resume."""

    def __init__(self, folder: Path, threads: int) -> None:
        self.folder, self.threads, self.played = folder, threads, 0
        self._learner, self._player, self._buffers = (
            storage.untrained(0),
            new(Network),
            new(GradientBuffers),
        )
        storage.flat(self._player)[:] = storage.flat(self._learner)
        reach.prepare(self._buffers.inputs.reach)
        self._optimiser = Optimiser(self._learner, self._buffers.gradients, schedule.GRADIENT_FLOOR)
        self._examples, self._written = zeros(dtype_of(Example), schedule.MOST_EXAMPLES), 0
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / "progress.npz").exists():
            self._resume()

    def train(self, games: int) -> Iterator[float]:
        """Until so many games have been played in all. Yields the win rate at each checkpoint."""
        results: Counter[int] = Counter()
        with ThreadPoolExecutor(self.threads) as pool:
            while self.played < games:
                stage, chance = schedule.stage(self.played, games), random.Random(self.played)
                count = schedule.ROUND_GAMES // _SHUFFLES
                starts = [pack(random_start(chance)) for _ in range(count)]
                seeds = [chance.getrandbits(60) for _ in starts]
                before = self._written
                play = partial(_play, storage.for_play(self._player), stage)
                for outcomes, examples in pool.map(play, starts, seeds):
                    results.update(outcomes)
                    places = (self._written + np.arange(len(examples))) % len(self._examples)
                    self._examples.view(f"V{examples.itemsize}")[places] = examples
                    self._written += len(examples)
                self._fit(self._written - before, stage)
                self.played += schedule.ROUND_GAMES
                if stage.renews and self.played % schedule.RENEWAL_GAMES == 0:
                    self._renew()
                self._settle(games)
                if self.played % CHECKPOINT_GAMES == 0 or self.played >= games:
                    self._save()
                    yield results[ResultCode.WON] / results.total()
                    results.clear()

    def _fit(self, fresh: int, stage: Stage) -> None:
        chance, recent = np.random.default_rng(self.played), min(self._written, stage.examples)
        # Just after resuming there are too few examples to learn from without overfitting.
        for _ in range(fresh * schedule.REUSE // schedule.BATCH * recent // stage.examples):
            ages = chance.integers(0, recent - schedule.RUN, schedule.BATCH // schedule.RUN)
            chosen = (self._written - 1 - ages[:, None] - np.arange(schedule.RUN)).ravel()
            backward_pass(
                self._buffers, self._learner, self._examples, chosen % len(self._examples)
            )
            self._optimiser.step(stage.rate, schedule.DECAY)
        player = storage.flat(self._player)
        player += np.float32(stage.follow) * (storage.flat(self._learner) - player)

    def _renew(self) -> None:
        held = min(self._written, len(self._examples))
        chosen = np.random.default_rng(self.played).integers(0, held, schedule.RENEWAL_EXAMPLES)
        backward_pass(self._buffers, self._learner, self._examples, chosen)
        for network in (self._learner, self._player):
            renew_idle_units(network, self._buffers.gradients, self.played)
        storage.flat(self._buffers.gradients)[:] = 0

    def _settle(self, games: int) -> None:
        """Keep the first network that settles, and end on its mean with the second."""
        kept = self.folder / "settled.npz"
        if 0 <= self.played - schedule.first_settling(games) < schedule.ROUND_GAMES:
            storage.save(self._player, kept)
        if self.played >= games and kept.exists():
            player = storage.flat(self._player)
            player[:] = (player + storage.flat(storage.load(kept))) / 2

    def _save(self) -> None:
        storage.save(self._player, self.folder / "weights.npz")
        storage.save(self._learner, self.folder / "learner.npz", np.float32)
        draft = self.folder / "progress.part"
        with draft.open("wb") as file:
            np.savez(file, played=self.played, moments=self._optimiser.moments)
        draft.replace(self.folder / "progress.npz")

    def _resume(self) -> None:
        for weights, name in ((self._player, "weights.npz"), (self._learner, "learner.npz")):
            storage.flat(weights)[:] = storage.flat(storage.load(self.folder / name))
        path = self.folder / "progress.npz"
        try:
            with np.load(path) as progress:
                self.played = int(progress["played"])
                # After a table has been added, Adam starts afresh.
                if progress["moments"].shape == self._optimiser.moments.shape:
                    self._optimiser.moments[:] = progress["moments"]
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile) as error:
            raise storage.WeightsError(f"{path}: cannot be resumed from ({error})") from error


def _play(
    weights: Weights, stage: Stage, start: Position, seed: int
) -> tuple[list[int], np.ndarray]:
    play, examples = new(SelfPlay), zeros(dtype_of(Example), _DEAL_EXAMPLES)
    play.width, play.samples = stage.width, stage.samples
    play.exploration, play.memory = stage.exploration, stage.memory
    with workspace() as memory:
        memory.planner.evaluator.cure_reward = stage.cure_reward
        results = [
            play_game(play, memory.planner, weights, start, seed + game, examples)
            for game in range(_SHUFFLES)
        ]
        memory.planner.evaluator.cure_reward = 0
    return results, examples[: play.written].view(f"V{examples.itemsize}")
