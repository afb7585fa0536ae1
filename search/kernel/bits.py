"""Sets as 64-bit masks, and the hash that stands in for shuffling."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from search.kernel.jit import compiled, intrinsic, intrinsic_giving

NONE = -1  # no card, city, seat or colour


@intrinsic_giving(int)
def count(_: Any, mask: Any) -> Any:
    """How many members a mask has."""
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


@intrinsic_giving(int)
def first(_: Any, mask: Any) -> Any:
    """The lowest member of a mask that is not empty."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), build


@intrinsic_giving(bool)
def has(_: Any, mask: Any, member: Any) -> Any:
    """Whether a mask has this member."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.trunc(builder.lshr(*args), cgutils.bool_t)

    return types.boolean(types.int64, types.int64), build


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_Members)
class _MembersModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("rest", types.EphemeralPointer(types.int64))])


@intrinsic
def members(_: Any, mask: Any) -> Any:
    """Iterate over a mask, lowest member first."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        iterator = context.make_helper(builder, signature.return_type)
        iterator.rest = cgutils.alloca_once_value(builder, args[0])
        return iterator._getvalue()

    return _Members()(types.int64), build


def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    pointer = context.make_helper(builder, signature.args[0], args[0]).rest
    rest = builder.load(pointer)
    result.set_valid(builder.icmp_signed("!=", rest, rest.type(0)))
    result.yield_(builder.cttz(rest, cgutils.false_bit))
    builder.store(builder.and_(rest, builder.sub(rest, rest.type(1))), pointer)


lower_builtin("iternext", _Members)(iternext_impl(RefType.UNTRACKED)(_next_member))


@intrinsic_giving(int)
def mix(_: Any, seed: Any, value: Any) -> Any:
    """A well-stirred hash of two integers, never negative."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        word = args[0].type
        hashed = builder.add(args[0], builder.mul(args[1], word(0x1E3779B97F4A7C15)))
        for multiplier in (0x3F58476D1CE4E5B9, 0x14D049BB133111EB):
            hashed = builder.mul(
                builder.xor(hashed, builder.lshr(hashed, word(31))), word(multiplier)
            )
        return builder.lshr(builder.xor(hashed, builder.lshr(hashed, word(29))), word(1))

    return types.int64(types.int64, types.int64), build


@compiled
def fraction(hashed: int) -> float:
    """A hash as a number from 0 up to 1."""
    return (hashed >> 11) / (1 << 52)


@compiled
def shuffled_first(cards: int, seed: int) -> int:
    """The card that this seed shuffles to the top. Taking others away does not change it."""
    best = 1 << 62
    for card in members(cards):
        best = min(best, (mix(seed, card) >> 7) << 6 | card)
    return best & 63


@compiled
def shuffled_last(cards: int, seed: int) -> int:
    best = 0
    for card in members(cards):
        best = max(best, (mix(seed, card) >> 7) << 6 | card)
    return best & 63


@compiled
def next_subset(subset: int) -> int:
    """The next larger mask with as many members."""
    ripple = subset + (subset & -subset)
    return ripple | ((subset ^ ripple) >> 2) >> first(subset)


@compiled
def pick(cards: int, subset: int) -> int:
    """Those of `cards` whose places among them are in `subset`."""
    picked = 0
    for card in members(cards):
        picked |= (subset & 1) << card
        subset >>= 1
    return picked
