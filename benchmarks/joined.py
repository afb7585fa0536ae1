"""The odds of joined games beside those of the same games followed from the start.

python -m benchmarks.joined [GAMES]
"""

import sys

from advisor.record import Game
from harness.joined_games import compare
from harness.mixed_games import mixed_game

FIRST_SEED = 1000


def main(count: int) -> None:
    games = (Game().enter(*mixed_game(FIRST_SEED + seed)) for seed in range(count))
    for name, tally in sorted(compare(games, every=3, samples=2000).items()):
        joined, followed = tally.means
        print(f"{name:<52}{tally.cases:>7}  joined {joined:6.1%}  followed {followed:6.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
