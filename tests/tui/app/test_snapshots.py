"""Pictures of the main screens. Look at each changed one after `pytest --snapshot-update`."""

import re
from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from advisor.record import load
from search.levels import model

POSITIONS = Path(__file__).parent / "positions"
SMALL, USUAL, LARGE = SIZES = (80, 24), (120, 36), (180, 50)
SCREENS = {
    "home": (None, ""),
    "wizard": (
        None,
        "\n\n\n2\nmed\nAna\nmos riy bei air\nsci\n\nteh kol jak was\n\nbog mum sha\nb",
    ),
    "table": ("base", ""),
    "five_players": ("five-players", ""),
    "history": ("base", "<ctrl+r>" + "<up>" * 14 + "d<down>"),
}


class Picture(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.fixture(autouse=True)
def fixed_levels(monkeypatch):
    """The table's own chances are on screen, and must not change with each new network."""
    monkeypatch.setattr(model, "SHIPPED", POSITIONS / "levels.json")
    model.shipped_fit.cache_clear()
    yield
    model.shipped_fit.cache_clear()


@pytest.fixture
def looks_the_same(launch, snapshot):
    def compare(position, keys, size, **settings):
        game = position and load(POSITIONS / f"{position}.txt")
        svg = launch(game, size, **settings).type(keys).app.export_screenshot(simplify=True)
        return re.sub(r"terminal-\d+", "t", svg) == snapshot(extension_class=Picture)

    return compare


@pytest.mark.parametrize("size", SIZES, ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("screen", SCREENS)
def test_screen(looks_the_same, screen, size):
    assert looks_the_same(*SCREENS[screen], size)


def test_terrorist_in_the_colour_blind_theme(looks_the_same):
    assert looks_the_same("terrorist", "", USUAL, theme="colour-blind")


def test_a_refusal_in_the_light_theme_and_hungarian(looks_the_same):
    assert looks_the_same("base", "pass\n?\n?\nmia\n", USUAL, theme="light", language="hu")


def test_the_decks_page_in_the_plain_theme(looks_the_same):
    assert looks_the_same("base", "<tab><tab>", SMALL, theme="plain")


def test_help(looks_the_same):
    assert looks_the_same(None, "<f1>", LARGE)
