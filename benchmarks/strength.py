"""The manual's table of win rates, and the calibration over all its games.

python -m benchmarks.strength [ITERATIONS]
"""

import sys
from itertools import islice
from typing import Final

from search.arena.games import Contestant, Deal
from search.arena.match import Scorecard, play_deals
from search.arena.settings import options_from, team_from
from search.mcts.tuning import cores
from search.results import Budget
from tui.cli.plain.arena import calibration_lines

PAPERS_TEAM: Final = "operations-expert,medic,scientist,researcher"
ROWS: Final[tuple[tuple[str, int | str, int], ...]] = (
    ("epidemics=4 events=none", PAPERS_TEAM, 500),
    ("epidemics=5 events=none", 4, 500),
    ("epidemics=4", 4, 500),
    ("epidemics=5", 4, 500),
    ("epidemics=6", 4, 500),
    ("epidemics=5", 2, 500),
    ("epidemics=5 brink=2013", 4, 500),
    ("epidemics=6 brink=2013", 4, 500),
    ("epidemics=5", 3, 100),
    ("epidemics=5 brink=2013", 5, 100),
    ("epidemics=7 brink=2013", 4, 100),
    ("edition=2008", 4, 100),
    ("edition=2008 brink=2009", 4, 100),
    ("brink=2013 challenges=virulent", 4, 100),
    ("brink=2013 challenges=mutation", 4, 100),
    ("brink=2013 challenges=virulent,mutation", 4, 100),
    ("brink=2013 challenges=bioterrorist", 3, 100),
    ("brink=2013 challenges=virulent,bioterrorist", 3, 100),
)
SEEDS_A_ROW: Final = 1000


def main(iterations: int) -> None:
    deals = [
        Deal(options_from(game), team_from(team) if isinstance(team, str) else team, seed)
        for row, (game, team, games) in enumerate(ROWS)
        for seed in range(SEEDS_A_ROW * row, SEEDS_A_ROW * row + games)
    ]
    results = play_deals(deals, [Contestant(Budget(iterations=iterations))], cores())
    everything = Scorecard()
    for row, (game, team, games) in enumerate(ROWS):
        record = Scorecard()
        for _, (played,) in islice(results, games):
            record.add(played)
            everything.add(played)
        rate = record.win_rate
        print(
            f"| `{game}` | {team} | {SEEDS_A_ROW * row} | {games} "
            f"| {rate.value:.1%} | {rate.low:.1%} to {rate.high:.1%} "
            f"| {record.seconds / record.turns:.3f} |",
            flush=True,
        )
    print(*calibration_lines(everything), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 40)
