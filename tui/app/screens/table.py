"""The game screen: what each key and command does."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult

from advisor.notation import NotationError, canonical
from advisor.record import library
from advisor.record.transcripts import write_transcript
from advisor.rules.entries import Force
from advisor.rules.pieces import UNANNOUNCED
from advisor.rules.refusal import Refusal
from tui.app.layout import PanelPage
from tui.app.panels.notice import Notices
from tui.app.screens.dialogue import DialogueScreen
from tui.app.screens.history import HistoryScreen
from tui.app.screens.settings import SettingsScreen
from tui.app.screens.table_view import TableView
from tui.app.screens.why import WhyScreen
from tui.app.text_panel import drawing_size
from tui.display.piece_style import PieceStyle, Said
from tui.entry import files, position
from tui.entry.catch_up import catch_up
from tui.entry.commands import BY_KEY, Command, applicable
from tui.entry.intents import Entries, Intent
from tui.entry.questions import Dialogue, confirm
from tui.entry.travel import ask_route
from tui.entry.turn import idea, turn, turn_question
from tui.live.game import LiveGame

T = TypeVar("T")


class TableScreen(DialogueScreen):
    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self.live, self.game = live, live.game
        self._notices = Notices(live.game.notices)
        self._table = TableView(self._notices)
        self._aside = False  # the dialogue in progress is not the turn's own
        self._after_digit = False
        self._revision, self._settings = live.revision, live.settings  # when it began

    def compose(self) -> ComposeResult:
        self._resume_turn()
        yield from self._table.widgets

    def on_screen_resume(self) -> None:
        self.update()

    def on_resize(self) -> None:
        self._table.stale = True

    @property
    def hands_hidden(self) -> bool:
        return self.live.view().hands_hidden

    @property
    def commands(self) -> list[Command]:
        return applicable(self.live, self._notices.refused is not None)

    @property
    def _style(self) -> PieceStyle:
        return self.advisor.style.at(self.live.state)

    def draw(self) -> None:
        if not self.line.done:
            self._table.commands, size = self.commands, drawing_size(self.app)
            self._table.draw(self.live.view(), self._style, self.line, self._aside, size)

    def act(self, handler: Callable[[], object]) -> None:
        self._follow_game()
        super().act(handler)

    def _follow_game(self) -> None:
        """A question about an earlier position must not be answered."""
        if (self._revision, self._settings) != (self.live.revision, self.live.settings):
            self._resume_turn()

    def update(self) -> None:
        self._follow_game()
        self._table.news = True
        self.draw()

    def show_error(self, error: Exception) -> None:
        self._say(error, alarm=True)

    def escape(self) -> None:
        if self._aside and self.line.conversation.answers:
            return self.line.back()
        if self.line.untouched and not self._aside:
            self.live.drop_idea()
        self._table.page = PanelPage.OVERVIEW
        self._notices.tasks_dismissed |= self.line.untouched and not self._aside
        return self._say()

    def pick(self, word: str) -> None:
        if word.isdigit():
            self._select(int(word) - 1)
        else:
            super().pick(word)

    def shortcut(self, key: str) -> bool:
        if key in BY_KEY and BY_KEY[key] not in (Command.HELP, Command.QUIT):
            self.run_command(BY_KEY[key])
            return True
        at_rest = not self._aside and self.line.untouched and self.line.place is None
        is_own = (at_rest and self._resting_key(key)) or super().shortcut(key)
        self._after_digit = key.isdigit()
        return is_own

    def _resting_key(self, key: str) -> bool:
        """The keys that mean something else once a line has been begun."""
        view, table = self.live.view(), self._table
        plan, shortlist = view.plan, view.advice.shortlist
        match key:
            case "space" if plan and self._after_digit:  # it may be the start of `2 cubes off`
                self.line.paste("".join(map(canonical, plan.entries[:1])))
            case "enter" | "space" if plan:
                taken = plan.entries if key == "enter" else plan.entries[:1]
                self._enter(taken, shortlist.marks(taken))
            case "up" | "down" if shortlist.plans:
                step = 1 if key == "down" else -1
                self._select((shortlist.place + step) % len(shortlist.plans))
            case "1" | "2" | "3" if int(key) <= len(shortlist.plans):
                self._select(int(key) - 1)
            case "tab" | "shift+tab":
                table.page = table.page.turned(1 if key == "tab" else -1)
            case "pageup" | "pagedown":
                for text_panel in table.panels.values():
                    text_panel.scroll_lines(3 if key == "pagedown" else -3)
            case "question_mark" if all(
                UNANNOUNCED not in c.terms for c in self.line.question.choices
            ):
                self.run_command(Command.HELP)
            case _:
                return False
        return True

    def _select(self, place: int) -> None:
        if place < len(self.live.view().advice.shortlist.plans):
            self.live.select(place)
            self._table.news = True

    def run_command(self, command: Command) -> None:
        live, app = self.live, self.advisor
        if command not in self.commands:
            return self._say(_why_not(command))
        state, style = live.state, self._style
        handlers: dict[Command, Callable[[], object]] = {
            Command.UNDO: self._undo,
            Command.REDO: live.redo,
            Command.FORCE: self._force,
            Command.DEAL: live.deal,
            Command.HINT: live.hint,
            Command.THINK: live.think_longer,
            Command.REVEAL: live.reveal,
            Command.HISTORY: lambda: app.push_screen(HistoryScreen(live)),
            Command.WHY: lambda: app.push_screen(WhyScreen(live)),
            Command.REVIEW: partial(app.review, self.game),
            Command.SETTINGS: lambda: app.push_screen(SettingsScreen()),
            Command.PHONES: app.show_phones,
            Command.HOME: app.go_home,
            Command.HELP: app.show_help,
            Command.QUIT: app.exit,
        }
        match command:
            case Command.POSITION:
                self._edit_position()
            case Command.CATCH_UP:
                self._step_aside(partial(catch_up, state, style), lambda done: self._enter(*done))
            case Command.IDEA:
                self._step_aside(partial(idea, state, style), self._weigh)
            case Command.ROUTE:
                self._step_aside(partial(ask_route, state, style), self._carry_out)
            case Command.EXPORT:
                self._step_aside(partial(files.export_dialogue, datetime.now()), self._export)
            case Command.SAVE:
                asking = partial(files.ask_path, "Save the game as", library.new_path().name)
                self._step_aside(asking, self._save_as)
            case _:
                handlers[command]()
                self._resume_turn()
        return None

    def _resume_turn(self) -> None:
        live = self.live
        self._forget_notices()
        question = turn_question(live.state, self._style, self.commands, live.practice)
        self.start_dialogue(partial(turn, question), self._carry_out)
        self._aside, self._table.stale, self._settings = False, True, live.settings

    def _forget_notices(self) -> None:
        """Those that were about an earlier position, whoever changed it."""
        if self._revision != self.live.revision:
            self._revision, self._notices.tasks_dismissed = self.live.revision, False
            self._notices.say()

    def _say(self, *messages: Said, alarm: bool = False, refused: Force | None = None) -> None:
        self._forget_notices()
        self._notices.say(*messages, alarm=alarm, refused=refused)
        self._resume_turn()

    def _step_aside(self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object]) -> None:
        self.start_dialogue(begin, then)
        self._aside, self._table.stale = True, True

    def _carry_out(self, intent: Intent) -> None:
        if isinstance(intent, Command):
            self.run_command(intent)
        elif intent and (warning := self.live.warning(*intent)):
            guide = [Text(self._style.say(warning), self._style.warning)]
            asking = partial(confirm, "Enter it?", "No", "Yes, all the same", guide)
            self._step_aside(asking, lambda refrain: self._enter(() if refrain else intent))
        else:
            self._enter(intent)

    def _enter(self, entries: Entries, marks: tuple[str, ...] = ()) -> None:
        try:
            self.live.enter(*entries, marks=marks)
        except (Refusal, NotationError) as error:
            can_force = isinstance(error, Refusal) and error.can_force and len(entries) == 1
            self._say(error, alarm=True, refused=Force(entries[0]) if can_force else None)
        self._resume_turn()

    def _force(self) -> None:
        if self._notices.refused:
            self._enter((self._notices.refused,))

    def _undo(self) -> None:
        """With a line half entered, that is what is taken back."""
        if self.line.done or self.line.untouched:
            self.live.undo()

    def _edit_position(self) -> None:
        def change(entries: Entries | None) -> None:
            self._enter(entries or ())
            if entries is not None and not self._notices.messages:
                self._edit_position()

        self._notices.say()
        self._step_aside(partial(position.edit, self.live.state, self._style), change)

    def _weigh(self, entries: Entries) -> None:
        self.live.weigh(*entries)
        self._resume_turn()

    def _export(self, path: Path | None) -> None:
        self._say(*[write_transcript(self.game, path)] if path else [])

    def _save_as(self, path: Path | None) -> None:
        if path:
            self.game.save_as(path)
        self._say(*[f"From now on the game is saved in {path.resolve()}."] if path else [])


def _why_not(command: Command) -> str:
    if command in (Command.HINT, Command.THINK, Command.WHY, Command.IDEA):
        return "There is no advice to ask for now. The level of help is in the settings (F2)."
    reasons = {
        Command.REDO: "There is nothing to redo.",
        Command.FORCE: "Nothing has been refused that could be recorded all the same.",
        Command.REVEAL: "Nothing is hidden.",
    }
    return reasons.get(command, f"`{command.word}` does not apply now.")
