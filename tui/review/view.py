"""Draws the review screen."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Final

from rich.text import Text
from textual.geometry import Region, Size
from textual.widget import Widget

from advisor.rules.state import State
from advisor.rules.status import is_cured
from search.review import scale
from search.review.findings import Judgement, Progress
from search.wording import percent
from tui.app import desk
from tui.app.desk import Key
from tui.app.entry.line import EntryLine
from tui.app.look import Look
from tui.app.map import MapView, Scene
from tui.app.map.chart import chart_height, largest_size
from tui.app.panels.waiting import HEALTH
from tui.app.phrases import phrase
from tui.app.sheet import Sheet, flow, place, spread, wrap
from tui.app.thinking.jobs import Health
from tui.review.graph import graph, legend
from tui.review.report import Report
from tui.review.sheets import details, overview
from tui.review.tour import Tour

_BOARD: Final = 12  # lines of the compact board
_WORDS: Final = 8  # lines kept for a moment's details, before the graph gets any
_BAR: Final = 40
_SUMMARY_KEYS: Final = (
    Key("Enter", "step through", "enter"),
    Key("N", "next mistake", "n"),
    Key("1 2 3", "turning points", "1"),
    Key("P", "by player", "p"),
    Key("W", "web page", "w"),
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

    def draw_waiting(
        self, progress: Progress | None, health: Health | None, look: Look, size: Size
    ) -> None:
        width = min(_BAR, size.width - 8)
        share = progress.done / max(progress.total, 1) if progress else 0.0
        done = round(share * width)
        bar = Text.assemble(
            ("█" * done, look.accent), ("░" * (width - done), look.line), f" {share:.0%}"
        )
        doing = "Weighing each decision and each card."
        if health in (Health.COMPILING, Health.FAILED):
            doing = HEALTH[health]
        lines = wrap(self.remark or doing, width + 5) + ([] if self.remark else [Text(), bar])
        self._frame(
            Text("Review", look.strong),
            [desk.footer([Key("Esc", "cancel", "escape")], look, width)],
            size,
        )
        place(self._map, None)
        place(self._graph, None)
        place(
            self._words,
            Region((size.width - width - 5) // 2, size.height // 3, width + 5, len(lines)),
        )
        self._words.show(lines)

    def draw(self, tour: Tour, line: EntryLine[Any] | None, judging: bool, size: Size) -> None:
        report, width = tour.report, size.width - 2
        look = report.look
        bar = wrap(Text(self.remark, look.warning), width) if self.remark else []
        if line:
            rows = len(line.question.choices) if line.question.listed else 1
            bar += [*desk.guide(line, width), desk.prompt(line, look, width)]
            bar += desk.offers(line, look, width, min(rows, 4))
        bar.append(desk.footer(_ASKING_KEYS if line else _keys(tour), look, width))
        scene = _scene(tour, line) if tour.stepping else None
        title = Text.assemble(("Review  ", look.strong), report.headline)
        aside = (
            _tracks(scene.state, look)
            if scene
            else Text(", ".join(map(look.who, report.state.players)))
        )
        aside.truncate(
            max(width - title.cell_len - 2, width // 2 if scene else 1), overflow="ellipsis"
        )
        self._frame(spread(title, aside, width), bar, size)

        room = size.height - 1 - len(bar)
        if scene:
            self._map.show(scene)
            top, bars = _heights(size)
            picture = graph(report, width, bars, tour.at) if bars else []
            words = _words(tour, scene.state, width, judging)
        else:
            top, words = 0, overview(report, width, tour.by_player)
            picture = graph(report, width, min(max(room - len(words) - 5, 3), 11) - 1 | 1)
            picture = [*picture, spread(Text(), legend(look), width)] if picture else []
            picture += [Text()] * (len(picture) + len(words) < room)
        place(self._map, Region(0, 1, size.width, top) if top else None)
        _put(self._graph, picture, Region(1, 1 + top, width, len(picture)))
        top += len(picture)
        _put(self._words, words, Region(1, 1 + top, width, max(room - top, 0)))

    def _frame(self, title: Text, bar: Sequence[Text], size: Size) -> None:
        for sheet, lines, top in (
            (self._title, [title], 0),
            (self._desk, bar, size.height - len(bar)),
        ):
            margined = [Text.assemble(" ", line) for line in lines]
            _put(sheet, margined, Region(0, top, size.width, len(lines)))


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


def _words(tour: Tour, state: State, width: int, judging: bool) -> list[Text]:
    report, look = tour.report, tour.report.look
    lines = details(report, tour.moment, width, tour.with_answer)
    if tour.is_inside:
        last = phrase(report.steps[tour.shown - 1].entry, look)
        lines += wrap(Text.assemble(("The map is after: ", look.accent), last), width, 2)
    if tour.attempt:
        lines += [part for line in _attempt(report, tour.attempt) for part in wrap(line, width, 2)]
    elif judging:
        lines.append(Text("Weighing your try…", look.accent))
    hands = [
        Text.assemble(
            look.pawn(player.role), " ", (look.who(player), look.strong), " "
        ).append_text(
            Text(" ").join(look.card(card) for card in (*player.hand, player.stored) if card)
        )
        for player in state.players
    ]
    return [*lines, Text(), *flow(hands, width, gap=3)]


def _attempt(report: Report, attempt: Judgement) -> list[Text]:
    look = report.look
    chances = f"{percent(attempt.played.win)} to win, against {percent(attempt.best.win)}"
    if scale.passes(attempt):
        outcome = Text.assemble(("Passed: ", look.good), f"{chances} for the best plan.")
    else:
        again = f"{chances}. R tries again, and Space shows the answer."
        outcome = Text.assemble(("Not yet: ", look.warning), again)
    return [Text.assemble(("Your try: ", look.accent), report.plan(attempt.played.lines)), outcome]
