"""A table must be able to follow the team plan, and to see why it changes."""

import pytest

from advisor.notation import parse
from advisor.rules.pieces import Color
from search.schedule.collecting import describe
from search.schedule.planner import plan_team
from search.schedule.shortcuts import shortened
from search.schedule.steps import ScheduledStep
from tests.search.tables import after, cured, entries, lines_of, table

THREE = "algiers baghdad delhi"
DEALT = "set player-discard: tokyo osaka seoul miami"
CARDS = "draw lima paris", "infect essen", "infect milan"


def schedule(*lines):
    """Of the first seat's turn in progress. A line may end with the card that it costs."""
    steps = []
    for line, _, card in (line.partition(" for ") for line in lines):
        pawn = None if line.startswith("cure") else 0
        steps.append(ScheduledStep(0, parse(line), pawn, tuple(card.split()), frozenset()))
    return steps


@pytest.mark.parametrize(
    ("origin", "way", "shorter"),
    [
        (
            "jakarta",
            ["drive chennai", "drive kolkata", "drive bangkok"],
            ["drive bangkok"],
        ),
        (
            "taipei",
            ["direct miami for miami", "drive atlanta", "shuttle bangkok"],
            ["drive hong-kong", "drive bangkok"],
        ),
        ("taipei", ["direct bangkok for bangkok"], ["drive hong-kong", "drive bangkok"]),
        ("lagos", ["direct bangkok for bangkok"], ["direct bangkok"]),
    ],
)
def test_a_pawn_takes_no_needless_detour_or_flight(origin, way, shorter):
    state = table(
        f"scientist {origin}: {THREE} tehran miami bangkok",
        "medic lima",
        then=["set stations: atlanta bangkok"],
    )
    steps = shortened(state, schedule(*way, "cure black"))
    assert lines_of(step.entry for step in steps[:-1]) == shorter


def test_every_leg_is_told():
    state = table(
        "medic lima", f"scientist bogota: {THREE} tehran", then=["set stations: atlanta bangkok"]
    )
    assert str(plan_team(state, entries(state, "pass")).lines[0]) == (
        "Scientist, next turn: drive through Miami to Atlanta, cure black there."
    )


def test_nobody_is_told_to_collect_what_they_have():
    state = table(f"scientist lima: {THREE} tehran", "medic lima")
    assert str(describe(state, Color.BLACK, 0)) == (
        "Scientist: keep the 4 black cards for a cure at a station."
    )


@pytest.mark.parametrize(
    ("played", "planned", "why"),
    [
        (["drive cairo", "pass"], ["drive cairo", "take cairo", "drive istanbul", "cure"], None),
        (["direct cairo", "pass"], ["pass"], "the team no longer holds Cairo"),
        (["drive lagos", "pass"], ["pass"], "the Medic is in Lagos, not Cairo"),
        (["drive cairo", "pass"], ["direct delhi", "pass"], "this plan spends Delhi"),
        (["drive cairo", "pass"], ["pass"], "this plan puts something else before the Scientist's"),
    ],
)
def test_a_win_that_goes_away_says_why(played, planned, why):
    state = table(
        "medic khartoum: cairo",
        f"scientist riyadh: {THREE}",
        then=["set stations: istanbul", *cured("blue", "yellow", "red"), DEALT],
    )
    previous = plan_team(state, entries(state, "drive cairo", "pass"))
    state = after(state, *played, *CARDS)
    plan = plan_team(state, entries(state, *planned), previous)
    if why is None:
        assert plan.setback is None
    else:
        assert str(plan.lines[0]).startswith(f"The win planned for this turn is off: {why}")
