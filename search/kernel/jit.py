"""How kernel code is declared: compiled functions, records and enums."""

import enum
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import typeof_impl

from search.kernel.compiling.progress import expect
from search.kernel.compiling.switch import IS_PLAIN

if IS_PLAIN:
    from search.kernel.compiling.plain import declare, has_avx2
else:
    from search.kernel.compiling.tuned import declare, has_avx2

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")

Flag: TypeAlias = Annotated[bool, np.bool_]
Small: TypeAlias = Annotated[int, np.int8]
Int: TypeAlias = Annotated[int, np.int64]
Mask: TypeAlias = Annotated[int, np.int64]  # a set of cards, cities, seats or colours
ShortMask: TypeAlias = Annotated[int, np.int32]  # a set of up to 31
Real: TypeAlias = Annotated[float, np.float64]
Array: TypeAlias = Any  # as a field: Annotated[Array, element type, *shape]

HAS_AVX2 = has_avx2()
_ALIGNMENT = 64  # a cache line, and the widest vector


def compiled(function: F) -> F:
    """Compile a function that only other kernel functions call."""
    return _declare(function, False)


def inlined(function: F) -> F:
    """Like `compiled`, for a hot function that LLVM would think too long to copy into callers."""
    return _declare(function, False, forceinline=True)


def entry_point(function: F) -> F:
    """Compile a function that Python may call too. It runs without the GIL."""
    return _declare(function, True)


def _declare(function: F, is_entry_point: bool, **options: bool) -> F:
    expect(function, is_entry_point)
    return cast(F, declare(function, is_entry_point, error_model="numpy", **options))


def compile_for(function: Any, *examples: object) -> None:
    """Compile a function for arguments like these, without calling it."""
    function.compile(tuple(map(numba.typeof, examples)))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Declare an operation that is written in LLVM's instructions."""
    return cast(Callable[..., Any], numba.extending.intrinsic(definition))


def intrinsic_giving(_: type[R]) -> Callable[[Callable[..., Any]], Callable[..., R]]:
    """The same, for one whose result has a Python type."""
    return intrinsic


class _CodeType(enum.EnumMeta):
    pass


class Code(enum.IntEnum, metaclass=_CodeType):
    """An enum whose members are plain integers in compiled code, so they index and shift."""


def codes_for(members: type[enum.Enum]) -> Any:
    """A `Code` with the names of one of the referee's enums, numbered from 0 in its order."""
    return cast(Any, Code)(f"{members.__name__}Code", list(members.__members__), start=0)


typeof_impl.register(_CodeType)(lambda codes, _: types.Module(codes))
typeof_impl.register(Code)(lambda *_: types.int64)


class Record(np.void):  # type: ignore[misc]
    """With fields as attributes. NumPy's own records are slow to make and to read."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except ValueError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


@cache
def dtype_of(record: type) -> np.dtype[np.void]:
    """The NumPy layout of a class whose annotations list its fields."""
    # A `Record` forgets its alignment, so the places are taken from the same layout without any.
    plain, fields = _plain_layout(record), _fields(record, dtype_of)
    places = {
        "names": [name for name, *_ in fields],
        "formats": [(kind, shape) for _, kind, shape in fields],
        "offsets": [plain.fields[name][1] for name, *_ in fields],
        "itemsize": plain.itemsize,
    }
    return np.dtype((Record, np.dtype(cast(Any, places), align=True)))


@cache
def _plain_layout(record: type) -> Any:
    return np.dtype(_fields(record, _plain_layout), align=True)


def _fields(record: type, nested: Callable[[type], Any]) -> list[Any]:
    fields = []
    for name, hint in get_type_hints(record, include_extras=True).items():
        _, element, *shape = get_args(hint) or (hint, hint)
        is_number = issubclass(element, np.generic)
        fields.append((name, element if is_number else nested(element), tuple(shape)))
    return fields


def zeros(dtype: Any, count: int) -> Array:
    """An empty array that starts on a cache line."""
    size = np.dtype(dtype).itemsize * count
    raw = np.zeros(size + _ALIGNMENT, np.uint8)
    return np.ndarray(count, dtype, raw, -raw.ctypes.data % _ALIGNMENT)


def new(record: type[R]) -> R:
    """An empty record. Compiled functions change it in place."""
    return cast(R, zeros(dtype_of(cast(type, record)), 1)[0])


def copy_of(record: R) -> R:
    original: Array = record
    return cast(R, np.frombuffer(bytearray(original.tobytes()), original.dtype)[0])


def bytes_of(record: Any) -> bytes:
    """Of its fields alone: the bytes between them hold anything."""
    return bytes(np.frombuffer(record.tobytes(), np.uint8)[_in_fields(record.dtype)])


@cache
def _in_fields(dtype: Any) -> Array:
    inside = np.zeros(dtype.itemsize, np.bool_)
    for kind, offset in dtype.fields.values():
        inside[offset : offset + kind.itemsize] = True
    return inside


@intrinsic
def copy_to(_: Any, target: Any, source: Any) -> Any:
    """Overwrite one record with another."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> None:
        size = context.get_constant(types.intp, target.size)
        cgutils.raw_memcpy(builder, args[0], args[1], size, 1)

    return (types.void(target, source), build) if target == source else None
