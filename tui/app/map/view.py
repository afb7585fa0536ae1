"""The map as a widget."""

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from advisor.rules.pieces import City
from tui.app.map.canvas import Canvas
from tui.app.map.chart import chart, largest_size
from tui.app.map.regions import paint_regions
from tui.app.map.world import paint_world
from tui.display.piece_style import PieceStyle, style_of
from tui.display.scene import Scene


def paint(scene: Scene, style: PieceStyle, width: int, height: int) -> Canvas:
    """The largest world map that fits, or else the compact board."""
    style = style.at(scene.state)
    if size := largest_size(width, height):
        return paint_world(scene, style, chart(*size, style))
    return paint_regions(scene, style, width, height)


class MapView(Widget):
    """Draws any position. The world needs 120 by 17 cells, the compact board 80 by 12."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        city: City

    _scene: Scene | None = None
    _canvas: Canvas | None = None
    _style: PieceStyle | None = None
    _painted_at: Size | None = None

    def show(self, scene: Scene) -> None:
        style, old = style_of(self.app), self._canvas
        if (scene, style) == (self._scene, self._style):
            return
        self._scene, self._style = scene, style
        if old is None or self._painted_at != self.size:
            self.refresh()
            return
        new = self._canvas = paint(scene, style, *self.size)
        top = self._margins(new)[1]
        for y in range(new.height):
            if not new.same_line(old, y):
                self.refresh(Region(0, top + y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        width, base = self.size.width, self.rich_style
        if self._scene is None or self._style is None:
            return Strip.blank(width, base)
        if self._canvas is None or self._painted_at != self.size:
            self._canvas, self._painted_at = paint(self._scene, self._style, *self.size), self.size
        left, top = self._margins(self._canvas)
        right = max(width - left - self._canvas.width, 0)
        segments = [Segment(" " * left), *self._canvas.line(y - top), Segment(" " * right)]
        line = Strip(Segment.apply_style(segments, base), left + self._canvas.width + right)
        return line.crop(0, width)

    def on_click(self, click: events.Click) -> None:
        if self._canvas and (offset := click.get_content_offset(self)) is not None:
            left, top = self._margins(self._canvas)
            if city := self._canvas.cities.get((offset.x - left, offset.y - top)):
                self.post_message(self.Clicked(city))

    def _margins(self, canvas: Canvas) -> tuple[int, int]:
        width, height = self.size
        return max(width - canvas.width, 0) // 2, max(height - canvas.height, 0) // 2
