"""One refusal or note, as each front end says it."""

import pytest

from advisor.rules.refusal import Refusal
from tests.tables import game_after
from tests.tui.taps.phones import Thumb, table_for
from tui.display.piece_style import PieceStyle
from tui.live.seating import Bystander


def refusal(*lines):
    game = game_after(*lines[:-1])
    with pytest.raises(Refusal) as caught:
        game.enter(lines[-1])
    return caught.value


def phone_style():
    table = table_for(game_after())
    return table.context(Thumb(table, Bystander.TABLE).phone).style


def test_only_the_console_is_told_to_type_force():
    error = refusal("direct sydney")
    keys = PieceStyle(controls="keys").say(error)
    assert str(error) == f"{keys} If the table really shows this, put `force` before the line."
    assert phone_style().say(error) == keys


def test_a_phone_is_not_told_which_line_to_type():
    error = refusal("pass", "draw ? ?", "drive chicago")
    assert "`skip infect`" in PieceStyle(controls="keys").say(error)
    assert phone_style().say(error) == "It is the infect step, with 2 cards still to turn."


def test_a_player_called_after_a_city_keeps_the_name():
    game = game_after()
    game.enter(f"set name {game.state.active.role} name=Cairo")
    with pytest.raises(Refusal) as caught:
        game.enter("direct cairo")
    assert PieceStyle(language="hu").say(caught.value).startswith("Cairo does not hold Kairó")
