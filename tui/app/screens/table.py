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
from tui.app.entry.intents import Entries, Wish
from tui.app.entry.questions import Dialogue, confirm
from tui.app.entry.travel import ask_route
from tui.app.entry.turn import idea, turn, turn_question
from tui.app.layout import Page
from tui.app.screens.dialogue import DialogueScreen
from tui.app.screens.history import HistoryScreen
from tui.app.screens.settings import SettingsScreen
from tui.app.screens.table_view import TableView
from tui.live.game import Sitting

T = TypeVar("T")


class TableScreen(DialogueScreen):
    sitting: Sitting

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.view = TableView()
        self._aside = False  # the dialogue in progress is not the turn's own

    def compose(self) -> ComposeResult:
        app = self.advisor
        self.sitting = Sitting(self.game, app.settings, app.look, app.thinker)
        self._resume_turn()
        yield from self.view.widgets

    def on_unmount(self) -> None:
        self.game.close()

    def on_screen_resume(self) -> None:
        app = self.advisor
        if self.sitting.settings != app.settings:
            self.sitting.adopt(app.settings, app.look)
            self._resume_turn()
        self.update()

    def on_resize(self) -> None:
        self.view.stale = True

    @property
    def hands_hidden(self) -> bool:
        return self.sitting.hands_hidden

    def draw(self) -> None:
        if not self.line.done:
            self.view.draw(self.sitting, self.line, self._aside, self.app.size)

    def update(self) -> None:
        self.view.news = True
        self.draw()

    def complain(self, error: Exception) -> None:
        self.sitting.refuse(error)
        self._resume_turn()

    def escape(self) -> None:
        if self._aside and self.line.conversation.answers:
            return self.line.back()
        self.view.page = Page.OVERVIEW
        if self.line.untouched and not self._aside:
            self.sitting.fresh = 0
        self.sitting.dismiss()
        return self._resume_turn()

    def pick(self, word: str) -> None:
        if word.isdigit():
            self._select(int(word) - 1)
        else:
            super().pick(word)

    def shortcut(self, key: str) -> bool:
        if key in BY_KEY and BY_KEY[key] not in (Command.HELP, Command.QUIT):
            self.obey(BY_KEY[key])
            return True
        at_rest = not self._aside and self.line.untouched and self.line.place is None
        return (at_rest and self._resting_key(key)) or super().shortcut(key)

    def _resting_key(self, key: str) -> bool:
        """The keys that mean something else once a line has been begun."""
        sitting, view = self.sitting, self.view
        plan, shortlist = sitting.plan, sitting.counsel.shortlist
        match key:
            case "enter" | "space" if plan:
                self._enter(plan.entries if key == "enter" else plan.entries[:1])
            case "up" | "down" if sitting.shows_advice and shortlist.plans:
                self._select(
                    (shortlist.place + (1 if key == "down" else -1)) % len(shortlist.plans)
                )
            case "1" | "2" | "3":
                self._select(int(key) - 1)
            case "tab" | "shift+tab":
                view.page = view.page.turned(1 if key == "tab" else -1)
            case "pageup" | "pagedown":
                for sheet in view.sheets.values():
                    sheet.scroll_lines(3 if key == "pagedown" else -3)
            case "question_mark" if all(
                UNANNOUNCED not in c.terms for c in self.line.question.choices
            ):
                self.obey(Command.HELP)
            case _:
                return False
        return True

    def _select(self, place: int) -> None:
        if self.sitting.shows_advice and place < len(self.sitting.counsel.shortlist.plans):
            self.sitting.counsel.select(place)
            self.view.news = True

    def obey(self, command: Command) -> None:
        sitting, app = self.sitting, self.advisor
        if command not in sitting.commands:
            sitting.say(_why_not(command))
            return self._resume_turn()
        state, look = sitting.state, sitting.look
        deeds: dict[Command, Callable[[], object]] = {
            Command.UNDO: self._undo,
            Command.REDO: sitting.redo,
            Command.FORCE: sitting.force,
            Command.DEAL: sitting.deal,
            Command.HINT: sitting.hint,
            Command.THINK: sitting.think_longer,
            Command.REVEAL: sitting.reveal,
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
                self._step_aside(partial(catch_up, state, look), lambda done: self._enter(*done))
            case Command.IDEA:
                self._step_aside(partial(idea, state, look), self._weigh)
            case Command.ROUTE:
                self._step_aside(partial(ask_route, state, look), self._grant)
            case Command.EXPORT:
                self._step_aside(partial(files.export_dialogue, datetime.now()), self._export)
            case Command.SAVE:
                asking = partial(files.ask_path, "Save the game as", library.new_path().name)
                self._step_aside(asking, self._save_as)
            case _:
                deeds[command]()
                self._resume_turn()
        return None

    def _resume_turn(self) -> None:
        sitting = self.sitting
        dealer = sitting.practice.dealer if sitting.practice else None
        question = turn_question(sitting.state, sitting.look, sitting.commands, dealer)
        self.converse(partial(turn, question), self._grant)
        self._aside, self.view.stale = False, True

    def _step_aside(self, begin: Callable[[], Dialogue[T]], then: Callable[[T], object]) -> None:
        self.converse(begin, then)
        self._aside, self.view.stale = True, True

    def _grant(self, wish: Wish) -> None:
        if isinstance(wish, Command):
            self.obey(wish)
        elif wish and (warning := self.sitting.warning(wish)):
            guide = [Text(self.sitting.look.say(warning), self.sitting.look.warning)]
            asking = partial(confirm, "Enter it?", "No", "Yes, all the same", guide)
            self._step_aside(asking, lambda refrain: self._enter(() if refrain else wish))
        else:
            self._enter(wish)

    def _enter(self, entries: Entries, marks: tuple[str, ...] = ()) -> None:
        if entries:
            self.sitting.enter(entries, marks)
        self._resume_turn()

    def _undo(self) -> None:
        """With a line half entered, that is what is taken back."""
        if self.line.done or self.line.untouched:
            self.sitting.undo()

    def _history(self) -> None:
        def closed(_: None) -> None:
            if self.game.fingerprint != before:
                self.sitting.edited()
                self.act(self._resume_turn)

        before = self.game.fingerprint
        self.app.push_screen(HistoryScreen(self.game, self.sitting.hands_hidden), closed)

    def _edit_position(self) -> None:
        def change(entries: Entries | None) -> None:
            self._enter(entries or ())
            if entries is not None and not self.sitting.messages:
                self._edit_position()

        self.sitting.dismiss()
        self._step_aside(partial(position.edit, self.sitting.state, self.sitting.look), change)

    def _weigh(self, entries: Entries) -> None:
        self.sitting.weigh(entries)
        self._resume_turn()

    def _export(self, path: Path | None) -> None:
        if path:
            self.sitting.say(files.write_transcript(self.game, path))
        self._resume_turn()

    def _save_as(self, path: Path | None) -> None:
        if path:
            self.game.save_as(path)
            self.sitting.say(f"From now on the game is saved in {path.resolve()}.")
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
