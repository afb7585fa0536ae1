"""A whole game in WebKit, at a phone's size."""

from random import Random

import pytest

from advisor.record import load
from advisor.rules.board import CITIES
from harness import webkit
from tests.tables import lines_of
from tests.tui.app.stand_in import StandIn
from tests.tui.web.test_browser import idle_plans, play_step, tap, tap_city

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not webkit.mini_browser(), reason=webkit.MISSING),
]

_ERRORS = "() => { window.errors = []; addEventListener('error', (e) => errors.push(e.message)); }"
_TOO_WIDE = """() => [...document.querySelectorAll("body, #status, #play, #dock")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.id)"""


def test_a_game_from_its_set_up_to_the_next_one(serve):
    served, random = serve(worker=StandIn(idle_plans)), Random(3)
    with webkit.webkit() as page:
        page.goto(served.url)
        page.evaluate(_ERRORS)
        page.wait_for_function("() => shown.ask")
        tap(page, "New game", "2013 or later", "6 Epidemics", "2 players", "Open")
        hands = {"Medic": "paris lima osaka cairo", "Scientist": "tokyo essen miami delhi"}
        for role, hand in hands.items():
            tap(page, role, "Go on")
            for city in hand.split():
                tap_city(page, city)
        tap(page, "Built like that")
        for city in list(CITIES)[2::5][:9]:
            tap_city(page, city)
        tap(page, "Medic", "The whole table")
        live = served.table.host.live
        page.click('nav [data-show="hands"]')
        page.wait_for_function("() => hands.offsetParent && hands.innerText.includes('Osaka')")
        page.click('nav [data-show="play"]')
        while not live.state.result:
            play_step(page, live, random)
            assert page.evaluate(_TOO_WIDE) == []
        tap(page, "Next game")
        assert page.evaluate("() => [errors, innerWidth <= 480]") == [[], True]
    assert live.game.steps[-1].turn >= 3
    assert lines_of(load(live.game.path)) == lines_of(live.game)
