"""The owner of the live game when there is no app."""

import asyncio
from collections.abc import Callable
from functools import partial

from advisor.record import Game
from tui.live import practice
from tui.live.game import LiveGame
from tui.live.open_games import OpenGames
from tui.live.settings import HelpLevel, Settings, SettingsFile
from tui.live.setup import GameSetup
from tui.worker.client import WorkerClient
from tui.worker.jobs import JobReply, Worker, WorkerNews
from tui.worker.process import ProcessWorker


class Standalone:
    """Make it inside the running loop. `opened` is told of each game that is opened."""

    def __init__(
        self,
        worker: Worker,
        settings: Settings,
        opened: Callable[[LiveGame], object] = id,
        games: OpenGames | None = None,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._opened = opened
        self._grades_ahead = isinstance(worker, ProcessWorker)  # any other would hold the loop up
        self.client = WorkerClient(worker, self._relay)
        self._settings_file = SettingsFile()
        self.settings = self._settings_file.settings = settings
        self.games = games or OpenGames()
        self.live: LiveGame | None = None
        if settings.help is not HelpLevel.RECORD or settings.coach:
            self.client.wake()  # on a first launch, the kernel compiles while the players set up

    def adopt(self, settings: Settings) -> str | None:
        self.settings = settings
        if self.live:
            self.live.adopt(settings)
        return self._settings_file.adopt(settings)

    def open_game(self, game: Game, opening: GameSetup | None = None) -> None:
        live = LiveGame(game, self.settings, self.client, grades_ahead=self._grades_ahead)
        if opening:
            live.set_up(opening, practice.new_seed())
        self.live = live
        self.games.play(live)
        self._opened(live)

    def close(self) -> None:
        """What could not be saved stays open in `games`."""
        self.client.close()
        self._settings_file.save()
        self.games.play(None)

    def _relay(self, news: WorkerNews) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(partial(self._hear, news))

    def _hear(self, news: WorkerNews) -> None:
        self.client.hear(news)
        if self.live and not isinstance(news, JobReply):
            self.live.notify()
