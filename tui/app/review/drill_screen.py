"""The drill screen: what each key does."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from search.drills.puzzles import Puzzle
from search.review.findings import Lesson
from tui.app.review.drill_view import DrillView
from tui.app.screens.dialogue import DialogueScreen
from tui.app.text_panel import drawing_size
from tui.display.piece_style import PieceStyle
from tui.entry.tried_turn import TRY, tried_turn
from tui.live.drill import Drill, puzzles_for
from tui.live.past_games import own_mistakes


class DrillScreen(DialogueScreen):
    """`first` come before the saved games' mistakes."""

    def __init__(self, first: Sequence[Puzzle], kind: Lesson | None) -> None:
        super().__init__()
        app = self.advisor
        self.drill = Drill(puzzles_for([*first, *own_mistakes()], kind), app.client)
        self._view = DrillView()

    def compose(self) -> ComposeResult:
        self.advisor.client.wake()
        self._try()
        yield from self._view.widgets

    def on_unmount(self) -> None:
        self.drill.try_again()

    @property
    def _style(self) -> PieceStyle:
        return self.advisor.style.at(self.drill.puzzle.state if self.drill.puzzle else None)

    def draw(self) -> None:
        app, line = self.advisor, self.line if self.asking else None
        self.drill.ask_if_free()
        self._view.remark = self._view.remark or self.drill.take_notice()
        self._view.draw(self.drill, line, app.client.health, self._style, drawing_size(app))

    def show_error(self, error: Exception) -> None:
        self._view.remark = self._style.say(error)
        if self.line.done:
            self._try()

    def shortcut(self, key: str) -> bool:
        self._view.remark = ""
        handlers: dict[str, Callable[[], object]] = {
            "pageup": partial(self._view.scroll, -3),
            "pagedown": partial(self._view.scroll, 3),
        }
        if self.drill.puzzle:
            handlers |= {"ctrl+g": self._reveal, "ctrl+n": self._next, "ctrl+t": self.drill.hint}
        if self.drill.puzzle and not (self.asking or self.drill.weighing):
            handlers |= {"space": self._reveal, "n": self._next, "r": self._try}
            handlers["enter"] = self._next if self.drill.revealed else self._try
        if handler := handlers.get(key if len(key) > 1 else key.lower()):
            handler()
            return True
        return super().shortcut(key) or not (self.asking or key in ("escape", "ctrl+c"))

    def _try(self) -> None:
        self.drill.try_again()
        if self.drill.puzzle is None:
            self.rest()
        else:
            asking = partial(tried_turn, TRY, self.drill.puzzle.state, self._style)
            self.ask_once(asking, self.drill.answer)

    def _reveal(self) -> None:
        self.rest()
        self.drill.reveal()

    def _next(self) -> None:
        self.drill.next()
        self._try()
