"""The screen of a deck-only game."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region, Size

from advisor.notation.deck_only import USAGE
from advisor.notation.words import printable
from advisor.record import Game, library
from advisor.record.transcripts import write_transcript
from advisor.rules.deck_only import odds
from advisor.rules.deck_only.state import NEEDS_BOARD, DeckState
from advisor.rules.entries import Force
from advisor.rules.refusal import Refusal
from tui.app import prompt_bar
from tui.app.panels import deck_only as panels
from tui.app.prompt_bar import Key
from tui.app.screens.dialogue import DialogueScreen
from tui.app.screens.help import HelpScreen
from tui.app.screens.history import HistoryScreen
from tui.app.screens.settings import SettingsScreen
from tui.app.text_panel import TextPanel, drawing_size
from tui.display.deck_only import news
from tui.display.lines import flow
from tui.display.piece_style import picks
from tui.entry import deck_only as asking
from tui.entry import files
from tui.entry.commands import BY_KEY, Command
from tui.entry.intents import Entries
from tui.entry.questions import Choice
from tui.live import saves
from tui.live.game import LiveGame
from tui.live.setup import GameSetup

_ABOUT_THE_BOARD: Final = (Command.HINT, Command.THINK, Command.IDEA, Command.ROUTE, Command.REVIEW)
COMMANDS: Final = (
    *(Command.UNDO, Command.REDO, Command.FORCE, Command.HISTORY, Command.CATCH_UP, Command.EXPORT),
    *(Command.SAVE, Command.PHONES, Command.SETTINGS, Command.HOME, Command.HELP, Command.QUIT),
)
_WORD: Final = "word:"  # a click on one of the words under the prompt
_CATCH_UP: Final = "Describe the board, and go on as a full game with advice"
_KEYS: Final = (
    Key("^Z", "undo", "ctrl+z"),
    Key("^R", "history", "ctrl+r"),
    Key("PgDn", "scroll", "pagedown"),
    Key("^P", "commands", "ctrl+p"),
    Key("^Q", "quit", "ctrl+q"),
    Key("F1", "help", "f1"),
)
_HELP: Final = {
    "Entering cards": (
        ("letters", "A city's first letters, then Enter. Or click it."),
        ("epidemic", "Asks for the bottom card, and puts the discard pile on top."),
        ("flag", "Marks a city that holds three cubes with !!!, for the chance of an outbreak."),
        ("edit", "Adds or removes cards, and names the deck to keep it for other games."),
    ),
    "The odds": (
        ("no", "The chance that at least one copy is drawn, if no Epidemic comes."),
        ("yes", "The same if the next draw has an Epidemic, and no other does."),
    ),
    "Commands": tuple(
        (f"{c.word:<9} {c.shortcut}", _CATCH_UP if c is Command.CATCH_UP else c.title)
        for c in COMMANDS
    ),
    "Lines": tuple(("", f"{line}: {meaning}") for line, meaning in USAGE.items()),
}


class DeckScreen(DialogueScreen):
    commands = COMMANDS

    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self.live, self.game = live, live.game
        self._said = [Text(notice) for notice in live.game.notices]
        self._refused: Force | None = None
        self._revision = live.revision
        self._status, self._bar = TextPanel(id="status", classes="bar"), TextPanel(classes="bar")
        self._odds, self._layers = TextPanel(id="odds"), TextPanel(id="layers")
        self._notice = TextPanel(id="notice")
        self._adopt_state()

    def _adopt_state(self) -> None:
        if isinstance(state := self.live.state, DeckState):  # or the app is about to leave here
            self._state, self._risk = state, odds.risk(state)
        self._drawn_for: object = None

    def compose(self) -> ComposeResult:
        self._resume()
        yield from (self._status, self._odds, self._layers, self._notice, self._bar)

    def on_screen_resume(self) -> None:
        self.update()

    def update(self) -> None:
        self.act(lambda: None)

    def act(self, handler: Callable[[], object]) -> None:
        if self._revision != self.live.revision:  # a phone or the history has changed the game
            self._say()
        super().act(handler)

    def show_error(self, error: Exception) -> None:
        self._say(error, alarm=True)

    def escape(self) -> None:
        if self.line.conversation.answers:
            self.line.back()
        else:
            self._say()

    def shortcut(self, key: str) -> bool:
        if key in BY_KEY:
            self.run_command(BY_KEY[key])
        elif key in ("pageup", "pagedown"):
            for panel in (self._odds, self._layers):
                panel.scroll_lines(3 if key == "pagedown" else -3)
        else:
            return super().shortcut(key)
        return True

    def run_command(self, command: Command) -> None:
        app, live = self.advisor, self.live
        export = partial(files.export_dialogue, datetime.now())
        save_as = partial(files.ask_path, "Save the game as", library.new_path().name)
        catch_up = partial(asking.catch_up, self._state, app.settings, app.style)
        handlers: dict[Command, Callable[[], object]] = {
            Command.UNDO: self._undo,
            Command.REDO: self._redo,
            Command.FORCE: self._force,
            Command.HISTORY: lambda: app.push_screen(HistoryScreen(live)),
            Command.CATCH_UP: lambda: self.start_dialogue(catch_up, self._open_full_game),
            Command.EXPORT: lambda: self.start_dialogue(export, self._export),
            Command.SAVE: lambda: self.start_dialogue(save_as, self._save_as),
            Command.PHONES: app.show_phones,
            Command.SETTINGS: lambda: app.push_screen(SettingsScreen()),
            Command.HOME: app.go_home,
            Command.HELP: lambda: app.push_screen(HelpScreen(_HELP)),
            Command.QUIT: app.exit,
        }
        if command not in handlers:
            raise Refusal(NEEDS_BOARD)
        if self.line.done:
            self._resume()
        handlers[command]()

    # Entering

    def _resume(self) -> None:
        commands = COMMANDS + _ABOUT_THE_BOARD
        turn = partial(asking.turn, self._state, self.advisor.style, commands)
        self.start_dialogue(turn, self._carry_out)

    def pick(self, word: str) -> None:
        if word.startswith(_WORD):
            self._say()
            self.line.pick(word.removeprefix(_WORD))
        else:
            super().pick(word)

    def _carry_out(self, intent: Entries | Command) -> None:
        if isinstance(intent, Command):
            return self.run_command(intent)
        try:
            self.live.enter(*intent)
        except Refusal as refusal:
            can_force = refusal.can_force and len(intent) == 1
            offer = " ^F records it all the same." * can_force
            self._say(self.advisor.style.say(refusal) + offer, alarm=True)
            self._refused = Force(intent[0]) if can_force else None
        else:
            self._say()
        return None

    def _say(self, *messages: str | Exception, alarm: bool = False) -> None:
        style = self.advisor.style
        self._said = [
            Text(printable(style.say(text)), style.danger if alarm else "") for text in messages
        ]
        self._revision, self._refused = self.live.revision, None
        self._adopt_state()
        self._resume()

    def _force(self) -> None:
        if self._refused is None:
            raise Refusal("Nothing has been refused that could be recorded all the same.")
        self._carry_out((self._refused,))

    def _undo(self) -> None:
        """With a line half entered, that is what is taken back."""
        if self.line.untouched:
            self.live.undo()
        self._say()

    def _redo(self) -> None:
        self.live.redo()
        self._say()

    def _open_full_game(self, opening: GameSetup) -> None:
        self._resume()
        self.advisor.open_game(saves.in_library(Game()), opening)

    def _export(self, path: Path | None) -> None:
        self._say(*[write_transcript(self.game, path)] if path else [])

    def _save_as(self, path: Path | None) -> None:
        if path:
            self.game.save_as(path)
        self._say(*[f"From now on the game is saved in {path.resolve()}."] if path else [])

    # Drawing

    def draw(self) -> None:
        if self.line.done:
            return
        state, style, (width, height) = self._state, self.advisor.style, drawing_size(self.app)
        view, line, inner = self.live.view(), self.line, width - 2
        bar = [*prompt_bar.guide(line, inner), prompt_bar.prompt(line, style, inner)]
        if line.untouched and line.question.quiet and line.question.read:
            words = [asking.epidemic_choice(state, style), *asking.other_choices(state, style)]
            bar += flow(map(_clickable, words), inner, gap=2)[:2]
        else:
            rows = min(10, height // 3) if line.question.listed else 2
            bar += prompt_bar.offers(line, style, inner, rows)
        bar.append(prompt_bar.footer(_KEYS, style, inner))
        self._bar.put_at_foot(bar, Size(width, height))

        notices = self._said or news(view, style)
        if view.save_error:
            notices = [Text(printable(view.save_error), style.danger), *notices]
        said = flow(notices, inner)[:4] or [Text()]
        body = max(height - len(bar) - len(said) - 1, 1)
        self._notice.put(said, Region(1, body + 1, inner, len(said)))
        self._status.put([panels.status(state, style)], Region(0, 0, width, 1))
        if self._drawn_for != (style, width, body):
            self._drawn_for = style, width, body
            left = max(inner * 3 // 5, min(inner, 48))
            right = inner - left - 1
            listed = panels.odds(state, self._risk, style, left - 2)  # room for the scroll mark
            beside = panels.layers(state, self._risk, style, right if right >= 20 else left)
            if right < 20:
                listed, beside = [*listed, Text(), *beside], []
            self._odds.put(listed, Region(1, 1, left, body))
            self._layers.put(beside, Region(left + 2, 1, max(right, 0), body))


def _clickable(choice: Choice[object]) -> Text:
    text = Text.assemble(choice.label)
    text.stylize(picks(_WORD + choice.terms[0]))
    return text
