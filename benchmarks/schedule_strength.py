"""What the schedule adds to the search: the same endgames, played out with and without it.

python -m benchmarks.schedule_strength [--pairs 150] [--iterations 100]
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import count, islice
from math import sqrt
from statistics import fmean, stdev

from search.briefing.ties import break_ties

from advisor.dealer import Dealer
from advisor.rules.entries import Entry
from advisor.rules.state import Awaiting, Result, State
from advisor.rules.status import awaiting
from harness.endgames import is_endgame
from harness.self_play import network_alone, new_game, play
from search.mcts.advice import PLANS_SHOWN, decide
from search.mcts.tuning import Tuning
from search.results import Budget
from search.schedule.planner import plan_team


class Player:
    """It searches in the action step, and with the schedule does there what a briefing does."""

    def __init__(self, iterations: int, has_schedule: bool) -> None:
        self._budget = Budget(iterations=iterations, threads=1)
        self._has_schedule = has_schedule
        self.tally: Counter[str] = Counter()

    def __call__(self, state: State) -> Sequence[Entry]:
        if awaiting(state) is not Awaiting.ACTION:
            return network_alone(state)
        own = plan_team(state).first_turn if self._has_schedule else ()
        plans = decide(state, self._budget, Tuning(), PLANS_SHOWN, [own] if own else []).plans
        if self._has_schedule:
            plans, tie = break_ties(plans, lambda plan: plan_team(state, plan.entries + plan.then))
            self.tally["decisions"] += 1
            self.tally["ties broken"] += tie is not None
            self.tally["the schedule's turn"] += bool(own) and plans[0].entries[: len(own)] == own
        return plans[0].entries


def endgames(first_seed: int) -> Iterator[tuple[Dealer, State]]:
    """The first endgame position of each game that has one."""
    for seed in count(first_seed):
        dealer, state = new_game(seed)
        turns = (state for state in play(dealer, state) if state.result is None)
        if (endgame := next(filter(is_endgame, turns), None)) is not None:
            yield dealer, endgame


def summary(differences: Sequence[float]) -> str:
    margin = 1.96 * stdev(differences) / sqrt(len(differences))
    return f"{fmean(differences):+.2f} ± {margin:.2f} ({len(differences)} pairs)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=150)
    parser.add_argument("--iterations", type=int, default=100)
    parser.add_argument("--seed", type=int, default=10_000)
    options = parser.parse_args()
    players = [Player(options.iterations, has_schedule) for has_schedule in (False, True)]
    wins: list[list[bool]] = []
    turns: list[float] = []
    for dealer, state in islice(endgames(options.seed), options.pairs):
        games = [list(play(copy(dealer), state, player)) for player in players]
        wins.append([game[-1].result is Result.WON for game in games])
        if all(wins[-1]):
            turns.append(len(games[1]) - len(games[0]))
        if len(turns) > 1 and (len(wins) % 10 == 0 or len(wins) == options.pairs):
            without, scheduled = (sum(column) for column in zip(*wins, strict=True))
            points = summary([100.0 * (second - first) for first, second in wins])
            print(f"wins {without} without, {scheduled} with: points {points};", end=" ")
            print(f"turns where both won {summary(turns)}; {dict(players[1].tally)}", flush=True)


if __name__ == "__main__":
    main()
