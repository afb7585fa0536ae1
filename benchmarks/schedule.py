"""The team plan on self-play positions: legality, time, steadiness, and wins against exhaustion.

python -m benchmarks.schedule [--positions 500] [--endgames 100] [--busy] [--boxes]

With --busy, a schedule is out of time if it used up its work or took three seconds of CPU. The
exhaustive search gives up after 4 million moves, which is about two turns.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from statistics import quantiles

from harness.endgames import endgames, timed
from harness.schedule_replay import replay_plan
from harness.self_play import BOX_TABLES, TABLES, Tables, games, network_alone
from search.schedule.planner import load_solver, needs_solver
from search.schedule.timeline import TeamPlan


def positions(
    number: int, seed: int, busy: bool, tables: Tables
) -> tuple[Counter[str], list[float]]:
    """Each position is solved with the network's turn fixed, as in the advice. Raises if illegal.

    The solver has the time that the advice gives it at most.
    """
    tally: Counter[str] = Counter()
    seconds: list[float] = []
    for game in games(seed, tables):
        previous: TeamPlan | None = None
        for state in game:
            if tally["positions"] == number:
                return tally, seconds
            tally["positions"] += 1
            tally["with a cure in reach"] += needs_solver(state)
            plan, took = timed(state, network_alone(state), previous, busy)
            replay_plan(state, plan)
            seconds.append(took)
            tally["time-outs"] += plan.timed_out
            tally.update(_changes(previous, plan))
            previous = plan
        print(f"{tally['positions']} positions, {tally['time-outs']} time-outs", file=sys.stderr)
    raise AssertionError("the games never end")


def _changes(previous: TeamPlan | None, plan: TeamPlan) -> Iterator[str]:
    curers = {cure.color: cure.role for cure in previous.cures} if previous else {}
    for cure in plan.cures:
        if cure.color in curers:
            yield "curers kept" if curers[cure.color] is cure.role else "curers changed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--endgames", type=int, default=100)
    parser.add_argument("--moves", type=int, default=4_000_000, help="for each exhaustive search")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--busy", action="store_true", help="go by CPU time, on a busy machine")
    parser.add_argument("--boxes", action="store_true", help="In the Lab, State of Emergency")
    options = parser.parse_args()
    tables = BOX_TABLES if options.boxes else TABLES
    load_solver()
    if options.positions:
        tally, seconds = positions(options.positions, options.seed, options.busy, tables)
        print(*(f"{count:5} {name}" for name, count in tally.items()), sep="\n")
        cuts = quantiles(seconds, n=20)
        print(f"{sum(each < 0.5 for each in seconds):5} in under half a second")
        print(f"seconds: median {cuts[9]:.3f}, 95% {cuts[18]:.3f}, most {max(seconds):.3f}")
    tally = endgames(options.endgames, options.moves, options.seed, options.busy, tables)
    print(*(f"{count:5} {name}" for name, count in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    main()
