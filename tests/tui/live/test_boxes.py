"""The later boxes at a live table: closed hands, and the position editor."""

import pytest

from advisor.record import from_lines
from tests.tui.taps.phones import Owner, Thumb, table_for
from tui.display.piece_style import PieceStyle
from tui.display.recap import to_move
from tui.display.story import story
from tui.live.seating import Bystander
from tui.live.visibility import Audience

START = (
    "game epidemics=4 boxes=emergency challenges=emergencies",
    "player medic: paris lima tokyo resource-planning",
    "player scientist: essen osaka delhi sample-delivery",
    "infected 3: shanghai hong-kong manila",
    "infected 2: sydney baghdad lagos",
    "infected 1: montreal kolkata bogota",
    "first medic",
)
LOOK = "play resource-planning", "see cairo limited-options epidemic miami"


def told(view):
    return " ".join(line.plain for step in view.steps for line in story(step, PieceStyle()))


def test_only_the_player_who_has_looked_knows_the_next_cards():
    lines = *START, *LOOK, "order limited-options cairo miami epidemic"
    live = Owner(from_lines(lines), hide_hands=True).live
    assert live.view(0).state.player_top[1] == "cairo" and "Miami" in told(live.view(0))
    live.enter("draw limited-options cairo", viewer=0)
    for viewer in (1, Audience.WATCHER, Audience.SCREEN):
        view = live.view(viewer)
        assert not view.state.player_top
        assert "Cairo" not in told(view) and "Miami" not in told(view)
        assert "the hand limit is one card lower" in told(view)


def test_a_delivery_can_come_from_a_closed_hand():
    table = table_for(from_lines(START), hide_hands=True)
    _, scientist = Thumb(table, 0), Thumb(table, 1)
    assert scientist.tap("play Sample Delivery", "M Medic", "lima").ok
    assert "lima" in table.host.live.state.players[1].hand


@pytest.mark.parametrize(
    ("keys", "lines", "back"),
    [
        (
            ("quarantines", "lima", "done", "1"),
            ["set quarantine lima 1"],
            "Lima: take off the quarantine marker.",
        ),
        (
            ("running events", "★Advance Team", "done", "S Scientist"),
            ["set running advance-team scientist"],
            "Advance Team is not in force.",
        ),
        (
            ("emergency events", "Patient Zero", "done", "cairo", "Yes"),
            ["set patient-zero cairo", "set rate-advanced on"],
            "The infection rate marker goes to space 1 (rate 2).",
        ),
        (
            ("known player cards", "Epidemic", "cairo", "no more"),
            ["set player-top: epidemic cairo"],
            "No card of the player deck is known.",
        ),
    ],
)
def test_the_editor_sets_each_new_part_and_an_undo_says_what_to_move(keys, lines, back):
    table = table_for(from_lines([f"{START[0]},quarantines", *START[1:]]))
    thumb, live = Thumb(table, Bystander.TABLE), table.host.live
    thumb.send("position")
    assert thumb.tap(*keys).ok
    assert [step.line for step in live.game.steps[len(START) :]] == lines
    live.undo()
    assert back in map(str, to_move(live.view().recap.to_move, live.state))
