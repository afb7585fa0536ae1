"""The training of one network, as a series of legs with a checkpoint after each.

The weights follow from the seed and the number of games alone: neither the number of threads nor
stopping and resuming changes them.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Final

from search.kernel.network import storage
from search.kernel.network.manifest import checksum, shipped_manifest
from search.training import checkpoint, held_out
from search.training.checkpoint import CHECKPOINT, Progress, TrainingReport
from search.training.fitting import SHARDS
from search.training.leg import NETWORKS, Leg

_HELD_OUT_SHARE: Final = 1 / 100  # of a leg's games, for each kind of game in its report
_SEARCHED_EVERY: Final = 500_000  # games
_SEARCHED_GAMES: Final = 250  # of each kind


class Trainer:
    """`folder` gets `weights.npz`, and `progress.npz` to resume from.

    It trains on from the weights in `start`, or from nothing. A run that is resumed keeps its
    seed, and its length unless a greater one is given.
    """

    def __init__(
        self,
        folder: Path,
        threads: int,
        seed: int | None,
        games: int | None,
        start: Path | None = None,
        specialist: bool = False,
    ) -> None:
        shipped, origin = shipped_manifest(specialist), checksum(start) if start else None
        self.folder, self.threads, self.specialist = folder, threads, specialist
        self.weights, self._checkpoint = folder / "weights.npz", folder / CHECKPOINT
        run = Progress(shipped["seed"] if seed is None else seed, games or shipped["games"], origin)
        self._networks = {
            name: storage.load(start) if start else storage.untrained(run.seed) for name in NETWORKS
        }
        folder.mkdir(parents=True, exist_ok=True)
        if self._checkpoint.exists():
            run = checkpoint.load(self._checkpoint, self._networks)
        if run.origin != origin:
            raise storage.WeightsError(folder, "holds a run that started from other weights.")
        if seed not in (None, run.seed):
            raise storage.WeightsError(folder, f"holds a run from seed {run.seed}, not {seed}.")
        if games and games != run.games:
            if games < run.games:
                raise storage.WeightsError(
                    folder, f"holds a run of {run.games:,} games, which cannot be shortened."
                )
            run.games, run.averaged = games, 0
            run.lengthened_at.append(run.played)
        self.progress = run

    def train(self) -> Iterator[TrainingReport]:
        with (
            ThreadPoolExecutor(self.threads) as players,
            ThreadPoolExecutor(min(self.threads, SHARDS)) as fitters,
        ):
            while self.progress.played < self.progress.games:
                yield self._leg(players, fitters)
        storage.save(self._networks["mean"], self.weights)  # a checkpoint may have come alone

    def _leg(self, players: ThreadPoolExecutor, fitters: ThreadPoolExecutor) -> TrainingReport:
        started = time.process_time()
        leg, mean = (
            Leg(self.progress, self._networks, self.specialist, self.threads),
            self._networks["mean"],
        )
        error, games = leg.play(players, fitters), int(leg.games * _HELD_OUT_SHARE)
        rates = held_out.win_rates(players, storage.for_play(mean), games, self.specialist)
        self.progress.core_hours += (time.process_time() - started) / 3600
        report = TrainingReport(self.progress.played, error, rates)
        if report.played % _SEARCHED_EVERY == 0:
            match = mean, _SEARCHED_GAMES, self.specialist, self.threads
            report = replace(report, searched=held_out.searched_win_rates(*match))
        self.progress.reports.append(report)
        checkpoint.save(self._checkpoint, self.progress, self._networks)
        # Every leg starts from the file, so a run that never stopped is rounded like one that did.
        self.progress = checkpoint.load(self._checkpoint, self._networks)
        storage.save(mean, self.weights)
        return self.progress.reports[-1]
