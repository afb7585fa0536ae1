"""How much a turn can cost, judged by what players with the table's leanings would do with it.

The points that they lose are set against the table's usual regret, so that a good table too is
told of its hardest turns. The thresholds leave a little over half of the turns free. They depend on
the network, and `python -m benchmarks.coach thresholds` finds them.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from statistics import fmean
from typing import Final, NamedTuple

from advisor.rules.state import State
from search import widths
from search.analysis.calibration import log_odds, win_chance_of
from search.analysis.evaluation import mean_score, score_of
from search.kernel.game.moves import MoveKind
from search.levels.estimate import DEFAULT_LEVEL, TableLevel
from search.levels.leanings import Leanings, leanings_of
from search.levels.plans import own_chance
from search.levels.players import Weakness, kinds
from search.mcts.proposals import CandidatePlan, proposals
from search.mcts.root_search import RootSearch
from search.mcts.tuning import Tuning
from search.mcts.weakened_plans import tried_by
from search.results import Stake, Stakes

_GLANCE: Final = Tuning(root_width=widths.STAKES, plans=3, visits=3, width=2)
_FUTURES: Final = 3
_SEED: Final = 0x57A4E
_MOST_REGRET: Final = 3.0
_IDLE: Final = Weakness(avoided=~kinds(MoveKind.PASS))
_DEALS: Final = 32
_DECISIVE: Final = 0.5  # if doing nothing costs so much, a turn is not free, however plain
_THRESHOLDS: Final = {Stake.CRITICAL: 0.42, Stake.MATTERS: 0.143}
# The weight of a loss, by the part of its regret that the table keeps from then on. By its own
# chance alone, a table that has fallen behind would be left to lose.
_WITH_ADVICE: Final = {1.0: 1.0, 0.6: 0.5, 0.0: 0.45}
_BY_USUAL: Final = 0.75  # the power of the table's usual regret
_LEAST_REGRET: Final = 0.04


class LikelyPlan(NamedTuple):
    """What a table might play."""

    plan: CandidatePlan
    regret: float  # in log-odds


class Weighed(NamedTuple):
    weight: float
    points: float  # that the table is expected to lose
    is_decisive: bool

    def stakes(self) -> Stakes:
        at_least = Stake.MATTERS if self.is_decisive else Stake.FREE
        kind = next((kind for kind, least in _THRESHOLDS.items() if self.weight >= least), at_least)
        return Stakes(kind, self.points)


def likely_plans(
    state: State, seed: int = 0, players: Sequence[Weakness] = ()
) -> tuple[list[CandidatePlan], list[LikelyPlan]]:
    """The network's best plans, and one by each of the players, or of those that a table may be."""
    best = proposals(state, _GLANCE)
    odds = log_odds(score_of(best[0].end))
    players = players or leanings_of((), TableLevel.named(DEFAULT_LEVEL)).players
    return best, [
        LikelyPlan(plan, min(max(odds - log_odds(plan.prior), 0), _MOST_REGRET))
        for plan in tried_by(state, players, seed)
    ]


def weigh(
    best: Sequence[CandidatePlan],
    likely: Sequence[LikelyPlan],
    leanings: Leanings,
    level: TableLevel,
) -> Weighed:
    state, casual = best[0].start, TableLevel.named(DEFAULT_LEVEL)
    if_idle = win_chance_of(mean_score(state, tried_by(state, [_IDLE], 0)[0].end, _DEALS), state)
    found = _chances([*best, *(each.plan for each in likely)])
    wins = [max(found[: len(best)]), *found[len(best) :]]

    def lost_at(regret: float) -> float:
        first, *others = (own_chance(state, win, replace(level, regret=regret)) for win in wins)
        return fmean(max(first - chance, 0) for chance in others)

    coached = min(level.regret, casual.regret)  # a coached table plays at least as well as that
    expected = leanings.share * sum(w * lost_at(kept * coached) for kept, w in _WITH_ADVICE.items())
    weight = expected / max(leanings.regret, _LEAST_REGRET) ** _BY_USUAL
    return Weighed(weight, leanings.share * lost_at(level.regret), wins[0] - if_idle >= _DECISIVE)


def _chances(plans: Sequence[CandidatePlan]) -> list[float]:
    """A few futures correct the worst of the network's errors between plans."""
    distinct = list({plan.key: plan for plan in plans}.values())
    search = RootSearch(plans[0].start, distinct, _GLANCE, _SEED)
    with closing(search.futures_played()) as futures:
        for _ in range(_FUTURES):
            next(futures)
    search.tally()
    wins = {plan.key: search.chance(at) for at, plan in enumerate(distinct)}
    return [wins[plan.key] for plan in plans]
