"""Kills a console at random moments, and checks that no acknowledged entry is lost.

    python -m benchmarks.kills [KILLS]

Each console is fed lines, edits, undos and redos as fast as it takes them. Every other one resumes
the file that its killed forerunner left.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory

import orjson

from advisor.notation import canonical
from advisor.record import Game, load
from harness.random_games import VARIANTS, random_game
from tui.cli.console import Console


def lines_of(game: Game) -> list[str]:
    return [step.line for step in game.steps]


def script(random: Random) -> list[str]:
    lines: list[str] = []
    while len(lines) < 400:
        for number, (entry, _) in enumerate(random_game(random.choice(VARIANTS), random), 1):
            lines.append(canonical(entry))
            if random.random() < 0.1:
                lines += ["undo", "redo"]
            if number > 10 and random.random() < 0.05:
                lines += [f"delete {random.randint(2, number)}", "undo"]
    return lines


def answers_before_the_kill(path: Path, lines: list[str], random: Random) -> int:
    source = path.with_suffix(".txt")
    source.write_text("\n".join(lines), encoding="utf-8")
    command = [sys.executable, "-m", "tui", "console", "--json", str(path)]
    with (
        source.open() as typed,
        Popen(command, stdin=typed, stdout=PIPE, stderr=DEVNULL) as program,
    ):
        if random.random() < 0.1:  # while it starts, opens the file or first writes it
            answers, wait = [], random.uniform(0, 0.5)
        else:
            answers = [program.stdout.readline() for _ in range(random.randint(1, 120))]
            wait = random.uniform(0, 0.005)
        time.sleep(wait)
        program.kill()
        answers += program.stdout.readlines()
    whole = [orjson.loads(answer) for answer in answers if answer.endswith(b"\n")]
    assert all(answer["ok"] and answer["saved"] for answer in whole)
    return len(whole)


def main(kills: str = "200") -> int:
    random, totals = Random(1), Counter(lost=0)
    with TemporaryDirectory() as folder:
        for kill in range(int(kills)):
            path, lines = Path(folder, f"{kill // 2}.jsonl"), script(random)
            expected = Console(load(path) if path.exists() else Game())
            answered = answers_before_the_kill(path, lines, random)
            found = load(path) if path.exists() else Game()
            for line in lines[:answered]:
                expected.answer(line)
            allowed = [lines_of(expected.game)]
            for line in lines[answered : answered + 1]:  # saved, but killed before it could say so
                expected.answer(line)
                allowed.append(lines_of(expected.game))
            totals["kills"] += 1
            totals["acknowledged changes"] += answered
            totals["killed between saving and answering"] += lines_of(found) != allowed[0]
            totals["killed after the last line"] += answered == len(lines)
            totals["torn"] += bool(found.notices)
            totals["lost"] += lines_of(found) not in allowed
    print(", ".join(f"{count:,} {what}" for what, count in totals.items()))
    return int(totals["lost"] > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
