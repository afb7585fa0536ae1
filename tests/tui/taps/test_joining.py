"""Describing a game in progress by tapping."""

import pytest

from tests.tui.taps.phones import Thumb, table_for
from tests.tui.taps.test_drafts import JOIN, keep_until
from tui.web.pages import page_for


@pytest.fixture
def ana():
    (thumb := Thumb(table_for())).tap(*JOIN)
    return thumb


def guide(thumb):
    return [str(line).replace("\N{NO-BREAK SPACE}", " ") for line in thumb.menu.guide]


def test_the_cubes_so_far_are_counted_listed_and_on_the_map(ana):
    keep_until(ana, "A city with cubes")
    ana.tap("lima", "3 ▲yellow", "paris", "1 ■blue")
    assert guide(ana)[-1] == "4 cubes in 2 cities: Paris ■, Lima ▲▲▲"
    page = page_for(ana.table, ana.phone)
    assert "mapped" in page.name and page.regions["marks"].count(' cubes"') == 2


@pytest.mark.parametrize(("answer", "held"), [("In Ana's hand", 1), ("In Bo's hand", 0)])
def test_a_card_on_two_lists_is_asked_about(ana, answer, held):
    keep_until(ana, "hand of Ana")
    ana.tap("paris")
    keep_until(ana, "hand of Bo")
    ana.tap("paris", "lima", "done")
    assert ana.menu.prompt == "Paris is on two lists. Where is it?"
    ana.tap(answer)
    keep_until(ana, "")
    assert [len(p.hand) for p in ana.table.host.live.state.players] == [held, 2 - held]


def test_it_ends_with_a_summary_from_which_any_part_can_be_changed(ana):
    keep_until(ana, "hand of Ana")
    ana.tap("paris")
    keep_until(ana, "Is that the table?")
    ana.tap("change outbreaks", "3")
    assert guide(ana) == [
        "0 Epidemics, 3 outbreaks, no cure. Stations in Atlanta.",
        "No cubes yet. ",
        "Ana is in Atlanta, with 1 card: ■Paris",
        "Bo is in Atlanta, with 0 cards.",
        "Discarded: 0 infection cards and 0 player cards. It is Ana's turn, with 4 actions left.",
    ]
    assert ana.table.host.live is None
    ana.tap("yes, that is it")
    assert ana.table.host.live.state.outbreaks == 3


def test_closed_hands_are_only_counted_and_each_phone_names_its_own():
    ana = Thumb(table_for())
    ana.tap(*(key.replace(JOIN[4], "Closed: each sees only their own") for key in JOIN))
    keep_until(ana, "How many cards has Ana?")
    ana.tap("3")
    keep_until(ana, "")
    ana.tap("M Medic (Ana)")
    assert ana.menu.prompt.startswith("Your card 1 of 3")
