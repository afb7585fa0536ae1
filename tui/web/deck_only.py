"""The page of a deck-only game."""

from advisor.rules.deck_only import odds
from advisor.rules.deck_only.state import DeckState
from tui.display import deck_only
from tui.taps.table import NOT_SAVED
from tui.web.page_data import Page, Sight


def deck_page(sight: Sight) -> Page | None:
    view = sight.context.view
    if not isinstance(view.state, DeckState):
        return None
    regions = sight.draw(
        *("said", "ask", "dock", "more", "deck_status", "deck_news", "deck_risk"),
        view=view,
        state=view.state,
        risk=odds.risk(view.state),
        deck=deck_only,
        plan=None,
        not_saved=NOT_SAVED,
    )
    return Page("game no-map deck", {k.removeprefix("deck_"): html for k, html in regions.items()})
