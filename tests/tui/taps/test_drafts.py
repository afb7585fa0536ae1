"""The answers of a set-up, a join or a catch-up outlast other phones' entries, and the server."""

from dataclasses import replace

import pytest

from tests.tables import FIRST_TURN, game_after, lines_of
from tests.tui.taps.phones import Thumb, table_for
from tui.live import saves
from tui.live.seating import Bystander

TABLE = Bystander.TABLE
JOIN = ("Join a game in progress", "Pandemic (2013 or later)", "4 Epidemics", "2 players")
JOIN += ("Open: everybody sees every hand", "M Medic", "=Ana", "S Scientist", "=Bo")


def keep_until(thumb, words):
    """Takes what is shown, up to a question or to the end."""
    while len((menu := thumb.menu).path) > 1 or menu.path == ("catch-up",):
        if words and words in menu.prompt:
            return
        assert thumb.tap((menu.default or menu.buttons[0]).key).ok
    assert not words


def catching_up(game):
    """Ana has said that there were three outbreaks, and is at the infection discards."""
    table = table_for(game)
    ana, bo = Thumb(table, TABLE), Thumb(table, TABLE)
    ana.send("catch-up")
    keep_until(ana, "outbreak marker")
    ana.tap("3")
    keep_until(ana, "infection discard pile")
    return table, ana, bo


def said(thumb):
    _ = thumb.menu  # which a page draws first
    return thumb.table.said(thumb.phone)


def restarted(thumb, game=None):
    thumb.table = table_for(game)
    thumb.phone = thumb.table.seating.phone(thumb.token)
    return thumb.table


def test_a_catch_up_outlasts_another_phones_entry():
    table, ana, bo = catching_up(game_after(*FIRST_TURN[:4]))
    path, late = ana.menu.path, ana.aim(*ana.menu.path, "tokyo")
    bo.tap("essen")
    assert ana.menu.path == path and said(ana) is None
    assert table.tap(ana.phone, late).ok
    keep_until(ana, "")
    state = table.host.live.state
    assert state.outbreaks == 3 and {"essen", "tokyo"} <= set(state.infection_discard)


def test_a_card_that_both_have_entered_is_not_taken_off_the_list_again():
    table, ana, bo = catching_up(game_after(*FIRST_TURN[:4]))
    ana.tap("essen", "tokyo")
    bo.tap("essen")
    assert "infection discard pile" in said(ana).message
    keep_until(ana, "")
    assert {"essen", "tokyo"} <= set(table.host.live.state.infection_discard)


def test_only_the_answer_that_no_longer_applies_is_asked_again():
    table, ana, bo = catching_up(game_after())
    ana.tap("tokyo")
    path = ana.menu.path
    bo.tap("drive Miami")
    assert ana.menu.prompt == "Where is Ana?" and "Where is Ana?" in said(ana).message
    ana.tap("lima")
    assert len(ana.menu.path) == len(path) and ana.menu.path[-1] == "tokyo"
    keep_until(ana, "")
    assert table.host.live.state.players[0].city == "lima"


def test_a_catch_up_waits_while_a_mis_tap_has_ended_the_game():
    _, ana, bo = catching_up(game_after())
    path = ana.menu.path
    bo.type("concede")
    assert ana.menu.path == ("now",) and "kept" in said(ana).message
    bo.send("undo")
    assert ana.menu.path == path


def test_a_catch_up_outlasts_a_restart_and_is_gone_once_entered(home):
    with saves.in_library(game_after()) as game:
        _, ana, _ = catching_up(game)
        path, file = ana.menu.path, game.path
    with saves.open_game(file) as game:
        restarted(ana, game)
        assert ana.menu.path == path
        keep_until(ana, "")
        assert "set outbreaks 3" in lines_of(game) and not (home / "drafts.json").exists()


def test_a_join_outlasts_a_restart():
    ana = Thumb(table_for())
    ana.tap(*JOIN)
    keep_until(ana, "outbreak marker")
    ana.tap("3")
    table = restarted(ana)
    keep_until(ana, "")
    state = table.host.live.state
    assert (state.outbreaks, [player.name for player in state.players]) == (3, ["Ana", "Bo"])
    assert ana.menu.prompt == "Who are you?"


def test_another_game_keeps_a_set_up_and_ends_a_catch_up_and_both_are_told():
    with saves.in_library(game_after()) as game:
        table, ana, bo = catching_up(game)
        bo.send("new", *JOIN)
        path, third = bo.menu.path, Thumb(table, TABLE)
        third.send("new", "Infection deck only", "The standard 48 cards", "Skip this")
        assert bo.menu.path == path and "Another game" in said(bo).message
        assert ana.menu.prompt == "Who are you?" and "no longer applies" in said(ana).message


@pytest.mark.parametrize("leaving", [("cancel",), ("undo",), ("history",), ("city", "lima")])
def test_whatever_would_leave_a_draft_asks_first(home, leaving):
    table, ana, _ = catching_up(game_after(*FIRST_TURN))
    path, lines = ana.menu.path, lines_of(table.host.live.game)
    ana.send(*leaving)
    ana.tap("Keep my answers")
    assert ana.menu.path == path and lines_of(table.host.live.game) == lines
    ana.send(*leaving)
    ana.tap("Throw them away")
    assert ana.menu.path == ("now",) and not (home / "drafts.json").exists()


def test_a_changed_setting_costs_no_answer():
    table = table_for()
    ana = Thumb(table)
    ana.tap(*JOIN)
    prompt = ana.menu.prompt
    table.host.adopt(replace(table.host.settings, hide_hands=True))  # which spares one question
    assert ana.menu.prompt == prompt and "=Bo" in ana.menu.path


def test_a_damaged_file_of_drafts_is_copied_aside_and_reported(home):
    (home / "drafts.json").write_text('{"a": {"topic": ')
    ana = Thumb(table_for())
    assert ana.menu.prompt == "What do you play?" and "are lost" in said(ana).message
    assert ana.tap(*JOIN).ok and len(list(home.glob("drafts*"))) == 2
