"""Starts the worker process, talks to it, and starts it again if it dies.

It is a plain child process and not one of `multiprocessing`, which would start a second helper
and needs the standard streams that Textual has taken over.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from queue import SimpleQueue
from typing import IO, Final

from tui.worker.jobs import Health, JobReply, JobRequest, Listener
from tui.worker.log import open_log

COMMAND: Final = (sys.executable, "-P", "-X", "faulthandler", "-m", "tui.worker.serve")
_FEW_ARENAS: Final = {"MALLOC_ARENA_MAX": "2"}  # or glibc keeps memory for each solver thread
_ATTEMPTS: Final = 3  # deaths in a row, with no job finished between them


class ProcessWorker:
    def __init__(self, command: Sequence[str] = COMMAND) -> None:
        self._command = command
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._outbox: SimpleQueue[JobRequest | None] = SimpleQueue()
        self._closed = False

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def start(self, listener: Listener) -> None:
        threading.Thread(target=self._supervise, args=(listener,), daemon=True).start()

    def send(self, request: JobRequest) -> None:
        self._outbox.put(request)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()
                self._process.wait()

    def _supervise(self, listener: Listener) -> None:
        deaths = 0
        while True:
            with open_log() as log:
                deaths = 1 if self._run(listener, log) else deaths + 1
            if self._closed:
                return
            if deaths == _ATTEMPTS:
                listener(Health.FAILED)
                return
            listener(Health.RESTARTING)

    def _run(self, listener: Listener, log: IO[bytes]) -> bool:
        """One life of the process. Tells whether it finished a job."""
        with self._lock:
            if self._closed:
                return False
            try:
                process = self._process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    env=_FEW_ARENAS | os.environ,
                )
            except OSError as error:
                _note(log, f"The worker could not be started: {error}")
                return False
        assert process.stdin and process.stdout
        outbox = self._outbox
        threading.Thread(target=_write, args=(outbox, process.stdin), daemon=True).start()
        worked = False
        with process.stdout, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                message = pickle.load(process.stdout)
                worked |= isinstance(message, JobReply) and message.answer is None
                listener(message)
        self._outbox = SimpleQueue()
        outbox.put(None)
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout=2)  # it may still be writing its error
        process.kill()
        status = process.wait()
        if not self._closed:
            _note(log, f"The worker stopped with status {status}.")
        return worked


def _note(log: IO[bytes], text: str) -> None:
    with suppress(OSError):
        log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {text}\n".encode(errors="replace"))


def _write(outbox: SimpleQueue[JobRequest | None], pipe: IO[bytes]) -> None:
    with suppress(OSError), pipe:
        while request := outbox.get():
            pickle.dump(request, pipe)
            pipe.flush()
