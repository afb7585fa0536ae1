"""Fuzzes the notation or the saved games' reader.

    python -m benchmarks.fuzz notation|saves [MINUTES] [FIRST-SEED]

`notation` types random and mangled lines, `set` and `force` included, into random games of every
variant, and reads mangled transcripts. `saves` opens spoilt copies of fixtures/saves. Whatever goes
in must give a sound state or a clean refusal. A failure prints the seed that repeats it.
"""

import sys
import traceback
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from time import monotonic, process_time

from advisor.record import export, load
from harness.fuzzing import open_anything, play_anything, spoil
from harness.random_lines import mangled

SAVES = sorted(Path(__file__).parents[1].glob("fixtures/saves/*.jsonl"))
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1250"]
LINES_A_GAME = 200


def notation(random: Random) -> Counter[str]:
    accepted = play_anything(random, LINES_A_GAME)
    transcript = mangled(random, export(load(random.choice(SAVES))))
    open_anything(transcript.encode(random.choice(ENCODINGS), "replace"))
    return Counter(lines=LINES_A_GAME, accepted=accepted, transcripts=1)


def saves(random: Random) -> Counter[str]:
    game = open_anything(spoil(random, random.choice(SAVES).read_bytes()))
    outcome = "refused" if game is None else "opened with a notice" if game.notices else "opened"
    return Counter(["files", outcome])


def main(target: str, minutes: str = "10", first_seed: str = "0") -> int:
    one_round = {"notation": notation, "saves": saves}[target]
    totals: Counter[str] = Counter(failures=0)
    end = monotonic() + 60 * float(minutes)
    for seed in count(int(first_seed)):
        if monotonic() > end:
            break
        try:
            totals.update(one_round(Random(seed)))
        except Exception:
            totals["failures"] += 1
            print(f"seed {seed}:\n{traceback.format_exc(limit=-3)}", flush=True)
    print(
        f"{target}, {minutes} minutes ({process_time():.0f} s of CPU):",
        ", ".join(f"{n:,} {k}" for k, n in totals.items()),
    )
    return int(totals["failures"] > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
