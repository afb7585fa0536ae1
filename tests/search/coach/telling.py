"""Hands the coach plans to tell."""

from search.coach.coach import Coach
from search.results import Plan
from tests.search.coach.figures import Case, check_claims
from tests.search.tables import entries

CAIRO_IS_NEXT = ["set cubes cairo black 3", "set infection-top: cairo lima tokyo paris"]
LAST_OUTBREAK = [*CAIRO_IS_NEXT, "set epidemics 5", "set outbreaks 7"]
SEVEN_BLACK = "set player-discard: algiers baghdad chennai delhi istanbul karachi kolkata"


def told(state, *turns, wins=(0.7, 0.6, 0.5), gap_margin=0.02, is_safest=None):
    """The plans that these lines give, with every claim in their reasons checked."""
    plans = [
        Plan(steps, win, 0.02, gap_margin * bool(place), is_safest=is_safest)
        for place, (lines, win) in enumerate(zip(turns, wins, strict=False))
        for steps in [entries(state, *filter(None, lines.split(";")))]
    ]
    plans = Coach(state).tell(plans)
    for plan in plans:
        check_claims(Case(state, plan))
    return plans
