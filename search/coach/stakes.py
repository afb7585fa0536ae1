"""How much a turn can cost, judged by what weakened players would do with it.

Their mean regret counts for less where the game is all but decided. The thresholds leave a little
over half of a casual table's turns free, and were chosen on the kinds of player in `FITTED`.
"""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from advisor.rules.state import State
from search import widths
from search.analysis.calibration import log_odds, win_chance_of
from search.analysis.evaluation import at_decision, score_of
from search.kernel.game.moves import MoveKind
from search.kernel.jit import dtype_of, zeros
from search.kernel.lookahead.root import Proposal
from search.kernel.lookahead.weakened import try_weakened
from search.kernel.workspace import weights
from search.levels.estimate import DEFAULT_LEVEL, TableLevel
from search.levels.plans import own_chance
from search.levels.players import FITTED, Weakness, faults_of
from search.mcts.proposals import CandidatePlan, planning, proposals
from search.mcts.tuning import Tuning
from search.results import Stake, Stakes

_PROPOSAL: Final = dtype_of(Proposal)
_TRIES: Final = 4  # by each player
_PLAYERS: Final = (
    (FITTED["rules of thumb"], 2 / 6),
    (FITTED["no hand-overs"], 1 / 6),
    (FITTED["hoards events"], 1 / 6),
    (FITTED["neglects cubes"], 1 / 6),
    (Weakness(avoided=~(1 << MoveKind.PASS)), 1 / 6),  # shows what wasted actions cost
)
_MOST_REGRET: Final = 3.0
_USUAL_REGRET: Final = 0.4  # theirs, over the turns of weak tables
_THRESHOLDS: Final = {Stake.CRITICAL: 0.6, Stake.MATTERS: 0.262}
_BY_OPENNESS: Final = 0.6
_WITH_ADVICE: Final = 0.45  # without this, a table that has fallen behind is left to lose
_BY_LEVEL: Final = 0.35  # the power of a better table's regret, as a share of a casual one's


class LikelyPlan(NamedTuple):
    """What a table might play."""

    plan: CandidatePlan
    share: float
    regret: float  # in log-odds


def likely_plans(state: State, seed: int = 0) -> tuple[CandidatePlan, list[LikelyPlan]]:
    """The network's plan, and the weakened players'."""
    best = proposals(state, Tuning(root_width=widths.STAKES, plans=1))[0]
    odds = log_odds(score_of(best.end))
    return best, [
        LikelyPlan(plan, share / _TRIES, min(max(odds - log_odds(plan.prior), 0), _MOST_REGRET))
        for weakness, share in _PLAYERS
        for plan in tried_by(state, weakness, seed, _TRIES)
    ]


def tried_by(state: State, weakness: Weakness, seed: int, count: int) -> list[CandidatePlan]:
    tries = zeros(_PROPOSAL, count)
    with planning(state) as planner:
        try_weakened(planner, weights(), faults_of(weakness, 1), at_decision(state), seed, tries)
    return [
        CandidatePlan(state, (), tuple(line[:length].tolist()), end, float(value), int(key))
        for end, value, key, length, line in tries
    ]


def stakes_of(best: CandidatePlan, likely: Sequence[LikelyPlan], level: TableLevel) -> Stakes:
    state, regret = best.start, sum(each.share * each.regret for each in likely)
    win, casual = win_chance_of(best.prior, state), TableLevel.named(DEFAULT_LEVEL)
    # A table that is coached plays at least as a casual one does, and can still take the advice.
    coached = level if level.regret < casual.regret else casual
    openness = max(_openness(own_chance(state, win, coached)), _WITH_ADVICE * _openness(win))
    weight = regret * openness**_BY_OPENNESS * (max(coached.regret, 0) / casual.regret) ** _BY_LEVEL
    kind = next((kind for kind, least in _THRESHOLDS.items() if weight >= least), Stake.FREE)
    odds = win / (1 - win) * math.exp(-regret * level.regret / _USUAL_REGRET)
    points = own_chance(state, win, level) - own_chance(state, odds / (1 + odds), level)
    return Stakes(kind, max(points, 0.0))


def _openness(chance: float) -> float:
    """1 in an even game, and 0 in one that is decided."""
    return 4 * chance * (1 - chance)
