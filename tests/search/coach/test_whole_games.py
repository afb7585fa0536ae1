"""In weak tables' games, every sentence is true and no two figures disagree."""

import pytest

from advisor.rules.options import Options
from advisor.rules.pieces import Challenge
from harness.weak_tables import Turn, weak_game, weakened
from search.analysis.risk import risk
from search.briefing import brief, judge
from search.coach.telling import headline
from search.levels.players import FITTED
from search.mcts.playouts import round_risks
from search.results import Budget, Gap, Stake
from search.words.coach import AtStake, Says
from search.words.plans import Idea
from tests.search.coach.figures import Case, check_claims
from tests.search.tables import said
from tui.live.shortlist import Shortlist

pytestmark = pytest.mark.slow

DUST = 1e-9
GAMES = [
    ("rules of thumb", Options()),
    ("no hand-overs", Options(brink=2013, challenges=frozenset({Challenge.MUTATION}))),
]


def check_risks(state, plans):
    first, coming = plans[0], next(round_risks(state, plans[0]))
    for each in (risk(state), coming, *(plan.risk for plan in plans)):
        slack = DUST if each.exact or each.futures else 0.01
        assert all(city.outbreak <= each.outbreak + slack for city in each.cities.values())
    assert coming.loss <= 1 - first.win + DUST and coming.epidemic >= first.risk.epidemic
    if not (first.defences or first.risk.is_ceiling):  # which the screens show with ≤
        assert coming.outbreak >= first.risk.outbreak and coming.loss >= first.risk.loss - DUST
        assert all(coming.outbreak_in(c) >= r.outbreak for c, r in first.risk.cities.items())


def check_plans(found):
    first, *others = plans = found.advice.plans
    assert 0 <= found.stakes.points <= first.team_win + 0.25
    assert found.hints or found.stakes.kind is Stake.FREE
    for plan in plans:
        assert 1 <= len(set(said(plan.reasons))) == len(plan.reasons) <= 3
        assert plan.team_win <= plan.win <= first.win
    for plan in others:
        words = {reason.words for reason in plan.reasons}
        if plan.gap is Gap.NONE:
            assert first.win - plan.win <= 0.01 and plan.needs == first.needs
        assert (Says.AS_GOOD in words) == (plan.gap is Gap.NONE)
    if headline(found.stakes, plans).words is AtStake.FREE:
        assert not first.needs and all(first.win - plan.win < 0.05 for plan in others)


@pytest.mark.parametrize(("kind", "options"), GAMES)
def test_the_advice_of_a_whole_game(kind, options):
    table = weakened(FITTED[kind])
    *turns, end = weak_game(1_000_001, table, lambda state, _: state.turn.seat % 2, options)
    assert end.result and len(turns) > 8 and all(isinstance(turn, Turn) for turn in turns)
    for number, (state, played, is_advised, own_turns) in enumerate(turns):
        budget = Budget(iterations=24, seed=number, threads=1)
        found = brief(state, budget, own_turns=own_turns, team_plan=False)
        check_plans(found)
        check_risks(state, found.advice.plans)
        for plan in found.advice.plans:
            check_claims(Case(state, plan))
        if not is_advised and number % 4 == 0:
            verdict, shortlist = judge(state, played, budget), Shortlist()
            shortlist.weigh(verdict.idea, verdict.advised)
            assert (shortlist.better is not None) == (verdict.text.words is Idea.WORSE)
