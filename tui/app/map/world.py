"""Paints a scene on the world map."""

from functools import lru_cache

from rich.style import Style
from rich.text import Text

from advisor.rules.pieces import City
from tui.app.map.canvas import Backdrop, Canvas
from tui.app.map.chart import Chart
from tui.app.map.links import Cell, Label
from tui.display.map_layout import PACIFIC
from tui.display.piece_style import PieceStyle
from tui.display.scene import Scene

_HEAVY = str.maketrans("─│╰╮╯╭", "━┃┗┓┛┏")


def paint_world(scene: Scene, style: PieceStyle, chart: Chart) -> Canvas:
    canvas = Canvas(chart.width, chart.height, _backdrops(chart.land, style.palette.land))
    _paint_links(canvas, scene, style, chart)
    for city, label in chart.labels.items():
        canvas.write(label.x, label.y, Text(label.text, scene.name_style(city, style)), city)
    for city, label in chart.labels.items():
        _paint_marks(canvas, city, label, scene.marks(city, style, room=len(label.text) + 3))
    for leg in scene.legs:
        if not leg.driven:
            _paint_flight(canvas, chart.labels[leg.origin], chart.labels[leg.city], style.accent)
    return canvas


@lru_cache(maxsize=4)
def _backdrops(land: frozenset[Cell], color: str) -> dict[Cell, Backdrop]:
    """The continents, in half lines."""
    if not color:
        return {}
    coast, ground = Style(color=color), Style(bgcolor=color)
    inland = Backdrop(" ", ground, ground)
    return {
        (x, half // 2): inland if (x, half ^ 1) in land else Backdrop("▀▄"[half % 2], coast, ground)
        for x, half in land
    }


def _paint_links(canvas: Canvas, scene: Scene, style: PieceStyle, chart: Chart) -> None:
    driven = {frozenset({leg.origin, leg.city}) for leg in scene.legs if leg.driven}
    for link, stroke in chart.links.items():
        ink, weight = (style.accent, _HEAVY) if link in driven else (style.line, {})
        for cell, char in stroke.items():
            canvas.put(cell, char.translate(weight), ink)
    # The two ends of a Pacific link carry the same arrow. Driven ones are painted last.
    for west, east in sorted(PACIFIC, key=lambda link: frozenset(link) in driven):
        ink = style.accent if frozenset({west, east}) in driven else style.line
        out, back = "«»" if west == PACIFIC[0][0] else "‹›"
        left, right = chart.labels[west], chart.labels[east]
        canvas.write(0, left.y, Text(out.ljust(left.x, "─"), ink))
        canvas.write(right.end, right.y, Text(back.rjust(chart.width - right.end, "─"), ink))


def _paint_marks(canvas: Canvas, city: City, label: Label, marks: Text) -> None:
    """Under the name, shifted a little if that leaves a link in view."""
    if not marks:
        return
    y, width = label.y + 1, len(marks)
    centred = round(label.middle - (width - 1) / 2)

    def cost(x: int) -> float:
        cells = [(x + i, y) for i in range(width)]
        crowded = sum(cell in canvas.cities for cell in [*cells, (x - 1, y), (x + width, y)])
        outside = max(label.x - x, 0) + max(x + width - label.end, 0)
        return 50 * crowded + 4 * sum(c in canvas for c in cells) + 3 * outside + abs(x - centred)

    places = range(max(centred - 4, 0), min(centred + 4, canvas.width - width) + 1)
    canvas.write(min(places, key=cost, default=canvas.width - width), y, marks, city)


def _paint_flight(canvas: Canvas, origin: Label, target: Label, style: Style) -> None:
    """A dotted line over whatever cells are free."""
    dx, dy = target.middle - origin.middle, target.y - origin.y
    dots = max(round(abs(dx) / 2), abs(dy))
    for dot in range(1, dots):
        cell = round(origin.middle + dx * dot / dots), round(origin.y + dy * dot / dots)
        if cell not in canvas:
            canvas.put(cell, "·", style)
