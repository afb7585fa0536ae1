"""Weights on disk: one NumPy archive, with an array for each table and each layer."""

import zipfile
from pathlib import Path

import numpy as np

from search.kernel.jit import Array, dtype_of, new
from search.kernel.network.forward import MATRICES, STEPS_IN_ONE, Network, Weights
from search.kernel.network.tables import NARROW, TABLES, span_of
from search.kernel.vectors import WHOLE

SHIPPED = Path(__file__).with_name("weights.npz")
_LAYERS = (dtype_of(Network).names or ())[2:]


class WeightsError(ValueError):
    pass


def flat(weights: Network) -> Array:
    """Every weight, as one array that shares the record's memory."""
    size = dtype_of(Network).itemsize // 4
    return np.lib.stride_tricks.as_strided(weights.narrow, (size,), (4,))


def parts(weights: Network) -> dict[str, Array]:
    """Each table and each layer by its name, sharing the record's memory."""
    found = {}
    for group in TABLES:
        for table in group:
            width, rows = span_of(table)
            everything = weights.narrow if width == NARROW else weights.wide
            found[f"{group.__name__}.{table.name}".lower()] = everything[rows]
    return found | {name: getattr(weights, name) for name in _LAYERS}


def for_play(network: Network) -> Weights:
    weights = new(Weights)
    for name in ("narrow", "wide", *_LAYERS):
        steps = getattr(network, name) * (WHOLE if name in MATRICES else STEPS_IN_ONE)
        getattr(weights, name)[:] = np.rint(steps).clip(1 - WHOLE, WHOLE - 1)
    return weights


def untrained(seed: int) -> Network:
    weights, random = new(Network), np.random.default_rng(seed)
    for name, part in parts(weights).items():
        spread = 0.02 if "." in name or name == "head_bias" else 0.5 / np.sqrt(max(part.shape))
        part[:] = random.normal(0, spread, part.shape)
    return weights


def load(path: Path = SHIPPED) -> Network:
    weights = new(Network)
    try:
        with np.load(path) as saved:
            if "head_to_odds" not in saved:
                raise ValueError("it holds no network")
            for name, part in parts(weights).items():
                if name in saved:
                    part[:] = saved[name]
    except (OSError, EOFError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise WeightsError(f"{path}: cannot be read as weights ({error})") from error
    if not np.isfinite(flat(weights)).all():
        raise WeightsError(f"{path}: some weights are not numbers")
    return weights


def save(weights: Network, path: Path, dtype: type = np.float16) -> None:
    draft = path.with_suffix(".part")
    saved: dict[str, Array] = {name: part.astype(dtype) for name, part in parts(weights).items()}
    with draft.open("wb") as file:
        np.savez_compressed(file, **saved)
    draft.replace(path)
