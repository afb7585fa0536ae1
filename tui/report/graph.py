"""The graph as SVG, for the saved page and the phones. `graph.css` styles it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Final
from xml.etree.ElementTree import Element

from search.review import summary
from search.review.commentary import sign_of
from tui.report.axis import Axis
from tui.report.markup import tag
from tui.report.wording import LANDMARK_NAMES, LANDMARK_SIGNS, Report

_TURN_LABELS: Final = 8
_TICKS_APART: Final = 0.17


def graph(report: Report, link: Callable[[int], Mapping[str, str]], at: int = -1) -> Element:
    """`link` gives the attributes that lead to a moment, and `at` is the one that is shown.

    Only the curve is stretched to the page's width, so the writing keeps its size.
    """
    chances = summary.chances(report.review)
    axis, width = Axis.around(chances), 100 / max(len(chances) - 1, 1)
    xs = [place * width for place in range(len(chances))]
    ys = [100 - 100 * axis.height(chance) for chance in chances]
    curve = " ".join(f"{x:.2f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
    plot = tag(
        "svg",
        tag("polygon.area", points=f"0,100 {curve} {xs[-1]:.2f},100"),
        tag("polyline.curve", points=curve),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
    )
    columns = (
        tag(
            "a.column" + ".here" * (place == at),
            tag("rect", x=f"{x:.2f}%", width=f"{width:.2f}%", height="100%"),
            tag("title", report.title(moment)),
            tabindex=-1,
            **link(place),
        )
        for place, (x, moment) in enumerate(zip(xs, report.review.moments, strict=False))
    )
    label = f"Your chance of winning, from {chances[0]:.0%} to {chances[-1]:.0%}"
    parts = _levels(axis), plot, _landmarks(report, xs), _turns(report, xs), columns
    return tag("svg.graph", *parts, _dots(report, link, xs, ys), role="img", aria_label=label)


def graph_legend() -> Element:
    marks = [(mark, sign, LANDMARK_NAMES[mark]) for mark, sign in LANDMARK_SIGNS.items()]
    dots = {"excellent": "excellent", "inaccuracy": "inaccuracy", "mistake": "mistake or blunder"}
    return keys([*marks, *((kind, "●", name) for kind, name in dots.items())])


def keys(signs: list[tuple[str, str, str]], remark: str = "") -> Element:
    """Each has a class, a sign and a name."""
    parts = [tag("span", tag(f"b.{kind}", sign), f" {name}") for kind, sign, name in signs]
    return tag("p.keys", parts, tag("span", remark) if remark else None)


def _levels(axis: Axis) -> Iterator[Element]:
    for chance in axis.ticks(_TICKS_APART):
        y = f"{100 - 100 * axis.height(chance):.1f}%"
        yield tag("line.rule", x1=0, x2="100%", y1=y, y2=y)
        yield tag("text.upright", f"{chance:.0%}", x=-5, y=y)


def _landmarks(report: Report, xs: list[float]) -> Iterator[Element]:
    for x, landmarks in zip(xs[1:], report.landmarks, strict=True):
        for row, (mark, sign) in enumerate(LANDMARK_SIGNS.items()):
            if mark in landmarks:
                yield tag(f"text.{mark}", sign, x=f"{x:.2f}%", y=-6 - 11 * (row == 1))


def _turns(report: Report, xs: list[float]) -> Iterator[Element]:
    moments = report.review.moments
    starts = {m.episode.turn: x for x, m in reversed(list(zip(xs, moments, strict=False)))}
    for turn in sorted(starts)[:: 1 + len(starts) // _TURN_LABELS]:
        yield tag("text.across", str(turn), x=f"{starts[turn]:.2f}%", y="100%", dy=16)


def _dots(
    report: Report, link: Callable[[int], Mapping[str, str]], xs: list[float], ys: list[float]
) -> Iterator[Element]:
    """The turning points come last, so that they lie on top."""
    moments, turning = report.review.moments, report.turning_points
    for place in (*(at for at in report.notable if at not in turning), *turning):
        moment, x, y = moments[place], f"{xs[place + 1]:.2f}%", f"{ys[place + 1]:.1f}%"
        grade = moment.judgement.grade if moment.judgement and sign_of(moment) else "cards"
        parts = [tag(f"circle.{grade}", cx=x, cy=y, r=9 if place in turning else 4.5)]
        if place in turning:
            parts.append(tag("text.number", str(turning.index(place) + 1), x=x, y=y))
        yield tag("a", parts, tag("title", report.title(moment)), tabindex=-1, **link(place))
