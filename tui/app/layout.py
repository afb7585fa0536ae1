"""Where the map and each panel go, for any size of terminal."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Final, TypeAlias

from textual.geometry import Region, Size

from tui.app.map import regions
from tui.app.map.chart import WIDTHS, chart_height, largest_size

STATUS_HEIGHT: Final = 2
PROMPT_HEIGHT: Final = 3  # as a rule; it grows upward over the panels when it has more to say
_SIDE_WIDTH: Final = 44
_GUTTER: Final = 2
_LEAST_PANEL: Final = 4
_LEAST_PLAN: Final = 3  # across the whole width
_LEAST_HANDS: Final = 5
_PLAN_WIDTH: Final = 45  # at least, beside other panels
_HANDS_WIDTH: Final = 30


class Panel(Enum):
    HANDS = "hands"
    COACH = "coach"
    ADVICE = "advice"
    TEAM = "team plan"
    RISK = "risk"
    DECKS = "decks"
    LOG = "log"


class PanelPage(Enum):
    OVERVIEW = "overview"
    PLANS = "plans"
    DECKS = "decks"
    LOG = "log"

    def turned(self, step: int) -> "PanelPage":
        pages = list(PanelPage)
        return pages[(pages.index(self) + step) % len(pages)]


_Column: TypeAlias = tuple[int, Mapping[Panel, int]]  # shares of the width, and of the height
_PAGES: Final[Mapping[PanelPage, Sequence[_Column]]] = {
    PanelPage.PLANS: ((1, {Panel.ADVICE: 1}), (1, {Panel.TEAM: 1})),
    PanelPage.DECKS: ((2, {Panel.RISK: 1}), (3, {Panel.DECKS: 1})),
    PanelPage.LOG: ((1, {Panel.HANDS: 1}), (1, {Panel.LOG: 1})),
}
_SIDE: Final[_Column] = (1, {Panel.HANDS: 19, Panel.RISK: 10, Panel.DECKS: 17})
_BESIDE_SIDE: Final = ((13, {Panel.ADVICE: 1}), (10, {Panel.TEAM: 1}), (10, {Panel.LOG: 1}))
_WIDE: Final = (
    (36, {Panel.HANDS: 1}),
    (50, {Panel.ADVICE: 1}),
    (31, {Panel.RISK: 4, Panel.DECKS: 3}),
)
_WIDE_LOW: Final = ((36, {Panel.HANDS: 1}), (50, {Panel.ADVICE: 1}), (31, {Panel.RISK: 1}))
_TALL: Final = (
    (36, {Panel.HANDS: 2, Panel.LOG: 1}),
    (50, {Panel.ADVICE: 2, Panel.TEAM: 1}),
    (31, {Panel.RISK: 1, Panel.DECKS: 1}),
)
_NARROW: Final = ((2, {Panel.HANDS: 1}), (3, {Panel.ADVICE: 1}))
_PLAN_ALONE: Final = ((1, {Panel.ADVICE: 1}),)
_NARROW_TALL: Final = (
    (2, {Panel.HANDS: 2, Panel.RISK: 1}),
    (3, {Panel.ADVICE: 2, Panel.TEAM: 1}),
)


def arrange(
    size: Size,
    page: PanelPage,
    bar_height: int,
    unwanted: frozenset[Panel],
    is_idle: bool = False,
    coach_height: Callable[[int], int] = lambda _: 0,
    plan_height: Callable[[int], int] = lambda _: 0,
    hands_height: Callable[[int], int] = lambda _: 0,
    busy_height: int = regions.HEIGHT,
) -> tuple[Region | None, dict[Panel, Region]]:
    """The map's place and the panels'.

    When the prompt bar grows, the panels give way first. The map does only to keep the plan in
    view, unless the table `is_idle`: it has no plan to read. `coach_height` gives the lines
    that the coach's words take at a width, between the two, and `plan_height` the selected plan's.
    The compact board also gives way to the hands, down to its `busy_height`.
    """
    width, usual = size.width, size.height - STATUS_HEIGHT - PROMPT_HEIGHT
    bottom = size.height - bar_height
    panels: dict[Panel, Region] = {}
    if side := width >= WIDTHS[0] + _SIDE_WIDTH and usual >= 32:
        width -= _SIDE_WIDTH
        area = Region(width + 2, STATUS_HEIGHT, _SIDE_WIDTH - 3, bottom - STATUS_HEIGHT)
        panels = _share(area, [_SIDE], unwanted)
    world = largest_size(width, usual - 17) or largest_size(width, min(usual - 7, chart_height(3)))
    height = chart_height(world[1]) if world else regions.HEIGHT
    height += usual - height > 14  # a blank line, where there is one to spare
    if page is not PanelPage.OVERVIEW and usual - height < 10:
        height = 0
    words = 0 if is_idle else coach_height(width - 2)
    least = (
        0
        if is_idle
        else words + max(plan_height(width - 2), _LEAST_PLAN)
        if words
        else _LEAST_PANEL
    )
    height = max(min(height, bottom - STATUS_HEIGHT - least), 0)
    beside_hands = max(1 + plan_height(_PLAN_WIDTH), _LEAST_HANDS) if words else 0
    under_words = bottom - STATUS_HEIGHT - words
    if words and not world and under_words - beside_hands >= busy_height:
        wanted = max(beside_hands, hands_height(_HANDS_WIDTH))
        height = min(height, max(under_words - wanted, busy_height))
    top = STATUS_HEIGHT + height
    if words:
        panels[Panel.COACH], top = Region(1, top, width - 2, words), top + words
    room = usual - height - words
    if page is not PanelPage.OVERVIEW:
        columns = _PAGES[page]
    elif bottom - top < beside_hands and Panel.ADVICE not in unwanted:
        columns = _PLAN_ALONE
    elif side:
        columns = _BESIDE_SIDE
    elif width < 110:
        columns = _NARROW if room < 16 else _NARROW_TALL
    else:
        columns = _WIDE_LOW if room < 11 else _WIDE if room < 18 else _TALL
    if bottom - top >= (_LEAST_PLAN if words else _LEAST_PANEL):
        panels |= _share(Region(1, top, width - 2, bottom - top), columns, unwanted)
    return (Region(0, STATUS_HEIGHT, width, height) if height else None), panels


def _share(
    area: Region, columns: Sequence[_Column], unwanted: frozenset[Panel]
) -> dict[Panel, Region]:
    columns = _without(columns, unwanted)
    places = {}
    widths = _split(area.width + _GUTTER, [share for share, _ in columns])
    for (x, width), (_, panels) in zip(widths, columns, strict=True):
        heights = _split(area.height, list(panels.values()))
        for panel, (y, height) in zip(panels, heights, strict=True):
            places[panel] = Region(area.x + x, area.y + y, max(width - _GUTTER, 0), height)
    return places


def _without(columns: Sequence[_Column], unwanted: frozenset[Panel]) -> list[_Column]:
    """Where there is no advice to give, the risk takes its place, or else the log."""
    has_advice = any(Panel.ADVICE in panels for _, panels in columns)
    swap = has_advice and Panel.ADVICE in unwanted
    has_risk = Panel.RISK in unwanted or any(Panel.RISK in panels for _, panels in columns)
    stand_in = Panel.LOG if has_risk else Panel.RISK
    kept: list[_Column] = []
    for share, panels in columns:
        wanted = {
            panel: height
            for panel, height in panels.items()
            if panel not in unwanted and not (swap and panel is stand_in)
        }
        if swap and Panel.ADVICE in panels:
            wanted = {stand_in: 1}
        if wanted:
            kept.append((share, wanted))
    return kept


def _split(length: int, shares: Sequence[int]) -> list[tuple[int, int]]:
    """Each part's start and length."""
    ends = [round(length * sum(shares[: i + 1]) / sum(shares)) for i in range(len(shares))]
    return [(start, end - start) for start, end in zip([0, *ends], ends, strict=False)]
