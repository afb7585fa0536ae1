"""The set-up wizard's screen. Its answers are kept as a draft until the game is open."""

from functools import partial

from rich.text import Text

from advisor.record import Game
from tui.app.screens.drafting import DraftingScreen
from tui.app.screens.form import FormScreen
from tui.display.lines import heading
from tui.entry import deck_only
from tui.entry.drafts import Draft
from tui.entry.setup import Start, wizard
from tui.live import saves
from tui.live.past_games import group_before
from tui.live.setup import GameSetup, last_names, last_options, owned, remember


class SetupScreen(FormScreen, DraftingScreen):
    def __init__(self, start: Start) -> None:
        super().__init__()
        self._start = start

    def begin(self) -> None:
        self.offer_draft(Draft(self._start.name), "set-up", self._ask)

    def head(self, width: int) -> list[Text]:
        return [heading(self._start.value, self.advisor.style, width), Text()]

    def tell(self, notice: str) -> None:
        self.remark = self.remark or notice

    def _ask(self, draft: Draft) -> None:
        settings, style = self.advisor.settings, self.advisor.style
        last, names = last_options(settings), last_names(settings)
        level = group_before(None, settings).level()
        begin = partial(
            wizard,
            self._start,
            last,
            style,
            settings.hide_hands,
            names,
            level,
            owned(settings),
            settings.asks_help,
        )
        self.start_draft(
            deck_only.set_up if self._start is Start.DECK else begin, self._open, draft
        )

    def _open(self, opening: GameSetup) -> None:
        app = self.advisor
        app.adopt(remember(app.settings, opening))
        app.open_game(saves.in_library(Game()), opening)
