"""The team plan on self-play positions: legality, time, steadiness, and wins against exhaustion.

python -m benchmarks.schedule [--positions 500] [--endgames 100]
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import quantiles

from advisor.rules.state import State
from benchmarks.schedule_exhaustive import soonest_win
from benchmarks.schedule_games import games, network_alone
from benchmarks.schedule_replay import replay_plan
from search.analysis.counting import count_color, uncured
from search.schedule.planner import SECONDS, load_solver, needs_solver, plan_team
from search.schedule.timeline import TeamPlan

_DEEPEST = 4  # turns


def positions(number: int, seed: int = 0) -> tuple[Counter[str], list[float]]:
    """Each position is solved freely and with the network's turn fixed. Raises if illegal.

    The solver has the time that the advice gives it at most.
    """
    tally: Counter[str] = Counter()
    seconds: list[float] = []
    for game in games(seed):
        previous: TeamPlan | None = None
        for state in game:
            if tally["positions"] == number:
                return tally, seconds
            tally["positions"] += 1
            tally["with a cure in reach"] += needs_solver(state)
            plans = []
            for fixed in (None, network_alone(state)):
                start = time.perf_counter()
                plans.append(plan_team(state, fixed, previous, SECONDS))
                seconds.append(time.perf_counter() - start)
                replay_plan(state, plans[-1])
                tally["schedules"] += 1
                tally["time-outs"] += plans[-1].timed_out
            tally.update(_changes(previous, plans[-1]))
            previous = plans[-1]
        print(f"{tally['positions']} positions, {tally['time-outs']} time-outs", file=sys.stderr)
    raise AssertionError("the games never end")


def _changes(previous: TeamPlan | None, plan: TeamPlan) -> Iterator[str]:
    curers = {cure.color: cure.role for cure in previous.cures} if previous else {}
    for cure in plan.cures:
        if cure.color in curers:
            yield "curers kept" if curers[cure.color] is cure.role else "curers changed"


def is_endgame(state: State) -> bool:
    """The hands hold enough cards for every cure that is left."""
    counts = [count_color(state, color) for color in uncured(state)]
    return len(counts) <= 2 and all(left.in_hands >= left.needed for left in counts)


def endgames(number: int, moves: int, seed: int = 0) -> Counter[str]:
    """Of each game, the last endgame position and the third from last.

    The solver's limit is on its work, so that the tally repeats, and once more on the clock.
    """
    tally: Counter[str] = Counter()
    found = (state for game in games(seed) for state in [*filter(is_endgame, game)][:-4:-2])
    for state in islice(found, number):
        plan, hurried = plan_team(state), plan_team(state, seconds=SECONDS)
        replay_plan(state, plan)
        soonest, depth = soonest_win(state, plan.wins_in or _DEEPEST, moves)
        if soonest is not None:
            tally["same turn" if soonest == plan.wins_in else "MISSED"] += 1
            tally["of those, missed against the clock"] += soonest != hurried.wins_in
        elif plan.wins_in is None:
            tally[f"no win; none within {depth} turns by exhaustion"] += 1
        elif depth == plan.wins_in - 1:
            tally["nothing sooner by exhaustion"] += 1
        else:
            tally[f"a win in {plan.wins_in}; none within {depth} by exhaustion"] += 1
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--endgames", type=int, default=100)
    parser.add_argument("--moves", type=int, default=4_000_000, help="for each exhaustive search")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    load_solver()
    if options.positions:
        tally, seconds = positions(options.positions, options.seed)
        print(*(f"{count:5} {name}" for name, count in tally.items()), sep="\n")
        cuts = quantiles(seconds, n=20)
        print(f"{sum(each < 0.5 for each in seconds):5} in under half a second")
        print(f"seconds: median {cuts[9]:.3f}, 95% {cuts[18]:.3f}, most {max(seconds):.3f}")
    tally = endgames(options.endgames, options.moves, options.seed)
    print(*(f"{count:5} {name}" for name, count in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    main()
