"""The field for a typed line."""

import pytest

from advisor.record import from_lines
from tests.tables import FIRST_TURN, SETUP, lines_of
from tests.tui.taps.phones import Thumb, table_for
from tui.live.seating import Bystander

GAMES = {"full": [*SETUP, *FIRST_TURN[:4]], "deck-only": ["game mode=deck-only"]}


@pytest.mark.parametrize("kind", GAMES)
def test_a_refused_line_offers_its_likely_meaning_as_one_button(kind):
    game = from_lines(GAMES[kind])
    thumb, before = Thumb(table_for(game), Bystander.TABLE), lines_of(game)
    for _ in range(2):  # sending it again does not accept the offer
        thumb.send(*thumb.menu.path if thumb.menu.text else ["type"], "=infect sao paolo")
        assert lines_of(game) == before and thumb.menu.text == "infect sao paolo"
    (offer,) = thumb.offered
    assert "Sao Paulo" in offer and "paolo" in thumb.menu.guide[0]
    assert thumb.tap(offer).ok and lines_of(game)[len(before) :] == ["infect sao-paulo"]


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("line", ["no epidemic", "baghdad has 3 cubes", "Paris no wait Essen"])
def test_a_remark_records_nothing(kind, line):
    game = from_lines(GAMES[kind])
    thumb, before = Thumb(table_for(game), Bystander.TABLE), lines_of(game)
    thumb.send("type", f"={line}")
    assert lines_of(game) == before
