"""The base game's search in this checkout against another, on the same positions, by CPU time.

python -m benchmarks.two_speeds OTHER_CHECKOUT [--pairs 8]

Each pair of processes takes turns on every position. The error is over the pairs, because one
process can be a few percent faster than its twin for as long as it lives.
"""

import argparse
import os
import sys
from pathlib import Path
from statistics import fmean, stdev
from subprocess import PIPE, Popen
from typing import Final

_POSITIONS: Final = 16
# Only what every version has. A line names a position, and a line answers.
_SEARCHER: Final = """
import sys, time
from advisor.dealer import Dealer
from advisor.rules.options import Options
from search.analysis.apply_entries import opening
from search.arena.bench import _some_turns_in
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import Budget

for seed in map(int, sys.stdin):
    state = _some_turns_in(opening(Dealer(seed).setup(Options(), 4)), seed)
    started = time.process_time()
    advice = decide(state, Budget(iterations=1000, threads=1), Tuning(), shown=3)
    print(time.process_time() - started, advice.iterations, flush=True)
"""


def _searcher(checkout: Path) -> Popen[bytes]:
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    command = [sys.executable, "-c", _SEARCHER]
    return Popen(command, stdin=PIPE, stdout=PIPE, cwd=checkout, env=environment, bufsize=0)


def _search(searcher: Popen[bytes], seed: int) -> tuple[float, float]:
    assert searcher.stdin and searcher.stdout
    searcher.stdin.write(b"%d\n" % seed)
    seconds, iterations = map(float, searcher.stdout.readline().split())
    return seconds, iterations


def _slowdown(other: Path) -> float:
    """Of an iteration here, as a share of one there."""
    with _searcher(other) as there, _searcher(Path(__file__).parent.parent) as here:
        spent: dict[Popen[bytes], list[tuple[float, float]]] = {there: [], here: []}
        for searcher in spent:
            _search(searcher, _POSITIONS)  # so that loading the code is not timed
        for seed in range(_POSITIONS):
            for searcher in (there, here) if seed % 2 else (here, there):
                spent[searcher].append(_search(searcher, seed))
    theirs, ours = (sum(s for s, _ in runs) / sum(n for _, n in runs) for runs in spent.values())
    print(f"{theirs * 1e6:.1f} µs there, {ours * 1e6:.1f} µs here", file=sys.stderr)
    return ours / theirs - 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--pairs", type=int, default=8)
    options = parser.parse_args()
    slower = [_slowdown(options.other) for _ in range(options.pairs)]
    error = stdev(slower) / len(slower) ** 0.5
    print(f"An iteration takes {fmean(slower):+.1%} here, with a standard error of {error:.1%}.")


if __name__ == "__main__":
    main()
