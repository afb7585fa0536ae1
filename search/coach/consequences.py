"""What follows from leaving a need out: a measured difference between two plans."""

from collections.abc import Iterable
from typing import Final

from search.analysis.defences import TIMED
from search.coach.claims import THIS_TURN, by_weight
from search.results import Aim, Claim, Goal, Measure, Need

_OF_A_CITY: Final = {Measure.CITY_OUTBREAK, Measure.CITY_OUTBREAK_NOW}
_OF_CUBES: Final = {*THIS_TURN, *_OF_A_CITY, Measure.OUTBREAKS, Measure.CUBES}
_OF_ONE_WAY: Final = {*THIS_TURN, *_OF_A_CITY} - {Measure.LOSS_NOW}
_OF_CARDS: Final = {Measure.CURE_TURN, Measure.WIN_TURN}
_LATER: Final = {*Measure} - {*THIS_TURN, *_OF_A_CITY, Measure.CURE_TURN}
_CAUSES: Final = {
    Aim.WIN: set[Measure](),  # beside a win, nothing else is worth a word
    **dict.fromkeys((Aim.TREAT, Aim.GUARD, Aim.DELAY, Aim.ERADICATE), _OF_CUBES),
    **dict.fromkeys((Aim.CURE, Aim.GET, Aim.KEEP), _OF_CARDS),
    **dict.fromkeys((Aim.BUILD, Aim.GO, Aim.HOLD, Aim.RETRIEVE, Aim.PLAY), _LATER),
}


def consequence(need: Need, differences: Iterable[Claim]) -> Claim | None:
    """Only a difference that the need can be the cause of, for two plans differ in many ways."""
    is_choice = len(need.goals) > 1  # the other ways may leave these risks as they are
    gains = (c for c in differences if c.is_gain and not (is_choice and c.measure in _OF_ONE_WAY))
    caused = (claim for claim in gains if any(_may_cause(goal, claim) for goal in need.goals))
    return next(iter(by_weight(caused)), None)


def _may_cause(goal: Goal, claim: Claim) -> bool:
    if goal.aim not in _CAUSES or (goal.aim is Aim.PLAY and goal.cards[0] in TIMED):
        return True
    is_named = claim.measure in (*_OF_A_CITY, Measure.CURE_TURN)
    is_elsewhere = is_named and claim.subject not in (*goal.cards, goal.color)
    return claim.measure in _CAUSES[goal.aim] and not is_elsewhere
