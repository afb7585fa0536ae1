"""The kernel has no bounds checks, so it must cope with all that packing lets through."""

from itertools import islice

import pytest

from advisor.rules.audit import audit
from advisor.rules.board import CITIES
from advisor.rules.refusal import Refusal
from harness.random_games import BOX_VARIANTS, VARIANTS
from search.analysis.apply_entries import after
from search.analysis.evaluation import playouts
from search.analysis.risk import risk
from search.kernel.packing import pack
from search.mcts.advice import decide
from search.mcts.tuning import Tuning
from search.results import Budget
from tests.advisor.rules.test_any_entries import scramble
from tests.tables import game_after


def look_ahead(state):
    advice = decide(state, Budget(iterations=6, threads=1), Tuning(visits=2), shown=3)
    assert bool(advice.plans) == (state.result is None)
    for plan in advice.plans:
        assert 0 <= plan.win <= 1
        audit(after(state, plan.entries + plan.then))
    found = risk(state)
    assert all(0 <= chance <= 1 for chance in (found.epidemic, found.outbreak, found.loss))
    assert len(playouts(state, 1)) == 1


@pytest.mark.parametrize("variant", range(len(VARIANTS + BOX_VARIANTS)))
def test_any_state_that_lines_can_reach_is_searched(variant):
    options = (VARIANTS + BOX_VARIANTS)[variant]
    for state in islice(scramble(options, variant, steps=300), 0, None, 25):
        look_ahead(state)


def test_an_infection_deck_too_thin_to_play_on_is_refused():
    state = game_after("set infection-removed: " + " ".join(list(CITIES)[:40])).state
    with pytest.raises(Refusal, match="infection cards"):
        pack(state)
