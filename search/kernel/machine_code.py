"""Numba's cache, kept in the folders that `cache.py` names.

Numba's own would also go by the source's path, and compile again after every reinstall.
"""

from collections.abc import Callable
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache, _CacheLocator

from search.kernel.cache import cache_folder


class _Locator(_CacheLocator):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._function, self._py_file = function, file

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(cache_folder(self._function.__module__))

    def get_source_stamp(self) -> int:
        return 0  # the folder's name says which source it is for

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)


class _Filing(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class MachineCode(FunctionCache):  # type: ignore[misc]
    _impl_class = _Filing
