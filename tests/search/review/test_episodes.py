import pytest

from advisor.record import ADVISED, from_lines
from advisor.rules.refusal import Refusal
from search.review.episodes import beginning, entries_of, episodes
from tests.search.tables import lines_of
from tests.tables import FIRST_TURN, SETUP, game_after

NO_EVENT = "set hand medic: moscow riyadh"
SIX = "essen cairo lima tokyo osaka milan"


def cut(*lines):
    game = game_after(*lines)
    return [(each.kind, lines_of(entries_of(game.steps, each))) for each in episodes(game.steps)]


def kinds(*lines):
    return [kind for kind, _ in cut(*lines)]


def test_a_draw_gives_up_the_rest_of_a_turn_and_an_unplayed_event_is_a_decision():
    assert cut(*FIRST_TURN) == [
        ("actions", ["drive miami", "drive bogota", "treat yellow", "pass"]),
        ("draw", ["draw paris lima"]),
        ("held", []),
        ("infection", ["infect essen cairo"]),
    ]


def test_without_an_event_nothing_is_held():
    assert kinds(NO_EVENT, *FIRST_TURN) == ["actions", "draw", "infection"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], ["untyped"]),
        (["pass"], ["actions"]),
        (["play airlift lima pawn=medic"], ["actions", "untyped"]),
        (["drive miami", "set pawn medic lima"], ["actions", "repair", "untyped"]),
        (["drive miami", "force drive tokyo", "drive osaka"], ["actions", "repair", "actions"]),
    ],
)
def test_actions_that_nobody_typed_are_told_from_a_pass(lines, expected):
    assert kinds(*lines, "draw paris lima") == [*expected, "draw"]


def test_an_epidemic_belongs_to_its_draw_and_cards_turned_singly_to_their_step():
    lines = ["draw paris epidemic", "epidemic lagos", "infect lagos", "infect bogota"]
    assert cut(NO_EVENT, "pass", *lines)[1:] == [("draw", lines[:2]), ("infection", lines[2:])]


def test_a_forecast_is_a_play_a_look_and_an_order_before_the_turn_goes_on():
    lines = ["set hand medic: forecast", "play forecast", f"see {SIX}", f"order {SIX}", "pass"]
    assert kinds(*lines) == ["actions", "look", "order", "actions"]


def test_a_quiet_night_is_not_part_of_the_next_turn():
    hand = "set hand medic: one-quiet-night"
    lines = [hand, "pass", "draw paris lima", "play one-quiet-night", "drive miami"]
    assert kinds(*lines) == ["actions", "draw", "event", "actions"]


def test_the_events_that_may_follow_a_discard_are_a_decision_of_their_own():
    hand = f"set hand medic: airlift {SIX}"
    lines = [
        hand,
        "pass",
        "draw paris lagos",
        "discard lima",
        "discard lagos",
        "infect essen cairo",
    ]
    assert kinds(*lines) == ["actions", "draw", "discard", "held", "infection"]


def test_resilient_population_can_be_held_between_an_epidemic_and_its_infections():
    hand = "set hand medic: resilient-population"
    lines = [hand, "pass", "draw paris epidemic", "epidemic lagos"]
    assert kinds(*lines, "infect lagos bogota") == ["actions", "draw", "held", "infection"]
    assert kinds(*lines, "play resilient-population lagos") == ["actions", "draw", "event"]


def test_only_a_turn_taken_whole_from_the_advice_is_marked():
    game = game_after()
    game.enter("drive miami", marks=[ADVISED])
    assert episodes(game.steps)[0].advised
    game.enter("drive bogota")
    assert not episodes(game.steps)[0].advised


def test_an_entry_that_no_longer_fits_is_left_out():
    game = game_after("drive miami", "drive bogota", "drive miami")
    game.change(len(SETUP), "drive chicago")
    assert lines_of(entries_of(game.steps, episodes(game.steps)[0])) == ["drive chicago"]


def test_a_game_begins_after_the_lines_that_join_it():
    assert beginning(game_after("set outbreaks 3", "pass").steps) == len(SETUP) + 1
    with pytest.raises(Refusal, match="set-up"):
        beginning(from_lines(SETUP[:3]).steps)
