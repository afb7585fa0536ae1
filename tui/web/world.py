"""The map as SVG: the app's layout of the cities, stretched."""

from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from advisor.rules.board import CITIES
from advisor.rules.pieces import City, Color
from advisor.rules.state import Cover
from tui.display.map_layout import LAND, PACIFIC, PITCH, SPOTS, WIDTH
from tui.display.piece_style import PieceStyle, shorten
from tui.display.scene import Leg, Scene

_CELL: Final = 11, 38
SIZE: Final = WIDTH * _CELL[0], 17.6 * _CELL[1]
POINTS: Final = {
    city: (round(spot.x * _CELL[0]), round((spot.row * PITCH + 1.3) * _CELL[1]))
    for city, spot in SPOTS.items()
}
_NEAR: Final = 26  # how far from a city's middle an arrow ends


class CityMarks(NamedTuple):
    city: City
    name: str
    color: Color
    cubes: tuple[tuple[Color, int], ...]  # its own colour first, even with none
    pawns: tuple[tuple[str, str], ...]  # the class and the letter
    station: bool
    heat: int
    fresh: bool
    suspicion: float
    quarantine: int


@cache
def land() -> str:
    """Each outline curves through the middles of its sides."""
    paths = []
    for outline in LAND:
        points = [(x * _CELL[0], (y + 0.4) * _CELL[1]) for x, y in outline]
        sides = list(zip(points, [*points[1:], points[0]], strict=True))
        middles = [f"{(a[0] + b[0]) / 2:.0f} {(a[1] + b[1]) / 2:.0f}" for a, b in sides]
        curves = (f"Q{x:.0f} {y:.0f} {to}" for (x, y), to in zip(points, middles, strict=True))
        paths.append(f"M{middles[-1]}{''.join(curves)}Z")
    return "".join(paths)


@cache
def links() -> str:
    pairs = [(city, link) for city, place in CITIES.items() for link in place.links if city < link]
    return "".join(line for a, b in pairs for line in _lines(a, b, 0))


def arrows(leg: Leg) -> list[str]:
    if leg.driven:
        return list(_lines(leg.origin, leg.city, _NEAR))
    (x1, y1), (x2, y2) = POINTS[leg.origin], POINTS[leg.city]
    bend = (x1 + x2) / 2, (y1 + y2) / 2 - min(abs(x2 - x1) / 5 + 30, 90)
    return [f"M{_toward((x1, y1), bend)}Q{bend[0]:.0f} {bend[1]:.0f} {_toward((x2, y2), bend)}"]


def _lines(a: City, b: City, gap: int) -> Iterator[str]:
    """A link across the Pacific is two lines, which run off the edges."""
    shift = SIZE[0] * (((a, b) in PACIFIC) - ((b, a) in PACIFIC))
    (x1, y1), (x2, y2) = POINTS[a], POINTS[b]
    for start, end in dict.fromkeys([((x1, y1), (x2 - shift, y2)), ((x1 + shift, y1), (x2, y2))]):
        yield f"M{_toward(start, end, gap)}L{_toward(end, start, gap)}"


def _toward(point: tuple[float, float], goal: tuple[float, float], by: float = _NEAR) -> str:
    step = complex(*goal) - complex(*point)
    moved = complex(*point) + step / abs(step) * by
    return f"{moved.real:.0f} {moved.imag:.0f}"


def city_marks(scene: Scene, style: PieceStyle, hideout: City | None) -> Iterator[CityMarks]:
    """`hideout` is where the Bio-Terrorist is, for the one viewer who knows."""
    state, terrorist = scene.state, scene.state.terrorist
    seen = terrorist.city if terrorist and terrorist.cover is Cover.SPOTTED else hideout
    fresh = {city for (city, _), change in scene.placed.items() if change > 0}
    for city, place in CITIES.items():
        others = [c for c in state.diseases if c is not place.color and (city, c) in state.cubes]
        pawns = [(str(p.role), style.pawn(p.role).plain) for p in state.players if p.city == city]
        yield CityMarks(
            city,
            shorten(style.name(city), SPOTS[city].room + 3),
            place.color,
            tuple((color, state.cubes.get((city, color), 0)) for color in (place.color, *others)),
            (*pawns, ("terrorist", style.terrorist_pawn.plain)) if city == seen else (*pawns,),
            city in state.stations,
            scene.heat(city),
            city in fresh,
            scene.suspects.get(city, 0.0),
            state.quarantines.get(city, 0),
        )


def focus(scene: Scene, hideout: City | None) -> list[int]:
    """What a small map should show: the pawn whose turn it is, and the box around its route."""
    state = scene.state
    cities = [hideout or (state.active.city if state.players else "paris")]
    cities += [city for leg in scene.legs for city in (leg.origin, leg.city)]
    xs, ys = zip(*(POINTS[city] for city in cities), strict=True)
    return [xs[0], ys[0], min(xs), min(ys), max(xs), max(ys)]
