"""Which page a phone shows: the game, a single question, the review or a drill."""

from collections.abc import Callable
from typing import Final

from markupsafe import Markup

from advisor.notation import canonical
from advisor.rules.options import Options
from advisor.rules.state import State
from tui.display.scene import Scene
from tui.display.waiting import waiting
from tui.display.why import why
from tui.live.recent import last_cards, placed
from tui.live.seating import Bystander, Phone
from tui.live.settings import HelpLevel
from tui.taps.progress import CANCEL
from tui.taps.table import NOT_SAVED, SharedTable
from tui.taps.topics import NEW, NEXT, may_speak
from tui.web.deck_only import deck_page
from tui.web.page_data import REGIONS, Page, Sight
from tui.web.speech import spoken
from tui.web.study import drill_page, review_page
from tui.web.templating import render

_FORMS: Final = (NEW, NEXT, CANCEL, "place", "catch-up")


def _form(sight: Sight) -> Page | None:
    """One question and no tabs: a game's set-up, or the choice of a place."""
    context, topic = sight.context, sight.menu.path[0]
    if context.host.live and context.phone.post is not None and topic not in _FORMS:
        return None
    scene = Scene(sight.menu.state or State(Options()))
    regions = sight.draw("said", "ask", "dock", "marks", scene=scene)
    name = "form mapped" if sight.menu.state else "form"
    return Page(name, regions | {"status": render("title")})


def _game(sight: Sight) -> Page:
    context, menu = sight.context, sight.menu
    view, play = context.view, context.live.secret_play
    standing = play.standing() if context.phone.post is Bystander.TERRORIST else None
    plan = view.plan if sight.offers_plans else None
    compared = why(view) if menu.path == ("why",) else None
    shown = compared.columns[0].route if compared else plan.entries if plan else menu.route
    latest = max(last_cards(view.steps), view.steps[-(view.added or 1) :], key=len)
    scene = Scene(
        menu.state or view.state,
        view.advice.risk.turn if view.advice.risk else None,
        shown,
        view.recap.cubes if view.recap else placed(latest),
        hunting=view.in_play and view.help is not HelpLevel.RECORD,
    )
    regions = sight.draw(
        *(region for region in REGIONS if region not in ("sheet", "told", "speech")),
        view=view,
        state=view.state,
        scene=scene,
        standing=standing,
        hideout=standing.secret.city if standing and standing.secret else None,
        plan=plan and "\n".join(map(canonical, plan.entries)),
        waiting=waiting(view),
        not_saved=NOT_SAVED,
    )
    if menu.path == ("why",):
        regions |= {"sheet": sight.draw("why", why=compared, state=view.state)["why"]}
    return Page(
        "game no-map" if sight.has_grid or menu.listed or menu.text is not None else "game", regions
    )


PAGES: Final[list[Callable[[Sight], Page | None]]] = [review_page, drill_page, _form, deck_page]
"""The first that answers is shown, and the game if none does."""


def page_for(table: SharedTable, phone: Phone, later: tuple[str, ...] = ()) -> Page:
    """Without the regions that are left for `later`."""
    context = table.context(phone)
    sight = Sight(context, table.menu(context), table.said(phone), table.remark(phone), later)
    page = next(filter(None, (make(sight) for make in PAGES)), None) or _game(sight)
    regions = dict.fromkeys(REGIONS, Markup()) | page.regions | sight.draw("told")
    if table.seating.speaker is phone and may_speak(context):
        regions["speech"] = render("speech", lines=spoken(context.live, context.style))
    drawn = {name: html for name, html in regions.items() if name not in later}
    return Page(f"{page.name} {sight.holding}".strip(), drawn)


def first_page(table: SharedTable, phone: Phone) -> str:
    page = page_for(table, phone)
    return render("shell", page=page.name, revision=table.revision(phone), **page.regions)
