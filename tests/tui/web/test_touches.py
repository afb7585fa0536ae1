"""Fingers on a real page: each touch is a place on the screen, and lands on whatever is there.

The page's clock stands still until a test moves it, so the gaps are exact on the busiest computer.
"""

import threading
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

import pytest

from advisor.record import from_lines
from advisor.record.library import HOME_VARIABLE
from harness import phones
from tests.tables import FIRST_TURN, SETUP, lines_of
from tests.tui.web.conftest import Alone, Served
from tui.live.seating import Bystander
from tui.taps.table import Tap

pytestmark = pytest.mark.slow

GAPS = (50, 200, 500, 900)  # milliseconds
DRAWING = [*SETUP, "pass"]
INFECTING = [*SETUP, *FIRST_TURN[:4]]
AFTER_EPIDEMIC = [*DRAWING, "draw epidemic paris", "epidemic lima"]
IN_MUMBAI = [*SETUP, *FIRST_TURN, "set pawn scientist mumbai"]
DECK_ONLY = ["game mode=deck-only", "infect lima"]
TO_A_NAME = ["Another game", "New game", "2013 or later", "4 Epidemics", "2 players", "Closed"]

_COUNT_CLICKS = "window.clicks = 0; addEventListener('click', () => window.clicks++, true)"
_FIND = """(what) => what.startsWith("#")
  ? document.querySelector(what)
  : [...document.querySelectorAll("button, summary")]
    .find((b) => b.offsetParent && b.innerText.includes(what))"""
_CENTRE = f"""(what) => {{
  const {{ x, y, width, height }} = ({_FIND})(what).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}}"""


def card(city):
    return f'#ask [data-city="{city}"]'


def on_map(city):
    return f'#world [data-city="{city}"] circle'


class Finger:
    def __init__(self, browser, served):
        context = browser.new_context(viewport=phones.PHONE, has_touch=True)
        context.clock.install(time=datetime(2030, 1, 1))
        context.add_init_script(_COUNT_CLICKS)
        self.page, self.served, self.errors = context.new_page(), served, []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(served.url)
        context.clock.pause_at(datetime(2030, 1, 2))
        self.page.evaluate("connect()")  # a day has passed in silence
        self.phone, self.clicks = [*served.table.seating.phones.values()][-1], 0

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)

    def settle(self):
        """Until the screen shows the result of every tap."""
        self.until("() => !document.body.matches('[data-busy]')")
        revision = self.served.call(lambda: self.served.table.revision(self.phone))
        self.until(
            "(r) => document.body.dataset.revision === r && byId('offline').hidden", revision
        )

    def until(self, test, value=None):
        self.page.wait_for_function(test, arg=value, polling=10)

    def find(self, what):
        """A selector, or some of a button's text."""
        return self.page.evaluate(_CENTRE, what)

    def land(self, place):
        self.page.touchscreen.tap(*place)
        self.clicks += 1
        self.until("(count) => clicks >= count", self.clicks)

    def touch(self, place):
        self.land(place)
        self.settle()

    def choose(self, *buttons):
        """At leisure."""
        for what in buttons:
            self.touch(self.find(what))
            self.wait(1100)

    def text(self, selector):
        return self.page.evaluate("(s) => document.querySelector(s)?.innerText ?? ''", selector)


class Table:
    def __init__(self, browser, served):
        self.served, self.host = served, served.table.host
        self.ana, self.bo = self.fingers = Finger(browser, served), Finger(browser, served)

    def start(self, lines, *choices, both=False):
        """A game of these lines, in which each finger that plays has chosen the same."""

        def open_game():
            table = self.served.table
            self.host.open_game(game := from_lines(lines[:-1]))
            table.follow()
            for finger in self.fingers:
                table.seating.sit(finger.phone, Bystander.TABLE)
            game.author = self.ana.phone.author
            self.host.live.enter(lines[-1])
            if len(table.menu(table.context(self.ana.phone)).path) > 1:
                table.tap(self.ana.phone, Tap("leave", "", ("cancel",)))
                table.tap(self.ana.phone, Tap("really", "", ("cancel", "Throw them away")))
            table.follow()

        self.served.call(open_game)
        self._before = lines_of(self.host.live.game)
        for finger in self.fingers[: 1 + both]:
            finger.settle()
            finger.until("() => byId('more').children.length")  # it follows the Play tab
            finger.page.evaluate("Object.assign(body.dataset, {tab: 'play', moves: 'off'})")
            finger.wait(1100)
            finger.choose(*choices)

    @property
    def entered(self):
        """The new lines, or minus the number of lines that have gone."""
        lines = lines_of(self.host.live.game)
        return lines[len(self._before) :] or min(len(lines) - len(self._before), 0) or []

    @contextmanager
    def slow_laptop(self):
        free, table = threading.Event(), self.served.table
        table.tap = lambda *tap: free.wait(60) and type(table).tap(table, *tap)
        try:
            yield
        finally:
            free.set()
            self.served.call(lambda: delattr(table, "tap"))


@pytest.fixture(scope="module")
def _table(browser, tmp_path_factory):
    """One for all the tests, because opening a page takes longer than most of them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(HOME_VARIABLE, str(tmp_path_factory.mktemp("home")))
        patch.setattr("tui.web.guards.PER_SECOND", 1000)  # the clock is fast-forwarded
        served = Served(Alone(from_lines(SETUP), 0, {}))
        try:
            yield Table(browser, served)
        finally:
            served.stop()


@pytest.fixture
def table(_table):
    yield _table
    assert _table.ana.errors == _table.bo.errors == []


class Kind(NamedTuple):
    lines: list
    before: list  # the buttons that lead to it
    button: str
    entered: list | int  # by one touch
    prompt: str  # after one touch


PLAN = ["drive chicago", "drive mexico-city", "treat yellow", "drive bogota"]
KINDS = {
    "infection card": Kind(INFECTING, [], card("essen"), ["infect essen"], "card 2 of 2"),
    "last infection card": Kind(
        [*INFECTING, "infect essen"], [], card("tehran"), ["infect tehran"], "Bo, 4 actions"
    ),
    "one of few cards": Kind(AFTER_EPIDEMIC, [], card("bogota"), ["infect bogota"], "card 2 of"),
    "first drawn card": Kind(DRAWING, [], card("essen"), [], "draws Essen and"),
    "second drawn card": Kind(
        DRAWING, [card("paris")], card("essen"), ["draw paris essen"], "card 1 of 2"
    ),
    "move": Kind(SETUP, ["Own move"], "drive Chicago", ["drive chicago"], "3 actions"),
    "treat": Kind(IN_MUMBAI, ["Own move"], "treat", ["treat black"], "3 actions"),
    "undo": Kind(INFECTING, [], "Undo", -1, "1 action left"),
    "play the plan": Kind(SETUP, [], "Play the plan", PLAN, "Ana draws"),
    "show the advice": Kind(SETUP, ["Own move"], "Show the advice", [], "4 actions"),
    "map city": Kind(AFTER_EPIDEMIC, [], on_map("atlanta"), [], "That does not fit"),
    "map move": Kind(SETUP, [on_map("miami")], "drive Miami", ["drive miami"], "3 actions"),
    "menu choice": Kind(SETUP, ["More", "Another game"], "New game", [], "Which boxes do you own?"),
    "go on": Kind(SETUP, ["More", *TO_A_NAME, "Medic"], "Go on", [], "Seat 2"),
    "deck-only card": Kind(DECK_ONLY, [], card("essen"), ["infect essen"], ""),
}


@pytest.mark.parametrize("name", KINDS)
def test_a_double_tap_is_one_tap(table, name):
    kind, ana = KINDS[name], table.ana
    for gap in GAPS:
        if gap == GAPS[0] or kind.entered or len(kind.before) < 2:
            table.start(kind.lines, *kind.before)
        else:
            ana.wait(1100)
            ana.choose("Back")
        x, y = ana.find(kind.button)
        ana.touch((x, y))
        ana.wait(gap)
        ana.touch((x + 3, y - 4))
        assert (gap, table.entered) == (gap, kind.entered)
        assert kind.prompt in ana.page.text_content("#ask h2"), gap


@pytest.mark.parametrize("name", ["infection card", "undo"])
def test_a_double_tap_is_one_tap_while_the_laptop_is_slow(table, name):
    kind, ana = KINDS[name], table.ana
    table.start(kind.lines)
    place = ana.find(kind.button)
    with table.slow_laptop():
        ana.land(place)
        ana.wait(1500)
        ana.land(place)
    ana.settle()
    ana.touch(place)
    assert table.entered == kind.entered


@pytest.mark.parametrize(
    "name",
    ["infection card", "last infection card", "second drawn card", "move", "undo", "play the plan"],
)
def test_of_two_phones_that_aim_at_one_button_the_slower_is_told(table, name):
    kind, (ana, bo) = KINDS[name], table.fingers
    for gap in GAPS:
        table.start(kind.lines, *kind.before, both=True)
        aimed = bo.find(kind.button)
        ana.touch(ana.find(kind.button))
        bo.settle()
        bo.wait(gap)
        bo.touch(aimed)
        assert (gap, table.entered) == (gap, kind.entered)
        assert "already moved on" in bo.text("#said"), gap


@pytest.mark.parametrize(
    ("lines", "city"),
    [(INFECTING, "essen"), (AFTER_EPIDEMIC, "lima"), (DRAWING, "essen"), (DECK_ONLY, "essen")],
)
def test_every_card_keeps_its_place_on_both_phones(table, lines, city):
    """Lima breaks out twice, so the cubes to place take many lines."""
    places = """() => [...document.querySelectorAll("#ask > div > div [data-city]")]
      .map((card) => [card.dataset.city, card.getBoundingClientRect()])
      .map(([city, { x, y }]) => [city, Math.round(x), Math.round(y)])"""
    table.start(lines, both=True)
    before = [finger.page.evaluate(places) for finger in table.fingers]
    table.ana.choose(card(city))
    table.bo.settle()
    assert [finger.page.evaluate(places) for finger in table.fingers] == before


def test_two_different_cards_need_no_pause_even_if_the_laptop_is_slow(table):
    ana = table.ana
    table.start(INFECTING)
    first, second = ana.find(card("essen")), ana.find(card("london"))  # one above the other
    ana.touch(first)
    ana.wait(50)
    ana.touch(second)
    assert table.entered == ["infect essen", "infect london"]

    table.start(INFECTING)
    with table.slow_laptop():
        ana.land(first)
        ana.wait(150)
        ana.land(second)
    ana.settle()
    assert table.entered == ["infect essen", "infect london"]


def test_treating_three_times_is_three_taps_in_one_place(table):
    ana = table.ana
    table.start(IN_MUMBAI, "Own move")
    place = ana.find("treat")
    for gap in (100, 1000, 1100, 400, 0):  # the second bounces, and the last finds no cube
        ana.touch(place)
        ana.wait(gap)
    assert table.entered == ["treat black"] * 3


def test_a_plan_that_has_just_changed_under_the_finger_is_not_played(table):
    ana = table.ana
    table.start(SETUP)
    aimed = ana.find("Play the plan")
    table.served.call(lambda: table.host.live.select(1, ana.phone.viewer, ana.phone.key))
    ana.until("() => document.querySelector('.choices > :nth-child(2)').ariaPressed === 'true'")
    ana.wait(900)
    ana.touch(aimed)
    assert table.entered == [] and "just changed" in ana.text("#missed")


def test_a_city_on_the_map_answers_only_a_question_that_is_in_view(table):
    table.start(AFTER_EPIDEMIC, "Map", on_map("mexico-city"))
    assert table.entered == [] and "Play tab" in table.ana.text("#missed")
    table.start([*DRAWING, "draw epidemic paris", "epidemic atlanta"], on_map("atlanta"))
    assert table.entered == ["infect atlanta"]


def test_cancel_first_appears_beside_the_button_that_led_to_it(table):
    table.start(SETUP, "More", "Catch up", "#dock .primary")
    before = table.ana.page.locator("#dock .primary").bounding_box()
    table.ana.choose("#dock .primary")
    cancel = table.ana.page.get_by_role("button", name="Cancel").bounding_box()
    assert cancel["x"] + cancel["width"] < before["x"]


def test_cancel_stands_apart_from_going_on_and_asks_first(table):
    ana = table.ana
    table.start(SETUP, "More", *TO_A_NAME, "Medic")
    go_on = ana.page.locator("#dock .primary").bounding_box()
    ana.choose("Go on")
    cancel = ana.page.get_by_role("button", name="Cancel").bounding_box()
    assert cancel["x"] + cancel["width"] < go_on["x"]
    ana.choose("Cancel")
    throw = ana.page.get_by_role("button", name="Throw them away").bounding_box()
    assert throw["y"] + throw["height"] < cancel["y"] - 30
    assert ana.text("#ask h2") == "Cancel, and lose 7 answers?"
    ana.choose("Keep my answers")
    assert "Seat 2" in ana.text("#ask h2")
