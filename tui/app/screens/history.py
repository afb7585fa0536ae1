"""The history editor: change, insert or delete any past entry."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region, Size

from advisor.record import GameStep
from advisor.rules.refusal import Refusal
from tui.app import prompt_bar
from tui.app.map.chart import chart_height, largest_size
from tui.app.map.view import MapView
from tui.app.prompt_bar import Key
from tui.app.screens.dialogue import DialogueScreen
from tui.app.text_panel import TextPanel, drawing_size, place
from tui.display.lines import flow, heading, spread, wrap
from tui.display.piece_style import PieceStyle, picks
from tui.display.recap import recap_parts
from tui.display.scene import Scene
from tui.display.story import conflict, headline
from tui.entry.history import OVERRIDE, Edit, HistoryEditor
from tui.entry.questions import Choice, Dialogue, menu
from tui.live.game import LiveGame
from tui.live.recent import placed
from tui.live.view import GameView
from tui.words.refusals import OnHistory

_MOVES: Final = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
_BACK_KEY: Final = Key("Esc", "back", "escape")
_OVERRIDE_KEY: Final = Key("^F", "override", "ctrl+f")
_KEYS: Final = (
    Key("↑↓", "choose", "up"),
    Key("Enter", "change", "enter"),
    Key("I", "insert before", "i"),
    Key("D", "delete", "d"),
    Key("^Z", "undo", "ctrl+z"),
    _BACK_KEY,
)
_CONFLICT_KEYS: Final = (Key("N", "next conflict", "n"), _OVERRIDE_KEY)
_EDITING_KEYS: Final = (Key("Enter", "takes it", "enter"), _BACK_KEY)
_RECAP_LINES: Final = 5


class HistoryScreen(DialogueScreen):
    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self.live, self.game = live, live.game
        self.at = next(iter(live.view().conflicts), len(live.game.steps) - 1)
        self._remark = ""
        self._opened = self._revision = live.revision  # when the screen, and the question, began
        self._map, self._list = MapView(), TextPanel(id="entries")
        self._prompt_bar = TextPanel(id="prompt", classes="bar")

    def compose(self) -> ComposeResult:
        self.rest()
        yield from (self._map, self._list, self._prompt_bar)

    @property
    def _style(self) -> PieceStyle:
        return self.advisor.style.at(self.live.state)

    @property
    def _forced(self) -> Choice[object] | None:
        """The answer that ^F stands for."""
        return next((c for c in self.line.question.choices if c.terms == (OVERRIDE,)), None)

    def show_error(self, error: Exception) -> None:
        self._remark = self._style.say(error)
        self.rest()

    def leave(self) -> None:
        self.rest()

    def pick(self, word: str) -> None:
        if word.isdigit() and not self.asking:
            self.at = int(word)
        else:
            super().pick(word)

    def shortcut(self, key: str) -> bool:
        if super().shortcut(key):
            return True
        if key == "ctrl+f" and self._forced:
            self.line.take(self._forced)
            return True
        if self.asking or key == "ctrl+c":
            return False
        live, view = self.live, self.live.view()
        step = view.steps[self.at]
        editor, self._remark = HistoryEditor(live, self._style), ""
        match key:
            case "escape" | "ctrl+r":
                self.dismiss()
            case "enter":
                self._edit(partial(editor.change, self.at))
            case "i" | "I" | "insert":
                self._edit(partial(editor.insert, self.at))
            case "d" | "D" | "delete":
                live.delete(self.at)
            case "n" | "N" if view.conflicts:
                self.at = next((i for i in view.conflicts if i > self.at), view.conflicts[0])
            case "ctrl+f" if step.claim:
                self._edit(partial(menu, "Whose was it?", editor.settlements(self.at)))
            case "ctrl+f" if step.conflict:
                live.override(self.at)
            case "ctrl+z":
                live.undo()
            case "ctrl+y":
                live.redo()
        self.at = max(self.at + _MOVES.get(key, 0), 0)
        return True

    def _edit(self, begin: Callable[[], Dialogue[Edit]]) -> None:
        self._revision = self.live.revision
        self.ask_once(begin, lambda edit: edit())

    def act(self, handler: Callable[[], object]) -> None:
        if self.asking and self._revision != self.live.revision:  # the entry may have moved
            return super().act(partial(self.show_error, Refusal(OnHistory.OVERTAKEN())))
        return super().act(handler)

    def draw(self) -> None:
        style, (width, height) = self._style, drawing_size(self.app)
        view = self.live.view()
        self.at = min(self.at, len(view.steps) - 1)
        step = view.steps[self.at]
        bar = self._bar(view, width - 2)
        self._prompt_bar.put_at_foot(bar, Size(width, height))

        world = None if view.deck_only else largest_size(width, height - 18)
        top = chart_height(world[1]) + 1 if world else 0
        place(self._map, Region(0, 0, width, top) if top else None)
        asked = self.line.question.state
        self._map.show(Scene(asked) if asked else Scene(step.board, placed=placed([step])))

        rows = max(height - top - len(bar) - 1, 1)
        first = max(min(self.at - rows // 2, len(view.steps) - rows), 0)
        conflicts = len(view.conflicts)
        aside = Text(f"conflicts: {conflicts}", style.danger) if conflicts else None
        lines = [heading("History", style, width - 2, aside)]
        places = range(first, min(first + rows, len(view.steps)))
        lines += [self._row(view.steps, index, index == first, width - 2) for index in places]
        self._list.put(lines, Region(1, top, width - 2, rows + 1))

    def _row(self, steps: Sequence[GameStep], index: int, is_first: bool, width: int) -> Text:
        style, step, turn = self._style, steps[index], ""
        if is_first or step.turn != steps[index - 1].turn:
            turn = f"turn {step.turn}" if step.turn else "set-up"
        before = step.board_before
        who = style.pawn(before.active.role) if step.turn and before and before.players else " "
        mark = ("▶", style.chosen) if index == self.at else " "
        line = headline(step, style)
        row = spread(
            Text.assemble((f"{turn:<9}", style.faint), who, " ", mark, " ", line), Text(), width
        )
        row.stylize(picks(str(index)))
        return row

    def _bar(self, view: GameView, width: int) -> list[Text]:
        style, step = self._style, view.steps[self.at]
        if self.asking:
            line, question = self.line, self.line.question
            rows = len(question.choices) if question.listed else question.rows
            offers = prompt_bar.offers(line, style, width, rows)
            asking = [*prompt_bar.guide(line, width), prompt_bar.prompt(line, style, width)]
            forcing = (_OVERRIDE_KEY, _BACK_KEY) if self._forced else _EDITING_KEYS
            return [*asking, *offers, prompt_bar.footer(forcing, style, width)]
        said = self._remark or conflict(step, style) or view.save_error or ""
        lines = wrap(Text(said, style.warning), width)
        if view.recap and view.revision != self._opened and not self._remark:
            recap = flow(recap_parts(view.recap, view.position, style), width, gap=2)
            if len(recap) > _RECAP_LINES:
                recap[_RECAP_LINES - 1 :] = [Text("… Esc shows the rest.", style.faint)]
            lines = recap + lines * bool(said)
        keys = (*_CONFLICT_KEYS, *_KEYS[1:]) if view.conflicts else _KEYS
        return [*lines, prompt_bar.footer(keys, style, width)]
