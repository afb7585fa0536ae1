"""A quick look at some cards: what they left, beside what could have come instead.

A position is worth the mean, over the cards still to be turned, of the best plan that a narrow
beam finds at the team's next decision. The real cards and the others are valued alike, so the
difference averages zero however good or bad the network is.
"""

from statistics import fmean
from typing import Final, NamedTuple

import numpy as np

from advisor.rules.state import Result, State
from search.analysis.calibration import win_chance_of
from search.analysis.evaluation import at_decision, is_familiar
from search.kernel.lookahead.one_turn import sample_next_decision
from search.kernel.lookahead.root import is_decision
from search.kernel.packing import pack, whereabouts
from search.kernel.workspace import weights, workspace
from search.review import scale

_DEALS_A_PLAN: Final = 10  # planning a turn costs about a hundred looks


class Deals(NamedTuple):
    mean: float
    spread: float  # the standard deviation, in points


def value_of(state: State, deals: int, seed: int) -> float:
    """An Epidemic is not so unlucky for a team that can answer it, so events may come first."""
    return _dealt(state, state, deals, seed, may_play_event=True).mean


def other_deals(before: State, after: State, deals: int, seed: int) -> Deals:
    """What could have been turned in place of the cards that led to `after`."""
    return _dealt(before, after, deals, seed, may_play_event=False)


def _dealt(
    state: State, calibrated_at: State, deals: int, seed: int, may_play_event: bool
) -> Deals:
    if state.result:
        return Deals(float(state.result is Result.WON), 0.0)
    position = at_decision(state) if may_play_event else pack(state)
    if may_play_event and is_decision(position) and is_familiar(state):
        deals = 1
    looks, planned = np.empty(deals), np.empty(-(-deals // _DEALS_A_PLAN))
    with workspace() as memory:
        start = memory.planner, weights(), memory.future, position, whereabouts(state)
        sample_next_decision(*start, seed, may_play_event, looks, planned)
    chances = {score: win_chance_of(score, calibrated_at) for score in {*looks, *planned}}
    seen = [chances[look] for look in looks]
    # What planning adds varies little from deal to deal, so a few deals measure it.
    added = fmean(chances[plan] - look for plan, look in zip(planned, seen, strict=False))
    mean = min(max(fmean(seen) + added, min(chances.values())), 0.9999)
    return Deals(mean, float(np.std([scale.points(chance) for chance in seen])))
