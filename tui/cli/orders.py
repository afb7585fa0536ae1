"""Reads what is typed at `serve`, while its event loop runs and afterwards."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from queue import SimpleQueue

from advisor.record.encodings import piped_lines


class Orders:
    """The lines of standard input. Its end stops nothing, so that a script can run the server."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._listening = False

    def start(self, obey: Callable[[str], object], stop: asyncio.Event) -> None:
        def hand_over() -> None:
            if not stop.is_set():  # or the line is an answer
                obey(self._lines.get() or "")

        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, hand_over)
        self._listening = True
        threading.Thread(target=self._read, args=(wake,), daemon=True).start()

    def end(self) -> None:
        self._listening = False

    def answers(self) -> Iterator[str]:
        """The lines that follow the server's end."""
        return iter(self._lines.get, None) if self._listening else iter(())

    def _read(self, wake: Callable[[], object]) -> None:
        if hasattr(signal, "SIGTTIN"):  # in a shell's background, a read would stop the program
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTTIN})
        with suppress(OSError):
            # Unbuffered, because a thread that holds the lock of `sys.stdin` would spoil the exit.
            for line in piped_lines(partial(os.read, 0)):
                self._lines.put(line)
                with suppress(RuntimeError):  # the loop has ended
                    wake()
        self._lines.put(None)
