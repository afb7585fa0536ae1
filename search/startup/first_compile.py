"""Has two other processes compile the search into the cache, and follows their progress.

That halves the wait, and the compiler's memory goes when they end. This module does not load Numba.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, Popen
from typing import Final

from search.kernel.cache import cache_root

STEP_DONE: Final = b"."
FIRST_PLAN_DONE: Final = b"!"  # the first plan needs no more of that half
_STEPS: Final = 545  # about so many in all


class FirstCompile:
    def __init__(self, report: Callable[[float], object]) -> None:
        """`report` is given the share that is done."""
        self._report = report
        self._steps = 0
        self._halves: list[Popen[bytes]] = []
        reading, writing = os.pipe()
        self._news = os.fdopen(reading, "rb")
        with suppress(OSError):  # whatever they leave is compiled by the process that needs it
            cache_root().mkdir(parents=True, exist_ok=True)
            for half in "01" if os.access(cache_root(), os.W_OK) else "":
                command = [sys.executable, "-P", "-m", "search.startup.compile_halves", half]
                self._halves.append(Popen(command, stdin=DEVNULL, stdout=writing, stderr=DEVNULL))
        os.close(writing)

    def count(self, steps: int) -> None:
        self._steps += steps
        self._report(min(self._steps / _STEPS, 0.99))

    def wait_for_first_plan(self) -> bool:
        """Whether the cache now holds all that the network needs to plan a turn by itself."""
        waiting = len(self._halves)
        while waiting and (news := self._news.read(1)):
            waiting -= news == FIRST_PLAN_DONE
            self.count(news == STEP_DONE)
        return bool(self._halves) and not waiting

    def wait_for_all(self) -> None:
        with self._news:
            while news := self._news.read(1):
                self.count(news == STEP_DONE)
        for half in self._halves:
            half.wait()
