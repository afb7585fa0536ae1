"""How long a review takes, whether its account adds up, and whether what it says is true.

python -m benchmarks.review time [--game FILE]
python -m benchmarks.review games [--games 60] [--seed 1000] [--keep FOLDER]
python -m benchmarks.review alarms --keep FOLDER [--games 60]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev

from advisor.notation import parse
from advisor.record import Game, export, library, load
from advisor.words import Words
from harness.review_truth import falsehoods
from harness.table_games import table_game
from search import widths
from search.analysis.apply_entries import after
from search.analysis.evaluation import playouts
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import LEAST_LOSS, Budget
from search.review import store, summary
from search.review.analysis import analyse, weigh_ahead
from search.review.episodes import position
from search.review.findings import Effort, Review
from search.review.own_scale import Group, OwnScale
from search.startup.warm_up import warm_up

_TURNS = 22
_PLAYOUTS = 300
_ADVICE = Budget(iterations=1500, seed=7, threads=1)
_COMPARED = 2  # decisions of each game, beside the advice


def timing(file: Path | None) -> None:
    """The whole command, on a game in which every other decision is careless."""
    games = map(table_game, count(3, 5))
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


def whole_games(seeds: range, folder: Path | None) -> None:
    """On tables from beginners to experts. The figures are percents of the chance of winning."""
    rows, kinds, seen = defaultdict[str, list[float]](list), Counter[object](), set[Words]()
    for seed in seeds:
        game = table_game(seed)
        started = time.process_time()
        # As in the app, which works ahead while the game goes on.
        before_last = [step for step in game.steps if step.turn < game.steps[-1].turn]
        known, ended = dict(weigh_ahead(before_last, Effort(), {})), time.process_time()
        *_, review = analyse(game.steps, Effort(threads=1), known)
        rows["CPU seconds after the last entry"].append(time.process_time() - ended)
        assert isinstance(review, Review)
        rows["CPU seconds"].append(time.process_time() - started)
        ledger, own = summary.ledger(review), OwnScale(review, Group())
        steps = zip(summary.chances(review), review.moments, strict=False)
        rows["luck"].append(100 * ledger.luck)
        rows["unexplained"].append(100 * abs(ledger.unexplained))
        rows["unexplained, on your own"].append(100 * abs(summary.ledger(own.review).unexplained))
        rows["largest stray step"].append(100 * max(abs(m.win - was - m.swing) for was, m in steps))
        rows["apart from the advice"] += _beside_advice(game, review, Random(seed))
        false = falsehoods(game.steps, review, seen)
        kinds.update(
            [game.state.board.result, own.shown and own.shown.name, *["false"] * len(false)]
        )
        print(seed, game.state.board.result, [round(100 * part) for part in ledger], *false)
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            (path := folder / f"{seed}.txt").write_text(export(game), encoding="utf-8")
            store.keep(review, load(path), path)
    for name, figures in rows.items():
        print(f"{name}: {_described(figures)}")
    print(f"{len(seen)} kinds of fact checked;", *(f"{n} {kind}," for kind, n in kinds.items()))


def _beside_advice(game: Game, review: Review, rng: Random) -> list[float]:
    decisions = [moment for moment in review.moments if moment.judgement]
    return [
        100 * abs(advice.plans[0].win - moment.before.win)
        for moment in rng.sample(decisions, min(_COMPARED, len(decisions)))
        for advice in [decide(position(game.steps, moment.episode.start), _ADVICE, Tuning(), 2)]
    ]


def alarms(folder: Path, most: int) -> None:
    """Plays so many of the kept games' flagged decisions to the end, beside the better plan."""
    flagged, others = [], 0
    for path in sorted(folder.glob("*.txt")):
        steps, review = load(path).steps, store.last_review(path)
        for moment in review.moments if review else ():
            others += bool(moment.judgement) and not moment.flagged
            flagged += [(position(steps, moment.episode.start), moment.judgement)] * moment.flagged
    costs = []
    for state, judgement in Random(0).sample(flagged, min(most, len(flagged))):
        assert judgement is not None
        ends = (after(state, map(parse, plan.lines)) for plan in (judgement.best, judgement.played))
        best, played = (fmean(playouts(end, _PLAYOUTS, 1, widths.GLANCE)) for end in ends)
        costs.append(best - played)
        print(f"{judgement.grade}: found {judgement.loss:.3f}, played out {best:.2f} {played:.2f}")
    harmless = len(flagged) * fmean(cost < LEAST_LOSS for cost in costs)
    print(f"{sum(cost < LEAST_LOSS for cost in costs)} of {len(costs)} were harmless")
    print(
        f"{len(flagged)} flagged, {others} not: {harmless / (harmless + others):.1%} false alarms"
    )


def _described(figures: Sequence[float]) -> str:
    margin, ranked = 1.96 * stdev(figures) / len(figures) ** 0.5, sorted(figures)
    spread = f"median {median(figures):.1f}, 95% under {ranked[len(ranked) * 19 // 20]:.1f}"
    return f"mean {fmean(figures):.1f} ± {margin:.1f}, {spread}, most {ranked[-1]:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["time", "games", "alarms"])
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    parser.add_argument("--keep", type=Path, help="a folder for the games and their reviews")
    parser.add_argument("--game", type=Path, help="to time")
    arguments = parser.parse_args()
    warm_up()
    if arguments.what == "time":
        timing(arguments.game)
    elif arguments.what == "alarms":
        alarms(arguments.keep, arguments.games)
    else:
        whole_games(range(arguments.seed, arguments.seed + arguments.games), arguments.keep)


if __name__ == "__main__":
    main()
