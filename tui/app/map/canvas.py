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


class Backdrop(NamedTuple):
    """The backdrop of a cell."""

    char: str
    bare: Style  # for `char`, where nothing is written
    beneath: Style  # under what is


_BLANK: Final = Backdrop(" ", Style.null(), Style.null())


class Canvas:
    def __init__(
        self, width: int, height: int, background: Mapping[Cell, Backdrop] | None = None
    ) -> None:
        self.width = width
        self.height = height
        self.cities: dict[Cell, City] = {}
        self._background = background or {}
        self._foreground: dict[int, dict[int, tuple[str, Style]]] = {y: {} for y in range(height)}

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] in self._foreground.get(cell[1], ())

    def put(self, cell: Cell, char: str, style: Style) -> None:
        self._foreground[cell[1]][cell[0]] = char, style

    def write(self, x: int, y: int, text: Text, city: City | None = None) -> None:
        styles = [_style(text.style)] * len(text)
        for start, end, style in text.spans:
            styles[start:end] = [each + _style(style) for each in styles[start:end]]
        columns = range(x, x + len(text))
        self._foreground[y].update(zip(columns, zip(text.plain, styles, strict=True), strict=True))
        if city:
            self.cities |= {(column, y): city for column in columns}

    def same_line(self, other: "Canvas", y: int) -> bool:
        same_background = self._background is other._background or not (
            self._background or other._background
        )
        return same_background and self._foreground.get(y) == other._foreground.get(y)

    def line(self, y: int) -> list[Segment]:
        ink, cells = self._foreground.get(y, {}), []
        for x in range(self.width):
            char, style, beneath = self._background.get((x, y), _BLANK)
            if x in ink:
                char, style = ink[x][0], beneath + ink[x][1]
            cells.append((char, style))
        runs = (list(run) for _, run in groupby(cells, key=lambda cell: id(cell[1])))
        return [Segment("".join([char for char, _ in run]), run[0][1]) for run in runs]


@lru_cache(maxsize=256)
def _style(style: str | Style) -> Style:
    return style if isinstance(style, Style) else Style.parse(style)
