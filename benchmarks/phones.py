"""Measures the phones' server, on the loopback address.

    python -m benchmarks.phones speed [TAPS]     five phones as bare streams
    python -m benchmarks.phones size             what Chromium fetches for the game's page
    python -m benchmarks.phones kills [KILLS]    no acknowledged entry may be lost
    python -m benchmarks.phones secrets [STEPS]  no byte may depend on a secret, in each scenario

`speed` times a tap until the last of the other four phones has it, with open and with closed
hands, in the middle of a game. Each tap comes while the search is running.
"""

import os
import re
import statistics
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import count
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from pathlib import Path
from queue import SimpleQueue
from random import Random
from tempfile import TemporaryDirectory

import httpx
import orjson

from advisor.notation import canonical
from advisor.record import Game, library, load
from advisor.rules.board import CITIES
from advisor.rules.options import Options
from advisor.rules.state import Step
from harness.phones import LOOPBACK, browser, open_phone, serving
from harness.random_games import random_game
from harness.twin_tables import SCENARIOS, compare_twins
from tui.cli import run
from tui.live.settings import HelpLevel, Settings, save_settings

GAME = Path(__file__).parent.parent / "fixtures" / "games" / "base.txt"
TURN = 12
PLACES = ["Medic", "Quarantine Specialist", "Scientist", "Operations Expert", "The whole table"]
SURE = "Yes, that is me"
_MOST_BEFORE_A_KILL = 10  # entries
_IDS = count()


class Phone:
    def __init__(self, url: str) -> None:
        origin = url.rpartition("/")[0]
        self.client = httpx.Client(
            base_url=origin, headers={"origin": origin}, trust_env=False, timeout=60
        )
        self.client.get(url)

    def revision(self) -> str:
        return re.search(r'data-revision="([^"]*)"', self.client.get("/").text)[1]

    def tap(self, revision: str, *path: str) -> bool:
        sent = {"id": str(next(_IDS)), "revision": revision, "path": path}
        return self.client.post("/tap", json=sent).json()["ok"]

    def sit(self, place: str) -> None:
        key = re.search(rf'value="([^"]*{place})"', self.client.get("/").text)[1]
        assert self.tap("", "now", key)
        if SURE in self.client.get("/").text:
            assert self.tap("", "now", key, SURE)

    def listen(self) -> None:
        self.updates: SimpleQueue[tuple[float, dict]] = SimpleQueue()

        def read() -> None:
            with (
                suppress(httpx.HTTPError),
                self.client.stream("GET", "/events") as body,
            ):
                for line in body.iter_lines():
                    if line.startswith('data: {"'):
                        self.updates.put((time.perf_counter(), orjson.loads(line[6:])))

        threading.Thread(target=read, daemon=True).start()


@contextmanager
def mid_game(closed: bool) -> Iterator[tuple[int, str, list[list[str]]]]:
    """A server's process and address, and two taps that can follow each other for ever."""
    game = load(GAME)
    game = game.branch(next(at for at, step in enumerate(game.steps) if step.turn == TURN))
    game.save_as(path := library.new_path())
    game.close()
    save_settings(Settings(hide_hands=closed, seconds=10))
    drive = f"=drive {CITIES[game.state.active.city].links[0]}"
    with serving(path) as (server, url):
        yield server.pid, url, [["plan", drive], ["undo"]]


def cpu_seconds(pid: int) -> float:
    """Of the server's own thread, on Linux. Unlike the clock, it holds on a busy computer."""
    figures = Path(f"/proc/{pid}/schedstat")
    return int(figures.read_text().split()[0]) / 1e9 if figures.exists() else 0.0


def stream_times(pid: int, url: str, paths: list[list[str]], taps: int) -> Iterator[float]:
    spent = []
    tapper, *others = phones = [Phone(url) for _ in PLACES]
    for phone, place in zip(phones, PLACES, strict=True):
        phone.sit(place)
        phone.listen()
    tapper.tap("", "think")  # the first search may be over
    for number in range(taps):
        while ">thinking…" not in tapper.updates.get(timeout=600)[1]["regions"].get("advice", ""):
            pass
        revision, cpu, start = tapper.revision(), cpu_seconds(pid), time.perf_counter()
        assert tapper.tap(revision, *paths[number % 2])
        wanted = f"{int(revision.partition('.')[0]) + 1}."
        arrivals = [
            next(at for at, sent in iter(phone.updates.get, None) if wanted in sent["revision"])
            for phone in (*others, tapper)
        ]
        spent.append(1000 * (cpu_seconds(pid) - cpu))
        yield max(arrivals[:-1]) - start
    print(f"  the server's CPU: median {statistics.median(spent):.0f} ms, most {max(spent):.0f} ms")


def size() -> int:
    total = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    with mid_game(closed=False) as (_, url, _), browser() as chromium:
        page = open_phone(chromium, url)
        page.get_by_role("button", name=PLACES[0]).click()
        page.wait_for_selector("body.game")
        page.reload()
        print(f"The game's page, with its script and styles: {page.evaluate(total):,} bytes")
    return 0


def speed(taps: int) -> int:
    for closed in (False, True):
        print("Closed hands" if closed else "Open hands")
        with mid_game(closed) as server:
            ms = sorted(1000 * seconds for seconds in stream_times(*server, taps))
        print(
            f"  {len(ms)} taps: median {statistics.median(ms):.0f} ms, 95% within "
            f"{ms[int(0.95 * (len(ms) - 1))]:.0f} ms, slowest {ms[-1]:.0f} ms"
        )
    return 0


@contextmanager
def forked_server(path: Path, port: int) -> Iterator[tuple[BaseProcess, str]]:
    """The `serve` command in a copy of this process, which has done the importing already."""
    output, into = os.pipe()

    def serve() -> None:
        os.dup2(into, 1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        run(["serve", "--json", f"--host={LOOPBACK}", f"--port={port}", str(path)])

    server = get_context("fork").Process(target=serve)
    server.start()
    os.close(into)
    with os.fdopen(output) as printed:
        try:
            yield server, orjson.loads(printed.readline())["url"]
        finally:
            server.kill()
            server.join()


def kills(wanted: int) -> int:
    """One phone keeps its cookie through a game, so it must also find its seat again each time."""
    import_module("tui.cli.commands.serve")
    save_settings(Settings(help=HelpLevel.RECORD))
    random, totals = Random(1), Counter(lost=0)
    while totals["kills"] < wanted:
        played = list(random_game(Options(epidemics=4), random))
        lines, game = [canonical(entry) for entry, _ in played], Game()
        game.enter(*lines[: 1 + sum(state.turn.step is Step.SETUP for _, state in played)])
        game.save_as(path := library.new_path())
        game.close()
        phone, port, done = None, 0, len(game.steps)
        while done + _MOST_BEFORE_A_KILL < len(lines) and totals["kills"] < wanted:
            with forked_server(path, port) as (server, url):
                if phone is None:
                    phone = Phone(url)
                    phone.sit("The whole table")
                port, (first, _, seat) = phone.client.base_url.port, phone.revision().partition(".")
                killer = threading.Timer(random.uniform(0, 0.03), server.kill)
                fatal = done + random.randrange(_MOST_BEFORE_A_KILL)
                with suppress(httpx.TransportError):
                    for revision, line in enumerate(lines[done:], int(first)):
                        if done == fatal:
                            killer.start()
                        assert phone.tap(f"{revision}.{seat}", "plan", f"={line}"), line
                        done += 1
                        totals["acknowledged entries"] += 1
                killer.join()
            found = [step.line for step in load(path).steps]
            totals["kills"] += 1
            totals["killed between saving and answering"] += len(found) > done
            totals["lost"] += found not in (lines[:done], lines[: done + 1])
            done = len(found)
    print(", ".join(f"{number:,} {what}" for what, number in totals.items()))
    return int(totals["lost"] > 0)


def secrets(steps: int) -> int:
    for scenario in SCENARIOS:
        with TemporaryDirectory() as folder:
            tally = compare_twins(scenario, Path(folder), seed=100, steps=steps)
        print(f"{scenario}: " + ", ".join(f"{n:,} {what}" for what, n in sorted(tally.items())))
    return 0


def main(which: str = "speed", number: str = "100") -> int:
    with TemporaryDirectory() as home:
        os.environ[library.HOME_VARIABLE] = home
        library.folder().mkdir()
        runs = {"speed": speed, "kills": kills, "secrets": secrets}
        return size() if which == "size" else runs[which](int(number))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
