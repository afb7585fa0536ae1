"""Whose a place is, how it changes hands, and when its secrets come out."""

import re

import pytest

from advisor.record import from_lines
from advisor.rules.refusal import Refusal
from tests.tables import SETUP, game_after, lines_of
from tests.tui.taps.phones import Thumb, table_for
from tui.live import saves
from tui.live.seating import Bystander

ANA, BO = 0, 1
ANAS, BOS, HUNTER = "M Medic (Ana)", "S Scientist (Bo)", "B Bio-Terrorist"
SURE, OVER = "Yes, that is me", "Yes, it is over"
TERRORIST, TABLE, WATCHER = Bystander


def closed_table(game=None):
    table = table_for(game or game_after(), hide_hands=True)
    return table, Thumb(table, ANA), Thumb(table, BO)


def hunt(**settings):
    game = from_lines(["game brink=2013 challenges=bioterrorist", *SETUP[1:]])
    table = table_for(saves.in_library(game), **settings)
    ana, terrorist = Thumb(table, ANA), Thumb(table, TERRORIST)
    terrorist.tap("lima", "tokyo", "madrid")
    return table, ana, terrorist


def digits(text):
    return "=" + re.search(r"is (\d{4})\.", text)[1]


def sees_anas_hand(thumb):
    return "Riyadh" in thumb.page.partition("<h2>Hands")[2].partition("<h2>")[0]


def test_the_first_phone_takes_a_closed_hand_after_a_question_and_everybody_is_told():
    table, news = table_for(game_after(), hide_hands=True), []
    table.tell_laptop = news.append
    bo, first = Thumb(table, BO), Thumb(table)
    first.tap(ANAS)
    assert first.phone.post is None
    first.tap(SURE)
    assert sees_anas_hand(first)
    assert news == bo.phone.told == ["A new phone has taken Ana's seat, and sees its secrets."]
    assert "has taken" in bo.page and bo.send("noted").ok and "has taken" not in bo.page


def test_the_secret_log_stays_the_terrorists_who_only_watches():
    table, ana, terrorist = hunt(hide_hands=True)
    assert terrorist.send("place", "Just watching").ok
    for other in (ana, Thumb(table, WATCHER)):
        assert not other.send("place", HUNTER, "=0").ok and "Madrid</b>" not in other.page
    assert terrorist.send("place", HUNTER).ok and "Your secret log" in terrorist.page


def test_a_place_that_has_shown_nothing_is_simply_left():
    game = from_lines([SETUP[0], "player medic: ? ? ? ?", "player scientist: ? ? ? ?", *SETUP[3:]])
    table = table_for(game, hide_hands=True)
    slipped, rightful = Thumb(table, ANA), Thumb(table)
    slipped.send("place", "S Scientist")
    rightful.tap("M Medic")
    assert (slipped.phone.post, rightful.phone.post) == (BO, ANA)


def test_the_owners_code_moves_a_seat_once():
    table, ana, bo = closed_table()
    ana.send("hand-over", "Show a code")
    code, new, late = digits(ana.page), Thumb(table), Thumb(table)
    assert code[1:] + "." not in bo.page
    assert new.tap(ANAS, code).ok and sees_anas_hand(new) and "has taken Ana" in bo.page
    assert not late.tap(ANAS, code).ok and not sees_anas_hand(ana)
    assert "Another phone has taken Ana" in ana.page


def test_a_code_is_void_after_five_wrong_tries_or_once_it_is_withdrawn():
    table, ana, _ = closed_table()
    guesser = Thumb(table)
    code = digits(table.give_code(ANA))
    assert not any(guesser.send("now", ANAS, key).ok for key in ["=x"] * 5 + [code])
    ana.send("hand-over", "Show a code")
    code = digits(ana.page)
    assert ana.send("withdraw").ok and not guesser.send("now", ANAS, code).ok


@pytest.mark.parametrize("hide_hands", [False, True])
def test_crossing_sides_takes_the_laptops_code(hide_hands):
    table, ana, terrorist = hunt(hide_hands=hide_hands)
    places = [BOS, "The whole table", *["Just watching"] * (not hide_hands)]
    for place in places:
        terrorist.send("place", place)
        assert terrorist.phone.post is TERRORIST and "table has to agree" in terrorist.page
    terrorist.send("hand-over", "Show a code")
    assert not ana.send("place", HUNTER, digits(terrorist.page)).ok
    assert ana.send("place", HUNTER, digits(table.give_code(TERRORIST))).ok
    ana.send("place", ANAS)
    assert ana.phone.post is TERRORIST


def test_one_phone_does_not_collect_the_closed_hands():
    table = table_for(game_after(), hide_hands=True)
    bo = Thumb(table, BO)
    bo.send("place", ANAS)
    assert bo.menu.prompt == "The code for Ana's seat"


def test_a_freed_seat_takes_a_code_and_touches_no_other_even_at_a_locked_table():
    table, ana, bo = closed_table()
    table.lock(True)
    posts, code = table.posts(), digits(table.free(ANA))
    assert table.seating.phone(ana.token) is None and table.posts() == posts
    assert not bo.send("place", ANAS, "=").ok and "freed Ana" in bo.page
    new, lurker = (table.seating.phone(table.seating.admit()) for _ in range(2))
    assert "locked" in table.tap(lurker, ana.aim("now", "Just watching")).message
    assert table.tap(new, ana.aim("now", ANAS, code)).ok
    assert [phone.post for phone in table.seating.phones.values()] == [BO, ANA]
    with pytest.raises(Refusal, match="locked"):
        table.seating.admit()


def test_a_seat_without_secrets_can_be_taken_over_or_freed_without_a_code():
    table = table_for(game_after())
    old, new = Thumb(table, ANA), Thumb(table)
    new.tap(ANAS, SURE)
    assert (old.phone.post, new.phone.post) == (None, ANA) and "Another phone has" in old.page
    assert table.free(ANA) == "" and old.tap(ANAS).ok and old.phone.post == ANA


def test_owners_outlast_a_restart_and_the_log_even_the_loss_of_the_seats(home):
    table, _, terrorist = hunt(hide_hands=True)
    terrorist.send("place", "Just watching")
    for _ in range(2):
        path = table.host.live.game.path
        table.host.live.game.close()
        table = table_for(saves.open_game(path), hide_hands=True)
        (new := Thumb(table)).tap(HUNTER)
        assert new.menu.prompt.startswith("The code for")
        for file in (home / "phones").glob("*.json"):
            file.unlink()


def test_hands_open_only_once_every_owner_agrees_that_the_game_is_over():
    table, ana, bo = closed_table()
    live, watcher = table.host.live, Thumb(table, WATCHER)
    bo.type("concede")
    bo.tap(OVER)
    assert bo.menu.prompt == "Waiting for Ana" and not watcher.send("now", OVER).ok
    assert not (sees_anas_hand(bo) or bo.send("review").ok) and live.view().hands_hidden
    bo.send("undo")
    bo.type("concede")
    ana.tap(OVER)
    assert not sees_anas_hand(bo)  # what was agreed before the undo no longer counts
    bo.tap(OVER)
    assert sees_anas_hand(bo) and sees_anas_hand(watcher) and not live.view().hands_hidden
    bo.send("undo")
    bo.type("concede")
    assert not sees_anas_hand(bo)


def test_with_open_hands_the_secret_log_and_the_hands_wait_for_both_sides():
    table, ana, terrorist = hunt()
    ana.type("concede")
    ana.tap(OVER)
    assert not ana.send("review").ok and not sees_anas_hand(terrorist)
    terrorist.tap(OVER)
    assert ana.send("review").ok and sees_anas_hand(terrorist) and table.host.live.opened


def test_trying_out_a_card_that_another_holds_leaves_a_trace():
    _, ana, bo = closed_table(game_after("pass"))
    ana.tap("tehran", "lima")
    ana.send("now")
    assert len(bo.phone.told) == 1 and "Ana tried" in bo.page and "Tehran" not in bo.phone.told[0]


def test_no_edit_of_the_set_up_moves_a_closed_hand_to_another_phone():
    table, ana, _ = closed_table()
    ana.send("history")
    ana.tap(next(key for key in ana.offered if key.startswith("2 ")))
    assert "Delete it" not in ana.offered
    assert not ana.tap("Insert an entry before it", "=player researcher: ? ? ? ?").ok
    assert lines_of(table.host.live.game) == SETUP


def test_with_open_hands_the_team_hears_of_each_newcomer_once_the_terrorist_plays():
    table, ana, _ = hunt()
    Thumb(table).tap("Just watching")
    assert ana.phone.told == ["A new phone has taken a watcher's place."]
