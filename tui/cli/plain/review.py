"""A review as plain text."""

from typing import Final

from rich.text import Text

from tui.display.lines import wrap
from tui.report.text import details, lessons, opening, overview
from tui.report.text_graph import graph, legend
from tui.report.wording import Report

_GRAPH_HEIGHT: Final = 7
_NARROWEST: Final = 60


def plain(report: Report, width: int, by_player: bool, game: str = "GAME") -> str:
    width = max(width, _NARROWEST)
    lines = [Text(f"{report.headline}."), *wrap(", ".join(report.team), width), Text()]
    practice = f"To practise these on the map: pandemic-advisor drill {game}"
    lines += opening(report, width)
    if bars := graph(report, width, _GRAPH_HEIGHT):
        lines += [
            Text(),
            Text("Your chance of winning"),
            *bars,
            legend(report.style, width),
        ]
    lines += [
        Text(),
        *lessons(report, width, practice),
        Text(),
        *overview(report, width, by_player),
    ]
    for place in report.notable:
        moment = report.review.moments[place]
        lines += [Text(), *details(report, moment, width, with_answer=True)]
    return "\n".join(line.plain.rstrip() for line in lines)
