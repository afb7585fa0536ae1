"""The app: its settings, its worker, and the ways from one screen to another."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from textual.app import App, SystemCommand
from textual.command import CommandList, CommandPalette
from textual.message import Message
from textual.screen import Screen

from advisor.record import Game, RecordError
from advisor.rules.refusal import Refusal
from search.drills.puzzles import Puzzle
from search.review.findings import Lesson
from tui.app.screens.deck_only import DeckScreen
from tui.app.screens.dialogue import DialogueScreen
from tui.app.screens.game import GameScreen
from tui.app.screens.help import HelpScreen, help_sections, power_sections
from tui.app.screens.home import HomeScreen
from tui.app.screens.table import TableScreen
from tui.app.screens.trouble import QuitScreen, TroubleScreen
from tui.app.themes import theme_of
from tui.display.palettes import PALETTES, PLAIN
from tui.display.piece_style import PieceStyle
from tui.entry.calling import FrontEnd, Games
from tui.entry.commands import applicable, listed
from tui.live import practice, saves
from tui.live.game import LiveGame
from tui.live.open_games import OpenGames, on_termination
from tui.live.seating import last_served
from tui.live.settings import HelpLevel, Settings, SettingsFile
from tui.live.setup import GameSetup
from tui.worker.client import WorkerClient
from tui.worker.jobs import JobReply, Worker, WorkerNews

if TYPE_CHECKING:
    from tui.web.server import PhoneServer

_TOAST_SECONDS: Final = 12


@dataclass
class WorkerMessage(Message):
    news: WorkerNews


class CommandMenu(CommandPalette):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual's list fails if it is paged while it has no room, as before its first layout."""
        paging = parameters in (("page_up",), ("page_down",))
        return not paging or bool(self.query_one(CommandList).scrollable_content_region)


class AdvisorApp(App[None]):
    TITLE = "Pandemic Advisor"
    CSS = ".bar { background: $panel; }"
    ALLOW_SELECT = False

    def __init__(
        self,
        worker: Worker,
        start: "Path | Game | Callable[[AdvisorApp], object] | None" = None,
        true_color: bool = True,
    ) -> None:
        self._colorless = bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=self._colorless or None)
        self.client = WorkerClient(worker, lambda news: self.post_message(WorkerMessage(news)))
        self.live: LiveGame | None = None
        self.games = OpenGames()
        self.unsaved_fates: list[str] = []  # to be printed once the terminal is given back
        self.phones: PhoneServer | None = None
        self._start = start
        self._update_due = False
        self._palettes = {
            name: palette if true_color else palette.in_256_colors()
            for name, palette in PALETTES.items()
        }
        for palette in self._palettes.values():
            self.register_theme(theme_of(palette))
        self._settings_file = SettingsFile()
        self._apply_settings(self._settings_file.settings)

    def get_default_screen(self) -> Screen[None]:
        self._home = HomeScreen()
        return self._home

    def on_mount(self) -> None:
        on_termination(self._leave_at_once)
        try:
            if isinstance(self._start, Path):
                self.open_path(self._start)
            elif isinstance(self._start, Game):
                self.open_game(self._start)
            elif self._start:
                self._start(self)
        except RecordError as error:
            self._home.remark = str(error)
        self._tell(self._settings_file.take_notice())
        self.call_after_refresh(self._get_ready)

    def _tell(self, notice: str) -> None:
        if notice:
            self.push_screen(TroubleScreen(notice))

    def _get_ready(self) -> None:
        """On a first launch, the kernel compiles while the players set up."""
        if self.settings.help is not HelpLevel.RECORD or self.settings.coach:
            self.client.wake()

    async def on_unmount(self) -> None:
        await self.stop_phones()
        self.client.close()
        self.unsaved_fates = self.games.close()

    def exit(self, *args: Any, **kwargs: Any) -> None:
        """Every way to quit comes through here."""
        self._settings_file.save()
        leave = partial(super().exit, *args, **kwargs)
        if not self.games.unsaved():
            leave()
        elif not isinstance(self.screen, QuitScreen):
            self.push_screen(QuitScreen(self.games, leave))

    def _leave_at_once(self) -> None:
        """Nobody is there to be asked, so the last save is left to `on_unmount`."""
        self._settings_file.save()
        super().exit()

    def on_worker_message(self, received: WorkerMessage) -> None:
        self.client.hear(received.news)
        if self.live and not isinstance(received.news, JobReply):
            self.live.notify()
        self._update_soon()

    def _update_soon(self) -> None:
        if not self._update_due:  # answers come in bursts, and one drawing serves them all
            self._update_due = True
            self.call_later(self._update_screen)

    def _update_screen(self) -> None:
        self._update_due = False
        screen = self.screen_stack[-1] if self.screen_stack else None
        if isinstance(screen, GameScreen) and screen.games is not Games.of(screen.live.view()):
            self.push_screen(_screen_for(screen.live))  # another `game` line holds now
        elif isinstance(screen, DialogueScreen) and screen.is_mounted:
            screen.update()

    def adopt(self, settings: Settings) -> str | None:
        """Returns what went wrong in saving them, if anything did."""
        self._apply_settings(settings)
        if self.live:
            self.live.adopt(settings)
        return self._settings_file.adopt(settings)

    def _apply_settings(self, settings: Settings) -> None:
        self.settings = settings
        palette = PLAIN if self._colorless else self._palettes[settings.theme]
        self.style = PieceStyle(palette, settings.language, controls="keys")
        self.theme = theme_of(self.style.palette).name

    def open_path(self, path: Path) -> None:
        unsaved = (game for game in self.games.unsaved() if game.path == path)
        game = next(unsaved, None) or saves.open_for_table(path)
        if game.state is None:
            game.close()
            raise RecordError(path, "There is no game in it.")
        self.open_game(game)

    def open_game(self, game: Game, opening: GameSetup | None = None) -> None:
        self._clear_table()
        self.live = LiveGame(game, self.settings, self.client, grades_ahead=True)
        self.games.play(self.live)
        if opening:
            self.live.set_up(opening, practice.new_seed())
        self.live.subscribe(self._update_soon)
        self.push_screen(_screen_for(self.live))
        if self.phones:
            self.phones.table.follow()
        elif served := last_served(game.path):
            self._serve_again(served.host)

    def _serve_again(self, host: str) -> None:
        """The phones were playing this game, and are still looking for it."""
        try:
            self._serve(host)
            self._toast("The phones can connect again. Type phones for the code, or to stop.")
        except Refusal as refusal:
            self._toast(self.style.say(refusal))

    def _toast(self, news: str) -> None:
        self.notify(news, timeout=_TOAST_SECONDS, markup=False)

    def go_home(self) -> None:
        self.games.play(None)
        self._home.begin()
        self._clear_table()
        if self.phones:
            self.phones.table.follow()

    def _clear_table(self) -> None:
        self.client.cancel()
        self.live = None
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def review(self, game: Game, path: Path | None = None) -> None:
        from tui.app.review.screen import ReviewScreen  # most launches never need it

        self.push_screen(ReviewScreen(game, path or game.path))

    def drill(self, first: Sequence[Puzzle] = (), kind: Lesson | None = None) -> None:
        from tui.app.review.drill_screen import DrillScreen

        self.push_screen(DrillScreen(first, kind))

    def show_phones(self) -> None:
        from tui.app.screens.phones import PhonesScreen  # as with the review

        server = self.phones or self._serve()
        self.push_screen(PhonesScreen(server))
        self._tell(server.table.seating.take_notice())

    def _serve(self, host: str | None = None) -> "PhoneServer":
        from tui.app.screens.phones import start_server

        self.phones = start_server(self, host)
        self.phones.table.tell_laptop = self._toast
        return self.phones

    async def stop_phones(self) -> None:
        server, self.phones = self.phones, None
        if server:
            await server.stop()

    def show_help(self) -> None:
        games = Games.of(self.live.view()) if self.live else Games.FULL
        self.push_screen(HelpScreen("Help", help_sections(self.style, games)))

    def show_powers(self) -> None:
        if self.live:
            self.push_screen(
                HelpScreen("Powers", power_sections(self.live.view().state, self.style))
            )

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, CommandMenu):
            self.push_screen(CommandMenu(id="--command-palette"))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, GameScreen):
            for command in applicable(screen.caller).values():
                run = partial(screen.act, partial(screen.run_command, command))
                yield SystemCommand(command.title, f"{command.word}  {command.shortcut}", run)
        else:
            for word, run in (("help", partial(self.show_help)), ("quit", partial(self.exit))):
                command = listed(FrontEnd.APP, Games.FULL)[word]
                yield SystemCommand(command.title, command.shortcut, run)


def _screen_for(live: LiveGame) -> GameScreen:
    return DeckScreen(live) if live.view().deck_only else TableScreen(live)
