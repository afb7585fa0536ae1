"""The game screen: what each key and command does."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult

from advisor.record import Game, library
from advisor.rules.pieces import UNANNOUNCED
from tui.app.commands import BY_KEY, Command
from tui.app.entry import files, position
from tui.app.entry.catch_up import catch_up
from tui.app.entry.intents import Entries, Intent
from tui.app.entry.questions import Dialogue, confirm
from tui.app.entry.travel import ask_route
from tui.app.entry.turn import idea, turn, turn_question
from tui.app.layout import PanelPage
from tui.app.screens.dialogue import DialogueScreen
from tui.app.screens.history import HistoryScreen
from tui.app.screens.settings import SettingsScreen
from tui.app.screens.table_view import TableView
from tui.live.game import LiveGame

T = TypeVar("T")


class TableScreen(DialogueScreen):
    live: LiveGame

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.view = TableView()
        self._aside = False  # the dialogue in progress is not the turn's own

    def compose(self) -> ComposeResult:
        app = self.advisor
        self.live = LiveGame(self.game, app.settings, app.style, app.client)
        self._resume_turn()
        yield from self.view.widgets

    def on_unmount(self) -> None:
        self.game.close()

    def on_screen_resume(self) -> None:
        app = self.advisor
        if self.live.settings != app.settings:
            self.live.adopt(app.settings, app.style)
            self._resume_turn()
        self.update()

    def on_resize(self) -> None:
        self.view.stale = True

    @property
    def hands_hidden(self) -> bool:
        return self.live.hands_hidden

    def draw(self) -> None:
        if not self.line.done:
            self.view.draw(self.live, self.line, self._aside, self.app.size)

    def update(self) -> None:
        self.view.news = True
        self.draw()

    def show_error(self, error: Exception) -> None:
        self.live.refuse(error)
        self._resume_turn()

    def escape(self) -> None:
        if self._aside and self.line.conversation.answers:
            return self.line.back()
        self.view.page = PanelPage.OVERVIEW
        if self.line.untouched and not self._aside:
            self.live.fresh = 0
        self.live.dismiss()
        return self._resume_turn()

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
        return (at_rest and self._resting_key(key)) or super().shortcut(key)

    def _resting_key(self, key: str) -> bool:
        """The keys that mean something else once a line has been begun."""
        live, view = self.live, self.view
        plan, shortlist = live.plan, live.advice.shortlist
        match key:
            case "enter" | "space" if plan:
                self._enter(plan.entries if key == "enter" else plan.entries[:1])
            case "up" | "down" if live.shows_advice and shortlist.plans:
                self._select(
                    (shortlist.place + (1 if key == "down" else -1)) % len(shortlist.plans)
                )
            case "1" | "2" | "3":
                self._select(int(key) - 1)
            case "tab" | "shift+tab":
                view.page = view.page.turned(1 if key == "tab" else -1)
            case "pageup" | "pagedown":
                for text_panel in view.panels.values():
                    text_panel.scroll_lines(3 if key == "pagedown" else -3)
            case "question_mark" if all(
                UNANNOUNCED not in c.terms for c in self.line.question.choices
            ):
                self.run_command(Command.HELP)
            case _:
                return False
        return True

    def _select(self, place: int) -> None:
        if self.live.shows_advice and place < len(self.live.advice.shortlist.plans):
            self.live.advice.select(place)
            self.view.news = True

    def run_command(self, command: Command) -> None:
        live, app = self.live, self.advisor
        if command not in live.commands:
            live.say(_why_not(command))
            return self._resume_turn()
        state, style = live.state, live.style
        handlers: dict[Command, Callable[[], object]] = {
            Command.UNDO: self._undo,
            Command.REDO: live.redo,
            Command.FORCE: live.force,
            Command.DEAL: live.deal,
            Command.HINT: live.hint,
            Command.THINK: live.think_longer,
            Command.REVEAL: live.reveal,
            Command.HISTORY: self._history,
            Command.REVIEW: partial(app.review, self.game),
            Command.SETTINGS: lambda: app.push_screen(SettingsScreen()),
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
        dealer = live.practice.dealer if live.practice else None
        question = turn_question(live.state, live.style, live.commands, dealer)
        self.start_dialogue(partial(turn, question), self._carry_out)
        self._aside, self.view.stale = False, True

    def _step_aside(self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object]) -> None:
        self.start_dialogue(begin, then)
        self._aside, self.view.stale = True, True

    def _carry_out(self, intent: Intent) -> None:
        if isinstance(intent, Command):
            self.run_command(intent)
        elif intent and (warning := self.live.warning(intent)):
            guide = [Text(self.live.style.say(warning), self.live.style.warning)]
            asking = partial(confirm, "Enter it?", "No", "Yes, all the same", guide)
            self._step_aside(asking, lambda refrain: self._enter(() if refrain else intent))
        else:
            self._enter(intent)

    def _enter(self, entries: Entries, marks: tuple[str, ...] = ()) -> None:
        if entries:
            self.live.enter(entries, marks)
        self._resume_turn()

    def _undo(self) -> None:
        """With a line half entered, that is what is taken back."""
        if self.line.done or self.line.untouched:
            self.live.undo()

    def _history(self) -> None:
        def closed(_: None) -> None:
            if self.game.fingerprint != before:
                self.live.edited()
                self.act(self._resume_turn)

        before = self.game.fingerprint
        self.app.push_screen(HistoryScreen(self.game, self.live.hands_hidden), closed)

    def _edit_position(self) -> None:
        def change(entries: Entries | None) -> None:
            self._enter(entries or ())
            if entries is not None and not self.live.messages:
                self._edit_position()

        self.live.dismiss()
        self._step_aside(partial(position.edit, self.live.state, self.live.style), change)

    def _weigh(self, entries: Entries) -> None:
        self.live.weigh(entries)
        self._resume_turn()

    def _export(self, path: Path | None) -> None:
        if path:
            self.live.say(files.write_transcript(self.game, path))
        self._resume_turn()

    def _save_as(self, path: Path | None) -> None:
        if path:
            self.game.save_as(path)
            self.live.say(f"From now on the game is saved in {path.resolve()}.")
        self._resume_turn()


def _why_not(command: Command) -> str:
    if command in (Command.HINT, Command.THINK, Command.IDEA):
        return "There is no advice to ask for now. The level of help is in the settings (F2)."
    reasons = {
        Command.REDO: "There is nothing to redo.",
        Command.FORCE: "Nothing has been refused that could be recorded all the same.",
        Command.REVEAL: "Nothing is hidden.",
    }
    return reasons.get(command, f"`{command.word}` does not apply now.")
