"""The page of a deck-only game."""

from advisor.rules.deck_only import odds
from tui.display import deck_only
from tui.taps.table import NOT_SAVED
from tui.web.page_data import Page, Sight


def deck_page(sight: Sight) -> Page | None:
    view = sight.context.view
    if view.deck_only is None:
        return None
    regions = sight.draw(
        *("said", "ask", "dock", "more", "deck_status", "deck_news", "deck_risk"),
        view=view,
        state=view.deck_only,
        risk=odds.risk(view.deck_only),
        deck=deck_only,
        plan=None,
        not_saved=NOT_SAVED,
    )
    return Page("game no-map deck", {k.removeprefix("deck_"): html for k, html in regions.items()})
