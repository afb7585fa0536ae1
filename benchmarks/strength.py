"""The manual's table of win rates, and the calibration over all its games.

python -m benchmarks.strength [ITERATIONS] [--boxes] [--most GAMES] [--takeover TURN]

With --boxes it plays only the rows of In the Lab, State of Emergency and the house rules. For any
rows, it counts how often the advice used each power and event of those boxes. With --takeover,
a weakened player of a kind that no fit sees has the turns before that one.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import Final, TypeAlias

from advisor.rules.boxes import IN_THE_LAB, STATE_OF_EMERGENCY
from advisor.rules.pieces import Role
from harness.box_powers import POWERS, powers_used
from search.arena.games import Contestant, Deal, Takeover
from search.arena.match import Scorecard, play_deals
from search.arena.settings import options_from, team_from
from search.levels.players import HELD_OUT
from search.mcts.tuning import cores
from search.results import Budget
from tui.cli.plain.arena import calibration_lines

PAPERS_TEAM: Final = "operations-expert,medic,scientist,researcher"
NEW_ROLES: Final = "four new roles"
BOTH: Final = "brink=2013 boxes=lab,emergency"
Row: TypeAlias = tuple[str, int | str, int]
OLDER_ROWS: Final[tuple[Row, ...]] = (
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
BOX_ROWS: Final[tuple[Row, ...]] = (
    (BOTH, 4, 100),
    (BOTH, NEW_ROLES, 100),
    (f"{BOTH} challenges=quarantines", 4, 100),
    (f"{BOTH} challenges=emergencies", 4, 100),
    (f"{BOTH} challenges=panic", 4, 100),
    (f"{BOTH} challenges=virulent", 4, 100),
    ("seats=1", 1, 100),
    ("brink=2013 seats=6 hand-limit=6 start=cairo", 6, 100),
)
ROWS: Final = (*OLDER_ROWS, *BOX_ROWS)
SEEDS_A_ROW: Final = 1000


def _deal(game: str, team: int | str, seed: int) -> Deal:
    options = options_from(game)
    if team == NEW_ROLES:
        new: set[Role] = {*IN_THE_LAB.roles, *STATE_OF_EMERGENCY.roles}
        roles = random.Random(seed).sample([role for role in options.roles if role in new], 4)
        return Deal(options, tuple(roles), seed)
    return Deal(options, team_from(team) if isinstance(team, str) else team, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("iterations", type=int, nargs="?", default=40)
    parser.add_argument("--boxes", action="store_true")
    parser.add_argument("--most", type=int, default=500, help="games in a row")
    parser.add_argument("--takeover", type=int, default=1, help="the first advised turn")
    options = parser.parse_args()
    capped = [(game, team, min(games, options.most)) for game, team, games in ROWS]
    rows = list(enumerate(capped))[len(OLDER_ROWS) * options.boxes :]
    weak = [*HELD_OUT.values()]
    deals = [
        replace(
            _deal(game, team, seed), takeover=Takeover(options.takeover, weak[seed % len(weak)])
        )
        for row, (game, team, games) in rows
        for seed in range(SEEDS_A_ROW * row, SEEDS_A_ROW * row + games)
    ]
    contestant = Contestant(Budget(iterations=options.iterations))
    results = play_deals(deals, [contestant], cores(), with_luck=False)
    everything, uses = Scorecard(), Counter(dict.fromkeys(POWERS, 0))
    print("| Game | Team | First seed | Games | Won | Interval | Shown at first | Seconds a turn |")
    for row, (game, team, games) in rows:
        record = Scorecard()
        for _, (played,) in islice(results, games):
            record.add(played)
            everything.add(played)
            uses.update(powers_used(played.entries))
        rate, shown = (
            record.win_rate,
            fmean(chances[0] for chances, _ in record.forecasts if chances),
        )
        print(
            f"| `{game}` | {team} | {SEEDS_A_ROW * row} | {games} "
            f"| {rate.value:.1%} | {rate.low:.1%} to {rate.high:.1%} | {shown:.1%} "
            f"| {record.seconds / record.turns:.3f} |",
            flush=True,
        )
    print(*calibration_lines(everything), sep="\n")
    print(*(f"{count:6} {power}" for power, count in uses.items()), sep="\n")


if __name__ == "__main__":
    main()
