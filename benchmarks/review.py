"""How long a review takes, how much it leaves unexplained, and whether luck averages zero.

python -m benchmarks.review time [--game FILE]
python -m benchmarks.review ledger [--games 12]
python -m benchmarks.review luck [--games 2000]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import fmean, median, stdev

from advisor.record import GameStep, export, library, load
from advisor.record.steps import take
from advisor.rules.options import Options
from advisor.rules.pieces import Challenge
from benchmarks.review_plans import careless_game
from search.arena.games import Contestant, Deal, play_game
from search.results import Budget
from search.review import summary
from search.review.analysis import analyse, weigh
from search.review.episodes import episodes
from search.review.findings import LUCK, Effort, Kind, Review
from search.review.own_scale import Group, OwnScale
from search.startup.warm_up import warm_up

_TURNS = 22
_SLIPS = (0.0, 0.25, 0.5, 0.8)
_VARIANTS = (
    *(Options(epidemics=epidemics) for epidemics in (4, 5, 5, 6)),
    Options(brink=2013, challenges=frozenset({Challenge.VIRULENT, Challenge.MUTATION})),
)


def timing(file: Path | None) -> None:
    """The whole command, on a game in which every other turn strays from the network's plan."""
    games = (careless_game(seed, Options(), slips=0.5) for seed in count())
    game = load(file) if file else next(game for game in games if game.steps[-1].turn == _TURNS)
    with tempfile.TemporaryDirectory() as home:
        path = Path(home, "game.txt")
        path.write_text(export(game), encoding="utf-8")
        for look in ("first", "second"):
            started, used = time.perf_counter(), _children()
            subprocess.run(
                [sys.executable, "-m", "tui", "review", str(path)],
                env=os.environ | {library.HOME_VARIABLE: home},
                stdout=subprocess.DEVNULL,
                check=True,
            )
            seconds = time.perf_counter() - started
            print(f"{look} look: {seconds:.1f} s, {_children() - used:.1f} s of CPU")


def _children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def ledger(games: int) -> None:
    """On tables from the network alone to one that strays in every turn."""
    rows = []
    for seed in range(games):
        slips = _SLIPS[seed % len(_SLIPS)]
        game = careless_game(seed, Options(epidemics=4 + seed % 3), slips)
        *_, review = analyse(game.steps, Effort())
        assert isinstance(review, Review)
        ledgers = summary.ledger(OwnScale(review, Group()).review), summary.ledger(review)
        rows.append([abs(each.unexplained) for each in ledgers])
        print(f"strays in {slips:.0%}: {[round(part, 2) for each in ledgers for part in each]}")
    for whose, sizes in zip(("table", "advisor"), zip(*rows, strict=True), strict=True):
        print(f"unexplained, for the {whose}: median {median(sizes):.3f}, most {max(sizes):.3f}")


def luck(games: int, deals: int) -> None:
    """The mean over fewer other deals is noisier, and no more biased."""
    totals: dict[Kind, list[float]] = {kind: [] for kind in sorted(LUCK)}
    for seed in range(games):
        deal = Deal(_VARIANTS[seed % len(_VARIANTS)], 2 + seed % 3, seed)
        steps: list[GameStep] = []
        for entry in play_game(deal, Contestant(Budget(iterations=0))).entries:
            steps.append(take(steps, entry))
        effort = Effort(deals=deals, seed=seed)
        moments = [weigh(steps, each, effort) for each in episodes(steps) if each.kind in LUCK]
        for kind, sums in totals.items():
            sums.append(sum(m.swing for m in moments if m and m.episode.kind is kind))
    whole = [sum(parts) for parts in zip(*totals.values(), strict=True)]
    for name, sums in (*totals.items(), ("all luck", whole)):
        margin = 1.96 * stdev(sums) / games**0.5
        print(f"{name}: {100 * fmean(sums):+.2f} ± {100 * margin:.2f} points a game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["time", "ledger", "luck"])
    parser.add_argument("--games", type=int)
    parser.add_argument("--game", type=Path, help="to time")
    parser.add_argument("--deals", type=int, default=2)
    arguments = parser.parse_args()
    warm_up()
    if arguments.what == "time":
        timing(arguments.game)
    elif arguments.what == "ledger":
        ledger(arguments.games or 12)
    else:
        luck(arguments.games or 2000, arguments.deals)


if __name__ == "__main__":
    main()
