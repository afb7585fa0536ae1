"""Draws a sitting and its entry line."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Final

from rich.text import Text
from textual.geometry import Region, Size
from textual.widget import Widget

from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from tui.app import prompt_bar
from tui.app.commands import Command
from tui.app.entry.line import EntryLine
from tui.app.layout import STATUS_HEIGHT, Page, Panel, floor_plan
from tui.app.map import MapView, Scene
from tui.app.panels import advice, decks, hands, log, notice, risk, status
from tui.app.prompt_bar import Key
from tui.app.settings import Help
from tui.app.text_panel import Sheet, place
from tui.live.game import Sitting
from tui.live.story import last_cards, placed

_PANELS: Final[Mapping[Panel, Callable[[Sitting, Size], list[Text]]]] = {
    Panel.HANDS: hands.hands,
    Panel.ADVICE: advice.advice,
    Panel.TEAM: advice.team,
    Panel.RISK: risk.risk,
    Panel.DECKS: decks.decks,
    Panel.LOG: log.log,
}
_OF_THE_SEARCH: Final = (Panel.ADVICE, Panel.TEAM, Panel.RISK)
_FOOTER: Final = {
    Command.FORCE: "override",
    Command.HINT: "hint",
    Command.UNDO: "undo",
    Command.REDO: "redo",
    Command.REVEAL: "show",
    Command.HISTORY: "history",
    Command.IDEA: "our idea",
    Command.POSITION: "position",
}
_ASIDE_KEYS: Final = (
    Key("Enter", "takes the highlighted", "enter"),
    Key("Tab", "next", "tab"),
    Key("Esc", "back", "escape"),
)
_TYPE: Final = "type its first letters"


class TableView:
    def __init__(self) -> None:
        self.page = Page.OVERVIEW
        self.stale = True  # the sitting has changed since the panels were drawn
        self.news = False  # only what the search says has
        self.sheets = {panel: Sheet(id=panel.name.lower()) for panel in Panel}
        self._map = MapView()
        self._status = Sheet(id="status", classes="bar")
        self._notice = Sheet(id="notice")
        self._desk = Sheet(id="desk", classes="bar")
        self._regions: dict[Panel, Region] = {}
        self._notice_lines: list[Text] = []

    @property
    def widgets(self) -> Iterable[Widget]:
        return self._status, self._map, *self.sheets.values(), self._notice, self._desk

    def draw(self, sitting: Sitting, line: EntryLine[Any], aside: bool, size: Size) -> None:
        width, height = size
        if self.stale or self.news:
            place(self._status, Region(0, 0, width, STATUS_HEIGHT))
            self._status.show(status.status(sitting, size))
            self._notice_lines = notice.notice(sitting, width - 2)
        bar = _margined(_bar(sitting, line, aside, size))
        said = prompt_bar.guide(line, width - 2) if aside else self._notice_lines
        said = _margined(said)
        room = max(min(len(said), height // 2), 0)
        place(self._desk, Region(0, height - len(bar), width, len(bar)))
        place(self._notice, Region(0, height - len(bar) - room, width, room))
        self._desk.show(bar)
        self._notice.show(said)

        board, regions = floor_plan(size, self.page, len(bar) + room, _unwanted(sitting), aside)
        place(self._map, board)
        self._map.show(_scene(sitting, line, aside))
        for panel, sheet in self.sheets.items():
            region = regions.get(panel)
            place(sheet, region)
            heard = self.news and panel in _OF_THE_SEARCH
            if region and (self.stale or heard or self._regions != regions):
                alone = panel is Panel.ADVICE and Panel.TEAM not in regions
                content = partial(advice.advice, with_team=False) if alone else _PANELS[panel]
                sheet.show(content(sitting, region.size), from_end=panel is Panel.LOG)
        self._regions = regions
        self.stale = self.news = False


def _margined(lines: Iterable[Text]) -> list[Text]:
    return [Text.assemble(" ", line) for line in lines]


def _unwanted(sitting: Sitting) -> frozenset[Panel]:
    panels = set()
    if not sitting.gives_hints:
        panels |= {Panel.ADVICE, Panel.TEAM}
    if sitting.settings.help is Help.RECORD or not sitting.in_play:
        panels.add(Panel.RISK)
    return frozenset(panels)


def _scene(sitting: Sitting, line: EntryLine[Any], aside: bool) -> Scene:
    question, counsel = line.question, sitting.counsel
    if question.state:
        return Scene(question.state)
    route = question.route + (line.highlighted.route if line.highlighted else ())
    if not aside and line.untouched and line.place is None and (plan := sitting.plan):
        route = plan.entries
    heat = counsel.outlook.turn if counsel.outlook and sitting.shows_risk else None
    fresh = placed(last_cards(sitting.game.steps))
    return Scene(sitting.state, heat, route, fresh, sitting.settings.help is not Help.RECORD)


def _bar(sitting: Sitting, line: EntryLine[Any], aside: bool, size: Size) -> list[Text]:
    """Two lines in a turn's own dialogue, so that the panels keep still while one types."""
    look, width, question = sitting.look, size.width - 2, line.question
    last_keys = [Key("^P", "commands", "ctrl+p"), Key("F1", "help", "f1")]
    if aside or question.listed:
        rows = min(len(question.choices), size.height // 4) if question.listed else question.rows
        offers = prompt_bar.offers(line, look, width, rows)
        footer = prompt_bar.footer([*_ASIDE_KEYS, *last_keys], look, width)
        return [prompt_bar.prompt(line, look, width), *offers, footer]
    if not line.untouched or line.place is not None:
        offers = prompt_bar.offers(line, look, width, 1)
        return [prompt_bar.prompt(line, look, width, "" if any(offers) else _TYPE), *offers]
    prompt = prompt_bar.prompt(line, look, width, _hint(sitting, line))
    prompt.rstrip()
    if not sitting.plan and width - prompt.cell_len > 24:
        prompt.append("  ").append(prompt_bar.offers(line, look, width - prompt.cell_len, 1)[0])
    return [prompt, prompt_bar.footer([*_resting_keys(sitting), *last_keys], look, width)]


def _hint(sitting: Sitting, line: EntryLine[Any]) -> str:
    if sitting.plan:
        return f"Enter accepts plan {sitting.counsel.shortlist.place + 1}, or type your own"
    if line.question.default or not sitting.in_play:
        return ""
    return "type a city or an action" if awaiting(sitting.state) is Awaiting.ACTION else _TYPE


def _resting_keys(sitting: Sitting) -> list[Key]:
    keys = []
    if plan := sitting.plan:
        keys.append(Key("Enter", "plan", "enter"))
        keys += [Key("Space", "next action", "space")] * (len(plan.entries) > 1)
    if sitting.shows_advice and len(sitting.counsel.shortlist.plans) > 1:
        keys.append(Key("↑↓", "other plans", "down"))
    keys.append(Key("Tab", "more panels", "tab"))
    applying = sitting.commands
    return keys + [Key(c.shortcut, does, c.key) for c, does in _FOOTER.items() if c in applying]
