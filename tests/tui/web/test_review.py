"""Steps through the saved page and the phone's review, in a browser of a phone's size."""

import pytest
from playwright.sync_api import expect

from harness.phones import PHONE
from search.review import store
from tests.search.review.games import reviewed
from tests.search.review.test_grading import CERTAIN_LOSS
from tests.tables import game_after
from tests.tui.app.test_review import Reviewer
from tests.tui.web.test_browser import tap
from tui.report.page import page as page_of
from tui.report.wording import Report


@pytest.fixture
def game():
    return game_after(*CERTAIN_LOSS, "infect sydney")


@pytest.fixture
def saved_page(game, tmp_path):
    (path := tmp_path / "page.html").write_text(
        page_of(Report(game.steps, reviewed(game)), False), "utf-8"
    )
    return path.as_uri()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_saved_page_steps_through_the_game(browser, saved_page):
    with browser.new_context(viewport=PHONE, color_scheme="dark") as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(saved_page)
        shown = page.locator(".moment:visible")
        expect(shown).to_contain_text("Turn 1: Ana, actions")
        page.get_by_role("button", name="Next ›").click()
        expect(shown).to_contain_text("draw Lima, Lagos")
        page.get_by_role("button", name="Next mistake").click()
        expect(shown).to_contain_text("Better play One Quiet Night")
        expect(shown.locator(".map")).to_be_in_viewport()
        expect(shown.locator(".hands")).to_contain_text("Paris")
        page.get_by_role("button", name="Previous").click()
        expect(shown).to_contain_text("draw Lima, Lagos")
        page.locator(".column").last.click()
        expect(shown).to_contain_text("infect Sydney")
        assert fits(page) and asked == [saved_page]
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(13, 21, 32)"


def test_without_scripts_it_reads_in_order(browser, saved_page):
    with browser.new_context(viewport=PHONE, java_script_enabled=False) as context:
        (page := context.new_page()).goto(saved_page)
        titles = [f"Turn 1: Ana, {what}" for what in ("actions", "draw", "event held", "infection")]
        expect(page.locator(".moment:visible .title")).to_have_text(titles)
        expect(page.locator("nav")).to_be_hidden()


def test_two_phones_step_through_the_review_each_by_itself(serve, phone, game):
    store.keep(reviewed(game), game, None)
    served = serve(game, worker=Reviewer())
    one, other = phone(served.url), phone(served.url)
    for page, seat in ((one, "Ana"), (other, "Bo")):
        tap(page, seat, "Review the game")
        expect(page.locator("#ask")).to_contain_text("You lost to the eighth outbreak in turn 1")
    tap(one, "Step through", "Next mistake")
    expect(one.locator("#ask")).to_contain_text("Blunder: ")
    for part in ("#map", "#ask .graph", "#ask .route >> nth=1", "#dock .stepper >> nth=1"):
        expect(one.locator(part)).to_be_in_viewport()
    tap(one, "‹")
    expect(one.locator(".game #ask h2")).to_contain_text("Turn 1: Ana, draw")
    other.locator(".column").last.click()
    expect(other.locator(".game #ask h2")).to_contain_text("infection")
    expect(one.locator(".game #ask h2")).to_contain_text("draw")
    assert one.viewport_size == PHONE and fits(one)
