"""A review as plain text."""

from typing import Final

from rich.text import Text

from tui.display.lines import wrap
from tui.report.text import details, overview
from tui.report.text_graph import graph, legend
from tui.report.wording import Report

_GRAPH_HEIGHT: Final = 7
_NARROWEST: Final = 60


def plain(report: Report, width: int, by_player: bool) -> str:
    width = max(width, _NARROWEST)
    lines = [Text(f"{report.headline}."), *wrap(", ".join(report.team), width)]
    if bars := graph(report, width, _GRAPH_HEIGHT):
        lines += [*bars, legend(report.style, width)]
    lines += [Text(), *overview(report, width, by_player)]
    for moment in report.notable:
        lines += [Text(), *details(report, moment, width, with_answer=True)]
    return "\n".join(line.plain.rstrip() for line in lines)
