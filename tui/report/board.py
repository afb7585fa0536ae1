"""The saved page's maps, as SVG. They all lie on one drawing of the world."""

from collections.abc import Iterator, Sequence
from typing import Final
from xml.etree.ElementTree import Element

from advisor.rules.board import CITIES
from advisor.rules.pieces import City, Color
from advisor.rules.state import Cover
from tui.display.map_layout import LAND, PACIFIC, PITCH, SPOTS, WIDTH
from tui.display.piece_style import QUARANTINE, SHAPES, STATION, PieceStyle, shorten
from tui.display.scene import Leg, Scene
from tui.report.markup import tag

_ACROSS: Final = 10  # units of the drawing for a cell of the terminal's map
_DOWN: Final = 30
_HEIGHT: Final = 17.4 * _DOWN
_MARK: Final = 22  # the width of a cube or a pawn
_WORLD: Final = "world"


def world(style: PieceStyle) -> Element:
    """The land, the links and the cities. It shows only where a `board` uses it."""
    cities = (
        part
        for city, (x, y) in ((city, _at(city)) for city in CITIES)
        for part in (
            tag(f"circle.{CITIES[city].color}", cx=x, cy=y, r=6),
            tag("text.name", shorten(style.name(city), SPOTS[city].room + 4), x=x, y=y - 13),
        )
    )
    land = (tag("polygon.land", points=_outline(outline)) for outline in LAND)
    return tag("svg.defs", tag("defs", tag("g", land, _links(), cities, id=_WORLD)))


def board(
    scene: Scene, better: Scene | None, style: PieceStyle, secret: Sequence[Leg] = ()
) -> Element:
    """The position with the route that was taken, and a better one if there is."""
    drawing = tag(
        "svg",
        tag("use", href=f"#{_WORLD}"),
        (part for leg in scene.legs for part in _leg(leg, "played", 4)),
        (part for leg in (better.legs if better else ()) for part in _leg(leg, "better", -4)),
        (part for leg in secret for part in _leg(leg, "purple", 0)),
        (part for city in CITIES for part in _pieces(city, scene, style)),
        viewBox=f"0 0 {WIDTH * _ACROSS} {_HEIGHT:g}",
        role="img",
        aria_label="The board at this moment",
    )
    # A narrow screen scrolls to this share of the width.
    return tag("div.map", drawing, data_focus=_at(_focus(scene))[0] / (WIDTH * _ACROSS))


def _focus(scene: Scene) -> City:
    """Where most cubes came, or else the pawn whose turn it is."""
    fresh = [heap for heap, count in scene.placed.items() if count > 0]
    return max(fresh, key=scene.placed.__getitem__)[0] if fresh else scene.state.active.city


def _outline(outline: tuple[tuple[float, float], ...]) -> str:
    return " ".join(f"{x * _ACROSS:g},{y * _HEIGHT / 17:.0f}" for x, y in outline)


def _at(city: City) -> tuple[float, float]:
    return SPOTS[city].x * _ACROSS, (SPOTS[city].row * PITCH + 1.1) * _DOWN


def _ways(origin: City, city: City) -> list[tuple[float, float, float, float]]:
    """A link across the Pacific leaves by one edge and comes back by the other."""
    (x1, y1), (x2, y2) = _at(origin), _at(city)
    if (origin, city) not in PACIFIC and (city, origin) not in PACIFIC:
        return [(x1, y1, x2, y2)]
    around = WIDTH * _ACROSS * (1 if x1 < x2 else -1)
    return [(x1, y1, x2 - around, y2), (x1 + around, y1, x2, y2)]


def _links() -> Element:
    pairs = [(city, other) for city in CITIES for other in CITIES[city].links if city < other]
    ways = [way for pair in pairs for way in _ways(*pair)]
    return tag("path.links", d="".join("M{:g} {:g}L{:g} {:g}".format(*way) for way in ways))


def _leg(leg: Leg, kind: str, aside: int) -> Iterator[Element]:
    """Set a little aside, so that two routes along one link both show."""
    ways = _ways(leg.origin, leg.city) if leg.driven else [(*_at(leg.origin), *_at(leg.city))]
    for x1, y1, x2, y2 in ways:
        name = f"line.route.{kind}" + ("" if leg.driven else ".flown")
        yield tag(name, x1=x1 + aside, y1=y1 + aside, x2=x2 + aside, y2=y2 + aside)
    x, y = _at(leg.city)
    yield tag(f"circle.stop.{kind}", cx=x, cy=y, r=12 + aside / 2)


def _pieces(city: City, scene: Scene, style: PieceStyle) -> Iterator[Element]:
    (x, y), state = _at(city), scene.state
    if any(count > 0 for (where, _), count in scene.placed.items() if where == city):
        yield tag("circle.fresh", cx=x, cy=y, r=17)
    marks = [("station", STATION)] * (city in state.stations)
    marks += [("better", QUARANTINE)] * (city in state.quarantines)
    marks += [("pawn", style.pawn(p.role).plain) for p in state.players if p.city == city]
    terrorist = state.terrorist
    if terrorist and terrorist.cover is Cover.SPOTTED and terrorist.city == city:
        marks.append(("pawn.purple", style.terrorist_pawn.plain))
    for color in Color:
        marks += [(color, SHAPES[color])] * state.cubes.get((city, color), 0)
    for place, (kind, sign) in enumerate(marks):
        left = x + _MARK * (place - (len(marks) - 1) / 2)
        if is_pawn := kind.startswith("pawn"):
            yield tag(f"circle.{kind}", cx=left, cy=y + 24, r=_MARK / 2)
        yield tag(f"text.mark.{'letter' if is_pawn else kind}", sign, x=left, y=y + 24)
