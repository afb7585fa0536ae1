"""The `why` screen: two plans side by side, and the likeliest next turns on the map."""

from itertools import zip_longest
from typing import Final

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region

from tui.app.map import regions
from tui.app.map.chart import chart_height, largest_size
from tui.app.map.view import MapView
from tui.app.panels.advice import steps
from tui.app.prompt_bar import Key, footer
from tui.app.screens.dialogue import DialogueScreen
from tui.app.text_panel import TextPanel, drawing_size, place
from tui.display.lines import flow, heading, spread, wrap
from tui.display.piece_style import PieceStyle
from tui.display.scene import Scene
from tui.display.why import Column, Row, Why, why
from tui.live.game import LiveGame

_SCROLL: Final = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "space": 10}
_TEXT_HEIGHT: Final = 26  # with less room than this under it, the map has pages of its own
_WIDEST: Final = 132
_TWO_COLUMNS: Final = 110  # from this width on, the figures stand beside the reasons
_TABLE_WIDTH: Final = 50
_FIGURE: Final = 10
_GUTTER: Final = 3


class WhyScreen(DialogueScreen):
    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self._live = live
        self._rival: int | None = None
        self._turned = 0  # how often Tab was pressed
        self._map, self._text, self._footer = (
            MapView(),
            TextPanel(id="why"),
            TextPanel(classes="bar"),
        )

    def compose(self) -> ComposeResult:
        self.rest()
        yield from (self._map, self._text, self._footer)

    def press(self, key: str, char: str | None) -> None:
        if key in _SCROLL:
            self._text.scroll_lines(_SCROLL[key])
        elif key in ("tab", "shift+tab"):
            self._turned += 1 if key == "tab" else -1
        elif key in ("2", "3"):
            self._rival = int(key) - 1
        elif key in ("enter", "f3", "q"):
            self.dismiss()
        elif char is None or key == "escape":
            super().press(key, None)

    def draw(self) -> None:
        view, size = self._live.view(), drawing_size(self.app)
        style, compared = (
            self.advisor.style.at(view.state).naming(view.state),
            why(view, self._rival),
        )
        width = min(size.width - 2, _WIDEST)
        keys, top = [Key("Esc", "back", "escape")], 0
        lines = [heading("Why", style, width), Text("There is no plan to explain.", style.faint)]
        if compared:
            world = largest_size(size.width, size.height - _TEXT_HEIGHT)
            pages = [*([] if world else [None]), *compared.columns]
            mapped = pages[self._turned % len(pages)]
            lines = why_lines(compared, style, width)
            if mapped:
                self._map.show(Scene(view.state, mapped.plan.risk, mapped.route))
                if not world:
                    world = largest_size(size.width, size.height - 8)
                    lines = _next_turns(mapped, style, width)
                top = chart_height(world[1]) if world else regions.HEIGHT
            following = pages[(self._turned + 1) % len(pages)]
            turn = f"plan {following.place + 1} on the map" if following else "figures"
            keys += [Key("Tab", turn, "tab")] * (len(pages) > 1)
            if len(view.advice.shortlist.plans) > 2:
                other = "2" if compared.columns[-1].place == 2 else "3"
                keys.append(Key(other, f"against plan {other}", other))
        place(self._map, Region(0, 0, size.width, top) if top else None)
        self._text.put(lines, Region((size.width - width) // 2, top, width, size.height - top - 1))
        self._footer.put_at_foot([footer([*keys, Key("↑↓", "scroll")], style, size.width)], size)


def why_lines(compared: Why, style: PieceStyle, width: int) -> list[Text]:
    is_wide = width >= _TWO_COLUMNS
    table_width = _TABLE_WIDTH if is_wide else min(width, _TABLE_WIDTH + _FIGURE)
    room = width - _TABLE_WIDTH - _GUTTER if is_wide else width
    first, *others = (_plan(column, style, room) for column in compared.columns)
    table = _table(compared, style, table_width)
    table += wrap(Text(style.say(compared.method), style.faint), table_width if is_wide else width)
    turns = [line for each in compared.columns for line in _next_turns(each, style, room)]
    first += [line for each in compared.matters for line in wrap(f"· {style.say(each)}", room, 2)]
    title = [heading("Why", style, width)]
    if not is_wide:
        return [*title, *first, *table, *(line for plan in others for line in plan), *turns]
    left = [*first, *(line for plan in others for line in (Text(), *plan)), Text(), *turns]
    pairs = zip_longest(left, table, fillvalue=Text())
    return [*title, *(spread(words, Text(), room + _GUTTER) + figures for words, figures in pairs)]


def _plan(column: Column, style: PieceStyle, width: int) -> list[Text]:
    idea = style.say(column.plan.title) if column.plan.title else ""
    title = Text(f"Plan {column.place + 1}  {idea}", style.accent)
    reasons = (wrap(f"  {style.say(each)}", width, indent=2) for each in column.plan.reasons)
    actions = flow(steps(column.plan.entries, style), width, indent=2)
    return [*wrap(title, width), *actions, *(line for reason in reasons for line in reason)]


def _next_turns(column: Column, style: PieceStyle, width: int) -> list[Text]:
    title = Text(f"Likeliest next turns after plan {column.place + 1}", style.strong)
    turns = column.next_turns or ("None to show.",)
    return [title, *(line for each in turns for line in wrap(f"  {style.say(each)}", width, 4))]


def _table(compared: Why, style: PieceStyle, width: int) -> list[Text]:
    names = "".join(f"{f'Plan {each.place + 1}  ':>{_FIGURE}}" for each in compared.columns)
    head = spread(Text(), Text(names, style.accent), width)
    return [head, *(_row(row, style, width) for row in compared.rows)]


def _row(row: Row, style: PieceStyle, width: int) -> Text:
    if not row.figures:
        return Text.assemble((style.say(row.label), style.strong))
    figures = Text()
    for column, figure in enumerate(row.figures):
        is_better = column == row.better
        marked = f"{figure} {'✓' if is_better else ' '}"
        figures.append(f"{marked:>{_FIGURE}}", style.good if is_better else "")
    return spread(Text(f" {style.say(row.label)}"), figures, width)
