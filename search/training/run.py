"""A whole run: the general network, its levels, and the specialist for the Bio-Terrorist."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Final

import orjson

from advisor.record.atomic import write_atomically
from search.analysis.calibration import Correction
from search.kernel.network.manifest import MANIFEST, SPECIALIST, checksum
from search.levels import fitting
from search.startup.warm_up import warm_up
from search.training import calibrating, schedule
from search.training.checkpoint import CHECKPOINT
from search.training.trainer import Trainer

_SPECIALIST_SHARE: Final = 0.1  # of the general network's games
_CALIBRATION_SHARE: Final = 1 / 200  # a fit on a few hundred games can be 7 points off
_SPECIALIST_CALIBRATION_SHARE: Final = 1 / 100
_MOST_CALIBRATION_GAMES: Final = 6000  # they are not checkpointed
_LEVELS_SHARE: Final = 1 / 3000  # for each kind of weakened player
_FEWEST_LEVEL_GAMES: Final = 2


def train(
    folder: Path,
    threads: int,
    seed: int | None,
    games: int | None,
    general: Path | None,
    further: Path | None,
) -> Iterator[str]:
    """Yields reports. It trains a `further` network on, or only a `general` one's specialist."""
    if general is None:
        trainer = Trainer(folder, threads, seed, games, further)
        if trainer.progress.played < trainer.progress.games:
            (folder / SPECIALIST / CHECKPOINT).unlink(missing_ok=True)
        yield from _network(trainer, "The general network")
        general, seed = trainer.weights, trainer.progress.seed
        games = max(int(trainer.progress.games * _SPECIALIST_SHARE), 1)
    trainer = Trainer(folder / SPECIALIST, threads, seed, games, general, specialist=True)
    yield from _network(trainer, "The Bio-Terrorist specialist")


def _network(trainer: Trainer, name: str) -> Iterator[str]:
    yield f"{name} has played {trainer.progress.played:,} games so far."
    for report in trainer.train():
        yield (
            f"{report.played:,} of {trainer.progress.games:,} games, "
            f"in {trainer.progress.core_hours:.2f} core-hours. "
            f"Held-out error {report.error:.4f}. The network alone won {_listed(report.win_rates)}."
        )
        if report.searched:
            yield f"With the search it won {_listed(report.searched)}."
    if not _is_finished(trainer):
        yield from _finish(trainer)
    yield f"The weights are in {trainer.weights}, with their manifest beside them."


def _is_finished(trainer: Trainer) -> bool:
    try:
        manifest = orjson.loads((trainer.folder / MANIFEST).read_bytes())
        return bool(manifest["weights_sha256"] == checksum(trainer.weights))
    except (FileNotFoundError, KeyError, orjson.JSONDecodeError):
        return False


def _finish(trainer: Trainer) -> Iterator[str]:
    """The manifest is written last, so it shows that none of this is left to do."""
    yield "Calibrating the chance shown."
    warm_up()
    share = _SPECIALIST_CALIBRATION_SHARE if trainer.specialist else _CALIBRATION_SHARE
    games = min(2 + int(trainer.progress.games * share), _MOST_CALIBRATION_GAMES)
    correction = calibrating.calibrate(
        trainer.weights, trainer.progress.seed, games, trainer.specialist, trainer.threads
    )
    if not trainer.specialist:
        yield "Fitting the levels."
        _fit_levels(trainer, correction)
    _write_manifest(trainer, correction, games)


def _fit_levels(trainer: Trainer, correction: Correction) -> None:
    seed, games = trainer.progress.seed, trainer.progress.games
    tables = min(max(int(games * _LEVELS_SHARE), _FEWEST_LEVEL_GAMES), fitting.GAMES)
    fitting.fit_levels(
        trainer.weights, trainer.folder, trainer.threads, seed, correction.shown_odds, tables
    )


def _listed(rates: Mapping[str, float]) -> str:
    return ", ".join(f"{rate:.1%} of `{game}`" for game, rate in rates.items())


def _write_manifest(trainer: Trainer, correction: Correction, calibration_games: int) -> None:
    games = trainer.progress.games
    constants = {name.lower(): value for name, value in vars(schedule).items() if name.isupper()}
    stages = {
        name: asdict(schedule.stage(played, games, trainer.progress.origin is not None))
        for name, played in (("first", 0), ("last", max(games - 256, 0)))
    }
    manifest = {
        "seed": trainer.progress.seed,
        "games": games,
        "core_hours": round(trainer.progress.core_hours, 2),
        "lengthened_at": trainer.progress.lengthened_at,
        "started_from_sha256": trainer.progress.origin,
        "weights_sha256": checksum(trainer.weights),
        "calibration": correction,
        "calibration_games": calibration_games,
        "settings": constants | stages,
        "versions": {name: version(name) for name in ("numba", "numpy")},
        "reports": trainer.progress.reports,
    }
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    write_atomically(trainer.folder / MANIFEST, orjson.dumps(manifest, option=options))
