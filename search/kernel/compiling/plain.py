"""Kernel functions as plain `njit` makes them: the same results, by Numba's public options."""

import inspect
from collections.abc import Callable
from typing import Any

import numba

from search.kernel.compiling.cache import cache_folder


def has_avx2() -> bool:
    return False  # only Numba's internals know which processor it compiles for


def declare(function: Callable[..., Any], is_entry_point: bool, **options: Any) -> Any:
    # A caller may pass an integer of any width, and the kernel's code counts on 64 bits.
    hints = inspect.signature(function).parameters.values()
    options["locals"] = {hint.name: numba.int64 for hint in hints if hint.annotation is int}
    # Numba's cache misses a change in a callee's file, but the folder's name does not.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder(function.__module__))
    try:
        return numba.njit(function, cache=True, nogil=is_entry_point, **options)
    finally:
        numba.config.CACHE_DIR = usual
