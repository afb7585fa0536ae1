"""Counting and the team plan, with In the Lab, State of Emergency and house rules."""

import pytest

from advisor.record import from_lines
from advisor.rules.pieces import Color
from search.analysis.apply_entries import turn_has_passed
from search.analysis.counting import cards_toward, count_color, turn_number, turns_to_come
from search.schedule.planner import plan_team
from tests.search.tables import after


def table(role, *lines, options=""):
    return from_lines(
        [
            f"game brink=2013 boxes=lab,emergency challenges=quarantines,emergencies {options}",
            f"player {role}: paris lima bogota cairo",
            "player medic: essen osaka delhi milan",
            "infected 3: shanghai hong-kong manila",
            "infected 2: sydney baghdad lagos",
            "infected 1: montreal kolkata bogota",
            f"first {role}",
            *lines,
        ]
    ).state


@pytest.mark.parametrize(
    ("role", "held", "needed"), [("pilot", 1, 5), ("virologist", 2, 3), ("gene-splicer", 3, 2)]
)
def test_other_colours_count_toward_a_cure(role, held, needed):
    state = table(role)
    assert cards_toward(state, state.active, Color.BLUE) == held
    assert count_color(state, Color.BLUE).needed == needed


def test_a_sequencing_breakthrough_in_hand_spares_a_card():
    state = table("pilot", "set hand medic: sequencing-breakthrough")
    assert count_color(state, Color.BLUE).needed == 4


def test_time_runs_out_takes_turns_away():
    drawn = "set player-discard: limited-options patient-zero logistics-failure time-runs-out"
    state = table("pilot", drawn, "set emergencies: time-runs-out", options="epidemics=4")
    assert len(turns_to_come(state)) == (48 + 4 - 8 + 4) // 3 + 1


def test_time_runs_out_leaves_the_turns_their_numbers():
    state, numbers = table("pilot"), []
    for line in (
        *("draw time-runs-out london", "draw madrid", "infect lima tokyo"),
        *("draw chicago miami seoul", "infect cairo essen"),
    ):
        state = after(state, line)
        numbers.append(turn_number(state))
    assert numbers == [1, 1, 2, 2, 3]


@pytest.mark.parametrize(("actions", "offset"), [(2, 3), (4, 1)])
def test_the_team_plan_counts_the_actions_of_a_house_rule(actions, offset):
    # Two drives from Atlanta's station, with a full hand under the house's limit.
    hand = "set hand medic: paris london madrid essen milan"
    options = f"actions={actions} hand-limit=5"
    plan = plan_team(table("colonel", hand, "set pawn medic bogota", options=options))
    assert [(cure.color, cure.offset) for cure in plan.cures] == [(Color.BLUE, offset)]


def test_a_turn_passes_although_one_player_keeps_the_seat():
    rows = "infected 3: lima cairo delhi", "infected 2: osaka essen milan"
    seat = "player medic: paris tokyo lagos miami one-quiet-night"
    game = from_lines(["game seats=1", seat, *rows, "infected 1: seoul tehran madrid"])
    acting = game.state
    game.enter("draw london sydney")
    drawn = game.state
    game.enter("play one-quiet-night")
    assert not turn_has_passed(acting, drawn)
    assert turn_has_passed(acting, game.state) and turn_has_passed(drawn, game.state)
