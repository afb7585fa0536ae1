"""Installs the committed project outside the checkout, then starts the app and asks for advice.

    python -m benchmarks.install wheel=PYTHON git=PYTHON ...

Each argument is one install, from a wheel or from the git URL. The install folder is made
read-only, and must be unchanged afterwards, since an administrator can write there regardless.
It needs git, a package index, and a system with pseudo-terminals.
"""

import json
import os
import pty
import select
import shutil
import stat
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

ROOT = Path(__file__).resolve().parent.parent
URL = f"git+{ROOT.as_uri()}"


def run(*command: object) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def contents(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def make_read_only(folder: Path) -> None:
    for path in [folder, *folder.rglob("*")]:
        if not path.is_symlink():
            path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))


def app_shows(program: Path, arguments: list[str], text: bytes) -> None:
    """Runs the app in a pseudo-terminal until `text` is on its screen, and quits it."""
    ours, theirs = pty.openpty()
    app = subprocess.Popen([program, *arguments], stdin=theirs, stdout=theirs, stderr=theirs)
    screen, end = b"", monotonic() + 600
    try:
        while app.poll() is None and monotonic() < end:
            if select.select([ours], [], [], 0.5)[0]:
                screen += os.read(ours, 65536)
            elif text in screen:
                os.write(ours, b"\x11")  # Ctrl-Q
        assert (app.poll(), text in screen) == (0, True), screen[-2000:]
    finally:
        app.kill()
        os.close(ours)
        os.close(theirs)


def try_out(python: str, source: object, folder: Path) -> str:
    run(python, "-m", "venv", folder)
    run(folder / "bin" / "pip", "install", source)
    make_read_only(folder)
    before, program = contents(folder), folder / "bin" / "pandemic-advisor"

    start = sum(os.times()[2:4])
    advised = run(program, "advise", "example.txt", "--seconds", "1", "--json")
    seconds = sum(os.times()[2:4]) - start
    best = json.loads(advised.stdout)["plans"][0]
    app_shows(program, [], b"New game")
    app_shows(program, ["play", "example.txt"], "▶1 ".encode())
    assert contents(folder) == before, "the program wrote to its install folder"
    compiled = "compiled first" if "Compiling" in advised.stderr else "already compiled"
    assert seconds < 15 or "Compiling" in advised.stderr, "it compiled without saying so"
    return (
        f"the app starts; {compiled}; advice in {seconds:.0f} s of CPU: {'; '.join(best['lines'])}"
    )


def main(installs: list[str]) -> None:
    with TemporaryDirectory() as name:
        os.chdir(work := Path(name))
        for variable in ("PYTHONPATH", "PYTHONPYCACHEPREFIX", "PYTHONDONTWRITEBYTECODE"):
            os.environ.pop(variable, None)
        os.environ |= {
            "PANDEMIC_ADVISOR_HOME": str(work / "home"),
            "PANDEMIC_ADVISOR_CACHE": str(work / "cache"),
            "COLUMNS": "120",
            "LINES": "36",
        }
        shutil.copy(ROOT / "fixtures" / "example.txt", work)
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", URL)
        (wheel,) = work.glob("*.whl")
        print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB")
        for number, install in enumerate(installs):
            kind, _, python = install.partition("=")
            outcome = try_out(python, {"wheel": wheel, "git": URL}[kind], work / str(number))
            print(f"{run(python, '--version').stdout.strip()}, {kind}: {outcome}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [f"wheel={sys.executable}", f"git={sys.executable}"])
