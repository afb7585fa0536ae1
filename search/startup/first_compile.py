"""Has two other processes compile the search into the cache, and follows their progress.

That halves the wait, and the compiler's memory goes when they end. This module does not load Numba.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, Popen
from typing import Final

from search.kernel.compiling.cache import cache_root
from search.kernel.compiling.switch import IS_PLAIN

FIRST_PLAN_DONE: Final = "!"  # the first plan needs no more of that half


class FirstCompile:
    def __init__(self, compiled: Callable[[str], object]) -> None:
        """`compiled` is given the name of each function that is done."""
        self._compiled = compiled
        self._halves: list[Popen[bytes]] = []
        reading, writing = os.pipe()
        self._news = os.fdopen(reading, encoding="utf-8")
        with suppress(OSError):  # whatever they leave is compiled by the process that needs it
            cache_root().mkdir(parents=True, exist_ok=True)
            # Numba's own cache is not safe between two processes that write to it.
            for half in "01" if os.access(cache_root(), os.W_OK) and not IS_PLAIN else "":
                command = [sys.executable, "-P", "-m", "search.startup.compile_halves", half]
                self._halves.append(Popen(command, stdin=DEVNULL, stdout=writing, stderr=DEVNULL))
        os.close(writing)

    def wait_for_first_plan(self) -> bool:
        """Whether the cache now holds all that the network needs to plan a turn by itself."""
        waiting = len(self._halves)
        while waiting and (news := self._news.readline().strip()):
            waiting -= news == FIRST_PLAN_DONE
            self._compiled(news)
        return bool(self._halves) and not waiting

    def wait_for_all(self) -> None:
        with self._news:
            for news in self._news:
                self._compiled(news.strip())
        for half in self._halves:
            half.wait()
