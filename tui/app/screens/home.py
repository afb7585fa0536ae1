"""The first screen."""

from collections.abc import Callable
from functools import partial
from typing import Final

from rich.text import Text

from advisor.record import library
from tui.app.prompt_bar import Key
from tui.app.screens.form import FormScreen
from tui.app.screens.past import PastScreen, standing
from tui.app.screens.settings import SettingsScreen
from tui.app.screens.setup import SetupScreen
from tui.entry.questions import Choice, menu
from tui.entry.setup import Start
from tui.live.seating import last_served

_LOGO: Final = (
    "┏━┓┏━┓┏┓╻╺┳┓┏━╸┏┳┓╻┏━╸   ┏━┓╺┳┓╻ ╻╻┏━┓┏━┓┏━┓",
    "┣━┛┣━┫┃┗┫ ┃┃┣╸ ┃┃┃┃┃     ┣━┫ ┃┃┃┏┛┃┗━┓┃ ┃┣┳┛",
    "╹  ╹ ╹╹ ╹╺┻┛┗━╸╹ ╹╹┗━╸   ╹ ╹╺┻┛┗┛ ╹┗━┛┗━┛╹┗╸",
)
_NOTES: Final = {
    Start.NEW: "set up the box, and follow it here",
    Start.JOIN: "describe the table as it is now",
    Start.DECK: "enter only the infection cards, and see the odds",
    Start.PRACTICE: "the app deals, so no box is needed",
}


class HomeScreen(FormScreen):
    def begin(self) -> None:
        app = self.advisor
        choices: list[Choice[Callable[[], object]]] = []
        for game in app.games.unsaved():
            note = "its latest entries could not be saved"
            choices.append(Choice(partial(app.open_game, game), "Back to your game", note=note))
        games = library.saved_games()
        if going := next((game for game in games if game.options and not game.result), None):
            resume = partial(app.open_path, going.path)
            choices.append(Choice(resume, "Resume", note=standing(going, app.style)))
        for last in games[:1]:
            if last.result and last_served(last.path):
                again = partial(app.open_path, last.path)
                note = "for its review on the phones, or the next game"
                choices.append(Choice(again, "Back to the last game", note=note))
        for start, note in _NOTES.items():
            choices.append(Choice(partial(self._open, SetupScreen, start), start.value, note=note))
        if games:
            choices.append(
                Choice(partial(self._open, PastScreen), "Past games", note=f"{len(games)}")
            )
        choices += [
            Choice(app.drill, "Drills", note="your own mistakes, and puzzles"),
            Choice(app.show_phones, "Phones", note="let everybody join from a browser"),
            Choice(partial(self._open, SettingsScreen), "Settings"),
            Choice(app.exit, "Quit"),
        ]
        self.start_dialogue(lambda: menu("What now?", choices), lambda handler: handler())

    def _open(self, screen: Callable[..., FormScreen], *args: object) -> None:
        self.app.push_screen(screen(*args))

    def head(self, width: int) -> list[Text]:
        style = self.advisor.style
        tagline = Text("An unofficial companion for the board game Pandemic", style.faint)
        return [*(Text(row, style.accent) for row in _LOGO), tagline, Text()]

    def footer_keys(self) -> list[Key]:
        return [key for key in super().footer_keys() if key.key != "escape"]

    def escape(self) -> None:
        """There is nowhere to go back to."""
