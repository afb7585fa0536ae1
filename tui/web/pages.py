"""What one phone shows. A page fills some of the regions of `shell.html`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from markupsafe import Markup

from advisor.notation import canonical
from advisor.rules.options import Options
from advisor.rules.state import State
from tui.display.scene import Scene
from tui.display.waiting import waiting
from tui.live.recent import last_cards, placed
from tui.live.seats import Bystander, Phone
from tui.live.settings import HelpLevel
from tui.taps.context import TapContext
from tui.taps.menus import Menu
from tui.taps.table import NOT_SAVED, Receipt, SharedTable
from tui.taps.terrorist import action_phrase
from tui.taps.topics import NOW, applicable
from tui.web.templating import render

REGIONS: Final = (
    *("status", "marks", "said", "news", "advice", "ask", "dock"),  # the Play tab
    *("hands", "risk", "more", "sheet"),
)
GRID_FROM: Final = 13  # cities, which then stand in a column for each colour


@dataclass(frozen=True)
class Sight:
    """What a page is made from."""

    context: TapContext
    menu: Menu  # the question that the phone faces
    said: Receipt | None

    @property
    def at_rest(self) -> bool:
        return self.menu.path == (NOW,)

    @property
    def has_grid(self) -> bool:
        return sum(button.city is not None for button in self.menu.buttons) >= GRID_FROM

    def draw(self, *regions: str, **values: object) -> dict[str, Markup]:
        """Each region from the template of its name."""
        values |= {"sight": self, "menu": self.menu, "style": self.context.style}
        values |= {"topics": applicable(self.context), "GRID_FROM": GRID_FROM}
        return {region: render(region, **values) for region in regions}


@dataclass(frozen=True)
class Page:
    name: str  # the classes of the body, which choose the layout
    regions: dict[str, Markup]


def _form(sight: Sight) -> Page | None:
    """One question and no tabs: a game's set-up, or the choice of a place."""
    context = sight.context
    if context.host.live and context.phone.post is not None and sight.menu.path[0] != "new":
        return None
    scene = Scene(sight.menu.state or State(Options()))
    regions = sight.draw("said", "ask", "dock", "marks", scene=scene, hideout=None, plan=None)
    return Page("form", regions | {"status": render("title")})


def _game(sight: Sight) -> Page:
    context, menu = sight.context, sight.menu
    view, play = context.view, context.live.secret_play
    standing = play.standing() if context.phone.post is Bystander.TERRORIST else None
    plan = view.plan if sight.at_rest else None
    scene = Scene(
        menu.state or view.state,
        view.advice.risk.turn if view.advice.risk else None,
        menu.route or (plan.entries if plan else ()),
        placed(max(last_cards(view.steps), view.steps[-(view.added or 1) :], key=len)),
        hunting=view.help is not HelpLevel.RECORD,
    )
    regions = sight.draw(
        *(region for region in REGIONS if region != "sheet"),
        view=view,
        state=view.state,
        scene=scene,
        standing=standing,
        hideout=standing.secret.city if standing and standing.secret else None,
        action_phrase=action_phrase,
        plan=plan and "\n".join(map(canonical, plan.entries)),
        waiting=waiting(view),
        not_saved=NOT_SAVED,
    )
    return Page("game no-map" if sight.has_grid or not sight.at_rest else "game", regions)


PAGES: Final[list[Callable[[Sight], Page | None]]] = [_form]
"""The first that answers is shown, and the game if none does."""


def page_for(table: SharedTable, phone: Phone) -> Page:
    context = table.context(phone)
    sight = Sight(context, table.menu(context), table.said(phone))
    page = next(filter(None, (make(sight) for make in PAGES)), None) or _game(sight)
    return Page(page.name, dict.fromkeys(REGIONS, Markup()) | page.regions)


def first_page(table: SharedTable, phone: Phone) -> str:
    page = page_for(table, phone)
    return render("shell", page=page.name, revision=table.revision(phone), **page.regions)
