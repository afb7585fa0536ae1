"""Undo, where several phones enter."""

from advisor.record import from_lines, load
from tests.tables import FIRST_TURN, SETUP, game_after, lines_of
from tests.tui.taps.phones import Thumb, table_for
from tui.live import saves

UNDEALT = [SETUP[0], "player medic name=Ana: ? ? ? ?", "player scientist name=Bo: ? ? ? ?"]


def seated(game, **settings):
    table = table_for(game, **settings)
    return Thumb(table, 0), Thumb(table, 1)


def test_each_takes_back_their_own_cards_also_after_a_restart():
    with saves.in_library(from_lines([*UNDEALT, *SETUP[3:]])) as game:
        ana, bo = seated(game, hide_hands=True)
        for thumb, card in [(ana, "lima"), (ana, "paris"), (bo, "tokyo"), (bo, "osaka")]:
            thumb.tap(card)
        ana.send("undo")
        told, path = (
            ["tell medic: lima", "tell scientist: tokyo", "tell scientist: osaka"],
            game.path,
        )
        assert lines_of(game)[7:] == told and "took back" not in bo.page
    with saves.open_game(path) as game:
        for thumb in (ana, bo):
            thumb.table = ana.table if thumb is bo else table_for(game, hide_hands=True)
            thumb.phone = thumb.table.seating.phone(thumb.token)
        ana.send("undo")
        bo.send("undo")
    assert lines_of(load(path))[7:] == ["tell scientist: tokyo"]


def test_anothers_closed_card_disturbs_no_tap_and_no_dialogue():
    ana, bo = seated(from_lines([*UNDEALT, *SETUP[3:]]), hide_hands=True)
    aimed = ana.aim(*ana.menu.path, "lima")
    bo.tap("tokyo")
    assert ana.table.tap(ana.phone, aimed).ok
    ana.tap("paris", "essen", "cairo", "pass", "delhi")
    bo.tap("osaka")
    assert ana.tap("milan").ok and ana.table.host.live.game.steps[-1].line == "draw delhi milan"


def test_anothers_entry_is_named_asked_about_and_they_are_told():
    ana, bo = seated(game := game_after())
    ana.tap("drive Miami")
    bo.tap("drive Bogota")
    ana.send("undo")  # her own drive cannot go alone
    assert (ana.menu.prompt, ana.menu.guide) == ("Undo what Bo entered?", ["drive Bogota"])
    assert lines_of(game)[-1] == "drive bogota"
    ana.tap("Undo it")
    assert lines_of(game)[-1] == "drive miami"
    assert "Ana took back your entry: drive Bogota." in bo.page
    ana.send("redo", "Redo it")
    assert "Ana brought back your entry" in bo.page
    bo.send("undo")
    assert "your entry" not in bo.page + ana.page


def test_the_question_names_no_closed_card_and_the_laptop_has_a_name():
    ana, bo = seated(game_after("pass"), hide_hands=True)
    live = ana.table.host.live
    ana.tap("paris", "lima")
    bo.send("undo")
    assert "Paris" not in str(bo.menu.guide)
    live.undo()
    assert "The laptop took back your entry: draw Paris, Lima." in ana.page
    live.enter("draw paris lima")
    ana.send("undo")
    assert ana.menu.prompt == "Undo what the laptop entered?"


def test_ones_own_infection_card_goes_from_under_anothers():
    ana, bo = seated(game := game_after(*FIRST_TURN[:4]))
    ana.tap("essen")
    bo.tap("cairo")
    ana.send("undo")
    assert lines_of(game)[-2:] == ["draw paris lima", "infect cairo"]
    assert ana.menu.prompt == "Infection card 2 of 2" and "Essen: take off 1" in ana.page
