"""A window can be dragged to any size, and keys can come before the palette has its rows."""

import pytest
from textual.command import CommandList, CommandPalette
from textual.widgets.option_list import Option

from advisor.record import library
from search.review import store
from tests.search.review.games import reviewed, thrown_away
from tests.tables import FIRST_TURN, game_after

SIZES = [(1, 1), (2, 24), (80, 1), (20, 8)]
SCREENS = {
    "table": "",
    "typing": "dri",
    "position": "<ctrl+e>",
    "history": "<ctrl+r>\n",
    "help": "<f1>",
    "settings": "<f2>",
    "palette": "<ctrl+p>",
    "home": "home\n",
    "wizard": "home\nnew\n\n\n\n",
    "past games": "home\npast\n",
    "review summary": "review\n",
    "review moment": "review\nn",
}


@pytest.mark.parametrize("keys", SCREENS.values(), ids=SCREENS)
def test_every_screen_outlives_any_tiny_size(launch, keys):
    game = thrown_away() if "review" in keys else game_after(*FIRST_TURN)
    game.save_as(library.new_path())
    if "review" in keys:
        store.keep(reviewed(game), game, game.path)
    app = launch(game, size=(80, 24)).type(keys)
    before = app.screen
    for size in (*SIZES, (80, 24)):
        app.run(app.pilot.resize_terminal(*size))
        app.type("<pageup>" * ("ctrl+p" in keys) + "<f12>")
        assert app.app.is_running and len(app.lines) == size[1]
    assert app.screen == before or "ctrl+p" in keys


def test_the_app_starts_at_two_columns(launch):
    assert launch(game_after(), size=(2, 24)).type("chi\n").last == "drive chicago"


@pytest.mark.parametrize("key", ["pageup", "pagedown"])
def test_paging_a_palette_that_has_no_rows_yet(launch, key):
    app = launch(game_after())
    app.type("<ctrl+p>")
    rows = app.app.screen.query_one(CommandList)
    rows.display = False  # as before its first layout
    app.settle()
    rows.clear_options().add_option(Option("a command"))
    rows.highlighted = 0
    app.type(f"<{key}>")
    assert app.app.is_running and isinstance(app.app.screen, CommandPalette)
    assert app.type("<escape>chi\n").last == "drive chicago"
