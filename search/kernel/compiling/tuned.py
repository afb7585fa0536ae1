"""Kernel functions with our own compiler and cache in place of Numba's."""

from collections.abc import Callable
from typing import Any

import numba
from numba import types
from numba.core.registry import CPUDispatcher, cpu_target

from search.kernel.compiling.compiler import EntryCompiler, InnerCompiler
from search.kernel.compiling.machine_code import MachineCode
from search.kernel.compiling.unboxing import unbox_records_quickly

unbox_records_quickly()


def has_avx2() -> bool:
    return "+avx2" in cpu_target.target_context.codegen().magic_tuple()[2].split(",")


class _InnerDispatcher(CPUDispatcher):  # type: ignore[misc]
    def __call__(self, *_: object, **__: object) -> None:
        # Numba would jump to the wrapper that was not built, and crash.
        raise TypeError(f"Python cannot call {self.py_func.__name__}: it is no entry point.")

    def add_overload(self, result: Any) -> None:
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result


def declare(function: Callable[..., Any], is_entry_point: bool, **options: Any) -> Any:
    dispatcher = numba.njit(
        function,
        pipeline_class=EntryCompiler if is_entry_point else InnerCompiler,
        nogil=is_entry_point,
        no_cpython_wrapper=not is_entry_point,
        no_cfunc_wrapper=True,
        _nrt=False,  # without Numba's runtime nothing can allocate, and nothing counts references
        **options,
    )
    dispatcher.__class__ = CPUDispatcher if is_entry_point else _InnerDispatcher
    dispatcher._cache, resolve = MachineCode(function), dispatcher.get_call_template
    # Numba would compile one copy for every integer width and every literal argument.
    dispatcher.get_call_template = lambda args, named: resolve(tuple(map(_widen, args)), named)
    return dispatcher


def _widen(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)
