"""Runs the commands, the console and the worker on Windows builds of Python, under Wine.

    python -m benchmarks.wine FOLDER [CHECK ...]

It needs micromamba, and Debian's Wine 8: apt-get install --no-install-recommends wine wine64.
FOLDER keeps Python, the packages and the compiled search for the next run. The first advice
compiles for minutes. Wine is not Windows: a pass here does not prove that it works there.
"""

import json
import os
import subprocess
import sys
import tomllib
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "fixtures" / "example.txt"
WINE = os.environ.get("WINE", "/usr/lib/wine/wine64")
CURE_IN_HAND = "set hand medic: moscow riyadh cairo delhi karachi"

# Runs under Wine: asks the worker, kills it, and asks the one that takes its place.
WORKER = """
import os, queue, sys
from advisor.record import load
from search.levels.estimate import TableLevel
from tui.worker.client import WorkerClient
from tui.worker.jobs import Advise
from tui.worker.log import log_path
from tui.worker.process import ProcessWorker
worker, news, answers = ProcessWorker(), queue.SimpleQueue(), []
client = WorkerClient(worker, news.put)
for life in range(2):
    asked = Advise(load(sys.argv[1]).state, 1, TableLevel.named("casual"))
    client.ask(asked, lambda job, answer: answers.append(answer))
    if life:
        os.kill(worker.pid, 9)
    while not client.idle:
        client.hear(news.get(timeout=1800))
    assert answers[-2].final and answers[-2].advice.plans, log_path().read_text()
    answers.clear()
print(client.notice)
client.close()
"""


def install(folder: Path) -> None:
    create = "micromamba create --yes --platform win-64 --channel conda-forge --prefix"
    subprocess.run([*create.split(), folder, "python=3.12", "ucrt", "vc14_runtime"], check=True)
    (folder / "DLLs" / "_wmi.pyd").unlink()  # Wine 8 cannot run it
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    needs += ["colorama", "tzdata", "typer==0.20.*"]  # Wine 8 cannot load what later Typers need
    pip = "-m pip install --platform win_amd64 --python-version 3.12 --only-binary=:all: --target"
    subprocess.run([sys.executable, *pip.split(), folder / "Lib/site-packages", *needs], check=True)


def start(*arguments: object) -> subprocess.Popen[bytes]:
    command = [WINE, os.environ["WINE_PYTHON"], *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)


def python(*arguments: object, given: bytes = b"", status: int = 0) -> str:
    with start(*arguments) as program:
        out, err = program.communicate(given)
    assert program.returncode == status, (program.returncode, err.decode(errors="replace"))
    return (err if status else out).decode(errors="replace")


def tui(*arguments: object, given: bytes = b"", status: int = 0) -> str:
    return python("-m", "tui", *arguments, given=given, status=status)


def windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def files() -> None:
    assert "Medic" in tui("show", windows(EXAMPLE))
    tui("export", windows(EXAMPLE), "-o", "copy.txt")
    assert tui("show", "copy.txt", "--json") == tui("show", windows(EXAMPLE), "--json")
    assert "Could not read it" in tui("show", "no<such>file", status=2)


def console() -> None:
    lines = [line for line in EXAMPLE.read_text("utf-8").splitlines() if not line.startswith("#")]
    typed = "\r\n".join([*lines, "treat"]).encode("utf-16")  # as PowerShell 5 writes a file
    answers = tui("console", "--json", "game.jsonl", given=typed).splitlines()
    assert all(json.loads(answer)["saved"] for answer in answers), answers
    with start("-m", "tui", "console", "--json", "game.jsonl") as first:
        first.stdin.write(b"undo\n")
        first.stdin.flush()
        assert json.loads(first.stdout.readline())["saved"]
        assert "another window" in tui("console", "game.jsonl", status=2)
    assert tui("show", "game.jsonl", "--json") == tui("show", windows(EXAMPLE), "--json")


def games_dated_1970() -> None:
    (path := Path("home/games/old.jsonl")).parent.mkdir(parents=True)
    path.write_bytes((ROOT / "fixtures" / "saves" / "base-2013.jsonl").read_bytes())
    os.utime(path, (0, 0))
    assert json.loads(tui("games", "--json"))["games"][0]["modified"][:4] in ("1969", "1970")


def closed_pipe() -> None:
    for command in ("show", "export"):
        with start("-m", "tui", command, windows(EXAMPLE)) as program:
            program.stdout.close()
            assert (program.stderr.read(), program.wait()) == (b"", 0)


def advice() -> None:
    game = f"{EXAMPLE.read_text('utf-8')}\n{CURE_IN_HAND}".encode()
    answer = json.loads(tui("advise", "-", "--iterations", "50", "--json", given=game))
    assert answer["plans"] and answer["team_plan"]["cures"], answer
    assert "cities" in tui("risk", "-", "--json", given=game)
    blocked = "import sys, tui.cli; sys.modules['ortools'] = None; tui.cli.main()"
    said = python("-c", blocked, "advise", "-", "--iterations", "50", given=game)
    assert "Plan 1" in said and "Visual C++" in said, said


def worker() -> None:
    Path("worker.py").write_text(WORKER)
    assert "was started again" in python("worker.py", windows(EXAMPLE))


CHECKS = (files, console, games_dated_1970, closed_pipe, advice, worker)


def main(name: str, *chosen: str) -> int:
    folder, failures = Path(name).resolve(), 0
    if not (folder / "python").exists():
        install(folder / "python")
    with TemporaryDirectory() as work:
        os.chdir(work)
        os.environ |= {
            "WINE_PYTHON": str(folder / "python" / "python.exe"),
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase,msvcp140,vcruntime140,vcruntime140_1=n,b",
            "PYTHONPATH": windows(ROOT),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": windows(folder / "bytecode"),
            "PANDEMIC_ADVISOR_HOME": windows(Path(work, "home")),
            "PANDEMIC_ADVISOR_CACHE": windows(folder / "cache"),
        }
        print(python("-c", "import sys; print(sys.platform, sys.version)"), end="", flush=True)
        for check in (check for check in CHECKS if check.__name__ in chosen or not chosen):
            try:
                check()
                print(f"{check.__name__}: passed", flush=True)
            except Exception:
                failures += 1
                print(f"{check.__name__}: FAILED\n{traceback.format_exc()}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
