"""A grid of styled characters that knows which city is under each."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import Final, NamedTuple

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from advisor.rules.pieces import City
from tui.app.map.links import Cell


class Paper(NamedTuple):
    """The backdrop of a cell."""

    char: str
    bare: Style  # for `char`, where nothing is written
    beneath: Style  # under what is


_BLANK: Final = Paper(" ", Style.null(), Style.null())


class Canvas:
    def __init__(self, width: int, height: int, paper: Mapping[Cell, Paper] | None = None) -> None:
        self.width = width
        self.height = height
        self.cities: dict[Cell, City] = {}
        self._paper = paper or {}
        self._ink: dict[int, dict[int, tuple[str, Style]]] = {y: {} for y in range(height)}

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] in self._ink.get(cell[1], ())

    def put(self, cell: Cell, char: str, style: Style) -> None:
        self._ink[cell[1]][cell[0]] = char, style

    def write(self, x: int, y: int, text: Text, city: City | None = None) -> None:
        styles = [_style(text.style)] * len(text)
        for start, end, style in text.spans:
            styles[start:end] = [each + _style(style) for each in styles[start:end]]
        columns = range(x, x + len(text))
        self._ink[y].update(zip(columns, zip(text.plain, styles, strict=True), strict=True))
        if city:
            self.cities |= {(column, y): city for column in columns}

    def same_line(self, other: "Canvas", y: int) -> bool:
        same_paper = self._paper is other._paper or not (self._paper or other._paper)
        return same_paper and self._ink.get(y) == other._ink.get(y)

    def line(self, y: int) -> list[Segment]:
        ink, cells = self._ink.get(y, {}), []
        for x in range(self.width):
            char, style, beneath = self._paper.get((x, y), _BLANK)
            if x in ink:
                char, style = ink[x][0], beneath + ink[x][1]
            cells.append((char, style))
        runs = (list(run) for _, run in groupby(cells, key=lambda cell: id(cell[1])))
        return [Segment("".join([char for char, _ in run]), run[0][1]) for run in runs]


@lru_cache(maxsize=256)
def _style(style: str | Style) -> Style:
    return style if isinstance(style, Style) else Style.parse(style)
