"""The advice in weak tables' endgames that the schedule can win by force.

python -m benchmarks.endgames [--endgames 100] [--iterations 1000] [--seed 0]

A win is forced if it needs no card, and if no sampled future loses before it though nobody treats.
From the first such turn, the table takes the advice to the end.
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import median

from advisor.rules.options import Options
from advisor.rules.state import Result, State
from harness.endgames import is_endgame
from harness.weak_tables import weak_game, weakened
from search.analysis.risk import risk
from search.levels.players import FITTED, HELD_OUT
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import Budget
from search.schedule.planner import plan_team
from search.startup.warm_up import warm_up

_KINDS = [*FITTED.values(), *HELD_OUT.values()]
_ADVISED = 0.4  # of the earlier turns, or few games would get so far
_SURE = 0.95


def _is_forced(state: State) -> bool:
    if not is_endgame(state) or risk(state).loss:
        return False
    turns = plan_team(state).wins_in
    return turns is not None and turns > 1 and not risk(state, turns=turns - 1).loss


def _endgame(seed: int, iterations: int) -> Iterator[tuple[int, float, bool]]:
    """The seed, the chance shown in the first forced position, and whether the game was won."""
    chance, forced = Random(seed), list[State]()

    def takes_advice(state: State, _: object) -> bool:
        forced.extend([state] * (not forced and _is_forced(state)))
        return bool(forced) or chance.random() < _ADVISED

    def effort() -> int:
        return iterations if forced else 0

    table = weakened(_KINDS[seed % len(_KINDS)])
    *_, end = weak_game(seed, table, takes_advice, Options(epidemics=5), effort)
    if forced and isinstance(end, State):
        shown = decide(forced[0], Budget(iterations=iterations, threads=1), Tuning()).plans[0].win
        yield seed, shown, end.result is Result.WON


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endgames", type=int, default=100)
    parser.add_argument("--iterations", type=int, default=1000, help="of each advice")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warm_up()
    games = (row for seed in count(options.seed) for row in _endgame(seed, options.iterations))
    rows = list(islice(games, options.endgames))
    for seed, shown, won in rows:
        if shown <= _SURE or not won:
            print(f"seed {seed}: {shown:.1%} shown, {'won' if won else 'lost'}")
    chances = [shown for _, shown, _ in rows]
    print(f"{sum(won for *_, won in rows)} of {len(rows)} won")
    print(f"{sum(shown > _SURE for shown in chances)} shown above {_SURE:.0%}")
    print(f"a median of {median(chances):.1%}, and at least {min(chances):.1%}")


if __name__ == "__main__":
    main()
