"""The table's address as a QR code for a terminal, with two modules to a cell.

Some terminals leave a gap between the rows that no glyph fills, though the background does. So one
module is the background, and only one that differs from it takes a glyph.
"""

from typing import Final, NamedTuple

import segno
from rich.style import Style
from rich.text import Span, Text

_INKS: Final = 231, 16  # pure white and black, which no theme changes


class _Cell(NamedTuple):
    """A column of the code's modules, 1 for dark, of which it shows the middle two."""

    above: int
    upper: int
    lower: int
    below: int

    @property
    def look(self) -> tuple[str, int, int]:
        """The glyph, its ink and the ground's. A gap should match the module beyond it."""
        if self.above == self.lower == self.below != self.upper:
            return "▀", _INKS[self.upper], _INKS[self.lower]
        return " " if self.upper == self.lower else "▄", _INKS[self.lower], _INKS[self.upper]


class Row(NamedTuple):
    cells: tuple[_Cell, ...]

    @property
    def text(self) -> Text:
        looks = [cell.look for cell in self.cells]
        spans = [
            Span(at, at + 1, Style(color=f"color({ink})", bgcolor=f"color({ground})"))
            for at, (_, ink, ground) in enumerate(looks)
        ]
        return Text("".join(glyph for glyph, _, _ in looks), spans=spans)

    @property
    def ansi(self) -> str:
        looks = (cell.look for cell in self.cells)
        inked = (f"\x1b[38;5;{ink};48;5;{ground}m{glyph}" for glyph, ink, ground in looks)
        return f"{''.join(inked)}\x1b[0m"

    @property
    def colorless(self) -> Text:
        """For light letters on a dark ground."""
        return Text("".join("█▀▄ "[2 * cell.upper + cell.lower] for cell in self.cells))


def qr_rows(url: str) -> list[Row]:
    code = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]
    blank = [0] * len(code)
    rows = [blank, *code, blank, blank]
    return [Row(tuple(map(_Cell, *rows[y : y + 4]))) for y in range(0, len(code), 2)]
