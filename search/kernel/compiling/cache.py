"""Where compiled code is kept. This module does not load Numba."""

import hashlib
import os
import re
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Final

from platformdirs import user_cache_path

from search.kernel.compiling.switch import IS_PLAIN

_UNUSED_SECONDS: Final = 7 * 24 * 3600  # so that two installed versions can share the folder
_PROJECT: Final = Path(__file__).parents[3]
_IMPORT: Final = re.compile(r"^ *from ((?:search|advisor)[\w.]*) import (.*)", re.MULTILINE)
_BUILD: Final = re.compile(r"[a-z_]+-[0-9a-f]{16}")
_DATA: Final = {"advisor.rules.board": "advisor/rules/board.json"}
_NOT_COMPILED_IN: Final = (__name__, f"{__package__}.switch", "advisor.record")


def cache_root() -> Path:
    chosen = os.environ.get("PANDEMIC_ADVISOR_CACHE")
    return Path(chosen) if chosen else user_cache_path("pandemic-advisor", appauthor=False)


@cache
def cache_folder(module: str) -> Path:
    """The folder for a module's machine code, named after everything that is compiled into it."""
    digest = hashlib.sha256(_target().encode())
    for path in sorted(sources_of(module)):
        digest.update(_contents(path))
    return cache_root() / f"{module.rpartition('.')[2]}-{digest.hexdigest()[:16]}"


@cache
def sources_of(module: str) -> frozenset[Path]:
    """A module's file, and those of the project that it imports or reads, however indirectly."""
    found: set[Path] = set()
    modules = [module]
    for name in modules:
        path = _PROJECT / f"{name.replace('.', '/')}.py"
        if name.startswith(_NOT_COMPILED_IN) or path in found or not path.is_file():
            continue
        found |= {path, _PROJECT / _DATA[name]} if name in _DATA else {path}
        for package, names in _IMPORT.findall(_contents(path).decode()):
            modules += [package, *(f"{package}.{each.strip()}" for each in names.split(","))]
    return frozenset(found)


def remove_old_builds(in_use: list[Path]) -> None:
    """Notes that some folders are in use, and deletes those that have not been for a week."""
    for folder in in_use:
        with suppress(OSError):
            os.utime(folder)
    with suppress(OSError):
        for folder in cache_root().iterdir():
            is_old = folder.stat().st_mtime < time.time() - _UNUSED_SECONDS
            if is_old and _BUILD.fullmatch(folder.name) and folder not in in_use:
                shutil.rmtree(folder, ignore_errors=True)


@cache
def _contents(path: Path) -> bytes:
    return path.read_bytes()


@cache
def _target() -> str:
    """The processor, the compiler and its switches. A home folder may serve several computers."""
    from llvmlite import binding

    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    switches = ("BOUNDSCHECK", "CPU_NAME", "CPU_FEATURES", "ENABLE_AVX", "OPT")
    settings = [os.environ.get(f"NUMBA_{switch}") for switch in switches]
    compiler = sys.implementation.cache_tag, version("numba"), version("llvmlite"), version("numpy")
    return repr((binding.get_process_triple(), processor, settings, compiler, IS_PLAIN))
