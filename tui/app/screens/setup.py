"""The set-up wizard's screen."""

from rich.text import Text

from advisor.record import Game
from search.api import router
from tui.app.screens.form import FormScreen
from tui.display.lines import heading
from tui.entry import deck_only
from tui.entry.setup import Start, wizard
from tui.live import saves
from tui.live.past_games import group_before
from tui.live.setup import GameSetup, last_names, last_options, remember


class SetupScreen(FormScreen):
    def __init__(self, start: Start) -> None:
        super().__init__()
        self._start = start

    def begin(self) -> None:
        if self._start is Start.DECK:
            self.start_dialogue(deck_only.set_up, self._open)
            return
        settings, style = self.advisor.settings, self.advisor.style
        last, names = last_options(settings), last_names(settings)
        level = group_before(None, settings).level()
        self.start_dialogue(
            lambda: wizard(self._start, last, style, settings.hide_hands, names, level), self._open
        )

    def head(self, width: int) -> list[Text]:
        return [heading(self._start.value, self.advisor.style, width), Text()]

    def _open(self, opening: GameSetup) -> None:
        app = self.advisor
        app.adopt(remember(app.settings, opening))
        app.open_game(saves.in_library(Game(router)), opening)
