"""Whether the kernel is compiled by plain Numba. This module does not load Numba."""

import os
from importlib.metadata import version
from typing import Final

SWITCH: Final = "PANDEMIC_ADVISOR_PLAIN_NUMBA"
_TESTED: Final = ("0.62.", "0.68.")


def is_plain() -> bool:
    """`1` in the switch asks for it, and `0` tries the tuned compiler on an untested Numba."""
    if asked := os.environ.get(SWITCH):
        return asked != "0"
    return not version("numba").startswith(_TESTED)


IS_PLAIN: Final = is_plain()
