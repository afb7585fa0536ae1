"""Adam, with what a table's row learns shared among the rows like it.

Most rows are rare, and alone each would learn mostly noise. So every row also belongs to a few
families (the rows with the same first count, the same first two, nearly the same counts, and so
on), and each family takes an Adam step of its own that moves all its members.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np

from search.kernel.jit import Array, compiled, dtype_of, entry_point
from search.kernel.network.forward import Network
from search.kernel.network.storage import flat
from search.kernel.network.tables import NARROW, NARROW_ROWS, TABLES, shape_of, span_of

_UNIT = 16  # rows are cut into pieces of this many weights, so that both widths are alike
_WHOLE = 255
# How coarsely each family sees the three axes
_FAMILIES = (
    (1, _WHOLE, _WHOLE),
    (_WHOLE, 1, _WHOLE),
    (_WHOLE, _WHOLE, 1),
    (1, 1, _WHOLE),
    (1, _WHOLE, 1),
    (_WHOLE, 1, 1),
    (2, 3, 3),
)


class Optimiser:
    """For one stretch of the weights. No family leaves it, so stretches can step side by side."""

    def __init__(self, weights: Network, gradients: Network, stretch: slice, floor: float) -> None:
        self._weights, self._gradients = (
            flat(x)[stretch].reshape(-1, _UNIT) for x in (weights, gradients)
        )
        self._floor, ties = floor, _all_ties()
        self._ties = ties[
            (stretch.start <= ties[:, 0] * _UNIT) & (ties[:, 0] * _UNIT < stretch.stop)
        ]
        self._ties[:, 0] -= stretch.start // _UNIT
        families, self._ties[:, 1] = np.unique(self._ties[:, 1], return_inverse=True)
        self._shared = np.zeros((len(families), _UNIT), np.float32)
        self.moments = np.zeros((2, (len(self._weights) + len(families)) * _UNIT), np.float32)
        self.moments[1] = floor**2

    def step(self, rate: float, decay: float) -> None:
        """Move the weights against the gradients, and clear the gradients."""
        _step(
            self._weights, self._gradients, self._shared, self._ties, self.moments,
            rate, decay, self._floor,
        )  # fmt: skip


def stretches(count: int) -> list[slice]:
    """The weights in about equal parts, cut only between tables."""
    size = dtype_of(Network).itemsize // 4
    starts = [_first_piece(table) * _UNIT for group in TABLES.values() for table in group]
    cuts = {min(starts, key=lambda at: abs(at - size * n / count)) for n in range(count)}
    return [slice(*ends) for ends in pairwise([*sorted(cuts), size])]


def _first_piece(table: int) -> int:
    width, rows = span_of(table)
    return (int(rows.start) * width + (0 if width == NARROW else NARROW_ROWS * NARROW)) // _UNIT


@cache
def _all_ties() -> Array:
    return np.concatenate(list(_ties()))


def _ties() -> Iterator[Array]:
    """Pairs of a piece of a row and a family of such pieces."""
    for number, table in enumerate(table for group in TABLES.values() for table in group):
        width, _ = span_of(table)
        counts = np.indices(shape_of(table)).reshape(3, -1)
        seen = {counts.tobytes()}
        for family, coarseness in enumerate(_FAMILIES):
            blurred = counts // np.array(coarseness)[:, None]
            if blurred.tobytes() in seen or not blurred.any():
                continue
            seen.add(blurred.tobytes())
            names = ((number * len(_FAMILIES) + family) << 24) + [1 << 16, 1 << 8, 1] @ blurred
            pieces = np.arange(width // _UNIT)
            places = _first_piece(table) + np.arange(len(names))[:, None] * len(pieces) + pieces
            yield np.stack([places.ravel(), (names[:, None] * 4 + pieces).ravel()], axis=1)


@entry_point
def _step(
    weights: Array,
    gradients: Array,
    shared: Array,
    ties: Array,
    moments: Array,
    rate: float,
    decay: float,
    floor: float,
) -> None:
    _add_rows(shared, ties[:, 1], gradients, ties[:, 0])
    _adam(gradients, moments[0], moments[1], rate, floor)
    _adam(shared, moments[0, gradients.size :], moments[1, gradients.size :], rate / 2, floor)
    _add_rows(gradients, ties[:, 0], shared, ties[:, 1])
    keep = np.float32(1 - rate * decay)
    for piece in range(len(weights)):
        for lane in range(_UNIT):
            weights[piece, lane] = weights[piece, lane] * keep - gradients[piece, lane]
            gradients[piece, lane] = 0
    for piece in range(len(shared)):
        for lane in range(_UNIT):
            shared[piece, lane] = 0


@compiled
def _add_rows(target: Array, to: Array, source: Array, taken: Array) -> None:
    for tie in range(len(to)):
        into, piece = to[tie], taken[tie]
        for lane in range(_UNIT):
            target[into, lane] += source[piece, lane]


@compiled
def _adam(gradients: Array, mean: Array, square: Array, rate: float, floor: float) -> None:
    """Turn each gradient into its step. Below `floor`, steps shrink with the gradient."""
    steps, scale, least = gradients.reshape(gradients.size), np.float32(rate), np.float32(floor)
    tiny = np.float32(1e-20)  # keeps unused rows away from denormal numbers, which are slow
    for index in range(steps.size):
        gradient = steps[index]
        mean[index] += np.float32(0.1) * (gradient - mean[index]) + tiny
        square[index] += np.float32(0.003) * (gradient * gradient - square[index]) + tiny
        steps[index] = scale * mean[index] / (np.sqrt(square[index]) + least)


@entry_point
def move_into(total: Array, gradients: Array) -> None:
    for index in range(len(total)):
        total[index] += gradients[index]
        gradients[index] = 0
