"""How long opening, adding, listing, refusing and starting take, in CPU time.

python -m benchmarks.record
"""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from advisor.record import RecordError, export, library, load, resume
from advisor.record.limits import MAX_ENTRIES, MAX_SAVE_BYTES, MAX_TRANSCRIPT_BYTES

SETUP = [
    "game",
    "player medic: moscow riyadh beijing airlift",
    "player scientist: tehran kolkata jakarta washington",
    "infected 3: bogota mumbai shanghai",
    "infected 2: buenos-aires chennai hong-kong",
    "infected 1: mexico-city st-petersburg ho-chi-minh-city",
    "first medic",
]
# A turn and the repairs that let it be played again.
ENDLESS = [
    "drive miami",
    "drive bogota",
    "treat yellow",
    "draw paris lima",
    "infect essen cairo",
    "set hand medic: moscow riyadh beijing airlift",
    "set pawn medic atlanta",
    "set cubes none",
    "set cubes bogota yellow 3",
    "set infection-discard:",
    "set turn medic",
]
PROBES = 4 * len(ENDLESS)


def cpu_ms(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = process_time()
        work()
        times.append(process_time() - start)
    return 1000 * min(times)


def lengths(folder: Path) -> None:
    print("entries   save kB   open save ms   open transcript ms   add one ms")
    for entries in (200, 2_000, MAX_ENTRIES):
        save, text = folder / f"{entries}.jsonl", folder / f"{entries}.txt"
        lines = [*SETUP, *ENDLESS * (entries // len(ENDLESS))][:entries]
        with resume(save) as game:
            for line in lines[:-PROBES]:
                game.enter(line)
            start = process_time()
            for line in lines[-PROBES:]:
                game.enter(line)
            add = 1000 * (process_time() - start) / PROBES
        text.write_text(export(game), encoding="utf-8")
        opening = [cpu_ms(lambda path=path: load(path)) for path in (save, text)]
        size = save.stat().st_size / 1000
        print(f"{entries:7} {size:9.0f} {opening[0]:14.0f} {opening[1]:20.0f} {add:12.2f}")


def edited(folder: Path) -> None:
    with load(folder / "200.jsonl") as game:
        game.save_as(path := folder / "edited.jsonl")
        for number in range(40):
            game.change(1, SETUP[1].replace(":", f" name=P{number}:"))
    size = path.stat().st_size / 1000
    print(f"200 entries after 40 early edits, {size:.0f} kB: {cpu_ms(lambda: load(path)):.0f} ms")


def listing(folder: Path) -> None:
    os.environ[library.HOME_VARIABLE] = str(folder)
    library.folder().mkdir()
    for _ in range(1000):
        library.new_path().write_bytes((folder / "200.jsonl").read_bytes())
    start = perf_counter()
    cpu = cpu_ms(library.saved_games, repeats=1)
    wall = 1000 * (perf_counter() - start)
    assert [game.problem for game in library.saved_games()] == [None] * 1000
    print(f"listing 1,000 games: {cpu:.0f} ms ({wall:.0f} ms by the clock)")


def refusals(folder: Path) -> None:
    def refuse(path: Path) -> None:
        with suppress(RecordError):
            load(path)
            raise AssertionError("it opened")

    for what, data in {
        "too large a transcript": b"\n" * (MAX_TRANSCRIPT_BYTES + 1),
        "too large a save": b"{" * (MAX_SAVE_BYTES + 1),
        "too long a line": b"x" * MAX_TRANSCRIPT_BYTES,
        "too many entries": b"set outbreaks 1\n" * (MAX_ENTRIES + 1),
    }.items():
        (path := folder / "bad").write_bytes(data)
        print(f"refusing {what}: {cpu_ms(lambda path=path: refuse(path)):.0f} ms")


def starts(folder: Path) -> None:
    # As in an installed copy, the modules are compiled; the first run does that.
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    for arguments in (["--help"], ["--version"], ["show", str(folder / "200.jsonl")], ["console"]):
        command, times = [sys.executable, "-m", "tui", *arguments], []
        for _ in range(6):
            before = sum(os.times()[2:4])
            subprocess.run(command, input=b"", capture_output=True, check=True, env=environment)
            times.append(sum(os.times()[2:4]) - before)
        print(f"{arguments[0]}, start to end: {1000 * min(times):.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        for measure in (lengths, edited, listing, refusals, starts):
            measure(Path(name))
