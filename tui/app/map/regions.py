"""The compact board for small terminals: a column of twelve cities for each colour."""

from typing import Final

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.pieces import STANDARD_COLORS
from tui.app.map.canvas import Canvas
from tui.display.piece_style import PieceStyle, shorten
from tui.display.scene import Scene

HEIGHT: Final = 12
_SHORTEST_NAME: Final = 6


def paint_regions(scene: Scene, style: PieceStyle, width: int) -> Canvas:
    canvas = Canvas(width, HEIGHT)
    column = width // len(STANDARD_COLORS)
    room = column - 3
    for index, color in enumerate(STANDARD_COLORS):
        cities = [city for city, place in CITIES.items() if place.color is color]
        for y, city in enumerate(sorted(cities, key=style.name)):
            marks = scene.marks(city, style, room - _SHORTEST_NAME)
            name = shorten(style.name(city), max(room - len(marks), 3))
            gap = max(min(room - 5, room - len(marks)) - len(name), 0) + 1
            row = Text.assemble((name, scene.name_style(city, style)), " " * gap, marks)
            row.truncate(column - 1, pad=True)
            canvas.put((index * column, y), "│" if index else " ", style.line)
            canvas.write(index * column + 1, y, row, city)
    return canvas
