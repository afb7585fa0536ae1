"""Draws the review screen."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Final

from rich.text import Text
from textual.geometry import Region, Size
from textual.widget import Widget

from advisor.rules.state import Player, State
from advisor.rules.status import is_cured
from search.review import scale
from search.review.findings import Judgement, Progress
from search.wording import percent
from tui.app import prompt_bar
from tui.app.entry.line import EntryLine
from tui.app.map import MapView, Scene
from tui.app.map.chart import chart_height, largest_size
from tui.app.phrases import phrase
from tui.app.piece_style import Look
from tui.app.prompt_bar import Key
from tui.app.review.cursor import Tour
from tui.app.review.graph import graph, legend
from tui.app.review.sheets import details, overview
from tui.app.text_panel import Sheet, flow, place, spread, wrap
from tui.report.wording import Report

_BOARD: Final = 12  # lines of the compact board
_WORDS: Final = 8  # lines kept for a moment's details, before the graph gets any
_NOTICE_WIDTH: Final = 48
_SUMMARY_KEYS: Final = (
    Key("Enter", "step through", "enter"),
    Key("N", "next mistake", "n"),
    Key("P", "by player", "p"),
    Key("W", "web page", "w"),
    Key("1 2 3", "turning points", "1"),
    Key("Esc", "back", "escape"),
)
_ASKING_KEYS: Final = (Key("Enter", "takes it", "enter"), Key("Esc", "back", "escape"))


class ReviewView:
    def __init__(self) -> None:
        self.remark = ""
        self._map = MapView()
        self._title, self._desk = (Sheet(id=name, classes="bar") for name in ("title", "desk"))
        self._graph, self._words = Sheet(id="graph"), Sheet(id="words")

    @property
    def widgets(self) -> Iterable[Widget]:
        return self._title, self._map, self._graph, self._words, self._desk

    def scroll(self, lines: int) -> None:
        self._words.scroll_lines(lines)

    def draw_waiting(self, progress: Progress | None, doing: str, look: Look, size: Size) -> None:
        width = max(min(_NOTICE_WIDTH, size.width - 2), 6)
        lines = wrap(self.remark or doing, width)
        if not self.remark:
            lines += [Text(), _progress_bar(progress, look, width)]
        footer = prompt_bar.footer([Key("Esc", "cancel", "escape")], look, width)
        self._frame(Text("Review", look.strong), [footer], size)
        place(self._map, None)
        place(self._graph, None)
        middle = Region((size.width - width) // 2, size.height // 3, width, len(lines))
        _put(self._words, lines, middle)

    def draw(self, tour: Tour, line: EntryLine[Any] | None, judging: bool, size: Size) -> None:
        report, width = tour.report, size.width - 2
        bar = self._bar(tour, line, width)
        self._frame(_title(tour, width), bar, size)
        room = size.height - 1 - len(bar)
        if tour.stepping:
            top, bars = _heights(size)
            self._map.show(_scene(tour, line))
            picture = graph(report, width, bars, tour.at) if bars else []
            words = _words(tour, width, judging)
        else:
            top, words = 0, overview(report, width, tour.by_player)
            picture = _large_graph(report, width, room - len(words))
        place(self._map, Region(0, 1, size.width, top) if top else None)
        _put(self._graph, picture, Region(1, 1 + top, width, len(picture)))
        top += len(picture)
        _put(self._words, words, Region(1, 1 + top, width, max(room - top, 0)))

    def _bar(self, tour: Tour, line: EntryLine[Any] | None, width: int) -> list[Text]:
        look = tour.report.look
        bar = wrap(Text(self.remark, look.warning), width) if self.remark else []
        if line:
            rows = min(len(line.question.choices), 4) if line.question.listed else 1
            bar += [*prompt_bar.guide(line, width), prompt_bar.prompt(line, look, width)]
            bar += prompt_bar.offers(line, look, width, rows)
        return [*bar, prompt_bar.footer(_ASKING_KEYS if line else _keys(tour), look, width)]

    def _frame(self, title: Text, bar: Sequence[Text], size: Size) -> None:
        _put(self._title, [Text.assemble(" ", title)], Region(0, 0, size.width, 1))
        bottom = Region(0, size.height - len(bar), size.width, len(bar))
        _put(self._desk, [Text.assemble(" ", line) for line in bar], bottom)


def _progress_bar(progress: Progress | None, look: Look, width: int) -> Text:
    share = progress.done / max(progress.total, 1) if progress else 0.0
    done = round(share * (width - 5))
    rest = "░" * (width - 5 - done)
    return Text.assemble(("█" * done, look.accent), (rest, look.line), f" {share:.0%}")


def _title(tour: Tour, width: int) -> Text:
    report, look = tour.report, tour.report.look
    title = Text.assemble(("Review  ", look.strong), report.headline)
    if tour.stepping:
        return spread(title, _tracks(tour.scene.state, look), width)
    team = Text(", ".join(map(look.who, report.state.players)))
    team.truncate(max(width - title.cell_len - 2, 1), overflow="ellipsis")
    return spread(title, team, width)


def _large_graph(report: Report, width: int, room: int) -> list[Text]:
    """An odd number of bars, so that 50% has a line of its own."""
    bars = next((height for height in (11, 9, 7, 5) if height + 5 <= room), 3)
    picture = graph(report, width, bars)
    lines = [*picture, legend(report.look, width)] if picture else []
    return [*lines, Text()] if len(lines) < room else lines


def _put(sheet: Sheet, lines: Sequence[Text], region: Region) -> None:
    place(sheet, region)
    sheet.show(lines)


def _heights(size: Size) -> tuple[int, int]:
    """Of the map and of the graph's bars. They stay the same from one moment to the next."""
    spare = size.height - 2 - _WORDS
    world = largest_size(size.width, spare - 9) or largest_size(size.width, min(spare, 17))
    top = chart_height(world[1]) if world else _BOARD if spare >= _BOARD - 3 else 0
    bars = min(spare - top - 6, 7)
    return top, bars if bars >= 2 else 0


def _keys(tour: Tour) -> Sequence[Key]:
    if not tour.stepping:
        return _SUMMARY_KEYS
    keys = [Key("←→", "step", "right"), Key("N", "next mistake", "n")]
    if judgement := tour.moment.judgement:
        keys.append(Key("R", "retry", "r"))
        if judgement.loss:
            keys.append(Key("Space", "hide it" if tour.with_answer else "answer", "space"))
    more = Key("B", "branch", "b"), Key("↑↓", "entry by entry", "down")
    return [*keys, *more, Key("Esc", "summary", "escape")]


def _scene(tour: Tour, line: EntryLine[Any] | None) -> Scene:
    scene = tour.scene
    if line is None:
        return scene
    route = line.question.route + (line.highlighted.route if line.highlighted else ())
    return replace(scene, route=route)


def _tracks(state: State, look: Look) -> Text:
    cures = [look.cubes(color) for color in state.diseases if is_cured(state, color)]
    counts = f"Epidemics {state.epidemics}  outbreaks {state.outbreaks}  cured "
    return Text.assemble(counts, *(cures or [Text("none")]))


def _words(tour: Tour, width: int, judging: bool) -> list[Text]:
    report, look = tour.report, tour.report.look
    lines = details(report, tour.moment, width, tour.with_answer)
    if tour.is_inside:
        last = phrase(report.steps[tour.shown - 1].entry, look)
        lines += wrap(Text.assemble(("The map is after: ", look.accent), last), width, 2)
    if tour.attempt:
        lines += [part for line in _attempt(report, tour.attempt) for part in wrap(line, width, 2)]
    elif judging:
        lines.append(Text("Weighing your try…", look.accent))
    hands = [_hand(player, look) for player in tour.scene.state.players]
    return [*lines, Text(), *flow(hands, width, gap=3)]


def _hand(player: Player, look: Look) -> Text:
    cards = [look.card(card) for card in (*player.hand, player.stored) if card]
    who = Text.assemble((look.who(player), look.strong))
    return Text(" ").join([look.pawn(player.role), who, *cards])


def _attempt(report: Report, attempt: Judgement) -> list[Text]:
    look = report.look
    chances = f"{percent(attempt.played.win)} to win, against {percent(attempt.best.win)}"
    if scale.passes(attempt):
        outcome = Text.assemble(("Passed: ", look.good), f"{chances} for the best plan.")
    else:
        again = f"{chances}. R tries again, and Space shows the answer."
        outcome = Text.assemble(("Not yet: ", look.warning), again)
    return [Text.assemble(("Your try: ", look.accent), report.plan(attempt.played.lines)), outcome]
