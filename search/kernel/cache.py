"""Where compiled code is kept. This module does not load Numba."""

import hashlib
import os
import re
import tempfile
from functools import cache
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path

_IMPORT = re.compile(rb"^from (search\.kernel\.[\w.]+) import", re.MULTILINE)


@cache
def cache_folder(module: str) -> Path:
    """The folder for a module's machine code.

    Numba notices a change only in a function's own file. The folder is named after everything
    else that is compiled into it.
    """
    return _root() / f"{module.rpartition('.')[2]}-{_fingerprint(module)[:16]}"


@cache
def _root() -> Path:
    chosen = os.environ.get("PANDEMIC_ADVISOR_CACHE")
    root = Path(chosen) if chosen else user_cache_path("pandemic-advisor", appauthor=False)
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        # Advice still works with nowhere to keep the code: it is compiled at every launch.
        return Path(tempfile.mkdtemp(prefix="pandemic-advisor-"))
    return root


@cache
def _fingerprint(module: str) -> str:
    source = _source(module)
    digest = hashlib.sha256(source)
    digest.update(files("advisor.rules").joinpath("board.json").read_bytes())
    digest.update(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    for imported in _IMPORT.findall(source):
        digest.update(_fingerprint(imported.decode()).encode())
    return digest.hexdigest()


def _source(module: str) -> bytes:
    package, _, name = module.rpartition(".")
    return files(package).joinpath(f"{name}.py").read_bytes()
