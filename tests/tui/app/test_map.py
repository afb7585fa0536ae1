from itertools import product

import pytest

from advisor.notation import parse
from advisor.notation.names import LANGUAGES
from advisor.rules.board import CITIES
from search.results import CityRisk, Risk
from tests.tables import game_after
from tui.app.map.chart import PITCHES, WIDTHS, chart, chart_height, largest_size
from tui.app.map.view import paint
from tui.display.map_layout import PACIFIC
from tui.display.palettes import PALETTES, PLAIN
from tui.display.piece_style import PieceStyle, shorten
from tui.display.scene import Scene

SIZES = sorted({largest_size(w, chart_height(p)) for w, p in product(WIDTHS, PITCHES)})


def text_of(canvas):
    return ["".join(segment.text for segment in canvas.line(y)) for y in range(canvas.height)]


def marks_of(canvas, city):
    rows = text_of(canvas)
    return "".join(rows[y][x] for (x, y), at in canvas.cities.items() if at == city)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_joins_its_two_names_and_crosses_nothing(language):
    links = {frozenset({a, b}) for a, place in CITIES.items() for b in place.links}
    for width, pitch in SIZES:
        drawn = chart(width, pitch, PieceStyle(language=language))
        assert set(drawn.links) | set(map(frozenset, PACIFIC)) == links
        cells = [cell for label in drawn.labels.values() for cell in label.cells]
        cells += [cell for stroke in drawn.links.values() for cell in stroke]
        assert len(cells) == len(set(cells)), (width, pitch)
        assert all(0 <= x < width and 0 <= y < drawn.height for x, y in cells)
        ink = {cell: char for stroke in drawn.links.values() for cell, char in stroke.items()}
        for x, y in ink:
            square = [ink.get(cell) for cell in ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1))]
            assert square != list("╲╱╱╲"), (width, pitch, x, y)
        for link, stroke in drawn.links.items():
            for city in link:
                near = product(stroke, drawn.labels[city].cells)
                assert any(abs(a - c) <= 2 and abs(b - d) <= 1 for (a, b), (c, d) in near), link


@pytest.mark.parametrize("size", [(80, 12), (120, 17), (136, 27)])
def test_without_colour_everything_can_still_be_told_apart(size):
    state = game_after("set cubes atlanta red 2", "set cubes atlanta blue 1").state
    risk = Risk(0, 0.4, 0.4, 0, {"bogota": CityRisk(0.4, 0.4), "mumbai": CityRisk(0.1, 0.1)}, True)
    scene = Scene(state, risk, (parse("drive miami"), parse("direct moscow")))
    canvas = paint(scene, PieceStyle(PLAIN), *size)
    assert set(canvas.cities.values()) == set(CITIES)
    assert "⌂MS■●●" in marks_of(canvas, "atlanta")
    assert "▲▲▲!!" in marks_of(canvas, "bogota")
    assert marks_of(canvas, "mumbai").strip().endswith("◆◆◆!")
    assert "›1" in marks_of(canvas, "miami") and "›2" in marks_of(canvas, "moscow")
    styles = [segment.style for y in range(canvas.height) for segment in canvas.line(y)]
    assert not any(style.color or style.bgcolor for style in styles)


def test_a_crowded_city_counts_its_cubes():
    lines = [f"set cubes atlanta {color} 3" for color in ("blue", "yellow", "black", "red")]
    for size in (80, 12), (120, 17):
        canvas = paint(Scene(game_after(*lines).state), PieceStyle(), *size)
        assert "⌂MS■3▲3◆3●3" in marks_of(canvas, "atlanta")


def test_long_names_are_shortened():
    assert [shorten("San Francisco", 9), shorten("Ho Chi Minh City", 11)] == [
        "San Fran.",
        "Ho Chi Minh",
    ]


@pytest.mark.parametrize("palette", [p for p in PALETTES.values() if p.text], ids=lambda p: p.name)
def test_names_stand_out_from_land_sea_and_heat(palette):
    def light(color):
        parts = [int(color[i : i + 2], 16) / 255 for i in (1, 3, 5)]
        r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    def contrast(ink, background):
        return max(light(ink) / light(background), light(background) / light(ink))

    for ink in (*palette.diseases.values(), palette.faint, palette.accent, palette.warning):
        assert min(contrast(ink, palette.sea), contrast(ink, palette.land)) >= 4.2, ink
    for ink, background in product(palette.diseases.values(), palette.heat):
        assert contrast(ink, background) >= 2.9, (ink, background)
