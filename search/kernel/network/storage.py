"""Weights on disk: one NumPy archive, with an array for each table and each layer."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from search.kernel.jit import Array, dtype_of, new
from search.kernel.network.forward import Weights
from search.kernel.network.tables import NARROW, TABLES, rows_of

SHIPPED = Path(__file__).with_name("weights.npz")


class WeightsError(ValueError):
    pass


def flat(weights: Weights) -> Array:
    """Every weight, as one array that shares the record's memory."""
    size = dtype_of(Weights).itemsize // 4
    return np.lib.stride_tricks.as_strided(weights.narrow, (size,), (4,))


def _parts(weights: Weights) -> Iterator[tuple[str, Array]]:
    for group in TABLES:
        for table in group:
            width, rows = rows_of(table)
            everything = weights.narrow if width == NARROW else weights.wide
            yield f"{group.__name__}.{table.name}".lower(), everything[rows]
    for name in (dtype_of(Weights).names or ())[2:]:
        yield name, getattr(weights, name)


def untrained(seed: int) -> Weights:
    weights, random = new(Weights), np.random.default_rng(seed)
    for name, part in _parts(weights):
        spread = 0.02 if "." in name or name == "head_bias" else 0.5 / np.sqrt(max(part.shape))
        part[:] = random.normal(0, spread, part.shape)
    return weights


def load(path: Path = SHIPPED) -> Weights:
    weights = new(Weights)
    try:
        with np.load(path) as saved:
            if "head_to_odds" not in saved:
                raise ValueError("it holds no network")
            for name, part in _parts(weights):
                if name in saved:
                    part[:] = saved[name]
    except (OSError, EOFError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise WeightsError(f"{path}: cannot be read as weights ({error})") from error
    if not np.isfinite(flat(weights)).all():
        raise WeightsError(f"{path}: some weights are not numbers")
    return weights


def save(weights: Weights, path: Path, dtype: type = np.float16) -> None:
    draft = path.with_suffix(".part")
    parts: dict[str, Array] = {name: part.astype(dtype) for name, part in _parts(weights)}
    with draft.open("wb") as file:
        np.savez_compressed(file, **parts)
    draft.replace(path)
