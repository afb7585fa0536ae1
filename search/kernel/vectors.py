"""Rows of 32 or 64 numbers as single values, which LLVM keeps in vector registers.

Plain loops over the network's rows are several times slower. A row's width comes from the shape
of the record field that it lies in. Sums of 16-bit integers stop at their limits and do not wrap.
"""

import operator
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from search.kernel.jit import HAS_AVX2, intrinsic, intrinsic_giving

WHOLE = 1 << 15
_LOOSE = ("contract", "reassoc", "nnan", "nsz")


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, width: int) -> None:
        self.element, self.width = element, width
        super().__init__(f"vector({element}, {width})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Vector) -> None:
        element = manager.lookup(kind.element).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.width))


def _row_type(table: Any) -> Vector:
    return Vector(table.dtype, table.shape[-1])


def _row_pointer(context: Any, builder: Any, table: Any, args: Any) -> Any:
    data = context.make_array(table)(context, builder, args[0]).data
    start = builder.gep(data, [builder.mul(args[1], args[1].type(table.shape[-1]))])
    return builder.bitcast(start, context.get_value_type(_row_type(table)).as_pointer())


def in_every_lane(builder: Any, vector: Any, number: Any) -> Any:
    lane = builder.insert_element(vector(ir.Undefined), number, cgutils.int32_t(0))
    return builder.shuffle_vector(lane, lane, ir.VectorType(cgutils.int32_t, vector.count)(None))


def _call(builder: Any, name: str, left: Any, right: Any) -> Any:
    kind = ir.FunctionType(left.type, [left.type] * 2)
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [left, right])


def _plus(builder: Any, left: Any, right: Any) -> Any:
    if left.type.element == ir.FloatType():
        return builder.fadd(left, right, flags=_LOOSE)
    if left.type.element == ir.IntType(16):
        return _call(builder, f"llvm.sadd.sat.v{left.type.count}i16", left, right)
    return builder.add(left, right)


def _lanes(builder: Any, start: int, count: int, first: Any, second: Any) -> Any:
    """So many lanes out of two vectors laid end to end."""
    chosen = ir.VectorType(cgutils.int32_t, count)(list(range(start, start + count)))
    return builder.shuffle_vector(first, second, chosen)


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
        builder.store(_plus(builder, builder.load(pointer, align=1), args[2]), pointer, align=1)

    return types.void(table, types.int64, _row_type(table)), build


@intrinsic
def blank(_: Any, table: Any) -> Any:
    """Zeros, as wide as the table's rows."""
    kind = _row_type(table)
    return kind(table), lambda context, *_: context.get_value_type(kind)(None)


def _lanewise(on_floats: Any, on_integers: Any = None) -> Any:
    """An operation on a vector and another, or a number that stands for every lane."""

    @intrinsic
    def operation(_: Any, left: Any, right: Any) -> Any:
        def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
            other = args[1] if left == right else in_every_lane(builder, args[0].type, args[1])
            emit = on_floats if isinstance(left.element, types.Float) else on_integers
            return emit(builder, args[0], other)

        return left(left, left if left == right else left.element), build

    return operation


def _keeping(comparison: str) -> Any:
    return lambda builder, a, b: builder.select(builder.icmp_unsigned(comparison, a, b), a, b)


def _overload(symbol: Any, operation: Any) -> None:
    def choose(left: Any, right: Any) -> Any:
        return (lambda left, right: operation(left, right)) if isinstance(left, Vector) else None

    overload(symbol, strict=False, inline="always")(choose)


_add = _lanewise(_plus, _plus)
_overload(operator.add, _add)
_overload(operator.iadd, _add)
_overload(operator.mul, _lanewise(partial(ir.IRBuilder.fmul, flags=_LOOSE), ir.IRBuilder.mul))
_overload(operator.rshift, _lanewise(None, ir.IRBuilder.lshr))
lesser = _lanewise(None, _keeping("<"))
greater = _lanewise(None, _keeping(">"))


def _fractions_of(builder: Any, fractions: Any, number: Any) -> Any:
    wide = ir.VectorType(cgutils.int32_t, fractions.type.count)
    product = builder.mul(builder.sext(fractions, wide), builder.sext(number, wide))
    rounded = builder.add(product, wide([WHOLE // 2] * wide.count))
    return builder.trunc(builder.ashr(rounded, wide([15] * wide.count)), fractions.type)


def _fractions_by_avx2(builder: Any, fractions: Any, number: Any) -> Any:
    """The same result in one instruction, which LLVM does not find by itself."""
    half = fractions.type.count // 2
    if half == 8:
        return _call(builder, "llvm.x86.avx2.pmul.hr.sw", fractions, number)
    halves = [
        _fractions_by_avx2(builder, *(_lanes(builder, at, half, v, v) for v in (fractions, number)))
        for at in (0, half)
    ]
    return _lanes(builder, 0, 2 * half, *halves)


weighed = _lanewise(
    partial(ir.IRBuilder.fmul, flags=_LOOSE), _fractions_by_avx2 if HAS_AVX2 else _fractions_of
)
"""Weights times a number. Integer weights are parts of `WHOLE`."""


@intrinsic
def as_floats(_: Any, vector: Any, step: Any) -> Any:
    """Integers, as so many steps. Floats stay as they are."""
    kind = Vector(types.float32, vector.width)

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        if vector == kind:
            return args[0]
        floats = builder.sitofp(args[0], context.get_value_type(kind))
        return builder.fmul(floats, in_every_lane(builder, floats.type, args[1]), flags=_LOOSE)

    return kind(vector, types.float32), build


def _is_positive(builder: Any, vector: Any) -> Any:
    compare = builder.fcmp_ordered if vector.type.element == ir.FloatType() else builder.icmp_signed
    return compare(">", vector, vector.type(None))


@intrinsic
def where_positive(_: Any, gate: Any, vector: Any) -> Any:
    """`vector`, with zeros wherever `gate` is not above zero."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.select(_is_positive(builder, args[0]), args[1], args[1].type(None))

    return vector(vector, vector), build


@intrinsic_giving(int)
def positive_lanes(_: Any, vector: Any) -> Any:
    """The lanes that are above zero, as a mask."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        lanes = _is_positive(builder, args[0])
        return builder.zext(builder.bitcast(lanes, ir.IntType(vector.width)), ir.IntType(64))

    return types.int64(vector), build


@intrinsic_giving(float)
def dot(_: Any, left: Any, right: Any) -> Any:
    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        total = builder.fmul(*args, flags=_LOOSE)
        while (half := total.type.count // 2) > 0:
            total = builder.fadd(*(_lanes(builder, at, half, total, total) for at in (0, half)))
        return builder.extract_element(total, cgutils.int32_t(0))

    return left.element(left, left), build
