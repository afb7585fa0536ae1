"""Keeps compiled functions on disk, in the folders that `cache.py` names.

Numba's own cache goes by the source's path, trusts its files, and shares an index between
processes. Here a function is one file with a checksum: a damaged one is compiled again, and one
that cannot be written is only slower the next time.
"""

import hashlib
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from advisor.record.atomic import write_atomically
from search.kernel.compiling.cache import cache_folder
from search.kernel.compiling.compiler import InnerLibrary, restore_inner

_spelt_out = cache(repr)  # a record's type takes milliseconds


class MachineCode(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    @property
    def cache_path(self) -> Path:
        return cache_folder(self._function.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            is_inner, parts = pickle.loads(zlib.decompress(self._file(signature).read_bytes()))
        except (OSError, zlib.error):
            return None
        return (restore_inner if is_inner else CompileResult._rebuild)(context, *parts)

    def save_overload(self, signature: Any, result: Any) -> None:
        is_inner = isinstance(result.library, InnerLibrary)
        if is_inner:
            result.fndesc.typemap = result.fndesc.calltypes = None
            parts = result.library.bitcode(), result.fndesc, result.signature
        else:
            parts = result._reduce()
        with suppress(OSError):
            self.cache_path.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file(signature), zlib.compress(dumps((is_inner, parts)), 1))

    def _file(self, signature: Any) -> Path:
        digest = hashlib.sha256(" ".join(map(_spelt_out, signature)).encode()).hexdigest()[:12]
        return self.cache_path / f"{self._function.__name__}-{digest}.code"
