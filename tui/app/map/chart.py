"""The empty map at one size and in one language: names, links and land."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Final

from advisor.rules.pieces import City
from tui.app.map.links import Cell, Label, Link, Stroke, draw_links
from tui.display.map_layout import LAND, PITCH, ROWS, SPOTS, WIDTH, Outline
from tui.display.piece_style import PieceStyle, shorten

WIDTHS: Final = (WIDTH, 136, 156, 180)
PITCHES: Final = (PITCH, 4, 5)


def chart_height(pitch: int) -> int:
    return (ROWS - 1) * pitch + 2


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    labels: Mapping[City, Label]
    links: Mapping[Link, Stroke]
    land: frozenset[Cell]  # in half lines


def largest_size(width: int, height: int) -> tuple[int, int] | None:
    """The width and pitch of the largest map that fits. A tall one must be wide too."""
    widths = [each for each in WIDTHS if each <= width]
    if not widths or height < chart_height(PITCH):
        return None
    pitches = PITCHES if widths[-1] > WIDTH else PITCHES[:2]
    return widths[-1], max(pitch for pitch in pitches if chart_height(pitch) <= height)


@lru_cache(maxsize=8)
def chart(width: int, pitch: int, style: PieceStyle) -> Chart:
    stretch = width / WIDTH
    labels = {}
    for city, spot in SPOTS.items():
        text = shorten(style.name(city), int(spot.room * stretch))
        labels[city] = Label(text, int(spot.x * stretch - len(text) / 2 + 0.5), spot.row * pitch)
    height = chart_height(pitch)
    land = {
        cell
        for outline in LAND
        for cell in _inside(tuple((x * stretch, _depth(y, pitch)) for x, y in outline), height)
    }
    return Chart(width, height, labels, draw_links(labels), frozenset(land))


def _depth(y: float, pitch: int) -> float:
    """A line of the smallest map in half lines of this one. The last row is not stretched."""
    last = (ROWS - 1) * PITCH
    return 2 * (min(y, last) * pitch / PITCH + max(y - last, 0))


def _inside(outline: Outline, height: int) -> list[Cell]:
    cells: list[Cell] = []
    for half in range(2 * height):
        y = half + 0.5
        crossings = sorted(
            x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in pairwise((*outline, outline[0]))
            if (y1 <= y) != (y2 <= y)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            cells += [(x, half) for x in range(round(left), round(right))]
    return cells
