"""The page's pictures, as SVG: the graph and the map."""

from collections.abc import Iterator, Sequence
from typing import Final
from xml.etree.ElementTree import Element

from advisor.rules.board import CITIES
from advisor.rules.pieces import City, Color
from advisor.rules.state import Cover
from search.review import summary
from search.review.sentences import sign_of
from tui.display.map_layout import LAND, PACIFIC, PITCH, SPOTS, WIDTH
from tui.display.piece_style import SHAPES, STATION, PieceStyle, shorten
from tui.display.scene import Leg, Scene
from tui.report.markup import tag
from tui.report.wording import LANDMARK_NAMES, LANDMARK_SIGNS, Report

_ACROSS: Final = 10  # units of the drawing for a cell of the terminal's map
_DOWN: Final = 30
_HEIGHT: Final = 17.4 * _DOWN
_HALF: Final = 68 * _ACROSS  # on a phone the map comes in two halves that overlap
_MARK: Final = 22  # the width of a cube or a pawn
_TURN_LABELS: Final = 8


def graph(report: Report) -> Element:
    """Only the curve is stretched to the page's width, so the writing keeps its size."""
    chances, moments = summary.chances(report.own.review), report.review.moments
    xs = [100 * place / max(len(moments), 1) for place in range(len(chances))]
    curve = _curve(xs, chances)
    plot = tag(
        "svg",
        tag("polygon.area", points=f"0,100 {curve} {xs[-1]},100"),
        tag("polyline.curve.advised", points=_curve(xs, summary.chances(report.review))),
        tag("polyline.curve", points=curve),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
    )
    label = f"Your chance on your own, from {chances[0]:.0%} to {chances[-1]:.0%}"
    parts = _grid(), plot, _landmarks(report, xs), _turns(report, xs), _dots(report, xs)
    return tag("svg.graph", *parts, role="img", aria_label=label)


def _curve(xs: list[float], chances: list[float]) -> str:
    return " ".join(f"{x:.2f},{100 - 100 * win:.1f}" for x, win in zip(xs, chances, strict=True))


def _grid() -> Iterator[Element]:
    for level in (0, 50, 100):
        y = f"{100 - level}%"
        yield tag("line.grid", x1=0, x2="100%", y1=y, y2=y)
        yield tag("text.level", f"{level}%", x=-6, y=y)


def _landmarks(report: Report, xs: list[float]) -> Iterator[Element]:
    for x, landmarks in zip(xs[1:], report.landmarks, strict=True):
        for row, (mark, sign) in enumerate(LANDMARK_SIGNS.items()):
            if mark in landmarks:
                title = tag("title", f"{LANDMARK_NAMES[mark]}: {landmarks[mark]}")
                yield tag(f"line.tick.{mark}", x1=f"{x:.2f}%", x2=f"{x:.2f}%", y1=0, y2="100%")
                yield tag(f"text.{mark}", sign, title, x=f"{x:.2f}%", y=-6 - 13 * row)


def _turns(report: Report, xs: list[float]) -> Iterator[Element]:
    starts = {
        m.episode.turn: x for x, m in reversed(list(zip(xs, report.review.moments, strict=False)))
    }
    every = 1 + len(starts) // _TURN_LABELS
    for turn in sorted(starts)[::every]:
        yield tag("text.turn", str(turn), x=f"{starts[turn]:.2f}%", y="100%", dy=18)


def _dots(report: Report, xs: list[float]) -> Iterator[Element]:
    turning = report.own.turning_points
    for place, moment in enumerate(report.own.review.moments):
        x, y = f"{xs[place + 1]:.2f}%", f"{100 - 100 * moment.win:.1f}%"
        title = tag("title", f"{report.title(moment)}. {report.verdict(moment)}")
        if place in turning:
            number = tag("text.number", str(turning.index(place) + 1), x=x, y=y)
            dot = tag("circle.turning", title, cx=x, cy=y, r=10)
            yield tag("a", dot, number, href=f"#moment-{place}")
        elif moment.judgement and sign_of(moment):
            dot = tag(f"circle.{moment.judgement.grade}", title, cx=x, cy=y, r=5)
            yield tag("a", dot, href=f"#moment-{place}")


def world(
    scene: Scene, better: Scene | None, style: PieceStyle, name: str, secret: Sequence[Leg] = ()
) -> Element:
    """The position with the route that was taken, and a better one if there is."""
    drawing = tag(
        "g",
        (tag("polygon.land", points=_outline(outline)) for outline in LAND),
        _links(),
        (part for leg in scene.legs for part in _leg(leg, "played", 4)),
        (part for leg in (better.legs if better else ()) for part in _leg(leg, "better", -4)),
        (part for leg in secret for part in _leg(leg, "purple", 0)),
        (part for city in CITIES for part in _city(city, scene, style)),
        id=name,
    )
    whole = WIDTH * _ACROSS
    views = {"whole": (0, whole), "west": (0, _HALF), "east": (whole - _HALF, _HALF)}
    return tag(
        "div.map",
        tag("svg.hidden", tag("defs", drawing)),
        (
            tag(f"svg.{view}", tag("use", href=f"#{name}"), viewBox=f"{left} 0 {width} {_HEIGHT:g}")
            for view, (left, width) in views.items()
        ),
        role="img",
        aria_label="The board at this moment",
    )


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


def _city(city: City, scene: Scene, style: PieceStyle) -> Iterator[Element]:
    (x, y), state = _at(city), scene.state
    if any(count > 0 for (where, _), count in scene.placed.items() if where == city):
        yield tag("circle.fresh", cx=x, cy=y, r=17)
    yield tag(f"circle.{CITIES[city].color}", cx=x, cy=y, r=6)
    yield tag("text.name", shorten(style.name(city), SPOTS[city].room + 4), x=x, y=y - 13)
    marks = [("station", STATION)] * (city in state.stations)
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
