"""How kernel code is declared: compiled functions, records and enums."""

import enum
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.registry import CPUDispatcher
from numba.extending import typeof_impl

from search.kernel.compiler import InnerCompiler, KernelCompiler
from search.kernel.machine_code import MachineCode

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")

Flag: TypeAlias = Annotated[bool, np.bool_]
Small: TypeAlias = Annotated[int, np.int8]
Int: TypeAlias = Annotated[int, np.int64]
Mask: TypeAlias = Annotated[int, np.int64]  # a set of cards, cities, seats or colours
Real: TypeAlias = Annotated[float, np.float64]
Array: TypeAlias = Any  # as a field: Annotated[Array, element type, *shape]

_ALIGNMENT = 64  # a cache line, and the widest vector


def compiled(function: F) -> F:
    """Compile a function that only other kernel functions call."""
    return _compile(function, _InnerDispatcher, no_cpython_wrapper=True)


def inlined(function: F) -> F:
    """Like `compiled`, for a hot function that LLVM would think too long to copy into callers."""
    return _compile(function, _InnerDispatcher, no_cpython_wrapper=True, forceinline=True)


def entry_point(function: F) -> F:
    """Compile a function that Python may call too. It runs without the GIL."""
    return _compile(function, CPUDispatcher, nogil=True)


class _InnerDispatcher(CPUDispatcher):  # type: ignore[misc]
    def __call__(self, *_: object, **__: object) -> None:
        # Numba would jump to the wrapper that was not built, and crash.
        raise TypeError(f"Python cannot call {self.py_func.__name__}: it is no entry point.")

    def add_overload(self, result: Any) -> None:
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result


def _compile(function: F, kind: type[CPUDispatcher], **options: bool) -> F:
    # Without Numba's runtime nothing can allocate, and nothing counts references.
    dispatcher = numba.njit(
        function,
        pipeline_class=InnerCompiler if kind is _InnerDispatcher else KernelCompiler,
        _nrt=False,
        error_model="numpy",
        no_cfunc_wrapper=True,
        **options,
    )
    dispatcher.__class__, dispatcher._cache = kind, MachineCode(function)
    resolve = dispatcher.get_call_template
    # Numba would compile one copy for every integer width and every literal argument.
    dispatcher.get_call_template = lambda args, named: resolve(tuple(map(_widen, args)), named)
    return cast(F, dispatcher)


def compile_for(function: Any, *examples: object) -> None:
    """Compile a function for arguments like these, without calling it."""
    function.compile(tuple(_widen(numba.typeof(example)) for example in examples))


def _widen(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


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
    return b"".join(record[name].tobytes() for name in record.dtype.names)


@intrinsic
def copy_to(_: Any, target: Any, source: Any) -> Any:
    """Overwrite one record with another."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> None:
        size = context.get_constant(types.intp, target.size)
        cgutils.raw_memcpy(builder, args[0], args[1], size, 1)

    return (types.void(target, source), build) if target == source else None
