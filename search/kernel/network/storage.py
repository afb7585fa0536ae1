"""Weights on disk: one NumPy archive, with an array for each table and each layer."""

import io
import zipfile
from pathlib import Path

import numpy as np

from advisor.record.atomic import write_atomically
from advisor.record.errors import RecordError
from search.kernel.jit import Array, dtype_of, new
from search.kernel.network.forward import MATRICES, STEPS_IN_ONE, Network, QuickNetwork, Weights
from search.kernel.network.tables import NARROW, TABLES, span_of
from search.kernel.vectors import WHOLE

SHIPPED = Path(__file__).with_name("weights.npz")
_LAYERS = (dtype_of(Network).names or ())[2:]


class WeightsError(RecordError):
    """A file of weights, or a training folder, that cannot be used."""


def flat(weights: Network) -> Array:
    """Every weight, as one array that shares the record's memory."""
    size = dtype_of(Network).itemsize // 4
    return np.lib.stride_tricks.as_strided(weights.narrow, (size,), (4,))


def parts(weights: Network) -> dict[str, Array]:
    """Each table and each layer by its name, sharing the record's memory."""
    found = {}
    for name, group in TABLES.items():
        for table in group:
            width, rows = span_of(table)
            everything = weights.narrow if width == NARROW else weights.wide
            found[f"{name}.{table.name}".lower()] = everything[rows]
    return found | {name: getattr(weights, name) for name in _LAYERS}


def for_play(general: Network, specialist: Network | None = None) -> Weights:
    weights = new(Weights)
    _round_into(weights.general, general)
    if specialist is None:
        weights.specialist = weights.general
    else:
        _round_into(weights.specialist, specialist)
    return weights


def _round_into(quick: QuickNetwork, network: Network) -> None:
    for name in ("narrow", "wide", *_LAYERS):
        steps = getattr(network, name) * (WHOLE if name in MATRICES else STEPS_IN_ONE)
        getattr(quick, name)[:] = np.rint(steps).clip(1 - WHOLE, WHOLE - 1)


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
            for name, part in parts(weights).items():
                # NumPy would spread one row over a whole table, and a missing table be zeros.
                if (found := saved.get(name)) is None or found.shape != part.shape:
                    raise ValueError(f"this version needs {name} with the shape {part.shape}")
                part[:] = found
    except (OSError, EOFError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise WeightsError(path, f"cannot be read as weights ({error})") from error
    if not np.isfinite(flat(weights)).all():
        raise WeightsError(path, "some weights are not numbers")
    return weights


def save(weights: Network, path: Path, dtype: type = np.float16) -> None:
    saved: dict[str, Array] = {name: part.astype(dtype) for name, part in parts(weights).items()}
    archive = io.BytesIO()
    np.savez_compressed(archive, **saved)
    write_atomically(path, archive.getvalue())
