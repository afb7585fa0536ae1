"""What follows from leaving a need out: a measured difference between two plans."""

from collections.abc import Iterable
from typing import Final

from search.coach.claims import THIS_TURN, by_weight
from search.results import Aim, Claim, Measure, Need

_OF_CUBES: Final = (*THIS_TURN, Measure.OUTBREAKS, Measure.CITY_OUTBREAK, Measure.CUBES)
_OF_CARDS: Final = (Measure.CURE_TURN, Measure.WIN_TURN)
_OF_A_CITY: Final = (Measure.CITY_OUTBREAK, Measure.CITY_OUTBREAK_NOW)
_AGAINST_CUBES: Final = (Aim.TREAT, Aim.GUARD, Aim.DELAY, Aim.ERADICATE)
_FOR_A_CURE: Final = (Aim.CURE, Aim.GET, Aim.KEEP)
_FOR_LATER: Final = (Aim.BUILD, Aim.GO, Aim.HOLD, Aim.RETRIEVE)  # none of them touches a cube


def consequence(need: Need, differences: Iterable[Claim]) -> Claim | None:
    """Only a difference that the need can be the cause of, for two plans differ in many ways."""
    aims = {goal.aim for goal in need.goals}
    cities = {card for goal in need.goals for card in goal.cards}

    def follows(claim: Claim) -> bool:
        if aims.issubset(_AGAINST_CUBES):
            is_elsewhere = claim.measure in _OF_A_CITY and cities and claim.subject not in cities
            return claim.measure in _OF_CUBES and not is_elsewhere
        if aims.issubset(_FOR_A_CURE):
            colors = (None, *(goal.color for goal in need.goals))
            return claim.measure in _OF_CARDS and claim.subject in colors
        if aims.issubset(_FOR_LATER):
            return claim.measure not in (*THIS_TURN, *_OF_A_CITY)
        return True

    gains = by_weight(claim for claim in differences if claim.is_gain and follows(claim))
    return gains[0] if gains else None
