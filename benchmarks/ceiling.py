"""How many games with 5 Epidemics and no events a player wins who can see both decks.

python -m benchmarks.ceiling [GAMES]

Nobody can do better than the best such player. This one searches only so widely, so more of the
games may be winnable. A game that one width loses is tried again with the next.
"""

import sys

from harness.clairvoyant import MOST_LINES, GameBeam, can_win
from search.arena.games import Deal
from search.arena.settings import options_from
from search.arena.statistics import win_rate
from search.kernel.jit import dtype_of, zeros
from search.kernel.packing import pack
from search.kernel.workspace import weights, workspace
from search.training.games import start_of

_FIRST_SEED = 30_000


def main(games: int) -> None:
    options, beams = options_from("epidemics=5 events=none"), zeros(dtype_of(GameBeam), 2)
    seeds = range(_FIRST_SEED, _FIRST_SEED + games)
    lost = {seed: pack(start_of(Deal(options, 4, seed))) for seed in seeds}
    with workspace() as memory:
        for width in (1, 8, 64, MOST_LINES):
            lost = {
                seed: start
                for seed, start in lost.items()
                if not can_win(memory.planner, weights(), beams, memory.future, start, seed, width)
            }
            rate = win_rate(games - len(lost), games)
            print(f"{width} lines: {rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
