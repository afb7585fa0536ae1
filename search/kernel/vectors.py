"""Rows of 32 or 64 numbers as single values, which LLVM keeps in vector registers.

Plain loops over the network's rows are several times slower. A row's width comes from the shape
of the record field that it lies in.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from search.kernel.jit import intrinsic

_LOOSE = ("contract", "reassoc", "nnan", "nsz")


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, width: int) -> None:
        self.element, self.width = element, width
        super().__init__(f"vector({element}, {width})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        element = manager.lookup(kind.element).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.width))


def _row_type(table: Any) -> _Vector:
    return _Vector(table.dtype, table.shape[-1])


def _row_pointer(context: Any, builder: Any, table: Any, args: Any) -> Any:
    data = context.make_array(table)(context, builder, args[0]).data
    rows = builder.bitcast(data, context.get_value_type(_row_type(table)).as_pointer())
    return builder.gep(rows, [args[1]])


def _spread(builder: Any, vector: Any, number: Any) -> Any:
    lane = builder.insert_element(vector(ir.Undefined), number, cgutils.int32_t(0))
    return builder.shuffle_vector(lane, lane, ir.VectorType(cgutils.int32_t, vector.count)(None))


@intrinsic
def row(_: Any, table: Any, index: Any) -> Any:
    """Read one row of a two-dimensional record field."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(_row_pointer(context, builder, table, args), align=1)

    return _row_type(table)(table, types.int64), build


@intrinsic
def set_row(_: Any, table: Any, index: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, args: Any) -> None:
        builder.store(args[2], _row_pointer(context, builder, table, args), align=1)

    return types.void(table, types.int64, _row_type(table)), build


@intrinsic
def add_to_row(_: Any, table: Any, index: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, args: Any) -> None:
        pointer = _row_pointer(context, builder, table, args)
        total = builder.fadd(builder.load(pointer, align=1), args[2], flags=_LOOSE)
        builder.store(total, pointer, align=1)

    return types.void(table, types.int64, _row_type(table)), build


@intrinsic
def blank(_: Any, table: Any) -> Any:
    """Zeros, as wide as the table's rows."""
    kind = _row_type(table)
    return kind(table), lambda context, *_: context.get_value_type(kind)(None)


@intrinsic
def _add(_: Any, left: Any, right: Any) -> Any:
    return left(left, left), lambda _, builder, __, args: builder.fadd(*args, flags=_LOOSE)


@intrinsic
def _scale(_: Any, vector: Any, factor: Any) -> Any:
    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.fmul(args[0], _spread(builder, args[0].type, args[1]), flags=_LOOSE)

    return vector(vector, vector.element), build


def _overload_operator(operation: Any, implementation: Any) -> None:
    def choose(left: Any, right: Any) -> Any:
        return implementation if isinstance(left, _Vector) else None

    overload(operation, strict=False, inline="always")(choose)


_overload_operator(operator.add, lambda left, right: _add(left, right))
_overload_operator(operator.iadd, lambda left, right: _add(left, right))
_overload_operator(operator.mul, lambda left, right: _scale(left, right))


@intrinsic
def where_positive(_: Any, gate: Any, vector: Any) -> Any:
    """`vector`, with zeros wherever `gate` is not above zero."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        zero = args[0].type(None)
        return builder.select(builder.fcmp_ordered(">", args[0], zero), args[1], zero)

    return vector(vector, vector), build


@intrinsic
def dot(_: Any, left: Any, right: Any) -> Any:
    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        total = builder.fmul(*args, flags=_LOOSE)
        while (half := total.type.count // 2) > 0:
            lanes = ir.VectorType(cgutils.int32_t, half)
            low, high = (
                builder.shuffle_vector(total, total, lanes(list(range(start, start + half))))
                for start in (0, half)
            )
            total = builder.fadd(low, high)
        return builder.extract_element(total, cgutils.int32_t(0))

    return left.element(left, left), build


@intrinsic
def shorter(_: Any, known: Any, other: Any, detour: Any) -> Any:
    """For rows of distances: the smaller of `known` and `other + detour`, city by city."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        way = builder.add(args[1], _spread(builder, args[1].type, args[2]))
        return builder.select(builder.icmp_signed("<", way, args[0]), way, args[0])

    return known(known, known, known.element), build
