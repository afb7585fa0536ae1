"""What training wrote about the shipped weights. This module does not load Numba."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

import orjson

MANIFEST: Final = "manifest.json"
SPECIALIST: Final = "bioterrorist"  # the folder of the network for those games


@cache
def shipped_manifest(specialist: bool) -> dict[str, Any]:
    folder = Path(__file__).parent / (SPECIALIST if specialist else "")
    manifest: dict[str, Any] = orjson.loads((folder / MANIFEST).read_bytes())
    return manifest


def checksum(weights: Path) -> str:
    return sha256(weights.read_bytes()).hexdigest()
