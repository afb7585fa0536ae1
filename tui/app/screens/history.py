"""The history editor: change, insert or delete any past entry."""

from collections.abc import Callable
from functools import partial
from typing import Final

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region

from advisor.notation import NotationError
from advisor.record import Game, GameStep
from advisor.rules.entries import Entry, Force
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from tui.app import prompt_bar
from tui.app.entry.questions import Dialogue, Question, ask
from tui.app.entry.reading import read_entry
from tui.app.map.chart import chart_height, largest_size
from tui.app.map.view import MapView
from tui.app.panels.log import headline
from tui.app.prompt_bar import Key
from tui.app.screens.dialogue import DialogueScreen
from tui.app.text_panel import TextPanel, place
from tui.display.lines import heading, spread, wrap
from tui.display.phrases import is_private, reason, told
from tui.display.piece_style import PieceStyle, picks
from tui.display.scene import Scene
from tui.live.recent import placed

_MOVES: Final = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
_KEYS: Final = (
    Key("↑↓", "choose", "up"),
    Key("Enter", "change", "enter"),
    Key("I", "insert before", "i"),
    Key("D", "delete", "d"),
    Key("^Z", "undo", "ctrl+z"),
    Key("Esc", "back", "escape"),
)
_CONFLICT_KEYS: Final = (Key("N", "next conflict", "n"), Key("^F", "override", "ctrl+f"))
_EDITING_KEYS: Final = (Key("Enter", "takes it", "enter"), Key("Esc", "cancel", "escape"))


class HistoryScreen(DialogueScreen):
    def __init__(self, game: Game, hands_hidden: bool) -> None:
        super().__init__()
        self.game = game
        self.at = next(iter(game.conflicts), len(game.steps) - 1)
        self._hands_hidden = hands_hidden
        self._editing = False
        self._remark = ""
        self._retry: Callable[[], object] | None = None  # the refused edit, with `force`
        self._map, self._list = MapView(), TextPanel(id="entries")
        self._prompt_bar = TextPanel(id="prompt", classes="bar")

    def compose(self) -> ComposeResult:
        self._browse()
        yield from (self._map, self._list, self._prompt_bar)

    @property
    def _style(self) -> PieceStyle:
        return self.advisor.style.at(self.game.state)

    def show_error(self, error: Exception) -> None:
        self._remark = self._style.say(reason(error))
        self._browse()

    def escape(self) -> None:
        self._browse()

    def pick(self, word: str) -> None:
        if word.isdigit() and not self._editing:
            self.at = int(word)
        else:
            super().pick(word)

    def shortcut(self, key: str) -> bool:
        if super().shortcut(key):
            return True
        if self._editing or key == "ctrl+c":
            return False
        game, step = self.game, self.game.steps[self.at]
        retry, self._retry, self._remark = self._retry, None, ""
        match key:
            case "escape" | "ctrl+r":
                self.dismiss()
            case "enter":
                hidden = self._hands_hidden and is_private(step.entry)
                self._edit("Change it to", "" if hidden else step.line, game.change)
            case "i" | "I" | "insert":
                self._edit("Insert", "", game.insert)
            case "d" | "D" | "delete":
                gone = told(step.entry, self._style, self._hands_hidden).plain
                self._remark = f"Deleted: {gone}. ^Z brings it back."
                self._rewrite(partial(game.delete, self.at))
            case "n" | "N" if game.conflicts:
                self.at = next((i for i in game.conflicts if i > self.at), game.conflicts[0])
            case "ctrl+f" if retry or step.conflict:
                self._rewrite(retry or partial(game.change, self.at, Force(step.entry)))
            case "ctrl+z" | "ctrl+y":
                self._rewrite(game.undo if key == "ctrl+z" else game.redo)
        self.at = min(max(self.at + _MOVES.get(key, 0), 0), len(game.steps) - 1)
        return True

    def _browse(self) -> None:
        self.start_dialogue(lambda: ask(Question[None]("")), lambda _: None)
        self._editing = False

    def _edit(self, prompt: str, text: str, edit: Callable[[int, Entry], object]) -> None:
        def done(entry: Entry) -> None:
            try:
                self._rewrite(partial(edit, self.at, entry))
            except (Refusal, NotationError) as error:
                if isinstance(error, Refusal) and error.can_force:
                    self._retry = partial(edit, self.at, Force(entry))
                raise

        before = self.game.steps[self.at].before
        self.start_dialogue(partial(_ask_entry, prompt, text, before, self._style), done)
        self._editing = True

    def _rewrite(self, edit: Callable[[], object]) -> None:
        edit()
        if self.game.state is None:  # the last entry may go, but not the game itself
            (self.game.redo if self.game.can_redo else self.game.undo)()
            self._remark = "A game needs its set-up. Change its lines instead."
        self.at = min(self.at, len(self.game.steps) - 1)
        self._browse()

    def draw(self) -> None:
        style, (width, height) = self._style, self.app.size
        step = self.game.steps[self.at]
        bar = [Text.assemble(" ", line) for line in self._bar(step, width - 2)]
        place(self._prompt_bar, Region(0, height - len(bar), width, len(bar)))
        self._prompt_bar.show(bar)

        world = largest_size(width, height - 18)
        top = chart_height(world[1]) + 1 if world else 0
        place(self._map, Region(0, 0, width, top) if top else None)
        self._map.show(Scene(step.state, placed=placed([step])))

        rows = max(height - top - len(bar) - 1, 1)
        first = max(min(self.at - rows // 2, len(self.game.steps) - rows), 0)
        conflicts = len(self.game.conflicts)
        aside = Text(f"conflicts: {conflicts}", style.danger) if conflicts else None
        lines = [heading("History", style, width - 2, aside)]
        places = range(first, min(first + rows, len(self.game.steps)))
        place(self._list, Region(1, top, width - 2, rows + 1))
        self._list.show(
            [*lines, *(self._row(index, index == first, width - 2) for index in places)]
        )

    def _row(self, index: int, is_first: bool, width: int) -> Text:
        style, steps = self._style, self.game.steps
        step, turn = steps[index], ""
        if is_first or step.turn != steps[index - 1].turn:
            turn = f"turn {step.turn}" if step.turn else "set-up"
        who = style.pawn(step.before.active.role) if step.turn and step.before else " "
        mark = ("▶", style.chosen) if index == self.at else " "
        line = headline(step, style, self._hands_hidden)
        row = spread(
            Text.assemble((f"{turn:<9}", style.faint), who, " ", mark, " ", line), Text(), width
        )
        row.stylize(picks(str(index)))
        return row

    def _bar(self, step: GameStep, width: int) -> list[Text]:
        style = self._style
        if self._editing:
            offers = prompt_bar.offers(self.line, style, width, 1)
            footer = prompt_bar.footer(_EDITING_KEYS, style, width)
            return [prompt_bar.prompt(self.line, style, width), *offers, footer]
        said = self._remark or style.say(reason(step.conflict or "")) or self.game.save_error or ""
        said += " ^F records it all the same." * bool(self._retry)
        keys = (*_CONFLICT_KEYS, *_KEYS[1:]) if self.game.conflicts else _KEYS
        return [*wrap(Text(said, style.warning), width), prompt_bar.footer(keys, style, width)]


def _ask_entry(prompt: str, text: str, before: State | None, style: PieceStyle) -> Dialogue[Entry]:
    return ask(Question(prompt, read=partial(read_entry, before, style), text=text))
