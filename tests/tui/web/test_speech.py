"""What one phone says aloud."""

import re

import pytest

from advisor.record import from_lines
from tests.tables import FIRST_TURN, SETUP, game_after
from tests.tui.taps.phones import Thumb, table_for
from tests.tui.web.test_browser import tap, tap_city
from tui.live.seating import Bystander
from tui.web.pages import page_for


def lines(thumb):
    return re.findall(r">([^<]+)</p>", page_for(thumb.table, thumb.phone).regions["speech"])[1:]


def speaker(game, **settings):
    (thumb := Thumb(table_for(game, **settings), 0)).send("speak")
    return thumb


def test_it_says_the_cubes_the_outbreaks_and_what_an_undo_takes_off():
    ana = speaker(game_after("pass", "draw epidemic paris"))
    ana.tap("santiago")
    assert lines(ana)[0] == "Epidemic! Santiago: 3 yellow cubes."
    ana.tap("santiago")
    assert lines(ana)[0] == "Outbreak in Santiago! Lima: 1 yellow cube."
    ana.send("undo")
    assert lines(ana)[0] == "Correction. Lima: take off 1 yellow cube."


def test_only_one_phone_speaks_and_only_one_of_the_team():
    ana = speaker(game_after())
    bo, watcher = Thumb(ana.table, 1), Thumb(ana.table, Bystander.WATCHER)
    assert lines(ana) and not lines(bo) and not watcher.send("speak").ok
    assert bo.send("speak").ok and lines(bo) and not lines(ana)
    assert bo.send("hush").ok and not lines(bo)


def test_the_coach_is_heard_only_where_nothing_is_secret():
    heard = lines(ana := speaker(game_after()))
    advice = ana.table.context(ana.phone).view.advice
    assert len(heard) == 1 and heard[0].startswith(str(advice.headline))
    hunt = from_lines(["game brink=2013 challenges=bioterrorist", *SETUP[1:]])
    for ana in (speaker(game_after(), hide_hands=True), speaker(hunt)):
        assert ana.table.context(ana.phone).view.advice.headline and not lines(ana)
        ana.tap("pass", "paris", "lima")
        assert not lines(ana)
        ana.tap("essen")
        assert lines(ana) == ["Essen: 1 blue cube."]


_EARS = """window.heard = [];
speechSynthesis.getVoices = () => [];
speechSynthesis.speak = ({ text }) => text && heard.push(text);"""


@pytest.mark.slow
def test_the_browser_says_each_line_once(serve, phone):
    page = phone(serve(game_after(*FIRST_TURN[:4]), hide_hands=True).url, script=_EARS)
    tap(page, "The whole table", "More", "Speak the cubes")
    tap_city(page, "essen")
    tap(page, "More", "Correct the position", "Back")
    assert page.evaluate("heard") == ["This phone will speak.", "Essen: 1 blue cube."]
    page.reload()
    tap_city(page, "cairo")
    assert page.evaluate("heard") == ["Cairo: 1 black cube."]
