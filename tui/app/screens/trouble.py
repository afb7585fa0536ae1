"""What has gone wrong with the players' files, on screens that wait for an answer."""

from tui.app.screens.form import FormScreen
from tui.entry.questions import Choice, menu


class TroubleScreen(FormScreen):
    TITLE_TEXT = "Trouble with a file"
    WITH_MAP = False

    def __init__(self, notice: str) -> None:
        super().__init__()
        self._notice = notice

    def begin(self) -> None:
        choices = [Choice(None, "Go on")]
        self.start_dialogue(lambda: menu("What now?", choices, guide=[self._notice]), self.dismiss)
