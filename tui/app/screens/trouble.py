"""What has gone wrong with the players' files, on screens that wait for an answer."""

from collections.abc import Callable
from functools import partial

from advisor.record import Game, library
from tui.app.screens.form import FormScreen
from tui.entry.files import ask_path
from tui.entry.questions import Choice, Dialogue, menu
from tui.live.open_games import OpenGames, why_unsaved


class TroubleScreen(FormScreen):
    TITLE_TEXT = "Trouble with a file"
    WITH_MAP = False

    def __init__(self, notice: str) -> None:
        super().__init__()
        self._notice = notice

    def begin(self) -> None:
        choices = [Choice(None, "Go on")]
        self.start_dialogue(lambda: menu("What now?", choices, guide=[self._notice]), self.dismiss)


class QuitScreen(FormScreen):
    """Calls `leave` once every game is saved, or given up."""

    TITLE_TEXT = "Before you quit"
    WITH_MAP = False

    def __init__(self, games: OpenGames, leave: Callable[[], object]) -> None:
        super().__init__()
        self._games, self._leave = games, leave

    def begin(self) -> None:
        if unsaved := self._games.unsaved():
            self.start_dialogue(partial(self._ask, unsaved[0]), self.carry_out)
        else:
            self.rest()
            self._leave()

    def _ask(self, game: Game) -> Dialogue[Callable[[], object]]:
        choices: list[Choice[Callable[[], object] | None]] = [
            Choice(partial(setattr, self, "remark", "That failed again."), "Try again"),
            Choice(None, "Save the game elsewhere"),
            Choice(self.dismiss, "Do not quit"),
            Choice(self._games.discard, "Quit, and lose those entries"),
        ]
        if handler := (yield from menu("What now?", choices, guide=[why_unsaved(game)])):
            return handler
        path = yield from ask_path("Save the game as", library.new_path().name)
        return lambda: game.save_as(path) if path else None
