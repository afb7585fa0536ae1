"""The compact board for small terminals: a column of twelve cities for each colour."""

from collections import Counter
from typing import Final

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.pieces import STANDARD_COLORS, City
from advisor.rules.state import State
from advisor.rules.status import pawn_cities
from tui.app.map.canvas import Canvas
from tui.display.piece_style import PieceStyle, shorten
from tui.display.scene import Scene

HEIGHT: Final = 12
_SHORTEST_NAME: Final = 6


def paint_regions(scene: Scene, style: PieceStyle, width: int, height: int = HEIGHT) -> Canvas:
    """In less than its height, a column leaves out the cities that matter least, and says so."""
    height = min(max(height, 2), HEIGHT)
    canvas = Canvas(width, height)
    column = width // len(STANDARD_COLORS)
    room = column - 3
    for index, color in enumerate(STANDARD_COLORS):
        cities = [city for city, place in CITIES.items() if place.color is color]
        if height < HEIGHT:
            cities.sort(key=lambda city: bool(scene.marks(city, style, room)), reverse=True)
            cities.sort(key=lambda city: _weight(scene.state, city), reverse=True)
            cities, rest = cities[: height - 1], cities[height - 1 :]
            is_bare = not any(any(_weight(scene.state, city)) for city in rest)
            more = f"{'│' if index else ' '}… {len(rest)} {'empty' if is_bare else 'more'}"
            canvas.write(index * column, height - 1, Text(more, style.faint))
        for y, city in enumerate(sorted(cities, key=style.name)):
            marks = scene.marks(city, style, room - _SHORTEST_NAME)
            name = shorten(style.name(city), max(room - len(marks), 3))
            gap = max(min(room - 5, room - len(marks)) - len(name), 0) + 1
            row = Text.assemble((name, scene.name_style(city, style)), " " * gap, marks)
            row.truncate(column - 1, pad=True)
            canvas.put((index * column, y), "│" if index else " ", style.line)
            canvas.write(index * column + 1, y, row, city)
    return canvas


def busy_height(state: State) -> int:
    """The least that leaves out only empty cities."""
    busy = Counter(place.color for city, place in CITIES.items() if any(_weight(state, city)))
    return max(busy.values(), default=0) + 1


def _weight(state: State, city: City) -> tuple[int, bool, bool]:
    cubes = sum(count for (place, _), count in state.cubes.items() if place == city)
    return cubes, city in pawn_cities(state), city in state.stations
