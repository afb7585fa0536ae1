"""Weights on disk: one NumPy archive, with an array for each table and each layer."""

import io
import math
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from advisor.record.atomic import write_atomically
from advisor.record.errors import RecordError
from search.kernel.jit import Array, dtype_of, new
from search.kernel.network.forward import MATRICES, STEPS_IN_ONE, Network, QuickNetwork, Weights
from search.kernel.network.move_tables import POLICY_TABLES
from search.kernel.network.tables import AXES, NARROW, ROLES, TABLES, Grown, span_of
from search.kernel.vectors import WHOLE

SHIPPED = Path(__file__).with_name("weights.npz")
_LAYERS = (dtype_of(Network).names or ())[2:]
_TABLES = {f"{name}.{table.name}".lower(): table for name in TABLES for table in TABLES[name]}
_OLDER_POLICY = (1, 8192)  # its shape tells that the weights are from before the later boxes


class WeightsError(RecordError):
    """A file of weights, or a training folder, that cannot be used."""


def flat(weights: Network) -> Array:
    """Every weight, as one array that shares the record's memory."""
    size = dtype_of(Network).itemsize // 4
    return np.lib.stride_tricks.as_strided(weights.narrow, (size,), (4,))


def parts(weights: Network) -> dict[str, Array]:
    """Each table and each layer by its name, sharing the record's memory."""
    found = {}
    for name, table in _TABLES.items():
        width, rows = span_of(table)
        found[name] = (weights.narrow if width == NARROW else weights.wide)[rows]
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
            fill(weights, saved)
    except (OSError, EOFError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise WeightsError(path, f"cannot be read as weights ({error})") from error
    if not np.isfinite(flat(weights)).all():
        raise WeightsError(path, "some weights are not numbers")
    return weights


def fill(weights: Network, saved: Mapping[str, Array], prefix: str = "") -> None:
    """From arrays by name, growing older ones. Raises `ValueError` if they are neither."""
    is_older = np.shape(saved.get(f"{prefix}policy", ())) == _OLDER_POLICY
    for name, part in parts(weights).items():
        found = saved.get(prefix + name, part[:0])
        if is_older and name == "policy":
            found = _grown_policy(found[0], part.shape)
        elif (
            is_older
            and name in _TABLES
            and found.shape == (_older_rows(_TABLES[name]), part.shape[1])
        ):
            found = _grown(found, _TABLES[name])
        # NumPy would spread one row over a whole table.
        if found.shape != part.shape:
            raise ValueError(f"this version needs {name} with the shape {part.shape}")
        part[:] = found


def _older_shape(table: int) -> list[int]:
    return [axis.older if isinstance(axis, Grown) else axis for axis in AXES[table]]


def _older_rows(table: int) -> int:
    return math.prod(_older_shape(table))


def _grown(rows: Array, table: int) -> Array:
    """New rows are zeros, unless their axis names a like, and a new role is the others' mean.

    A seat has only its role's rows. At zero it would count as empty, and get no gradient.
    """
    width, older = rows.shape[1], _older_shape(table)
    grown = rows.astype(np.float32).reshape(*older, width)
    for place, axis in enumerate(AXES[table]):
        more = [(0, (axis - older[place]) * (place == other)) for other in range(4)]
        grown = np.pad(grown, more, "mean") if axis is ROLES else np.pad(grown, more)
        for added, old in axis.like.items() if isinstance(axis, Grown) else ():
            grown.swapaxes(0, place)[added] = grown.swapaxes(0, place)[old]
    return grown.reshape(-1, width)


def _grown_policy(older: Array, shape: tuple[int, ...]) -> Array:
    policy, start = np.zeros(shape, np.float32), 0
    for table in POLICY_TABLES:
        rows = older[start : start + _older_rows(table), None]
        policy[0, span_of(table)[1]], start = _grown(rows, table)[:, 0], start + len(rows)
    return policy


def save(weights: Network, path: Path, dtype: type = np.float16) -> None:
    saved: dict[str, Array] = {name: part.astype(dtype) for name, part in parts(weights).items()}
    archive = io.BytesIO()
    np.savez_compressed(archive, **saved)
    write_atomically(path, archive.getvalue())
