"""The measured differences between two plans, and which of them weigh most."""

from collections.abc import Iterable, Iterator
from typing import Final

from search.results import Claim, Decisions, Measure, Risk

THIS_TURN: Final = (
    Measure.LOSS_NOW,
    Measure.CITY_OUTBREAK_NOW,
    Measure.OUTBREAK_NOW,
    Measure.OUTBREAKS_NOW,
)
_LOSS_APART: Final = 0.015
_CHANCE_APART: Final = 0.08
_COUNT_APART: Final = 0.15
_WEIGHTS: Final = {  # for one unit. What is exact and near is the more telling.
    Measure.LOSS_NOW: 300,
    Measure.CITY_OUTBREAK_NOW: 30,
    Measure.OUTBREAK_NOW: 20,
    Measure.OUTBREAKS_NOW: 8,
    Measure.CITY_OUTBREAK: 8,
    Measure.OUTBREAKS: 4,
    Measure.CUBES: 0.3,
    Measure.CURE_TURN: 1.5,
    Measure.WIN_TURN: 1.5,
    Measure.LOSSES: 15,
}


def risk_differences(own: Risk | None, other: Risk | None, rival: Decisions) -> Iterator[Claim]:
    """In this turn's risk, which needs no playing on."""
    if own is None or other is None or own.is_ceiling or other.is_ceiling:
        return
    for measure, one, two, least in (
        (Measure.LOSS_NOW, own.loss, other.loss, _LOSS_APART),
        (Measure.OUTBREAK_NOW, own.outbreak, other.outbreak, _CHANCE_APART),
        (Measure.OUTBREAKS_NOW, own.expected_outbreaks, other.expected_outbreaks, _COUNT_APART),
    ):
        if abs(one - two) >= least:
            yield Claim(measure, one, two, rival)
    for city in sorted({*own.cities, *other.cities}):
        if abs((one := own.outbreak_in(city)) - (two := other.outbreak_in(city))) >= _CHANCE_APART:
            yield Claim(Measure.CITY_OUTBREAK_NOW, one, two, rival, city)


def by_weight(claims: Iterable[Claim]) -> list[Claim]:
    return sorted(claims, key=lambda each: -_WEIGHTS[each.measure] * abs(each.own - each.other))
