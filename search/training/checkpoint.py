"""All that a run keeps from one leg to the next, in a few MB."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

import numpy as np
import orjson

from advisor.record.atomic import write_atomically
from search.kernel.network import storage
from search.kernel.network.forward import Network

CHECKPOINT: Final = "progress.npz"


@dataclass(frozen=True)
class TrainingReport:
    played: int
    error: float  # on the latest examples, before they were fitted
    win_rates: Mapping[str, float]
    searched: Mapping[str, float] = field(default_factory=dict)  # the same with the search on


@dataclass
class Progress:
    seed: int
    games: int
    origin: str | None  # the checksum of the weights that it started from
    played: int = 0
    averaged: int = 0  # rounds in the mean
    core_hours: float = 0.0  # of the legs that were saved
    lengthened_at: list[int] = field(default_factory=list)  # each makes it another run
    reports: list[TrainingReport] = field(default_factory=list)


def save(path: Path, progress: Progress, networks: Mapping[str, Network]) -> None:
    """Tables are kept by name and in half precision, as finished weights are."""
    arrays = {
        f"{name}/{table}": part.astype(np.float16)
        for name, network in networks.items()
        for table, part in storage.parts(network).items()
    }
    archive = io.BytesIO()
    np.savez_compressed(archive, notes=np.array(orjson.dumps(progress)), **arrays)
    write_atomically(path, archive.getvalue())


def load(path: Path, networks: Mapping[str, Network]) -> Progress:
    """Fills in the networks."""
    try:
        with np.load(path) as saved:
            notes = orjson.loads(saved["notes"].item())
            notes["reports"] = [TrainingReport(**report) for report in notes["reports"]]
            for name, network in networks.items():
                storage.fill(network, saved, f"{name}/")
            return Progress(**notes)
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise storage.WeightsError(path, f"cannot be resumed from ({error})") from error
