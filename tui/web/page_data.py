"""What a page is made from, and what it is: some of the regions of `shell.html`, filled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Final
from weakref import WeakKeyDictionary

from markupsafe import Markup

from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting
from tui.live.view import AdviceView, GameView
from tui.taps.context import TapContext
from tui.taps.menus import Menu
from tui.taps.places import own_code
from tui.taps.progress import Receipt
from tui.taps.topics import NOW, applicable
from tui.web.templating import render

REGIONS: Final = (
    *("status", "marks", "said", "news", "advice", "ask", "dock"),  # the Play tab
    *("hands", "risk", "more", "sheet", "told", "speech"),
)
PANELS: Final = ("hands", "risk", "more")  # each has a tab of its own
_CHOOSING: Final = (Awaiting.ACTION, Awaiting.DISCARD, Awaiting.ORDER)
# What these show of the advice. Whatever else changes them brings a new menu.
_STEADY: Final[dict[str, Callable[[AdviceView], object]]] = {
    **dict.fromkeys(("status", "ask", "more"), lambda advice: None),
    "hands": lambda advice: (advice.team_plan, advice.no_team_plan),
    "risk": lambda advice: advice.risk or advice,
}
_drawn: Final[WeakKeyDictionary[Menu, dict[str, tuple[object, Markup]]]] = WeakKeyDictionary()
GRID_FROM: Final = 13  # cities, which then stand in a column for each colour


@dataclass(frozen=True)
class Sight:
    """What a page is made from."""

    context: TapContext
    menu: Menu  # the question that the phone faces
    said: Receipt | None
    remark: str = ""  # what somebody has done to its entry
    later: tuple[str, ...] = ()  # the regions that are not wanted yet

    @property
    def at_rest(self) -> bool:
        return self.menu.path == (NOW,)

    @property
    def has_grid(self) -> bool:
        return sum(button.city is not None for button in self.menu.buttons) >= GRID_FROM

    @property
    def holding(self) -> str:
        """The classes of a page whose buttons stay put while the news above them changes."""
        if self.menu.has_cards:
            return "held with-cards"
        return "held" if self.at_rest and self.menu.buttons and not self.menu.listed else ""

    @property
    def is_choosing(self) -> bool:
        return awaiting(self.context.view.state) in _CHOOSING and not self.has_grid

    @property
    def offers_plans(self) -> bool:
        """While cards are being turned, a plan is worth the room only if it plays an event."""
        context = self.context
        if not (self.at_rest and context.host.live and context.phone.post is not None):
            return False
        if not (view := context.view).shows_advice:
            return False
        if awaiting(view.state) in _CHOOSING:
            return self.is_choosing  # or else the player has cards to name first
        return view.plan is not None or view.advice.weighing

    @property
    def is_seating(self) -> bool:
        unplaced = self.context.host.live is not None and self.context.phone.post is None
        return self.menu.path[0] == "place" or (self.menu.path[0] == NOW and unplaced)

    @property
    def code(self) -> str:
        return own_code(self.context) if "withdraw" in self.topics else ""

    @cached_property
    def topics(self) -> dict[str, str]:
        return applicable(self.context)

    def draw(self, *regions: str, **values: object) -> dict[str, Markup]:
        """Each region from the template of its name."""
        given = {"sight": self, "menu": self.menu, "topics": self.topics, "GRID_FROM": GRID_FROM}
        usual = {"style": self.context.style, "seat": self.context.seat}
        values = given | usual | dict.fromkeys(("plan", "standing", "hideout")) | values
        kept, drawn, view = _drawn.setdefault(self.menu, {}), {}, values.get("view")
        advice = view.advice if isinstance(view, GameView) else AdviceView()
        for region in regions:
            if region not in _STEADY or region in self.later:
                drawn[region] = Markup() if region in self.later else render(region, **values)
                continue
            shows = _STEADY[region](advice)
            if region not in kept or kept[region][0] != shows:
                kept[region] = shows, render(region, **values)
            drawn[region] = kept[region][1]
        return drawn


@dataclass(frozen=True)
class Page:
    name: str  # the classes of the body, which choose the layout
    regions: dict[str, Markup]
