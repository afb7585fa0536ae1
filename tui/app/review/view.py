"""Draws the review screen."""

from collections.abc import Sequence
from typing import Any, Final

from rich.text import Text
from textual.geometry import Region, Size

from search.review import commentary, scale
from search.review.findings import Judgement, Progress
from tui.app import prompt_bar
from tui.app.map.chart import chart_height, largest_size
from tui.app.prompt_bar import Key
from tui.app.review.cursor import ReviewCursor
from tui.app.review.frame import BOARD, BoardFrame, hands, tracks, with_typed_route
from tui.app.text_panel import place
from tui.display.lines import spread, wrap
from tui.display.phrases import phrase
from tui.display.piece_style import PieceStyle
from tui.entry.line import EntryLine
from tui.report.text import details, lessons, opening, overview
from tui.report.text_graph import graph, legend
from tui.report.wording import Report

_WORDS: Final = 8  # lines kept for a moment's details, before the graph gets any
_NOTICE_WIDTH: Final = 48
_SUMMARY_KEYS: Final = (
    Key("Enter", "step through", "enter"),
    Key("N", "next mistake", "n"),
    Key("D", "drill", "d"),
    Key("F", "figures", "f"),
    Key("P", "by player", "p"),
    Key("W", "web page", "w"),
    Key("1 2 3", "turning points", "1"),
    Key("Esc", "back", "escape"),
)
_ASKING_KEYS: Final = (Key("Enter", "takes it", "enter"), Key("Esc", "back", "escape"))


class ReviewView(BoardFrame):
    def draw_waiting(
        self, progress: Progress | None, doing: str, style: PieceStyle, size: Size
    ) -> None:
        width = max(min(_NOTICE_WIDTH, size.width - 2), 6)
        lines = wrap(self.remark or doing, width)
        if not self.remark:
            lines += [Text(), _progress_bar(progress, style, width)]
        footer = prompt_bar.footer([Key("Esc", "cancel", "escape")], style, width)
        self._frame(Text("Review", style.strong), [footer], size)
        place(self._map, None)
        place(self._graph, None)
        middle = Region((size.width - width) // 2, size.height // 3, width, len(lines))
        self._words.put(lines, middle)

    def draw(
        self, cursor: ReviewCursor, line: EntryLine[Any] | None, judging: bool, size: Size
    ) -> None:
        report, width = cursor.report, size.width - 2
        bar = self._bar(line, _ASKING_KEYS if line else _keys(cursor), report.style, width)
        self._frame(_title(cursor, width), bar, size)
        room = size.height - 1 - len(bar)
        if cursor.stepping:
            top, bars = _heights(size)
            self._map.show(with_typed_route(cursor.scene, line))
            picture = graph(report, width, bars, cursor.at) if bars else []
            words = _words(cursor, width, judging)
        else:
            top, words = 0, _summary(cursor, width)
            picture = _large_graph(report, width, max(room - len(words), room // 3))
        place(self._map, Region(0, 1, size.width, top) if top else None)
        self._graph.put(picture, Region(1, 1 + top, width, len(picture)))
        top += len(picture)
        self._words.put(words, Region(1, 1 + top, width, max(room - top, 0)))


def _progress_bar(progress: Progress | None, style: PieceStyle, width: int) -> Text:
    share = progress.done / max(progress.total, 1) if progress else 0.0
    done = round(share * (width - 5))
    rest = "░" * (width - 5 - done)
    return Text.assemble(("█" * done, style.accent), (rest, style.line), f" {share:.0%}")


def _title(cursor: ReviewCursor, width: int) -> Text:
    report, style = cursor.report, cursor.report.style
    title = Text.assemble(("Review  ", style.strong), report.headline)
    if cursor.stepping:
        return spread(title, tracks(cursor.scene.state, style), width)
    team = Text(", ".join(map(style.who, report.state.players)))
    team.truncate(max(width - title.cell_len - 2, 1), overflow="ellipsis")
    return spread(title, team, width)


def _summary(cursor: ReviewCursor, width: int) -> list[Text]:
    report = cursor.report
    story = [*opening(report, width), *lessons(report, width, "D practises these on the map.")]
    figures = overview(report, width, cursor.by_player)
    return figures if cursor.figures_first else [*story, Text(), *figures]


def _large_graph(report: Report, width: int, room: int) -> list[Text]:
    bars = next((height for height in (11, 9, 7, 5) if height + 5 <= room), 3)
    picture = graph(report, width, bars)
    lines = [*picture, legend(report.style, width)] if picture else []
    return [*lines, Text()] if len(lines) < room else lines


def _heights(size: Size) -> tuple[int, int]:
    """Of the map and of the graph's bars. They stay the same from one moment to the next."""
    spare = size.height - 2 - _WORDS
    world = largest_size(size.width, spare - 9) or largest_size(size.width, min(spare, 17))
    top = chart_height(world[1]) if world else BOARD if spare >= BOARD - 3 else 0
    bars = min(spare - top - 6, 7)
    return top, bars if bars >= 2 else 0


def _keys(cursor: ReviewCursor) -> Sequence[Key]:
    if not cursor.stepping:
        return _SUMMARY_KEYS
    keys = [Key("←→", "step", "right"), Key("N", "next mistake", "n")]
    if judgement := cursor.moment.judgement:
        keys.append(Key("R", "retry", "r"))
        if judgement.loss:
            keys.append(Key("Space", "hide it" if cursor.with_answer else "answer", "space"))
    more = Key("B", "branch", "b"), Key("↑↓", "entry by entry", "down")
    return [*keys, *more, Key("Esc", "summary", "escape")]


def _words(cursor: ReviewCursor, width: int, judging: bool) -> list[Text]:
    report, style = cursor.report, cursor.report.style
    lines = details(report, cursor.moment, width, cursor.with_answer)
    if cursor.is_inside:
        last = phrase(report.steps[cursor.shown - 1].entry, style)
        lines += wrap(Text.assemble(("The map is after: ", style.accent), last), width, 2)
    if cursor.attempt:
        lines += [
            part for line in _attempt(cursor, cursor.attempt) for part in wrap(line, width, 2)
        ]
    elif judging:
        lines.append(Text("Weighing your try…", style.accent))
    return [*lines, Text(), *hands(cursor.scene.state, style, width)]


def _attempt(cursor: ReviewCursor, attempt: Judgement) -> list[Text]:
    report, style = cursor.report, cursor.report.style
    chances = style.say(commentary.attempt(attempt))
    if scale.passes(attempt):
        outcome = Text.assemble(("Passed. ", style.good), chances)
    else:
        again = f"{chances} R tries again, and Space shows the answer."
        outcome = Text.assemble(("Not yet. ", style.warning), again)
    return [Text.assemble(("Your try: ", style.accent), report.plan(attempt.played.lines)), outcome]
