"""A grid of styled characters that knows which city is under each."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from advisor.rules.pieces import City
from tui.app.map.links import Cell


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.cities: dict[Cell, City] = {}
        self._ink: dict[Cell, tuple[str, Style]] = {}
        self._paper: dict[Cell, tuple[str, Style, Style]] = {}

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._ink

    def tint(self, cell: Cell, char: str, bare: Style, beneath: Style) -> None:
        """Backdrop: `char` in `bare` where nothing is written, else `beneath` the writing."""
        self._paper[cell] = char, bare, beneath

    def put(self, cell: Cell, char: str, style: Style) -> None:
        self._ink[cell] = char, style

    def write(self, x: int, y: int, text: Text, city: City | None = None) -> None:
        styles = [_style(text.style)] * len(text)
        for start, end, style in text.spans:
            styles[start:end] = [each + _style(style) for each in styles[start:end]]
        for offset, (char, style) in enumerate(zip(text.plain, styles, strict=True)):
            self.put((x + offset, y), char, style)
            if city:
                self.cities[x + offset, y] = city

    def line(self, y: int) -> list[Segment]:
        cells = (self._cell((x, y)) for x in range(self.width))
        return [
            Segment("".join(char for char, _ in run), style)
            for style, run in groupby(cells, key=lambda cell: cell[1])
        ]

    def _cell(self, cell: Cell) -> tuple[str, Style]:
        backdrop, bare, beneath = self._paper.get(cell, (" ", Style.null(), Style.null()))
        if cell not in self._ink:
            return backdrop, bare
        char, style = self._ink[cell]
        return char, beneath + style


def _style(style: str | Style) -> Style:
    return style if isinstance(style, Style) else Style.parse(style)
