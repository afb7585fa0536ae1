"""One refusal or note, as each front end says it."""

import re

import pytest

from advisor.record import from_lines
from advisor.rules.entries import Respond
from advisor.rules.pieces import Color
from advisor.rules.refusal import Refusal
from tests.tables import SETUP, game_after
from tests.tui.taps.phones import Thumb, table_for
from tui.display.phrases import phrase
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


def test_a_phone_says_what_the_first_responder_does():
    said = [phrase(Respond(color), phone_style()).plain for color in (None, Color.YELLOW)]
    assert said == ["go to the Epidemic", "go to the Epidemic and treat yellow"]


def test_a_player_called_after_a_city_keeps_the_name():
    game = game_after()
    game.enter(f"set name {game.state.active.role} name=Cairo")
    with pytest.raises(Refusal) as caught:
        game.enter("direct cairo")
    assert PieceStyle(language="hu").say(caught.value).startswith("Cairo does not hold Kairó")


@pytest.mark.parametrize("closed", [False, True])
def test_a_phone_calls_people_by_name_and_knows_no_keyboard(closed):
    lines = ("set pawn medic tehran", "set pawn scientist tehran", "tell scientist: lima")
    game = from_lines([*SETUP[:2], "player scientist name=Bo: tehran ? ? ?", *SETUP[3:], *lines])
    table = table_for(game, hide_hands=closed)
    ana, _ = Thumb(table, 0), Thumb(table, 1)
    said = []
    for topic in ("now", "history", "position", "idea", "catch-up", "new"):
        ana.send(topic)
        for _ in range(40 if topic in ("catch-up", "new") else 1):
            menu = ana.menu
            said += [menu.prompt, *menu.guide, *(b.label for b in (*menu.buttons, *menu.others))]
            if menu.path[0] in ("catch-up", "new") and (ways := [menu.default, *menu.buttons]):
                ana.tap(next(filter(None, ways)).key)
        ana.send("cancel")
        ana.send("cancel", "Throw them away")
        if topic == "catch-up":
            assert not re.findall(r".*(?:Medic|Scientist)(?!.*\((?:Ana|Bo)\)).*", joined(said))
    assert "Bo names " in joined(said) and len(said) > 300
    assert not re.findall(
        r".*(?:Enter |[Tt]ype |`|\^[A-Z]|\bF\d|\w: \?|add its name).*", joined(said)
    )


def joined(texts):
    return "\n".join(map(str, texts))
