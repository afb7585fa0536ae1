"""From a table and three counts to a row. A count off its axis stands for the nearest end."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from search.kernel.jit import inlined, intrinsic
from search.kernel.vectors import Vector

_AXES = (16, 8, 0)  # where a table's code keeps each axis's length
_START = 24


@inlined
def row_of(table: int, first: int, second: int, third: int) -> int:
    row = min(max(first, 0), (table >> 16 & 255) - 1)
    row = row * (table >> 8 & 255) + min(max(second, 0), (table >> 8 & 255) - 1)
    row = row * (table & 255) + min(max(third, 0), (table & 255) - 1)
    return (table >> _START & 0xFFFF) + row


@intrinsic
def rows_of(_: Any, picks: Any) -> Any:
    """`row_of` for a tuple of its arguments, all at once, as a vector."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        lanes = ir.VectorType(ir.IntType(16), len(picks))

        def gathered(place: int, shift: int = 0, mask: int = 0xFFFF) -> Any:
            vector = lanes(ir.Undefined)
            for lane, pick in enumerate(picks):
                value = builder.extract_value(args[0], [lane, place])
                value = context.cast(builder, value, pick[place], types.int64)
                value = builder.and_(builder.ashr(value, value.type(shift)), value.type(mask))
                value = builder.trunc(value, lanes.element)
                vector = builder.insert_element(vector, value, cgutils.int32_t(lane))
            return vector

        rows = zero = lanes(None)
        for axis, shift in enumerate(_AXES, 1):
            length, counts = gathered(0, shift, 255), gathered(axis)
            last = builder.sub(length, lanes([1] * len(picks)))
            counts = builder.select(builder.icmp_signed("<", counts, zero), zero, counts)
            counts = builder.select(builder.icmp_signed(">", counts, last), last, counts)
            rows = builder.add(builder.mul(rows, length), counts)
        return builder.add(rows, gathered(0, _START))

    return Vector(types.uint16, len(picks))(picks), build
