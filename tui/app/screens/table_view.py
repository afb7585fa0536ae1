"""Draws a live game and its entry line."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Final

from rich.text import Text
from textual.geometry import Region, Size
from textual.widget import Widget

from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from search.analysis.apply_entries import DECIDING
from tui.app import prompt_bar
from tui.app.layout import STATUS_HEIGHT, Panel, PanelPage, arrange
from tui.app.map.regions import busy_height
from tui.app.map.view import MapView
from tui.app.panels import advice, decks, hands, log, notice, risk, status
from tui.app.prompt_bar import Key
from tui.app.text_panel import TextPanel, place
from tui.display.piece_style import PieceStyle
from tui.display.scene import Scene
from tui.entry.calling import Command
from tui.entry.line import EntryLine
from tui.live.recent import last_cards, placed
from tui.live.settings import HelpLevel
from tui.live.view import GameView

_PANELS: Final[Mapping[Panel, Callable[[GameView, PieceStyle, Size], list[Text]]]] = {
    Panel.HANDS: hands.hands,
    Panel.COACH: lambda view, style, size: advice.coach(view, style, size.width),
    Panel.ADVICE: advice.advice,
    Panel.TEAM: advice.team,
    Panel.RISK: risk.risk,
    Panel.DECKS: decks.decks,
    Panel.LOG: log.log,
}
_OF_THE_SEARCH: Final = (Panel.COACH, Panel.ADVICE, Panel.TEAM, Panel.RISK)
_FOOTER: Final = "undo", "redo", "reveal", "history", "idea", "position"
_LABELS: Final = {"reveal": "show", "advice": "plan", "idea": "our idea"}
_ASIDE_KEYS: Final = (
    Key("Enter", "takes the highlighted", "enter"),
    Key("Tab", "next", "tab"),
    Key("Esc", "back", "escape"),
)
_TYPE: Final = "type its first letters"
_OR_TYPE: Final = ", or type your own"


class TableView:
    def __init__(self, notices: notice.Notices) -> None:
        self.notices = notices
        self.commands: Mapping[str, Command] = {}  # those that apply
        self.page = PanelPage.OVERVIEW
        self.stale = True  # the game has changed since the panels were drawn
        self.news = False  # only what the search says has
        self.panels = {panel: TextPanel(id=panel.name.lower()) for panel in Panel}
        self._map = MapView()
        self._status = TextPanel(id="status", classes="bar")
        self._notice = TextPanel(id="notice")
        self._prompt_bar = TextPanel(id="prompt", classes="bar")
        self._regions: dict[Panel, Region] = {}
        self._notice_lines: list[Text] = []

    @property
    def widgets(self) -> Iterable[Widget]:
        return self._status, self._map, *self.panels.values(), self._notice, self._prompt_bar

    def draw(
        self, view: GameView, style: PieceStyle, line: EntryLine[Any], aside: bool, size: Size
    ) -> None:
        width, height = size
        if self.stale or self.news:
            self._status.put(status.status(view, style, size), Region(0, 0, width, STATUS_HEIGHT))
            self._notice_lines = notice.notice(view, style, self.notices, width - 2)
        bar = _bar(view, style, self.commands, line, aside, size)
        said = prompt_bar.guide(line, width - 2) if aside else self._notice_lines
        room = min(len(said), height // 2)
        self._prompt_bar.put_at_foot(bar, size)
        above = Region(0, height - len(bar) - room, width, room)
        self._notice.put([Text.assemble(" ", each) for each in said], above)

        def coach_height(across: int) -> int:
            return len(advice.coach(view, style, across))

        foot = len(bar) + room
        is_idle = aside or not (view.plan or view.advice.lines or awaiting(view.state) in DECIDING)
        wants = (
            coach_height,
            partial(advice.plan_height, view, style),
            partial(hands.legible_height, view, style),
            busy_height(view.state),
        )
        board, regions = arrange(size, self.page, foot, _unwanted(view), is_idle, *wants)
        place(self._map, board)
        self._map.show(_scene(view, line, aside))
        for panel, text_panel in self.panels.items():
            region = regions.get(panel)
            place(text_panel, region)
            answered = self.news and panel in _OF_THE_SEARCH
            if region and (self.stale or answered or self._regions != regions):
                alone = panel is Panel.ADVICE and Panel.TEAM not in regions
                content = partial(advice.advice, with_team=False) if alone else _PANELS[panel]
                text_panel.show(content(view, style, region.size), from_end=panel is Panel.LOG)
        self._regions = regions
        self.stale = self.news = False


def _unwanted(view: GameView) -> frozenset[Panel]:
    panels = set()
    if not view.gives_hints:
        panels |= {Panel.ADVICE, Panel.TEAM}
    if view.help is HelpLevel.RECORD or not view.in_play:
        panels.add(Panel.RISK)
    return frozenset(panels)


def _scene(view: GameView, line: EntryLine[Any], aside: bool) -> Scene:
    question, odds = line.question, view.advice.risk
    if question.state:
        return Scene(question.state)
    route = question.route + (line.highlighted.route if line.highlighted else ())
    if not aside and line.untouched and line.place is None and (plan := view.plan):
        route = plan.entries
    heat = odds.turn if odds else None
    fresh = view.recap.cubes if view.recap else placed(last_cards(view.steps))
    return Scene(view.state, heat, route, fresh, view.help is not HelpLevel.RECORD)


def _bar(
    view: GameView,
    style: PieceStyle,
    commands: Mapping[str, Command],
    line: EntryLine[Any],
    aside: bool,
    size: Size,
) -> list[Text]:
    """Two lines in a turn's own dialogue, so that the panels keep still while one types."""
    width, question = size.width - 2, line.question
    last_keys = [Key("^P", "commands", "ctrl+p"), Key("F1", "help", "f1")]
    if aside or question.listed:
        rows = min(len(question.choices), size.height // 4) if question.listed else question.rows
        offers = prompt_bar.offers(line, style, width, rows)
        footer = prompt_bar.footer([*_ASIDE_KEYS, *last_keys], style, width)
        return [prompt_bar.prompt(line, style, width), *offers, footer]
    if not line.untouched or line.place is not None:
        offers = prompt_bar.offers(line, style, width, 1)
        return [prompt_bar.prompt(line, style, width, "" if any(offers) else _TYPE), *offers]
    prompt = prompt_bar.prompt(line, style, width, _hint(view, line, width))
    prompt.rstrip()
    if not view.plan and width - prompt.cell_len > 24:
        prompt.append("  ").append(prompt_bar.offers(line, style, width - prompt.cell_len, 1)[0])
    return [prompt, prompt_bar.footer([*_resting_keys(view, commands), *last_keys], style, width)]


def _hint(view: GameView, line: EntryLine[Any], width: int) -> str:
    if view.plan:
        accepts = f"Enter accepts plan {view.advice.shortlist.place + 1}"
        fits = len(f"{line.question.prompt} ›   {accepts}{_OR_TYPE}") <= width
        return accepts + _OR_TYPE * fits
    if line.question.default or not view.in_play:
        return ""
    return "type a city or an action" if awaiting(view.state) is Awaiting.ACTION else _TYPE


def _resting_keys(view: GameView, commands: Mapping[str, Command]) -> list[Key]:
    keys = []
    if plan := view.plan:
        keys.append(Key("Enter", "plan", "enter"))
        keys += [Key("Space", "next action", "space")] * (len(plan.entries) > 1)
    if len(view.advice.shortlist.plans) > 1:
        keys.append(Key("↑↓", "other plans", "down"))
    hints = ("hint",) * (view.help is HelpLevel.HINTS)

    def keys_of(*words: str) -> list[Key]:
        shown = (commands[word] for word in words if word in commands)
        return [Key(c.shortcut, _LABELS.get(c.word, c.word), c.key) for c in shown]

    asking = keys_of("override", "advice", *hints, *("why",) * bool(view.plan or view.advice.lines))
    return [*keys, *asking, Key("Tab", "more", "tab"), *keys_of(*_FOOTER)]
