"""How quickly the app answers, measured on the real program in a pseudo-terminal of 120x36.

    python -m benchmarks.app [--first-launch CHECKOUT ...]

It types a recorded game, so the search is running at every key. It needs a POSIX system, and
Linux for the CPU time. That is the app's own for the first screen and the keys, and the app's and
the worker's together for a plan. It tells what a busy machine would do if it were idle.
`--first-launch` times each checkout's first plan with nothing compiled, and does nothing else.
"""

import argparse
import atexit
import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from advisor.record import GameStep, library, load
from search.mcts.tuning import cores
from search.startup import warm_up

PROJECT = Path(__file__).parent.parent
GAME = PROJECT / "fixtures" / "games" / "base.txt"
LAUNCHES = 7
TURNS = 12
IDLE_SECONDS = 10
PATIENCE_SECONDS = 300  # a first launch compiles
A_PLAN = "▶1 "  # marks the first plan, in every version
STAKES = "(Free|Critical|win this) turn|This turn matters|Easy to get|No win is"


class Timing(NamedTuple):
    wall: float
    cpu: float


class Terminal:
    def __init__(self, home: str, *arguments: str, checkout: Path = PROJECT, **more: str) -> None:
        self._port, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", 36, 120, 0, 0))
        settings = {library.HOME_VARIABLE: home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self._since = time.perf_counter()
        self._output = b""
        self._cpu: dict[int, float] = {}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tui", *arguments],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            cwd=checkout,
            env=os.environ | settings | {"PYTHONPATH": str(checkout.resolve())} | more,
        )
        os.close(far_end)
        atexit.register(self.process.kill)

    def press(self, key: str) -> None:
        self.listen(0)
        self._cpu = {pid: cpu_seconds(pid) for pid in self.family()}
        self._output, self._since = b"", time.perf_counter()
        os.write(self._port, key.encode())

    def until(self, text: str, with_worker: bool = False) -> Timing:
        """Seconds from the last key, or the launch, until the screen matches `text`."""
        while not re.search(text.encode(), self._output):
            if not select.select([self._port], [], [], PATIENCE_SECONDS)[0]:
                raise TimeoutError(f"The app never showed {text!r}.")
            self._output += os.read(self._port, 1 << 16)
        wall, pids = time.perf_counter() - self._since, self.family()[: 1 + with_worker]
        return Timing(wall, sum(cpu_seconds(pid) - self._cpu.get(pid, 0) for pid in pids))

    def listen(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while select.select([self._port], [], [], max(end - time.perf_counter(), 0))[0]:
            self._output += os.read(self._port, 1 << 16)

    def family(self) -> list[int]:
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [self.process.pid, *(int(pid) for each in lists for pid in each.read_text().split())]

    def quit(self) -> None:
        self.press("\x11")
        try:
            while self.process.poll() is None:
                self.listen(0.05)
        except OSError:  # the far end has closed
            self.process.wait()
        os.close(self._port)


def cpu_seconds(pid: int) -> float:
    """From the clock that Linux keeps for each process, threads that have ended included."""
    return time.clock_gettime(~pid << 3 | 2) if sys.platform == "linux" else 0.0


def peak_megabytes(pid: int) -> int:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 // 10**6 if found else 0


def report_memory(terminal: Terminal) -> None:
    if sys.platform == "linux":
        app, *others = map(peak_megabytes, terminal.family())
        print(f"peak memory: app {app} MB, worker {max(others)} MB")


def report(name: str, timings: Sequence[Timing]) -> None:
    columns = []
    for seconds in zip(*timings, strict=True):
        ms = sorted(1000 * each for each in seconds)
        columns.append(f"{statistics.median(ms):8.0f}{ms[int(0.95 * len(ms))]:7.0f}{ms[-1]:7.0f}")
    print(f"{name:<28}{len(timings):5}{'   '.join(columns)}")


def launches(home: str) -> None:
    times = []
    for _ in range(LAUNCHES):
        terminal = Terminal(home)
        times.append(terminal.until("What now"))
        terminal.quit()
    report("first screen", times)


def play(terminal: Terminal, steps: Sequence[GameStep]) -> None:
    letters, entries, first_plans, stakes, last_plans = [], [], [], [], []
    for step in steps:
        for count, char in enumerate(step.line, 1):
            terminal.press(char)
            letters.append(terminal.until(re.escape(f"m{step.line[:count]}\x1b")))
            terminal.listen(0.04)
        terminal.press("\r")
        entries.append(terminal.until("F1"))
        if step.starts_turn:
            first_plans.append(terminal.until(A_PLAN, with_worker=True))
            stakes.append(terminal.until(STAKES, with_worker=True))
            last_plans.append(terminal.until("thinks longer", with_worker=True))
    report("a letter", letters)
    report("an entry, saved and drawn", entries)
    report("first plan of a turn", first_plans)
    report("its stakes", stakes)
    report("final plans and words", last_plans)


def rest(terminal: Terminal) -> None:
    terminal.listen(2)
    family = terminal.family()
    if sys.platform == "linux":
        before = sum(map(cpu_seconds, family))
        terminal.listen(IDLE_SECONDS)
        used = (sum(map(cpu_seconds, family)) - before) / IDLE_SECONDS
        print(f"idle, app and worker together {used:.2%} of a core")
    report_memory(terminal)
    terminal.quit()
    print(f"processes left after quitting {sum(Path(f'/proc/{pid}').exists() for pid in family)}")


def opening_in(home: str) -> str:
    path = Path(home, "opening.txt")
    path.write_text("".join(f"{step.line}\n" for step in load(GAME).steps if not step.turn))
    return str(path)


def first_launch(checkout: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        terminal = Terminal(
            home,
            "play",
            opening_in(home),
            checkout=checkout,
            PANDEMIC_ADVISOR_CACHE=str(Path(home, "cache")),
        )
        print(f"{checkout}: first plan after {terminal.until(A_PLAN).wall:.1f} s")
        terminal.until("thinks longer")
        report_memory(terminal)
        terminal.quit()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-launch", type=Path, nargs="+", metavar="CHECKOUT")
    checkouts = parser.parse_args().first_launch
    print(f"{cores()} cores, load {os.getloadavg()[0]:.1f} at the start")
    if checkouts:
        for checkout in checkouts:
            first_launch(checkout)
        return
    warm_up.warm_up()
    print(f"{'ms':<28}count    wall    95%  worst        CPU    95%  worst")
    with tempfile.TemporaryDirectory() as home:
        launches(home)
        terminal = Terminal(home, "play", opening_in(home))
        report("launch to first plan", [terminal.until(A_PLAN, with_worker=True)])
        play(terminal, [step for step in load(GAME).steps if 0 < step.turn <= TURNS])
        rest(terminal)


if __name__ == "__main__":
    main()
