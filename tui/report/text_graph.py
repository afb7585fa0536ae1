"""The graph of the chance of winning, in characters."""

from typing import Final

from rich.style import Style
from rich.text import Text

from search.review import summary
from search.review.commentary import GRADE_SIGNS, sign_of
from search.review.findings import Grade, Moment
from search.review.summary import Landmark
from tui.display.lines import flow
from tui.display.piece_style import PieceStyle, picks
from tui.report.axis import Axis
from tui.report.wording import LANDMARK_NAMES, LANDMARK_SIGNS, Report

_BLOCKS: Final = " ▁▂▃▄▅▆▇█"
_AXIS: Final = 5  # cells for the labels on the left


def grade_style(moment: Moment, style: PieceStyle) -> Style:
    styles = {
        Grade.EXCELLENT: style.good,
        Grade.INACCURACY: style.warning,
        Grade.MISTAKE: style.danger,
        Grade.BLUNDER: style.danger,
    }
    return styles.get(moment.judgement.grade, style.strong) if moment.judgement else style.strong


def graph(report: Report, width: int, height: int, at: int | None = None) -> list[Text]:
    """`height` lines of bars, and three for grades, landmarks and turns. A click picks a moment."""
    style, moments = report.style, report.review.moments
    if not moments or width <= _AXIS:
        return []
    columns = _columns(len(moments), width - _AXIS)
    axis = Axis.around(summary.chances(report.review))
    rows = {tick: int((1 - axis.height(tick)) * height) for tick in axis.ticks(1.4 / height)}
    labels = {min(row, height - 1): f"{tick:.0%}" for tick, row in reversed(rows.items())}
    lines = [Text.assemble((f"{labels.get(row, ''):>4}│", style.faint)) for row in range(height)]
    for places in columns:
        shown = (
            at
            if at in places
            else max(places, key=lambda place: abs(summary.points(moments[place])))
        )
        assert shown is not None
        ink = style.accent if shown == at else _bar_style(moments[shown], style)
        eighths = round(axis.height(moments[shown].win) * height * 8)
        for row, line in enumerate(lines):
            block = _BLOCKS[min(max(eighths - (height - 1 - row) * 8, 0), 8)]
            line.append("│" if block == " " and shown == at else block, ink + picks(str(shown)))
    grades, landmarks = _row(_grade_signs(report), columns), _row(_landmark_signs(report), columns)
    return [grades, *lines, landmarks, _turns(report, columns)]


def legend(style: PieceStyle, width: int) -> Text:
    """As much of it as fits, under the graph's bars."""
    parts = [
        Text.assemble(
            (sign, _landmark_style(mark, style)), (f" {LANDMARK_NAMES[mark]}", style.faint)
        )
        for mark, sign in LANDMARK_SIGNS.items()
    ]
    parts += [Text(f"{sign} {grade}", style.faint) for grade, sign in GRADE_SIGNS.items()]
    return flow(parts, width, indent=_AXIS, gap=2)[0]


def _columns(count: int, width: int) -> list[range]:
    """The moments that each column stands for."""
    starts = [column * count // width for column in range(width + 1)]
    return [range(start, max(starts[x + 1], start + 1)) for x, start in enumerate(starts[:-1])]


def _bar_style(moment: Moment, style: PieceStyle) -> Style:
    return grade_style(moment, style) if sign_of(moment) else style.line


def _landmark_style(landmark: Landmark, style: PieceStyle) -> Style:
    styles = {Landmark.EPIDEMIC: style.warning, Landmark.OUTBREAK: style.danger}
    return styles.get(landmark, style.good)


def _first_columns(columns: list[range]) -> dict[int, int]:
    return {place: x for x, places in reversed(list(enumerate(columns))) for place in places}


def _grade_signs(report: Report) -> list[list[Text]]:
    style = report.style
    return [
        [Text(f"{sign_of(moment)} ", grade_style(moment, style))] if sign_of(moment) else []
        for moment in report.review.moments
    ]


def _landmark_signs(report: Report) -> list[list[Text]]:
    return [
        [Text(LANDMARK_SIGNS[mark], _landmark_style(mark, report.style)) for mark in landmarks]
        for landmarks in report.landmarks
    ]


def _row(signs: list[list[Text]], columns: list[range]) -> Text:
    """Each moment's signs. Where they crowd, later ones are pushed right, and the last back."""
    firsts = _first_columns(columns)
    line, owed = Text(" " * _AXIS), sum(len(sign) for each in signs for sign in each)
    for place, each in enumerate(signs):
        for sign in each:
            line.append(" " * max(_AXIS + min(firsts[place], len(columns) - owed) - len(line), 0))
            line.append(sign.plain, sign.style)
            line.stylize(picks(str(place)), -len(sign))
            owed -= len(sign)
    return line


def _turns(report: Report, columns: list[range]) -> Text:
    line, last = "turn", 0
    for place, x in sorted(_first_columns(columns).items()):
        turn = report.review.moments[place].episode.turn
        if turn != last and len(line) < _AXIS + x <= _AXIS + len(columns) - len(str(turn)):
            line = f"{line:<{_AXIS + x}}{turn}"
        last = turn
    return Text.assemble((line, report.style.faint))
