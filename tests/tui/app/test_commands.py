"""The table of commands, as all three front ends read it."""

import pytest

from advisor.rules.repairs import SetOutbreaks
from advisor.words.refusals_and_notes.lines import OnLines
from tests.tables import game_after
from tests.tui.taps.phones import Thumb, table_for
from tui.cli.console import Console
from tui.entry import commands
from tui.entry.calling import Command, FrontEnd, Games, Repairs, When
from tui.entry.questions import number
from tui.taps.topics import applicable

TITLE = "Count outbreaks that we forgot"


@pytest.fixture
def added(monkeypatch):
    """The example of the architecture page: one function, and one row."""

    def forgot(caller):
        more = yield from number("How many more outbreaks?", range(1, 4))
        return Repairs((SetOutbreaks(caller.state.outbreaks + more),))

    when = When(
        lambda caller: caller.state.outbreaks < 3,
        OnLines.AS_TYPED(words="That is enough."),
        Games.FULL,
    )
    row = Command("forgot", TITLE, forgot, when, key="f7")
    monkeypatch.setattr(commands, "COMMANDS", [*commands.COMMANDS, row])


def test_a_new_command_is_in_the_apps_prompt_keys_palette_and_help(added, launch):
    app = launch(game_after(), size=(120, 60))

    def in_palette():
        return TITLE in [each.title for each in app.app.get_system_commands(app.app.screen)]

    assert in_palette() and TITLE in app.type("<f1>").screen
    assert app.type("<escape>forgot\n2\n").last == "set outbreaks 2"
    assert app.type("<f7>1\n").last == "set outbreaks 3"
    assert not in_palette() and "That is enough." in app.type("<f7>").screen


def test_a_new_command_is_in_the_console_and_its_help(added):
    console = Console(game_after())
    assert TITLE in console.answer("help").text
    assert "How many more outbreaks? (1, 2, 3)" in console.answer("forgot").document["error"]
    assert not any(console.answer(line).document["ok"] for line in ("forgot 9", "forgot 1; 2"))
    assert console.answer("forgot 3").document["lines"] == ["set outbreaks 3"]
    assert console.answer("forgot 1").document["error"] == "That is enough."


def test_a_new_command_is_in_the_phones_menu(added):
    table = table_for(game := game_after())
    thumb = Thumb(table, 0)
    assert applicable(table.context(thumb.phone))["forgot"] == TITLE
    thumb.send("forgot")
    assert thumb.tap("3").ok and game.state.outbreaks == 3
    assert "forgot" not in applicable(table.context(thumb.phone))
    assert not thumb.send("forgot").ok


def test_a_phone_reaches_only_the_commands_that_are_for_phones():
    thumb = Thumb(table_for(game_after(), hide_hands=True), 0)
    for word in ("export", "save-as", "save", "reveal", "override", "quit"):
        assert not thumb.send(word).ok, word


@pytest.mark.parametrize("games", Games)
@pytest.mark.parametrize("front_end", FrontEnd)
def test_no_row_hides_another(front_end, games):
    rows = [c for c in commands.COMMANDS if front_end in c.where and games in c.when.games]
    keys = [command.key for command in rows if command.key]
    assert len(commands.listed(front_end, games)) == len(rows) and len(set(keys)) == len(keys)
