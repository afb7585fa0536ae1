"""The team plan's wins in self-play endgames, against exhaustive search."""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from advisor.rules.entries import Entry
from advisor.rules.state import State
from harness.schedule_exhaustive import soonest_win
from harness.schedule_replay import replay_plan
from harness.self_play import TABLES, Tables, games
from search.analysis.counting import count_color, uncured
from search.schedule.planner import SECONDS, plan_team
from search.schedule.timeline import TeamPlan

_DEEPEST = 4  # turns


def is_endgame(state: State) -> bool:
    """The hands hold enough cards for every cure that is left."""
    counts = [count_color(state, color) for color in uncured(state)]
    return len(counts) <= 2 and all(left.in_hands >= left.needed for left in counts)


def timed(
    state: State, fixed: Sequence[Entry] | None, previous: TeamPlan | None, busy: bool
) -> tuple[TeamPlan, float]:
    """With its seconds. On a `busy` machine, work is limited and the CPU time is judged."""
    clock = time.process_time if busy else time.perf_counter
    start = clock()
    plan = plan_team(state, fixed, previous, None if busy else SECONDS)
    took = clock() - start
    return replace(plan, timed_out=plan.timed_out or (busy and took > SECONDS)), took


def endgames(
    number: int, moves: int, seed: int = 0, busy: bool = False, tables: Tables = TABLES
) -> Counter[str]:
    """Of each game, the last endgame position and the third from last.

    The solver's limit is on its work, so that the tally repeats, and once more on the clock.
    """
    tally: Counter[str] = Counter()
    found = (state for game in games(seed, tables) for state in [*filter(is_endgame, game)][:-4:-2])
    for state in islice(found, number):
        plan, took = timed(state, None, None, busy=True)
        hurried = plan if busy else plan_team(state, seconds=SECONDS)
        in_time = hurried.wins_in if not busy or took <= SECONDS else None
        replay_plan(state, plan)
        soonest, depth = soonest_win(state, plan.wins_in or _DEEPEST, moves)
        if soonest is not None:
            tally["same turn" if soonest == plan.wins_in else "MISSED"] += 1
            tally["of those, missed against the clock"] += soonest != in_time
        elif plan.wins_in is None:
            tally[f"no win; none within {depth} turns by exhaustion"] += 1
        elif depth == plan.wins_in - 1:
            tally["nothing sooner by exhaustion"] += 1
        else:
            tally[f"a win in {plan.wins_in}; none within {depth} by exhaustion"] += 1
        print(dict(tally), file=sys.stderr)
    return tally
