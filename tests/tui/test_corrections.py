"""What the front ends share when the past is put right: the dialogue, and the recap after it."""

import random

import pytest

from advisor.record import from_lines
from harness.random_games import BOX_VARIANTS, VARIANTS, random_game
from tests.tables import FIRST_TURN, SETUP, game_after, lines_of
from tests.tui.live.test_game import live_game
from tests.tui.taps.phones import Thumb, table_for
from tests.tui.taps.test_table import shown
from tui.cli.console import Console
from tui.display.piece_style import PieceStyle
from tui.display.recap import to_move
from tui.display.story import table_tasks
from tui.live.recap import differences
from tui.live.settings import HelpLevel
from tui.live.visibility import Audience

ANA, BO = 0, 1
EPIDEMIC = ["pass", "draw epidemic lima", "epidemic tokyo"]


def said(live, viewer=Audience.SCREEN):
    return [part.plain.strip() for part in table_tasks(live.view(viewer), PieceStyle())]


def recording(*lines, **settings):
    return live_game(game_after(*lines), help=HelpLevel.RECORD, **settings)


def test_a_changed_infection_card_says_which_cubes_to_move_and_not_the_last_turns():
    live = recording(*FIRST_TURN, "pass", "draw milan osaka", "infect tokyo delhi")
    live.change(11, "infect london cairo")
    assert said(live) == [
        "Changed: infect Essen, Cairo → infect London, Cairo",
        "On the board",
        "Essen: take off 1 blue cube (now 0).",
        "London: add 1 blue cube (now 1).",
        "The infection discard pile: put in London; take out Essen.",
    ]
    live.enter("pass")
    assert live.view().recap is None


@pytest.mark.parametrize(
    ("lines", "sentences"),
    [
        (["direct moscow"], ["Ana's pawn goes to Atlanta.", "Ana's hand: put in Moscow."]),
        (["set pawn medic moscow", "build"], ["Moscow: take off the research station."]),
        (EPIDEMIC, ["The infection rate marker goes to space 1 (rate 2)."]),
        ([*EPIDEMIC, "infect tokyo"], ["The outbreak marker goes to 0."]),
        (["set disease red cured"], ["The red cure marker shows no cure."]),
        (["set role medic dispatcher"], ["Ana takes the Medic role card."]),
        (["pass"], ["Undone: pass", "Nothing has to be moved."]),
        (["set hand medic: ? ?", "tell medic: lima"], ["Nothing has to be moved."]),
    ],
)
def test_an_undo_says_what_to_move_back(lines, sentences):
    live = recording(*lines)
    live.undo()
    assert set(sentences) <= set(said(live))


def test_several_undos_in_a_row_leave_nothing_unsaid():
    live = recording(*FIRST_TURN[:3])
    live.undo()
    live.undo()
    assert said(live)[2:] == [
        "Ana's pawn goes to Miami.",
        "And, if you have not yet:",
        "Bogota: add 3 yellow cubes (now 3).",
    ]
    live.redo()
    assert said(live)[:3] == ["Redone: drive Bogota", "On the board", "Ana's pawn goes to Bogota."]


def test_an_edit_that_is_settled_by_the_next_counts_as_one():
    live = recording(*FIRST_TURN)
    live.delete(7)
    assert said(live)[1].startswith("2 entries no longer fit.")
    live.insert(7, "drive miami")
    assert said(live) == ["Inserted: drive Miami", "Nothing has to be moved."]


def test_only_its_holder_is_told_the_cards_of_a_closed_hand():
    live = recording(*FIRST_TURN[:4], hide_hands=True)
    live.change(10, "draw paris osaka", viewer=ANA)
    assert "Ana's hand: put in Osaka; take out Lima." in said(live, ANA)
    assert said(live, BO) == said(live) == ["Changed: draw ? ?", "Nothing has to be moved."]
    live.undo()
    live.undo()
    assert said(live, BO) == ["Undone: draw ? ?", "On the board", "Ana holds 4 cards."]


@pytest.mark.parametrize("seed", range(2, len(VARIANTS + BOX_VARIANTS), 2))
def test_any_two_positions_of_a_game_can_be_told_apart(seed):
    states = [
        state for _, state in random_game((VARIANTS + BOX_VARIANTS)[seed], random.Random(seed))
    ][10::5]
    for before, after in zip(states[1:], states, strict=False):
        moved = differences(before, after)
        cubes = dict(before.cubes) | {
            d.spot[1:]: d.now for d in moved if d.spot[1:] in before.cubes | after.cubes
        }
        assert {place: count for place, count in cubes.items() if count} == after.cubes
        assert all(str(fact).endswith(".") for fact in to_move(moved, after))


def test_the_console_says_the_same():
    console = Console(game_after(*FIRST_TURN))
    answer = console.answer("change 12 infect london cairo")
    assert "Essen: take off 1 blue cube (now 0)." in answer.text.splitlines()
    assert "London: add 1 blue cube (now 1)." in answer.document["to_move"]
    assert "Essen: add 1 blue cube (now 1)." in console.answer("undo").document["to_move"]
    assert "London: add 1 blue cube (now 1)." in console.answer("redo").text
    assert console.answer("change 7 first scientist").document["conflicts"] == [8, 9, 10, 11, 12]
    assert console.answer("reassign 8").document["conflicts"] == []


def test_a_deck_only_game_is_told_its_piles():
    live = live_game(from_lines(["game mode=deck-only", "infect lima"]))
    live.change(1, "infect cairo")
    assert "The infection discard pile: put in Cairo; take out Lima." in said(live)


@pytest.mark.parametrize(
    ("number", "taps", "line"),
    [
        (2, ["riyadh", "seoul"], SETUP[1].replace("riyadh", "seoul")),
        (4, ["mumbai", "delhi"], "infected 3: bogota delhi shanghai"),
        (9, ["lima", "osaka"], "draw epidemic osaka"),
        (10, ["lagos"], "epidemic lagos"),
        (10, ["something else…", "=epidemic lagos"], "epidemic lagos"),
    ],
)
def test_a_phone_corrects_a_card_by_choosing(number, taps, line):
    table = table_for(game_after(*EPIDEMIC))
    thumb, other = Thumb(table, ANA), Thumb(table, BO)
    thumb.send("history")
    entry = next(key for key in thumb.offered if key.startswith(f"{number} "))
    assert thumb.tap(entry, "Change it", *taps).ok
    assert lines_of(table.host.live.game)[number - 1] == line
    assert "On the board" in shown(thumb) and "On the board" in shown(other)


def test_a_name_alone_never_replaces_a_whole_entry():
    thumb = Thumb(table_for(game_after(*FIRST_TURN)), ANA)
    thumb.send("history")
    thumb.tap("12  infect Essen, Cairo", "Change it", "=tokyo")
    assert lines_of(thumb.table.host.live.game)[-1] == FIRST_TURN[-1]


@pytest.mark.parametrize("answer", ["No, leave it as it was", "Yes, the table shows that"])
def test_the_position_editor_questions_an_impossible_position(answer):
    thumb = Thumb(table_for(game_after("set cubes london blue 1")), ANA)
    thumb.send("position")
    thumb.tap("cures", "eradicated", "active", "active", "active")
    assert "Blue is eradicated, but London holds blue." in shown(thumb)
    thumb.tap(answer)
    last = lines_of(thumb.table.host.live.game)[-1]
    assert (last == "set disease blue eradicated") == answer.startswith("Yes")


@pytest.mark.parametrize("taps", [["london"], ["cubes", "london"]])
def test_a_phone_corrects_the_position_by_tapping_and_the_last_cubes_leave_the_box(taps):
    thumb = Thumb(table_for(game := game_after(*FIRST_TURN)), ANA)
    thumb.send("position")
    assert thumb.menu.text is None and thumb.tap(*taps, "2 ■blue").ok
    assert lines_of(game)[-1] == "set cubes london blue 2" and "Essen +1" not in shown(thumb)


def test_closed_hands_do_not_hide_whose_turn_a_conflict_was():
    live = recording(*FIRST_TURN, hide_hands=True)
    live.change(6, "first scientist")
    draw = live.view(BO).steps[10]
    assert (draw.line, str(draw.conflict)) == ("draw ? ?", str(live.game.steps[10].conflict))
    assert "Ana's turn" in str(draw.conflict)
