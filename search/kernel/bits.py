"""Sets as 64-bit masks, and the hash that stands in for shuffling."""

from random import Random
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model

from search.kernel.jit import compiled, intrinsic, intrinsic_giving
from search.kernel.vectors import in_every_lane

NONE = -1  # no card, city, seat or colour
_GOLDEN = 0.618034
_CARD_KEYS = [Random(card).getrandbits(31) for card in range(64)]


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


@lower_builtin("iternext", _Members)  # type: ignore[untyped-decorator]
def _next_member(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    pointer = context.make_helper(builder, signature.args[0], args[0]).rest
    rest, found = builder.load(pointer), context.make_helper(builder, signature.return_type)
    found.first = builder.cttz(rest, cgutils.false_bit)
    found.second = builder.icmp_signed("!=", rest, rest.type(0))
    builder.store(builder.and_(rest, builder.sub(rest, rest.type(1))), pointer)
    return found._getvalue()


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
def evenly(offset: float, number: int) -> float:
    """A series of fractions that covers the range evenly, however few of them are taken."""
    return (offset + number * _GOLDEN) % 1


@intrinsic_giving(int)
def _lowest_ticket(_: Any, cards: Any, seed: Any, flip: Any) -> Any:
    """Each card draws a hash of the seed and itself, all 64 at once. `flip` is 0 or -1."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        lanes = ir.VectorType(cgutils.int32_t, 64)
        low, high, flip = (
            in_every_lane(builder, lanes, builder.trunc(word, cgutils.int32_t))
            for word in (args[1], builder.lshr(args[1], args[1].type(31)), args[2])
        )
        tickets = builder.mul(builder.xor(low, lanes(_CARD_KEYS)), lanes([0x21F0AAAD] * 64))
        tickets = builder.xor(tickets, builder.lshr(tickets, lanes([15] * 64)))
        tickets = builder.mul(builder.add(tickets, high), lanes([0x735A2D97] * 64))
        tickets = builder.and_(builder.xor(tickets, flip), lanes([-64] * 64))
        tickets = builder.or_(tickets, lanes(list(range(64))))
        present = builder.bitcast(args[0], ir.VectorType(cgutils.bool_t, 64))
        lowest = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(cgutils.int32_t, [lanes]),
            "llvm.vector.reduce.umin.v64i32",
        )
        ticket = builder.call(lowest, [builder.select(present, tickets, lanes([-1] * 64))])
        return builder.zext(ticket, args[0].type)

    return types.int64(types.int64, types.int64, types.int64), build


@compiled
def shuffled_first(cards: int, seed: int) -> int:
    """The card that this seed shuffles to the top. Taking others away does not change it."""
    return _lowest_ticket(cards, seed, 0) & 63 if cards else 0


@compiled
def shuffled_first_of_two(low: int, high: int, seed: int) -> int:
    """The same for a set of two words, the second of which holds the members from 64 on."""
    if not high:
        return shuffled_first(low, seed)
    ticket = _lowest_ticket(high, mix(seed, 64), 0)
    if low and _lowest_ticket(low, seed, 0) <= ticket:
        return shuffled_first(low, seed)
    return 64 + (ticket & 63)


@compiled
def shuffled_last(cards: int, seed: int) -> int:
    return _lowest_ticket(cards, seed, -1) & 63 if cards else 0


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
