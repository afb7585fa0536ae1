"""The advice on games of mixed skill: how often it shows twin plans, or a dominated one.

python -m benchmarks.advice [--iterations 150]
"""

import argparse
import sys
from collections import Counter

from advisor.notation import canonical
from harness.mixed_games import positions
from harness.plan_faults import are_twins, has_dominated
from search.mcts.advice import advise
from search.results import Budget


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=150)
    iterations = parser.parse_args().iterations
    tally: Counter[str] = Counter()
    for seed, state in enumerate(positions()):
        plans = advise(state, Budget(iterations=iterations, seed=seed, threads=1)).plans
        tally["answers"] += 1
        for fault, test in (("twins", are_twins), ("a dominated plan", has_dominated)):
            tally[f"with {fault}"] += (is_found := test(state, plans))
            if is_found:
                print(seed, fault, [[*map(canonical, p.decisions)] for p in plans], file=sys.stderr)
    print(*(f"{count:5} {name}" for name, count in tally.items()), sep="\n")


if __name__ == "__main__":
    main()
