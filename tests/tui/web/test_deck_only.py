"""A deck-only game on a phone."""

import asyncio
from itertools import count

import pytest

from tests.tui.app.stand_in import StandIn
from tui.live.settings import Settings
from tui.taps.table import SharedTable, Tap
from tui.web.pages import page_for
from tui.web.standalone import Standalone


class Phone:
    def __init__(self, table):
        self.table, self.ids = table, count()
        self.phone = table.seating.phone(table.seating.admit())

    def tap(self, *keys):
        """One tap for each key, from the question on show."""
        for key in keys:
            path = (*self.table.menu(self.table.context(self.phone)).path, key)
            tap = Tap(str(next(self.ids)), self.table.revision(self.phone), path)
            assert (receipt := self.table.tap(self.phone, tap)).ok, receipt
        return self

    @property
    def last(self):
        return self.table.host.live.game.steps[-1].line

    @property
    def page(self):
        return page_for(self.table, self.phone).regions


@pytest.fixture
def phone():
    async def host():
        return Standalone(StandIn(), Settings())

    owner = asyncio.run(host())
    opening = ("Infection deck only", "The standard 48 cards", "4 players", "5 Epidemics")
    yield Phone(SharedTable(owner)).tap(*opening, "The whole table")
    owner.close()


def test_a_card_is_one_tap_and_the_page_shows_the_odds(phone):
    assert phone.tap("lima").last == "infect lima"
    assert phone.tap("Epidemic", "paris").last == "epidemic paris"
    phone.tap("Flag three cubes", "paris")
    assert "100% in the step" in phone.page["risk"] and "leaves out" in phone.page["risk"]


def test_a_card_that_cannot_be_on_top_can_be_forced(phone):
    assert "in the infection discard pile" in phone.tap("lima", "lima").page["ask"]
    assert phone.tap("The table says otherwise: record it").last == "force infect lima"


def test_a_city_of_our_own_stays_text(phone):
    phone.tap("Edit the deck", "Add a city of our own", "=<i>Oz</i>", "red", "2")
    page = "".join(phone.page.values())
    assert "&lt;i&gt;Oz" in page and "<i>" not in page
    assert phone.tap("●<i>Oz</i>").last == "infect i-oz-i"
